//! Text and pictures as geometry.

use glam::{Vec3, Vec4};
use senrin_core::{Color, Domain, FromValue, Geometry, Image, Result, Value};

use crate::support::*;

fn call<T: FromValue>(node: &str, inputs: &[(&str, Value)]) -> Result<T> {
    senrin_io::nodes().iter().find(|known| known.name == node).unwrap().call(inputs)
}

fn covers(shape: &Geometry, point: Vec3) -> bool {
    shape
        .triangles()
        .iter()
        .map(|&triangle| shape.corners(triangle))
        .any(|[a, b, c]| [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).y <= 0.0))
}

#[test]
fn letters_face_the_camera_and_keep_their_holes() {
    let letter = |text: &str| call::<Geometry>("text", &[("text", text.into()), ("size", 10.into())]).unwrap();
    assert!(covers(&letter("I"), Vec3::Z * 3.5) && !covers(&letter("O"), Vec3::Z * 3.5));
    // Ubuntu's capitals are 693 units high, of 1000 to the em.
    let top = letter("I").positions().iter().map(|point| point.z).fold(0.0, f32::max);
    assert!((top - 6.93).abs() < 0.01, "{top}");
    let [one, two] = ["Ж", "Ж\r\nЖ"].map(|text| area_vector(&letter(text)));
    assert!(one.y < 0.0 && two.abs_diff_eq(2.0 * one, 1e-3));
}

#[test]
fn a_missing_letter_and_a_file_that_is_no_font_are_named() {
    assert!(
        call::<Geometry>("text", &[("text", "a花火花".into())])
            .unwrap_err()
            .to_string()
            .contains("no letter for 花火;")
    );
    let folder = Folder::new();
    let refusal = call::<Geometry>("text", &[("font", folder.put("a.ttf", "words").as_path().into())]).unwrap_err();
    assert!(refusal.to_string().contains("a.ttf: this is not a TrueType"), "{refusal}");
}

#[test]
fn a_picture_is_read_into_linear_light_whatever_its_name() {
    let folder = Folder::new();
    let file = folder.put("ロゴ.JPG", quadrants(4, image::ImageFormat::Png));
    let image: Image = call("read_image", &[("file", file.as_path().into())]).unwrap();
    assert_near(image.pixel(3, 0).truncate(), [0.0, 1.0, 0.0]);
    assert_near(image.pixel(3, 3).truncate(), [LINEAR_128; 3]);
}

#[test]
fn a_figure_is_cut_from_a_clear_or_a_plain_background() {
    for background in [Vec4::ZERO, Vec4::ONE, Vec4::W] {
        let in_figure = |x, y| (10..15).contains(&x) && (2..5).contains(&y);
        let image =
            Image::from_fn(20, 10, |x, y| if in_figure(x, y) { Vec4::new(1.0, 0.0, 0.0, 1.0) } else { background });
        let shape: Geometry = call("image_shape", &[("image", image.into())]).unwrap();
        assert_near(area_vector(&shape).as_vec3(), [0.0, -0.15, 0.0]);
        assert!(covers(&shape, Vec3::new(0.25, 0.0, 0.15)));
        assert_eq!(stored::<Color>(&shape, "color", Domain::Triangle), [Color::new(1.0, 0.0, 0.0); 30]);
    }
}

#[test]
fn a_jpeg_holds_the_picture() {
    let folder = Folder::new();
    let file = folder.save("a.jpeg", Image::from_fn(16, 16, |_, _| Vec4::new(LINEAR_128, 0.0, 1.0, 1.0)));
    let found = image::open(file).unwrap().into_rgb8().get_pixel(8, 8).0;
    assert!(found.iter().zip([128u8, 0, 255]).all(|(found, wanted)| found.abs_diff(wanted) <= 3), "{found:?}");
}

#[test]
fn an_exr_holds_its_layers_and_reads_back_as_linear_light() {
    let flat = |pixel: Vec4| Image::from_fn(3, 2, move |x, _| pixel * (x + 1) as f32);
    let layer = |name: &str, channels, level| senrin_core::Layer {
        name: name.into(),
        channels,
        image: flat(Vec4::splat(level)),
    };
    let (folder, plain) = (Folder::new(), flat(Vec4::new(0.25, 40.0, 0.0, 0.25)));
    let file = folder
        .save("a.EXR", plain.clone().with_layer(layer("depth", "Z", 7.0)).with_layer(layer("Diffuse", "RGB", 0.5)));
    let read = exr::prelude::read_all_flat_layers_from_file(&file).unwrap();
    let channels = read.layer_data[0]
        .channel_data
        .list
        .iter()
        .map(|c| format!("{}={}", c.name, c.sample_data.value_by_flat_index(1).to_f32()));
    assert_eq!(
        Vec::from_iter(channels).join(" "),
        "A=0.5 B=0 Diffuse.B=1 Diffuse.G=1 Diffuse.R=1 G=80 R=0.5 depth.Z=14"
    );
    assert_eq!(call::<Image>("read_image", &[("file", file.as_path().into())]).unwrap(), plain);
}
