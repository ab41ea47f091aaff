//! What the family crates made public in the first release. It is hidden from the docs, and keeps working.

use senrin::Library;
use senrin::node::glam::Vec3;
use senrin::node::{Geometry, NodeType, PortType, Time, Value};
use senrin_io::{Animation, Format, Frame, Frozen, Imported};

fn point(x: f32) -> Geometry {
    Geometry::from_points(vec![Vec3::X * x])
}

fn named(nodes: Vec<NodeType>, name: &str) -> NodeType {
    nodes.into_iter().find(|node| node.name == name).unwrap()
}

#[test]
fn families_list_their_nodes_and_show_their_values() {
    let library = Library::default().with(named(senrin_firework::nodes(), "flight"));
    assert_eq!(library.with(named(senrin_io::nodes(), "sim_cache")).node_types().count(), 2);
    let tank: Value = named(senrin_liquid::nodes(), "tank").call(&[]).unwrap();
    assert!(!senrin_liquid::outline_of(&tank).unwrap().unwrap().is_empty());
    let cube: Geometry = named(senrin_geometry::nodes(), "box").call(&[]).unwrap();
    let scene: Value = named(senrin_render::nodes(), "object").call(&[("geometry", cube.clone().into())]).unwrap();
    assert_eq!(senrin_render::meshes_of(&scene).unwrap().triangles().len(), cube.triangles().len());
    assert!((senrin_render::glow_weights(480, [0.3, 0.1, 0.5]).iter().sum::<f32>() - 1.0).abs() < 1e-5);
}

#[test]
fn files_are_written_found_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    senrin_io::write(&file("a.1.ply"), &point(1.0).into(), &|| false).unwrap();
    senrin_io::write_frame(&file("a.2.ply"), &point(2.0).into(), Time::default(), None, &|| false).unwrap();
    let pattern = senrin_io::sequence_of(&file("a.1.ply")).unwrap();
    assert_eq!(senrin_io::files_of(&pattern), [file("a.1.ply"), file("a.2.ply")]);
    let second = &senrin_io::numbered_files(&pattern).unwrap()[&2];
    let Imported { geometry, warnings } = senrin_io::read_geometry(second).unwrap();
    assert_eq!((geometry, warnings), (point(2.0), vec![]));
    assert!(senrin_io::MESH_EXTENSIONS.contains(&"obj") && senrin_io::PARTICLE_EXTENSIONS.contains(&"vtk"));

    senrin_io::write_atomically(&file("note.txt"), |out| out.write_all(b"whole")).unwrap();
    assert_eq!(std::fs::read(file("note.txt")).unwrap(), b"whole");
    senrin_io::write(&file("b.01.usda"), &point(1.0).into(), &|| false).unwrap();
    senrin_io::join_clips(&file("b.##.usda"), &file("all.usda"), 24.0).unwrap();
    assert!(std::fs::read_to_string(file("all.usda")).unwrap().contains("b.01.usda"));
}

#[test]
fn frames_are_frozen_and_thawed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.simcache");
    let format = Format::of(&file).unwrap();
    assert_eq!((format, format.holds(), format.purpose()), (Format::Simcache, PortType::Geometry, "a frozen cache"));
    assert!(format.is_animation() && !format.holds_camera() && Format::NAMED.contains(&("png", Format::Png)));
    let mut animation = Animation::create(&file, 3..=4, 30.0).unwrap();
    animation.push(&point(3.0).into()).unwrap();
    animation.push_through(&point(4.0).into(), None).unwrap();
    animation.finish().unwrap();
    let frozen = Frozen::open(&file).unwrap();
    assert_eq!((frozen.read(4).unwrap(), frozen.fps, frozen.frames), (point(4.0), 30.0, 3..=4));

    let frame = Frame { geometry: point(1.0), counts: vec![2], warnings: vec!["thin".into()] };
    assert_eq!(Frame::decode(&frame.encode().concat()), Some(frame));
}
