//! A pack gives the picture that the graph gave, wherever its materials and textures lay.

use std::fs;

use senrin::node::Image;
use senrin::node::glam::Vec3;

use crate::command_line::Folder;
use crate::support::*;

/// A triangle for each material.
const MODEL: &str = "vt 0 0\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 5 0 0\nv 6 0 0\nv 5 1 0\n\
    usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 4/1 5/1 6/1\n";

fn paint(folder: &Folder, name: &str, color: Vec3) {
    senrin_io::write(&folder.0.path().join(name), &Image::from_fn(1, 1, |_, _| color.extend(1.0)).into(), &|| false)
        .unwrap();
}

#[test]
fn textures_that_end_alike_stay_apart_in_a_pack_and_in_a_pack_of_that() {
    for (library, names) in [
        ("m.mtl", ["ROOT/work/wood/d.png", "ROOT/work/metal/d.png"]),
        ("m.mtl", ["../wood/d.png", "../metal/d.png"]),
        ("m.mtl", ["..\\wood\\d.png", "../wood/../metal/d.png"]),
        ("ROOT/work/paints/m.mtl", ["../wood/d.png", "C:\\gone\\d.png"]),
    ] {
        let folder = Folder::new();
        let spelled = |name: &str| name.replace("ROOT", folder.0.path().to_str().unwrap());
        paint(&folder, "work/wood/d.png", Vec3::X);
        ["work/metal/d.png", "work/paints/d.png"].into_iter().for_each(|name| paint(&folder, name, Vec3::Y));
        write(&folder.0, "work/model/m.obj", format!("mtllib {}\n{MODEL}", spelled(library)));
        let materials = format!("newmtl a\nmap_Kd {}\nnewmtl b\nmap_Kd {}\n", spelled(names[0]), spelled(names[1]));
        write(folder.0.path().join("work/model"), &spelled(library), materials);

        for command in ["run in/g.ron -o mesh=before.obj", "pack in/g.ron first"] {
            let said = folder.run(0, &format!("{command} --set mesh=work/model/m.obj")).1;
            if names[1].contains("gone") {
                assert_says(said, &["C:/gone/d.png is not there", "d.png stands in"]);
            } else {
                assert_eq!(said, "");
            }
        }
        // Only a pack that the first release could read has its format.
        let is_plain = names[1] == "../metal/d.png";
        assert_says(
            open(folder.0.path().join("first/g.ron")).graph(),
            &[if is_plain { "format: 1" } else { "format: 2" }],
        );
        fs::remove_dir_all(folder.0.path().join("work")).unwrap();
        folder.run(0, "pack first/g.ron second");
        fs::remove_dir_all(folder.0.path().join("first")).unwrap();
        assert_eq!(folder.run(0, "run second/g.ron -o mesh=after.obj").1, "");
        assert_says(
            String::from_utf8(folder.read("after.obj")).unwrap(),
            &["v 0 0 0 1.000000 0.0", "v 5 0 0 0.000000 1.0"],
        );
        assert_eq!(folder.read("before.obj"), folder.read("after.obj"));
    }
}

#[test]
fn a_missing_texture_is_named_and_those_of_a_sequence_are_packed() {
    let folder = Folder::new();
    paint(&folder, "1.png", Vec3::X);
    for frame in [1, 2] {
        write(&folder.0, &format!("p.{frame}.ply"), format!("ply\ncomment TextureFile {frame}.png\nend_header\n"));
    }
    write(&folder.0, "g.ron", graph_text(r#""read": (kind: "read_particles", ports: {"file": File("p.##.ply")})"#));
    assert_says(folder.run(0, "pack g.ron pack").1, &["warning", "p.2.ply", "2.png is not there"]);
    assert_eq!(folder.read("pack/files/p./1.png"), folder.read("1.png"));
}
