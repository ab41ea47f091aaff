//! Proves, for most steps of a walk, that they cross no triangle, so that they need no ray.
//!
//! Each cell near the surface has a slab that holds all the triangles in and round it. Other cells know how far they are
//! from any of those.

use std::sync::OnceLock;

use glam::{UVec3, Vec3A};
use senrin_core::{Progress, Result};

use super::mesh::Mesh;
use senrin_space::Node;

const MOST_CELLS_A_SIDE: f32 = 96.0;
/// Long slanting triangles each touch many cells, so a mesh of them gets a coarser grid.
const VISITS_A_TRIANGLE: u64 = 64;
const SPARE_VISITS: u64 = 1 << 23;
const FAR: u32 = 1 << 31;

#[derive(Clone, Copy)]
struct Slab {
    normal: Vec3A,
    low: f32,
    high: f32,
}

/// Its own measures are in cells, from `corner`.
pub struct Clearance {
    corner: Vec3A,
    cell: f32,
    size: UVec3,
    /// `size`, the strides of `cells`, and the cells in a metre: as the inner loop wants them.
    measures: (Vec3A, Vec3A, f32),
    /// A slab's index, or `FAR` with the steps to the nearest cell that has one, diagonal steps included.
    cells: Vec<u32>,
    slabs: Vec<Slab>,
    /// For each slab, once a ray has needed it.
    shortcuts: Vec<OnceLock<Box<Node>>>,
}

/// A cube, cut by a plane, with no triangle in it. It is convex, so a step between two points in it is clear.
pub struct Room {
    centre: Vec3A,
    half_side: f32,
    toward_surface: Vec3A,
    /// From the centre to the plane.
    limit: f32,
}

impl Room {
    pub const NONE: Self = Self { centre: Vec3A::ZERO, half_side: 0.0, toward_surface: Vec3A::ZERO, limit: 0.0 };

    #[inline]
    pub fn holds(&self, point: Vec3A) -> bool {
        let offset = point - self.centre;
        offset.abs().cmplt(Vec3A::splat(self.half_side)).all() & (offset.dot(self.toward_surface) < self.limit)
    }

    /// Of a ball round a point that fits in it. Negative if the point is outside.
    #[inline]
    pub fn radius_at(&self, point: Vec3A) -> f32 {
        let offset = point - self.centre;
        (self.half_side - offset.abs().max_element()).min(self.limit - offset.dot(self.toward_surface))
    }
}

impl Clearance {
    pub fn new(mesh: &Mesh, free_path: f32, progress: Progress<'_>) -> Result<Self> {
        let (low, extent) =
            mesh.geometry.bounds().map_or((Vec3A::ZERO, Vec3A::ZERO), |b| (b.min.into(), b.size().into()));
        let longest = extent.max_element().max(1e-20);
        let grid_with = |cell: f32| {
            let size = (extent / cell).as_uvec3() + 5;
            let measures = (size.as_vec3a(), UVec3::new(1, size.x, size.x * size.y).as_vec3a(), 1.0 / cell);
            Self {
                corner: low - 2.0 * cell,
                cell,
                size,
                measures,
                cells: Vec::new(),
                slabs: Vec::new(),
                shortcuts: Vec::new(),
            }
        };
        let triangles = 0..mesh.triangles.len() as u32;
        let mut grid = grid_with((3.0 * free_path).clamp(longest / MOST_CELLS_A_SIDE, longest / 32.0));
        let visits = |grid: &Self| -> u64 {
            let boxes = triangles.clone().map(|triangle| grid.cells_round(grid.corners(mesh, triangle)));
            boxes.map(|[first, last]| u64::from((last + 1 - first).element_product())).sum()
        };
        while visits(&grid) > SPARE_VISITS + VISITS_A_TRIANGLE * mesh.triangles.len() as u64 && grid.cell < longest {
            grid = grid_with(1.5 * grid.cell);
        }
        grid.cells = vec![FAR | 0xffff; grid.size.element_product() as usize];

        grid.visit(mesh, progress, |slab, normal, _| slab.normal += normal * slab.normal.dot(normal).signum())?;
        grid.slabs.iter_mut().for_each(|slab| slab.normal = slab.normal.normalize_or(Vec3A::Z));
        grid.visit(mesh, progress, |slab, _, corners| {
            let heights = Vec3A::from(corners.map(|corner| corner.dot(slab.normal)));
            (slab.low, slab.high) =
                (slab.low.min(heights.min_element() - 1e-4), slab.high.max(heights.max_element() + 1e-4));
        })?;
        grid.measure_steps();
        grid.shortcuts.resize_with(grid.slabs.len(), OnceLock::new);
        Ok(grid)
    }

    fn corners(&self, mesh: &Mesh, triangle: u32) -> [Vec3A; 3] {
        mesh.corners(triangle).map(|corner| (corner - self.corner) / self.cell)
    }

    fn cells_round(&self, [a, b, c]: [Vec3A; 3]) -> [UVec3; 2] {
        [a.min(b).min(c) - 1.0, a.max(b).max(c) + 1.0].map(|end| end.as_uvec3().min(self.size - 1))
    }

    #[inline]
    fn index(&self, cell: UVec3) -> usize {
        ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize
    }

    #[inline]
    fn holds(&self, place: Vec3A) -> bool {
        (place.cmpge(Vec3A::ZERO) & place.cmplt(self.measures.0)).all()
    }

    /// The middle of the cell that a place inside the grid is in, and its entry.
    #[inline]
    fn cell_at(&self, place: Vec3A) -> (Vec3A, u32) {
        // Adding this leaves no bits for a fraction. It is far quicker than three casts.
        const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
        let cell = place - 0.5 + ROUNDER - ROUNDER;
        let index = (cell.dot(self.measures.1) + ROUNDER).to_bits() - ROUNDER.to_bits();
        (cell + 0.5, self.cells[index as usize])
    }

    /// Calls `change` for each triangle, on the slab of each cell that it may come within a cell of.
    fn visit(
        &mut self,
        mesh: &Mesh,
        progress: Progress<'_>,
        change: impl Fn(&mut Slab, Vec3A, [Vec3A; 3]),
    ) -> Result<()> {
        for &triangle in &mesh.order {
            progress.check()?;
            let (corners, normal) = (self.corners(mesh, triangle), mesh.flat_normal(triangle));
            let ([first, last], reach) = (self.cells_round(corners), 1.501 * normal.abs().element_sum());
            for z in first.z..=last.z {
                for y in first.y..=last.y {
                    for cell in (first.x..=last.x).map(|x| UVec3::new(x, y, z)) {
                        if (cell.as_vec3a() + 0.5 - corners[0]).dot(normal).abs() > reach {
                            continue;
                        }
                        let index = self.index(cell);
                        if self.cells[index] >= FAR {
                            self.cells[index] = self.slabs.len() as u32;
                            self.slabs.push(Slab { normal: Vec3A::ZERO, low: f32::MAX, high: f32::MIN });
                        }
                        change(&mut self.slabs[self.cells[index] as usize], normal, corners);
                    }
                }
            }
        }
        Ok(())
    }

    /// Rows run on into the next, which can only make a count too low.
    fn measure_steps(&mut self) {
        let (row, layer) = (self.size.x as usize, (self.size.x * self.size.y) as usize);
        let in_layer_before = (0..9).map(|i| layer + row + 1 - i / 3 * row - i % 3);
        let earlier: Vec<usize> = in_layer_before.chain([1, row - 1, row, row + 1]).collect();
        for _both_ways in 0..2 {
            for cell in 0..self.cells.len() {
                if self.cells[cell] > FAR {
                    let nearest = earlier.iter().filter_map(|&back| Some(self.cells[cell.checked_sub(back)?])).min();
                    self.cells[cell] = self.cells[cell].min(nearest.map_or(u32::MAX, |nearest| nearest.max(FAR) + 1));
                }
            }
            self.cells.reverse();
        }
    }

    /// Where in the mesh's hierarchy to start for a short step near the surface, which skips most of its levels.
    #[inline]
    pub fn shortcut(&self, mesh: &Mesh, from: Vec3A, to: Vec3A) -> Option<&Node> {
        const REACH: f32 = 1.0;
        let place = (from.midpoint(to) - self.corner) * self.measures.2;
        let (middle, entry) = self.cell_at(Some(place).filter(|place| self.holds(*place))?);
        let (centre, reach) = (self.corner + middle * self.cell, REACH * self.cell);
        let slot = self.shortcuts.get(entry as usize)?;
        let is_within = (from - centre).abs().max((to - centre).abs()).max_element() < 0.99 * reach;
        is_within.then(|| &**slot.get_or_init(|| mesh.bvh.shortcut(centre - reach, centre + reach).into()))
    }

    /// Whether a walk with this much room has surely left through a hole.
    pub fn has_lost(&self, radius: f32) -> bool {
        radius > self.cell * self.size.max_element() as f32
    }

    /// The room that a point is in, unless it is too near the surface to be in any.
    #[inline]
    pub fn round(&self, point: Vec3A) -> Room {
        let (place, size) = ((point - self.corner) * self.measures.2, self.measures.0);
        let cube = |centre: Vec3A, cells: f32| Room {
            centre,
            half_side: 0.999 * cells * self.cell,
            toward_surface: Vec3A::ZERO,
            limit: f32::MAX,
        };
        if !self.holds(place) {
            return cube(point, 1.5 + (place - place.clamp(Vec3A::ZERO, size)).abs().max_element());
        }
        let (middle, entry) = self.cell_at(place);
        let centre = self.corner + middle * self.cell;
        let Some(slab) = self.slabs.get(entry as usize) else { return cube(centre, 0.5 + (entry ^ FAR) as f32) };
        let (is_above, level) = (place.dot(slab.normal) > slab.high, middle.dot(slab.normal));
        let (toward_surface, limit) =
            if is_above { (-slab.normal, level - slab.high) } else { (slab.normal, slab.low - level) };
        Room { toward_surface, limit: limit * self.cell, ..cube(centre, 1.5) }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;
    use senrin_core::Geometry;
    use senrin_core::random::Random;

    use super::*;
    use senrin_space::Ray;

    #[test]
    fn a_step_that_is_said_to_be_clear_hits_nothing() {
        let mut random = Random::new("test", 3);
        let mut in_cube = move || Vec3::new(random.signed(), random.signed(), random.signed());
        let points = Vec::from_iter((0..60).map(|_| in_cube()));
        let soup =
            Geometry::from_points(points).with_triangles((0..20).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect());
        let mesh = Mesh::new(&soup, 0.0, Progress::default()).unwrap();
        let (clearance, mut cleared) = (Clearance::new(&mesh, 0.01, Progress::default()).unwrap(), 0);
        for _ in 0..200_000 {
            let ray = Ray { origin: (1.2 * in_cube()).into(), direction: in_cube().normalize().into() };
            let length = 0.3 * in_cube().x.powi(4);
            let room = clearance.round(ray.origin);
            if room.holds(ray.origin) && room.holds(ray.at(length)) {
                assert!(!mesh.bvh.blocks(&ray, length), "{ray:?} {length}");
                cleared += 1;
            }
        }
        assert!(cleared > 100_000, "{cleared}");
    }
}
