//! What the numbers in a picture mean.

use exr::meta::attribute::Chromaticities;
use exr::prelude::{AttributeValue, SpecificChannels, Vec2, WritableImage};
use glam::{Vec3, Vec4, vec3};
use image::{ImageDecoder, ImageEncoder};
use moxcms::ColorProfile;
use png::{ScaledFloat, SourceChromaticities};
use senrin_core::Image;

use crate::scenes::call;
use crate::support::*;

/// In linear Rec. 709, from the matrices that CSS Color 4 and the ACES configs publish.
const P3_RED: Vec3 = vec3(1.2249, -0.0421, -0.0196);
const AP1_RED: Vec3 = vec3(1.7051, -0.1303, -0.0240);

fn first_pixel(name: &str, bytes: &[u8], space: &str) -> Vec3 {
    let folder = Folder::new();
    let image: Image =
        call("read_image", &folder.put(name, bytes), 1.0, &[("color_space", space.into())]).unwrap().get().unwrap();
    image.pixel(0, 0).truncate()
}

fn png_of(pixel: [u8; 3], tag: impl FnOnce(&mut png::Info<'_>), chunk: Option<[u8; 4]>) -> Vec<u8> {
    let (mut bytes, mut info) = (Vec::new(), png::Info::with_size(1, 1));
    info.color_type = png::ColorType::Rgb;
    tag(&mut info);
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    chunk.into_iter().for_each(|codes| writer.write_chunk(png::chunk::cICP, &codes).unwrap());
    writer.write_image_data(&pixel).unwrap();
    writer.finish().unwrap();
    bytes
}

#[track_caller]
fn assert_color(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 2e-3), "{found} is not {expected}");
}

#[test]
fn a_png_is_read_by_its_gamma_its_primaries_its_profile_or_its_code_points() {
    let with_gamma = |gamma: f32| png_of([128; 3], |info| info.source_gamma = Some(ScaledFloat::new(gamma)), None);
    for (gamma, expected) in [(1.0, 128.0 / 255.0), (1.0 / 1.8, (128f32 / 255.0).powf(1.8)), (1.0 / 2.2, LINEAR_128)] {
        assert_color(first_pixel("a.png", &with_gamma(gamma), "auto"), Vec3::splat(expected));
    }
    assert_color(first_pixel("a.png", &with_gamma(1.0), "srgb"), Vec3::splat(LINEAR_128));
    assert_color(first_pixel("a.png", &png_of([128; 3], |_| {}, None), "data"), Vec3::splat(128.0 / 255.0));

    let p3 = SourceChromaticities::new((0.3127, 0.329), (0.68, 0.32), (0.265, 0.69), (0.15, 0.06));
    let profile = ColorProfile::new_display_p3().encode().unwrap();
    let tagged = [
        png_of([255, 0, 0], |info| info.source_chromaticities = Some(p3), None),
        png_of([255, 0, 0], |info| info.icc_profile = Some(profile.into()), None),
        png_of([255, 0, 0], |info| info.source_gamma = Some(ScaledFloat::new(1.0)), Some([12, 13, 0, 1])),
    ];
    tagged.iter().for_each(|bytes| assert_color(first_pixel("a.png", bytes, "auto"), P3_RED));
}

#[test]
fn a_jpeg_is_read_by_its_profile_and_a_damaged_profile_counts_as_srgb() {
    let jpeg = |profile: Vec<u8>| {
        let mut bytes = Vec::new();
        let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 100);
        encoder.set_icc_profile(profile).unwrap();
        encoder.encode(&[64; 3], 1, 1, image::ExtendedColorType::Rgb8).unwrap();
        first_pixel("a.jpg", &bytes, "auto")
    };
    assert_color(jpeg(ColorProfile::new_pro_photo_rgb().encode().unwrap()), Vec3::splat((64f32 / 255.0).powf(1.8)));
    assert_color(jpeg(vec![7; 300]), Vec3::splat(0.0513));
}

#[test]
fn an_exr_is_read_by_its_chromaticities_or_its_colour_id() {
    let (red, green, blue, white) = (Vec2(0.713, 0.293), Vec2(0.165, 0.83), Vec2(0.128, 0.044), Vec2(0.32168, 0.33767));
    for (has_primaries, has_id, space) in [(true, false, "auto"), (false, true, "auto"), (false, false, "acescg")] {
        let mut file = exr::image::Image::from_channels((1, 1), SpecificChannels::rgb(|_| (1f32, 0f32, 0f32)));
        file.attributes.chromaticities = has_primaries.then_some(Chromaticities { red, green, blue, white });
        let id = has_id.then(|| ("colorInteropID".into(), AttributeValue::Text("lin_ap1_scene".into())));
        file.layer_data.attributes.other.extend(id);
        let mut bytes = std::io::Cursor::new(Vec::new());
        file.write().to_buffered(&mut bytes).unwrap();
        assert_color(first_pixel("a.exr", bytes.get_ref(), space), AP1_RED);
    }
}

#[test]
fn what_we_write_is_tagged_and_reads_back_the_same() {
    let (folder, color) = (Folder::new(), Vec4::new(LINEAR_128, LINEAR_128, LINEAR_128, 1.0));
    let [png, jpeg, exr] = ["a.png", "a.jpg", "a.exr"].map(|name| {
        let bytes = std::fs::read(folder.save(name, Image::from_fn(8, 8, |_, _| color))).unwrap();
        assert_color(first_pixel(name, &bytes, "auto"), color.truncate());
        std::io::Cursor::new(bytes)
    });
    assert!(png::Decoder::new(png).read_info().unwrap().info().srgb.is_some());
    assert!(image::codecs::jpeg::JpegDecoder::new(jpeg).unwrap().icc_profile().unwrap().is_some());
    let header = exr::meta::MetaData::read_from_buffered(exr, true).unwrap().headers.remove(0);
    assert_eq!(header.shared_attributes.chromaticities.unwrap().red, Vec2(0.64, 0.33));
}

#[test]
fn a_models_colour_texture_follows_its_tags_and_its_data_maps_do_not() {
    let folder = Folder::new();
    folder.put("a.png", png_of([128; 3], |info| info.source_gamma = Some(ScaledFloat::new(1.0)), None));
    folder.put("a.mtl", "newmtl m\nmap_Kd a.png\nmap_Pr a.png\n");
    let file = folder.put("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    let model: senrin_core::Geometry = call("read_mesh", &file, 1.0, &[]).unwrap().get().unwrap();
    let slot = &model.slots()[0];
    assert_eq!(slot.color.as_ref().unwrap().picture.values(), [[188, 188, 188, 255]]);
    assert_eq!(slot.finish.roughness_map.as_ref().unwrap().0.picture.values(), [[128, 128, 128, 255]]);
}
