//! Graph files on disk.

use std::fs;

use senrin::Graph;
use senrin::node::Geometry;

use crate::support::*;

#[test]
fn unknown_nodes_and_their_wires_survive_an_edit_and_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let nodes = r#""fog": (kind: "volume_fog", version: 3, ports: {"wisps": [(1, "x"), true], "size": Wire("v.value")}),
                   "v": (kind: "value"), "after": (kind: "value", ports: {"value": Wire("fog.density")})"#;
    let path = write(&folder, "new.ron", graph_text(nodes));
    let mut document = open(&path);
    assert_eq!(document.problems().len(), 1);
    document.set("v.value", "2").unwrap();
    document.graph().save(&path).unwrap();
    let kept = [r#""volume_fog""#, "version: 3", r#"[(1, "x"), true]"#, r#"Wire("v.value")"#, r#"Wire("fog.density")"#];
    assert_says(fs::read_to_string(&path).unwrap(), &kept);
    assert_eq!(get::<f32>(&open(&path), "v.value", 1.0), 2.0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn relative_paths_follow_a_save_into_another_folder() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["format_1.ron", "double.ron", "triangle.obj", "presets/seven.ron"] {
        write(&folder, &format!("old/{name}"), fs::read(in_repository("tests/fixtures").join(name)).unwrap());
    }
    let moved = folder.path().join("new/deeper/moved.ron");
    Graph::load(folder.path().join("old/format_1.ron")).unwrap().save(&moved).unwrap();
    let paths = [r#"File("../../old/triangle.obj")"#, r#"graph: "../../old/double.ron""#];
    assert_says(fs::read_to_string(&moved).unwrap(), &paths);
    assert_eq!(get::<Geometry>(&sound(open(&moved)), "mesh", 1.0).area(), 2.0);
}

#[test]
fn files_from_other_editors_read_like_a_clean_one() {
    let folder = tempfile::tempdir().unwrap();
    let clean = fs::read_to_string(in_repository("tests/fixtures/format_1.ron")).unwrap().replace("\r\n", "\n");
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for (name, bytes) in [
        ("crlf.ron", clean.replace('\n', "\r\n").into_bytes()),
        ("marked.ron", marked.clone().into_bytes()),
        ("little.ron", utf_16(u16::to_le_bytes)),
        ("big.ron", utf_16(u16::to_be_bytes)),
        ("UPPER.RON", clean.clone().into_bytes()),
        ("commented.ron", clean.replace(",\n", " /* so */ , // then\n\n").replace("    ", "\t").into_bytes()),
    ] {
        assert_eq!(Graph::load(write(&folder, name, bytes)).unwrap().to_string(), clean, "{name}");
    }
}
