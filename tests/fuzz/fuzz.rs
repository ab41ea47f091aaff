//! `PARSER` names what gets the input: `ron`, `formula`, `frame`, `mtl`, or the extension of a file. See `run`.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use senrin::node::{Domain, Field, Geometry, Value, glam::Vec3};
use senrin::{Document, Evaluator, Graph, Library};

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("set PARSER"));
static LIBRARY: LazyLock<Library> = LazyLock::new(Library::standard);

fn file(extension: &str, bytes: &[u8]) -> PathBuf {
    let path = std::env::temp_dir().join(format!("input.{extension}"));
    std::fs::write(&path, bytes).expect("a writable temporary folder");
    path
}

fn graph(text: &str) {
    let Ok(graph) = Graph::parse(text) else { return };
    let saved = graph.to_string();
    assert_eq!(Graph::parse(&saved).expect("what was saved opens").to_string(), saved);
    Evaluator::default().plan(&Document::new(graph, LIBRARY.clone()));
}

fn formula(text: &str) {
    let node = LIBRARY.node_types().find(|node| node.name == "expression").expect("built in");
    if let Some(field) =
        node.call::<Value>(&[("formula", text.into())]).ok().and_then(|value| value.get::<Field>().ok())
    {
        let _may_lack_attributes =
            field.evaluate(&Geometry::from_points(vec![Vec3::ZERO, Vec3::MAX]), Domain::Point, Default::default());
    }
}

/// Mends the checksums of the list of frames and of the first frame, which no mutation would get past.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = bytes.to_vec();
    let list_end = 28 + 40 * u32::from_le_bytes(*bytes.get(16..)?.first_chunk()?) as usize;
    let first_length = u64::from_le_bytes(*bytes.get(28..)?.first_chunk()?);
    let frames = bytes.get(list_end + 32..)?;
    let first_sum = blake3::hash(frames.get(..first_length as usize).unwrap_or(frames));
    bytes.get_mut(36..68)?.copy_from_slice(first_sum.as_bytes());
    let list_sum = blake3::hash(&bytes[..list_end]);
    bytes[list_end..][..32].copy_from_slice(list_sum.as_bytes());
    Some(bytes)
}

fn frozen(bytes: &[u8]) {
    let path = file("simcache", sealed(bytes).as_deref().unwrap_or(bytes));
    if let Ok(frozen) = senrin_io::Frozen::open(&path) {
        let _may_be_damaged = [frozen.frames.start(), frozen.frames.end()].map(|frame| frozen.read(*frame));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match PARSER.as_str() {
    "ron" => graph(&String::from_utf8_lossy(bytes)),
    "formula" => formula(&String::from_utf8_lossy(bytes)),
    "frame" => drop(senrin_io::Frame::decode(bytes)),
    "simcache" => frozen(bytes),
    "vdb" => drop(senrin_io::grids_of(&file("vdb", bytes))),
    "mtl" => {
        file("mtl", bytes);
        let mesh = b"mtllib input.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
        drop(senrin_io::read_geometry(&file("obj", mesh)));
    }
    extension @ ("glb" | "gltf" | "fbx" | "usda" | "usdc" | "usdz" | "abc") => {
        let node = LIBRARY.node_types().find(|node| node.name == "read_scene").expect("built in");
        drop(node.call::<Value>(&[("file", file(extension, bytes).as_path().into()), ("start_frame", (-5.0).into())]));
    }
    extension => drop(senrin_io::read_geometry(&file(extension, bytes))),
});
