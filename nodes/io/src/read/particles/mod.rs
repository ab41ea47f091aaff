//! Particle caches: points, and arrays of numbers for them.

pub mod bgeo;
pub mod table;
pub mod vtk;
mod vtk_types;
pub mod vtu;
pub mod xyz;

use glam::Vec3;
use senrin_core::{Color, Column, Domain, Geometry, Result, bail, memory, names};

use super::text::{self, quoted};
use super::{Mesh, Reading};

/// What other programs call the attributes that Senrin gives a meaning, in lower case. The first that fits wins.
const SPELLINGS: [(&str, usize, &[&str]); 5] = [
    (names::VELOCITY, 3, &["velocity", "v", "vel", "velocities"]),
    (names::NORMAL, 3, &["normal", "n", "normals"]),
    (names::COLOR, 3, &["color", "cd"]),
    (names::ID, 1, &["id", "ids", "idp", "particle_id", "index"]),
    (names::RADIUS, 1, &["radius", "pscale"]),
];

struct Array {
    name: String,
    /// The numbers for each point, or 0 if it holds something else.
    width: usize,
    is_whole: bool,
    numbers: Vec<f64>,
}

impl Array {
    fn vectors(&self) -> Vec<Vec3> {
        Vec::from_iter(self.numbers.as_chunks::<3>().0.iter().map(|parts| glam::DVec3::from(*parts).as_vec3()))
    }
}

const ONLY_POINTS: &str = "only its points are read, and not its lines or faces";

fn not_numbers(name: &str) -> String {
    format!("{} holds text or bits, and is not read", quoted(name))
}

/// Whether any of VTK's cells is more than a vertex or a set of them, which are types 1 and 2.
fn has_shapes(cell_types: &Array) -> bool {
    cell_types.numbers.iter().any(|&cell_type| cell_type > 2.0)
}

fn points(positions: &Array, mut arrays: Vec<Array>, reading: &mut Reading<'_>) -> Result<Mesh> {
    if positions.width != 3 {
        bail!("its points have {} coordinates, not 3", positions.width);
    }
    let placed = |parts: &[f64; 3]| (glam::DVec3::from(*parts) - reading.origin).as_vec3();
    let positions = Vec::from_iter(positions.numbers.as_chunks().0.iter().map(placed));
    positions.iter().try_for_each(|position| text::finite(*position).map(drop))?;
    for (name, width, spellings) in SPELLINGS {
        let fits = |spelling: &&str| {
            arrays.iter().position(|array| array.width == width && array.name.eq_ignore_ascii_case(spelling))
        };
        if let Some(found) = spellings.iter().find_map(fits) {
            arrays[found].name = name.into();
        }
    }
    let (count, mut geometry) = (positions.len(), Geometry::from_points(positions));
    for array in arrays {
        if array.width == 0 {
            reading.warn(not_numbers(&array.name));
            continue;
        }
        if array.numbers.len() != count * array.width {
            bail!("{} has {} numbers for {count} points", quoted(&array.name), array.numbers.len());
        }
        let values: Column = match array.width {
            // Ids past 31 bits wrap round, and so stay apart.
            1 if array.is_whole || array.name == names::ID => {
                memory::filled(count, |i| array.numbers[i] as i64 as i32).into()
            }
            1 => memory::filled(count, |i| array.numbers[i] as f32).into(),
            3 if array.name == names::COLOR && !array.is_whole => {
                Vec::from_iter(array.vectors().into_iter().map(Color)).into()
            }
            3 if array.name == names::COLOR => {
                Vec::from_iter(array.vectors().into_iter().map(|rgb| Color::from_srgb(rgb / 255.0))).into()
            }
            3 => array.vectors().into(),
            width => {
                reading
                    .warn(format_args!("{} has {width} numbers for each point, and is not read", quoted(&array.name)));
                continue;
            }
        };
        geometry = geometry.with_attribute(&array.name, Domain::Point, values);
    }
    Ok(geometry.into())
}

/// Takes `count` things of `size` bytes off the front.
fn take<'a>(bytes: &mut &'a [u8], count: usize, size: usize) -> Result<&'a [u8]> {
    let Some(taken) = count.checked_mul(size).and_then(|len| bytes.split_off(..len)) else {
        bail!("the file is cut short")
    };
    Ok(taken)
}
