use glam::{Vec3, vec3};
use senrin_core::{Camera, Image};

use crate::support::*;

fn light_at(place: Vec3, camera: Camera) -> Image {
    call!("long_exposure", trails = trail(2, 1.0, |_| place), camera = camera)
}

/// What the water adds below the light at `place`, and the picture of that light's mirror image.
fn reflection(place: Vec3, ripples: f32) -> [Image; 2] {
    let camera = Camera::new(vec3(0.0, -400.0, 20.0), Vec3::Y, 0.8, [240, 240]);
    let dry = light_at(place, camera);
    let wet: Image = call!("water", image = dry, camera = camera, ripples = ripples, reflection = 0.5, firelight = 0);
    [Image::from_fn(240, 240, |x, y| wet.pixel(x, y) - dry.pixel(x, y)), light_at(place * vec3(1.0, 1.0, -1.0), camera)]
}

#[test]
fn still_water_is_a_mirror() {
    let [found, mirrored] = reflection(vec3(30.0, 0.0, 60.0), 0.0);
    assert_near(centroid(&found).distance(centroid(&mirrored)), 0.0, 0.1);
    assert_near(total_light(&found).x / total_light(&mirrored).x, 0.5, 0.01);
}

#[test]
fn ripples_draw_a_light_out_into_a_column_and_keep_about_its_energy() {
    let [found, mirrored] = reflection(vec3(30.0, 0.0, 60.0), 0.5);
    let lit = |along: fn(usize) -> usize| {
        let lit = found.pixels().iter().enumerate().filter(|(_, pixel)| pixel.x > 1e-4 * total_light(&found).x);
        std::collections::HashSet::<usize>::from_iter(lit.map(|(index, _)| along(index))).len()
    };
    assert!(lit(|index| index / 240) > 2 * lit(|index| index % 240));
    assert_near(total_light(&found).x / total_light(&mirrored).x, 0.5, 0.2);
}

#[test]
fn the_hills_are_lit_in_a_lights_colour_and_most_where_it_is_nearest() {
    let camera = Camera::new(vec3(0.0, -400.0, 20.0), Vec3::Y, 0.8, [240, 240]);
    let dry = light_at(vec3(-120.0, 0.0, 100.0), camera);
    let [unlit, lit]: [Image; 2] =
        [0, 1].map(|firelight| call!("water", image = dry, camera = camera, firelight = firelight));
    // Row 132 is 2 m above the shore.
    let [near, far] = [35, 205].map(|x| lit.pixel(x, 132));
    assert_eq!(unlit.pixel(35, 132).truncate(), Vec3::ZERO);
    assert!(near.x > near.z && near.x > far.x && far.x > 0.0, "{near} {far}");
}
