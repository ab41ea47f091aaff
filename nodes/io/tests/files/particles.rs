//! The files in `vtk` hold the same five points, as the VTK library writes them.

use std::io::Write;
use std::path::Path;

use glam::{Vec3, vec3};
use senrin_core::{Color, Domain, Geometry, Time};

use crate::support::*;

fn vtk_files() -> Vec<(String, Vec<u8>)> {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/vtk")).unwrap().flatten();
    files.map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())).collect()
}

/// Two points with `v`, `id` and a string.
fn bgeo() -> Vec<u8> {
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    let point = |at: [f32; 3], id: u32| {
        words(&[&[at[0], at[1], at[2], 1.0, 0.0, 4.0, 0.0].map(f32::to_bits)[..], &[id, 0]].concat())
    };
    let attributes: [&[u8]; 6] = [
        b"\0\x01v\0\x03",
        &words(&[5, 0, 0, 0]),
        b"\0\x02id\0\x01",
        &words(&[1, 0]),
        b"\0\x04name\0\x01",
        &words(&[4, 1]),
    ];
    [
        &b"BgeoV"[..],
        &words(&[5, 2, 0, 0, 0, 3, 0, 0, 0]),
        &attributes.concat(),
        b"\0\x01a",
        &point([1.0, 2.0, 3.0], 7),
        &point([0.0; 3], 9),
    ]
    .concat()
}

fn node_at(file: &Path, frame: f64) -> senrin_core::Result<Geometry> {
    let node = senrin_io::nodes().into_iter().find(|node| node.name == "read_particles").unwrap();
    node.call_at(&[("file", file.into())], Time { frame, fps: 10.0 })?[0].get()
}

#[test]
fn every_form_of_vtk_gives_the_same_points() {
    let mut files = vtk_files();
    let texts = files.clone().into_iter().filter(|(name, _)| name.starts_with("text"));
    files.extend(texts.map(|(name, bytes)| {
        (name.to_uppercase(), format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', "\r\n")).into())
    }));
    assert_eq!(files.len(), 9);
    for (name, bytes) in files {
        let points = read(&name, bytes);
        assert_eq!(
            (points.positions().len(), points.positions()[3], points.attributes().count()),
            (5, vec3(3.0, 9.0, -1.5), 3),
            "{name}"
        );
        assert_eq!(stored::<Vec3>(&points, "velocity", Domain::Point)[4], vec3(1.0, 4.0, -4.0));
        assert_eq!(stored::<i32>(&points, "id", Domain::Point), [2, 1, 0, -1, -2]);
        assert_eq!(stored::<f32>(&points, "water density", Domain::Point)[2], 1002.0);
    }
}

#[test]
fn classic_bgeo_is_read_plain_or_compressed_and_turned_upright() {
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(&bgeo()).unwrap();
    let (folder, zipped) = (Folder::new(), zipped.finish().unwrap());
    for (name, bytes) in [("a.bgeo", &bgeo()), ("b.bgeo", &zipped), ("c.bgeo.gz", &zipped)] {
        let points = node_at(&folder.put(name, bytes), 1.0).unwrap();
        assert_eq!(
            (points.positions()[0], stored::<Vec3>(&points, "velocity", Domain::Point)[1]),
            (vec3(1.0, -3.0, 2.0), 4.0 * Vec3::Z)
        );
        assert_eq!(stored::<i32>(&points, "id", Domain::Point), [7, 9]);
    }
    assert_refused("new.bgeo", b"\x7fNSJb[", ".bhclassic");
    assert_refused("huge.bgeo", [&bgeo()[..9], &[0x7f; 4], &bgeo()[13..]].concat(), "memory");
}

#[test]
fn xyz_is_text_with_any_separator_or_bare_floats() {
    let floats = Vec::from_iter([1f32, 2.0, 3.5, 4.0, 5.0, 6.0].into_iter().flat_map(f32::to_le_bytes));
    let forms: [&[u8]; 4] =
        [b"2\n1 2 3.5\r\n4\t5\t6", b"x,y,z\n1,2,3.5\n4, 5, 6\n", b"\xef\xbb\xbf//X;Y;Z\n1;2;3.5\n4;5;6", &floats];
    for bytes in forms {
        assert_eq!(read("a.xyz", bytes).positions(), [vec3(1.0, 2.0, 3.5), vec3(4.0, 5.0, 6.0)]);
    }
    assert_near(
        stored::<Color>(&read("a.xyz", "0 0 0 255 128 0"), "color", Domain::Point)[0].0,
        [1.0, LINEAR_128, 0.0],
    );
    assert_eq!(stored::<Vec3>(&read("a.xyz", "0 0 0 0 1 0"), "normal", Domain::Point), [Vec3::Y]);
    assert_refused("a.xyz", "1 2 3\n1,5 2,5 3,5", "line 2: `1,5` is not a number; save the file with decimal points");
}

#[test]
fn damaged_particle_files_never_panic_and_false_counts_take_no_memory() {
    let folder = Folder::new();
    for (name, bytes) in vtk_files().into_iter().chain([("a.bgeo".into(), bgeo())]) {
        for at in (0..bytes.len()).step_by(5) {
            let changed = [&bytes[..at], &[b"9\xff<"[at % 3]], &bytes[at + 1..]].concat();
            for damaged in [&bytes[..at], &changed] {
                let error = senrin_io::read_geometry(&folder.put(&name, damaged)).err();
                assert!(error.is_none_or(|error| error.to_string().contains(&name)));
            }
        }
    }
    assert_refused("a.vtk", "# vtk\nt\nASCII\nDATASET POLYDATA\nPOINTS 999999999999 float\n1 2 3", "cut short");
    assert_refused("a.vtu", "<a>".repeat(100_000), "nested");
}

#[test]
fn a_sequence_follows_its_numbers_and_fills_its_gaps_by_id() {
    let folder = Folder::new();
    for (name, xs, ids) in
        [("p_2.ply", [0.0, 1.0], [1, 2]), ("p_010.ply", [9.0, 4.0], [2, 1]), ("p_12.ply", [9.0, 5.0], [2, 3])]
    {
        let points =
            Geometry::from_points(xs.map(|x| Vec3::X * x).to_vec()).with_attribute("id", Domain::Point, ids.to_vec());
        folder.save(name, points.with_attribute("velocity", Domain::Point, vec![Vec3::X * 20.0; 2]));
    }
    let pattern = senrin_io::sequence_of(&folder.path("p_2.ply")).unwrap();
    let xs = |frame| Vec::from_iter(node_at(&pattern, frame).unwrap().positions().iter().map(|point| point.x));
    assert_eq!(
        [-5.0, 2.0, 4.0, 10.0, 10.5, 99.0].map(xs),
        [[0.0, 1.0], [0.0, 1.0], [1.0, 3.0], [9.0, 4.0], [9.0, 5.0], [9.0, 5.0]]
    );
    assert!(node_at(&folder.path("q_##.ply"), 1.0).unwrap_err().to_string().contains("no file has this name"));
}

#[test]
fn written_particles_read_back_with_houdinis_names_and_axes() {
    let (folder, up) = (tempfile::tempdir().unwrap(), vec![Vec3::new(1.0, 2.0, 3.0), Vec3::Z]);
    let particles = Geometry::from_points(up.clone())
        .with_attribute("velocity", Domain::Point, up.clone())
        .with_attribute("id", Domain::Point, vec![-7, i32::MAX])
        .with_attribute("radius", Domain::Point, vec![0.5, 0.25]);
    for (name, first) in [("a.vtk", up[0]), ("a.BGEO", Vec3::new(1.0, 3.0, -2.0))] {
        let path = folder.path().join(name);
        senrin_io::write(&path, &particles.clone().into(), &|| false).unwrap();
        assert_eq!(senrin_io::read_geometry(&path).unwrap().geometry.positions()[0], first);
        let reader = senrin_io::nodes().into_iter().find(|node| node.name == "read_particles").unwrap();
        assert_eq!(reader.call::<Geometry>(&[("file", path.as_path().into())]).unwrap(), particles);
    }
    let error = senrin_io::write(&folder.path().join("a.stl"), &particles.into(), &|| false).unwrap_err();
    assert!(error.to_string().contains("only triangles") && !folder.path().join("a.stl").exists(), "{error}");
}

#[test]
fn the_faces_of_a_vtk_file_are_not_dropped_in_silence() {
    let corners = "0 0 0 1 0 0 0 1 0";
    let legacy = |dataset: &str, cells: &str| {
        format!("# vtk DataFile Version 3.0\nt\nASCII\nDATASET {dataset}\nPOINTS 3 float\n{corners}\n{cells}\n")
    };
    let xml = |counts: &str, cells: &str| {
        format!(
            r#"<VTKFile><Piece NumberOfPoints="3" {counts}><Points>
            <DataArray type="Float32" NumberOfComponents="3" format="ascii">{corners}</DataArray></Points>{cells}</Piece></VTKFile>"#
        )
    };
    for (name, text) in [
        ("a.vtk", legacy("POLYDATA", "POLYGONS 1 4\n3 0 1 2")),
        ("b.vtk", legacy("UNSTRUCTURED_GRID", "CELLS 1 4\n3 0 1 2\nCELL_TYPES 1\n5")),
        ("c.vtp", xml(r#"NumberOfPolys="1""#, "")),
        ("d.vtu", xml("", r#"<Cells><DataArray type="UInt8" Name="types" format="ascii">5</DataArray></Cells>"#)),
    ] {
        let imported = Folder::new().import(name, text);
        assert!(matches!(&imported.warnings[..], [only] if only.contains("only its points")), "{name}");
    }
}

#[test]
fn a_table_goes_by_its_header_however_a_spreadsheet_saves_it() {
    for text in [
        "id,z,y,x,Mass\n7,3,2,1,0.5\n",
        "\u{feff}sep=;\r\n\"ID\";\"X (m)\";\"Y (m)\";\"Z (m)\";\"Mass\"\r\n\"7\";\"1\";\"2\";\"3\";\"0.5\"\r\n;;;;\r\n",
        "x ,y ,z ,id ,Mass \n1,2,3,7,0.5",
        "//Mass P.x P.y P.z id\n0.5 1 2 3 7",
        "Mass\tx\ty\tz\tid\n5e-1\t1\t2\t3\t7\n",
    ] {
        let points = read("a.CSV", text);
        assert_eq!(points.positions(), [vec3(1.0, 2.0, 3.0)], "{text}");
        assert_eq!(
            (stored::<i32>(&points, "id", Domain::Point), stored::<f32>(&points, "Mass", Domain::Point)),
            (vec![7], vec![0.5])
        );
    }
}

#[test]
fn a_table_is_never_misread_in_silence() {
    assert_refused("a.csv", "1,,3,4\n5,6,7,8", "line 1: cell 2 is empty");
    assert_refused("a.csv", "x,y,z\nNaN,2,3\n4,5,6", "NaN");
    assert_refused("a.csv", "x,y,z\n#DIV/0!,2,3\n4,5,6", "line 2: `#DIV/0!` is not a number");
    assert_refused("a.csv", "x;y;z\n1,5;2;3", "decimal points");
    assert_refused("a.csv", "x,y,z\n1,2,3\n1,5,2,5,3,5", "the header names 3");
    assert_eq!(read("a.xyz", "# columns: x y z\n1 2 3").positions(), [vec3(1.0, 2.0, 3.0)]);
    assert!(read("a.xyz", "x y z a b c\nm m m m m m\n1 2 3 0.5 0.5 9").attribute("columns").is_some());
    for (text, warning) in [("1 2 3 100 255 0 0", "first 6 of its 7"), ("name,x,y,z\nVega,1,2,3", "`name` is left out")]
    {
        let imported = Folder::new().import("a.xyz", text);
        assert!(imported.geometry.positions() == [vec3(1.0, 2.0, 3.0)] && imported.warnings[0].contains(warning));
    }
}

#[test]
fn vtk_arrays_of_text_or_bits_cost_only_a_warning() {
    let head =
        |form: &str| format!("# vtk DataFile Version 5.1\nt\n{form}\nDATASET POLYDATA\nFIELD f 1\nname 1 1 string\n");
    let text =
        head("ASCII") + "a%20b\n\nPOINTS 1 float\n0 0 0\nPOINT_DATA 1\nFIELD f 2\nmask 1 1 bit\n1\nid 1 1 int\n7\n";
    let rest = b"\xc3a b\nPOINTS 1 float\n\0\0\0\0\0\0\0\0\0\0\0\0\nPOINT_DATA 1\nFIELD f 2\nmask 1 1 bit\n\x80\nid 1 1 int\n\0\0\0\x07\n";
    for bytes in [text.into_bytes(), [head("BINARY").as_bytes(), rest].concat()] {
        let imported = Folder::new().import("a.vtk", bytes);
        assert_eq!(stored::<i32>(&imported.geometry, "id", Domain::Point), [7]);
        assert!(imported.warnings.len() == 1 && imported.warnings[0].contains("`mask` holds text or bits"));
    }
}
