//! What can be typed into a field.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key};

use crate::artist::*;

#[test]
fn a_number_takes_units_and_arithmetic_and_says_what_it_cannot_read() {
    let mut artist = Artist::with(SCATTER);
    artist.select("ball");
    for (typed, held) in [("7mm", "0.007"), ("2*pi", "6.2831855"), ("1m + 5cm", "1.05")] {
        artist.set("Radius", typed);
        assert_eq!(artist.port("ball.radius"), held);
    }
    for (typed, complaint) in [("3 s", "s cannot be turned into m"), ("big", "`big` is not defined")] {
        artist.set("Radius", typed);
        assert!(artist.sees(&complaint.replace('`', "")) && artist.port("ball.radius") == "1.05", "{typed}");
    }
    artist.set("Radius", "-4");
    assert!(artist.sees("below the minimum of 0"));
}

#[test]
fn a_field_that_is_no_port_complains_too() {
    let mut artist = Artist::with(SCATTER);
    artist.click("Image");
    artist.set("Exposure", "lots");
    assert!(artist.sees("“lots”"));
}

#[test]
fn a_colour_takes_its_hexadecimal_code_in_any_of_its_fields() {
    let mut artist = Artist::with(r#"(format: 2, nodes: {"lamp": (kind: "point_light")})"#);
    artist.select("lamp");
    artist.set("Color", "#ff8800");
    // sRGB's 136 is 0.2462 of white.
    assert_eq!(artist.port("lamp.color"), "(1, 0.2462, 0)");
}

#[test]
fn a_formula_completes_functions_and_attributes_and_names_its_mistake() {
    let mut artist = Artist::with(
        r#"(format: 2, outputs: {"out": (from: Wire("hot.geometry"))}, nodes: {"ball": (kind: "sphere"), "sum": (kind: "expression"),
            "hot": (kind: "set_attribute", ports: {"geometry": Wire("ball.geometry"), "name": "warmth"})})"#,
    );
    artist.settle();
    artist.select("sum");
    artist.click_at(artist.field(Role::MultilineTextInput, "Formula"));
    artist.ctrl(Key::A);
    artist.send(Event::Text("smooths".into()));
    artist.press(Key::Tab);
    artist.send(Event::Text("0, 1, @wa".into()));
    artist.choose("warmth");
    assert!(artist.sees("olumn "), "the bracket is not closed yet");
    artist.send(Event::Text(")".into()));
    assert!(
        artist.port("sum.formula") == r#""smoothstep(0, 1, @warmth)""# && !artist.sees("olumn "),
        "{}",
        artist.port("sum.formula")
    );
}
