use std::fs;
use std::path::PathBuf;

use glam::{DVec3, Vec3};
use proptest::test_runner::{Config, RngSeed};
use senrin_core::{Domain, Element, Geometry, Value};
use senrin_io::{Imported, read_geometry};

/// The linear value of sRGB 128 / 255, by the standard's formula.
pub const LINEAR_128: f32 = 0.215_860_5;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn import(&self, name: &str, bytes: impl AsRef<[u8]>) -> Imported {
        read_geometry(&self.put(name, bytes)).unwrap()
    }

    pub fn save(&self, name: &str, value: impl Into<Value>) -> PathBuf {
        senrin_io::write(&self.path(name), &value.into(), &|| false).unwrap();
        self.path(name)
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// Reads a file that needs no other and deserves no warning.
#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Geometry {
    let imported = Folder::new().import(name, bytes);
    assert_eq!(imported.warnings, [""; 0]);
    imported.geometry
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = read_geometry(&Folder::new().put(name, bytes)).expect_err(cause).to_string();
    assert!(message.contains(name) && message.contains(cause), "`{message}` does not say `{cause}`");
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-5), "{found} is not {wanted:?}");
}

/// An attribute that must be stored on exactly this domain and with exactly this type.
#[track_caller]
pub fn stored<T: Element>(geometry: &Geometry, name: &str, domain: Domain) -> Vec<T> {
    let attribute = geometry.attribute(name).unwrap_or_else(|| panic!("no `{name}`"));
    assert_eq!(attribute.domain, domain);
    T::peek(&attribute.values).unwrap().to_vec()
}

pub fn attribute_names(geometry: &Geometry) -> Vec<&str> {
    geometry.attributes().map(|(name, _)| name).collect()
}

pub fn area_vector(geometry: &Geometry) -> DVec3 {
    geometry.triangles().iter().map(|&triangle| geometry.area_vector(triangle)).sum()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// Red and green above, blue and mid grey below.
pub fn quadrants(side: u32, format: image::ImageFormat) -> Vec<u8> {
    let colors = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [128; 3]];
    let picture =
        image::RgbImage::from_fn(side, side, |x, y| colors[(2 * x / side + 2 * (2 * y / side)) as usize].into());
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
