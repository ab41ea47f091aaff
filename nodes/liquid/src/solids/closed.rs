//! Which parts of a mesh have an inside. The others are sheets, which have only two sides.

use glam::DVec3;
use rustc_hash::FxHashMap;
use senrin_core::Geometry;

/// A part is closed if its holes are less than this share of its area. A bottle's neck is more.
const PINHOLES: f64 = 0.002;

/// For each triangle.
pub fn in_closed_part(mesh: &Geometry) -> Vec<bool> {
    let (twins, parts) = (mesh.first_coincident(), mesh.islands(true));
    let part_of = |point: u32| parts[point as usize] as usize;
    let count = parts.iter().max().map_or(0, |last| *last as usize + 1);
    let (mut areas, mut openings) = (vec![0.0; count], vec![0.0; count]);
    // How many more times each edge is used upward than downward.
    let mut uses = FxHashMap::<[u32; 2], i32>::default();
    for &triangle in mesh.triangles() {
        areas[part_of(triangle[0])] += mesh.area_vector(triangle).length();
        let [a, b, c] = triangle.map(|corner| twins[corner as usize]);
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to) {
            *uses.entry([from.min(to), from.max(to)]).or_default() += if from < to { 1 } else { -1 };
        }
    }
    let mut rim = Vec::from_iter(uses.into_iter().filter(|(_, surplus)| *surplus != 0));
    rim.sort_unstable();
    // A rim round no area, as at a T-junction, is no hole.
    let joins = Vec::from_iter(rim.iter().map(|&([a, b], _)| [a, b, b]));
    let holes = Geometry::from_points(mesh.positions().to_vec()).with_triangles(joins).islands(false);
    let mut spans = std::collections::BTreeMap::<i32, (u32, DVec3)>::new();
    for ([a, b], surplus) in rim {
        let (first, area) = spans.entry(holes[a as usize]).or_insert((a, DVec3::ZERO));
        *area += mesh.area_vector([*first, a, b]) * f64::from(surplus);
    }
    spans.into_values().for_each(|(point, area)| openings[part_of(point)] += area.length());
    mesh.triangles()
        .iter()
        .map(|triangle| part_of(triangle[0]))
        .map(|part| openings[part] <= PINHOLES * areas[part])
        .collect()
}
