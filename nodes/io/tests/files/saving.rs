use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use glam::{Vec3, Vec4};
use senrin_core::random::Random;
use senrin_core::{Geometry, Image, PortType, Value};
use senrin_io::{Format, write, write_atomically};

use crate::support::*;

#[test]
fn the_extension_picks_the_format() {
    let formats = ["a.PLY", "a.b.obj", "a.Png", "a.exr"].map(|name| Format::of(Path::new(name)).unwrap());
    assert_eq!(formats, [Format::Ply, Format::Obj, Format::Png, Format::Exr]);
    assert_eq!(formats.map(Format::holds), [PortType::Geometry, PortType::Geometry, PortType::Image, PortType::Image]);
    let message = |name| Format::of(Path::new(name)).unwrap_err().to_string();
    assert_eq!(
        message("a.tif"),
        "a.tif: cannot write .tif files; the choices are .ply, .obj, .abc, .usda, .glb, .stl, .vtk, .bgeo, .bhclassic, .vdb, .vat.png, .png, .exr, .jpg, .jpeg, .gif, .apng, .mp4, .flipbook.png, .simcache"
    );
    assert!(message("out").contains("no extension"));
}

#[test]
fn what_cannot_be_written_leaves_nothing_behind() {
    let (folder, lost) = (Folder::new(), Geometry::from_points(vec![Vec3::ZERO, Vec3::NAN]));
    for (name, value, cause) in [
        ("new/a.ply", Value::from(lost.clone()), "point 1 is NaN"),
        ("a.obj", lost.into(), "point 1 is NaN"),
        ("a.png", Image::default().into(), "the image is empty"),
        ("a.exr", Image::default().into(), "the image is empty"),
        ("a.ply", 1.into(), "holds geometry, not integer"),
    ] {
        let message = write(&folder.path(name), &value, &|| false).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn cancelling_part_way_keeps_the_old_file() {
    let noise = |i: usize| Random::new("noise", 0).of(i as i64).unit();
    let points = Value::from(Geometry::from_points(vec![Vec3::ONE; 100_000]));
    let image = Value::from(Image::from_fn(500, 500, |x, y| Vec4::new(noise(x + 500 * y), 0.0, 0.0, 1.0)));
    for (name, value) in [("a.ply", &points), ("a.obj", &points), ("a.png", &image), ("a.exr", &image)] {
        let (folder, asked) = (Folder::new(), AtomicUsize::new(0));
        let path = folder.put(name, "old");
        let error = write(&path, value, &|| asked.fetch_add(1, Ordering::Relaxed) >= 2).unwrap_err();
        assert!(error.to_string().ends_with("cancelled"), "{error}");
        assert_eq!((fs::read_to_string(path).unwrap(), folder.names()), ("old".into(), vec![name.to_owned()]));
    }
}

#[test]
fn folders_are_made_and_a_failure_keeps_the_old_file() {
    let folder = Folder::new();
    let path = folder.path("a/b/graph.ron");
    write_atomically(&path, |out| out.write_all(b"old")).unwrap();
    let error = write_atomically(&path, |out| out.write_all(&[0; 200_000]).and(Err(io::Error::other("disk full"))));
    assert!(error.unwrap_err().to_string().ends_with("graph.ron: cannot write the file: disk full"));
    assert_eq!((fs::read(&path).unwrap(), fs::read_dir(folder.path("a/b")).unwrap().count()), (b"old".into(), 1));
    assert!(write_atomically(&folder.path("a"), |_| Ok(())).unwrap_err().to_string().contains("is a folder"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let (link, target) = (folder.path("link"), folder.path("real/graph.ron"));
    symlink("real/graph.ron", &link).unwrap();
    write_atomically(&link, |out| out.write_all(b"first")).unwrap();
    fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
    write_atomically(&link, |out| out.write_all(b"second")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&target, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(write_atomically(&link, |_| Ok(())).unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read(&target).unwrap(), b"second");

    symlink("loop", folder.path("loop")).unwrap();
    assert!(write_atomically(&folder.path("loop"), |_| Ok(())).unwrap_err().to_string().contains("form a loop"));
}

#[test]
fn a_texture_too_large_for_phones_warns_at_its_first_frame() {
    // 5,000 sparks take 35,000 texels a frame, so 4,096 by 4,096 holds 479 frames.
    let (folder, sparks) = (Folder::new(), Value::from(Geometry::from_points(vec![Vec3::ONE; 5000])));
    for (frames, warns) in [(479, false), (480, true)] {
        let mut texture = senrin_io::Animation::create(&folder.path("a.vat.png"), 1..=frames, 24.0).unwrap();
        texture.push(&sparks).unwrap();
        assert_eq!(texture.warning().is_some_and(|warning| warning.contains("phones")), warns, "{frames}");
    }
}
