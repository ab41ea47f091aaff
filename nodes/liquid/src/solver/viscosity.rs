//! Viscosity, implicit and with the whole stress, so that a thread can bend and coil (Batty and Bridson, "Accurate
//! Viscous Free Surfaces for Buckling, Coiling, and Rotating Liquids", 2008).
//!
//! A vector has a cell's three low faces, its three stresses along the axes, or its three shears: xy, yz and zx.

use glam::{BVec3A, IVec2, IVec3, Vec3A, Vec3Swizzles};
use senrin_core::{Progress, Result, memory};

use super::sources::carried_at;
use super::walls::Walls;
use crate::body::Pose;
use crate::cells::{Cell, Cells, Outline, Runs, Span};
use crate::setup::Setup;

const MOST_ITERATIONS: usize = 400;
const TOLERANCE: f64 = 2e-3;
/// A face with less of a full cell's mass takes no part.
const LEAST_MASS: f32 = 0.02;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Stresses {
    along: Vec3A,
    shear: Vec3A,
}

struct Equations {
    runs: Runs,
    /// What multiplies each strain. One that spans a wall or reaches the air has none.
    stiffness: Vec<Stresses>,
    /// Each face's mass and the drag of the walls beside it. Zero where its velocity is given.
    weight: Vec<Vec3A>,
}

/// The x of one vector, the y of the next, and the z of the third.
#[inline(always)]
fn picked(values: [Vec3A; 3]) -> Vec3A {
    Vec3A::new(values[0].x, values[1].y, values[2].z)
}

/// The part along each axis, from the neighbour along the axis that is `turn` after it.
#[inline(always)]
fn from_neighbours(cell: Cell<'_>, sign: i32, turn: usize, value: impl Fn(usize) -> Vec3A) -> Vec3A {
    let at = |axis: usize| value(cell.beside(IVec3::AXES[(axis + turn) % 3] * sign));
    picked([at(0), at(1), at(2)])
}

impl Equations {
    /// Into `out`, by way of `stresses`. Returns the product's dot with `x`.
    fn multiply(&self, x: &[Vec3A], stresses: &mut [Stresses], out: &mut [Vec3A]) -> f64 {
        self.runs.change(
            stresses,
            #[inline(always)]
            |cell, stress| {
                let (own, stiffness) = (x[cell.index()], &self.stiffness[cell.index()]);
                let across = |turn| own - from_neighbours(cell, -1, turn, |index| x[index]);
                let along = from_neighbours(cell, 1, 0, |index| x[index]) - own;
                *stress =
                    Stresses { along: stiffness.along * along, shear: stiffness.shear * (across(1) + across(2).yzx()) };
            },
        );
        self.runs.update(
            out,
            #[inline(always)]
            |run, out| {
                let mut sum = Vec3A::ZERO;
                for (cell, out) in run.cells().zip(out) {
                    let (own, weight) = (&stresses[cell.index()], self.weight[cell.index()]);
                    let sheared = |turn| own.shear - from_neighbours(cell, 1, turn, |index| stresses[index].shear);
                    let force = from_neighbours(cell, -1, 0, |index| stresses[index].along) - own.along
                        + sheared(1)
                        + sheared(0).zxy();
                    *out = Vec3A::select(weight.cmpgt(Vec3A::ZERO), weight * x[cell.index()] + force, Vec3A::ZERO);
                    sum += *out * x[cell.index()];
                }
                sum.element_sum()
            },
        )
    }

    fn inverse_diagonal(&self) -> Vec<Vec3A> {
        self.runs.map(|cell| {
            let (own, weight) = (&self.stiffness[cell.index()], self.weight[cell.index()]);
            let sheared = |turn| own.shear + from_neighbours(cell, 1, turn, |index| self.stiffness[index].shear);
            let along = own.along + from_neighbours(cell, -1, 0, |index| self.stiffness[index].along);
            Vec3A::select(
                weight.cmpgt(Vec3A::ZERO),
                (weight + along + sheared(1) + sheared(0).zxy()).recip(),
                Vec3A::ZERO,
            )
        })
    }

    /// By conjugate gradients, from `x` on. `b` is used up.
    fn solve(&self, x: &mut [Vec3A], mut b: Vec<Vec3A>, progress: Progress<'_>) -> Result<()> {
        let (inverse, mut stresses, mut product) =
            (self.inverse_diagonal(), memory::zeroed(x.len()), memory::zeroed(x.len()));
        let mut direction = memory::zeroed::<Vec3A>(x.len());
        self.multiply(x, &mut stresses, &mut product);
        let (mut step, mut before, mut first) = (1.0, f64::INFINITY, None);
        for _ in 0..MOST_ITERATIONS {
            progress.check()?;
            let alignment = self.runs.update(
                &mut b,
                #[inline(always)]
                |run, residual| {
                    let mut sum = Vec3A::ZERO;
                    for ((residual, product), inverse) in
                        residual.iter_mut().zip(run.of(&product, IVec3::ZERO)).zip(run.of(&inverse, IVec3::ZERO))
                    {
                        *residual -= *product * step;
                        sum += *residual * *residual * *inverse;
                    }
                    sum.element_sum()
                },
            );
            if alignment <= *first.get_or_insert(alignment) * TOLERANCE * TOLERANCE {
                break;
            }
            let kept = (alignment / std::mem::replace(&mut before, alignment)) as f32;
            self.runs.change(
                &mut direction,
                #[inline(always)]
                |cell, own| *own = *own * kept + b[cell.index()] * inverse[cell.index()],
            );
            step = (alignment / self.multiply(&direction, &mut stresses, &mut product)) as f32;
            self.runs.change(
                x,
                #[inline(always)]
                |cell, own| *own += direction[cell.index()] * step,
            );
        }
        Ok(())
    }
}

/// A cell's three low faces, as one vector.
#[inline(always)]
fn together(faces: &[Vec<f32>; 3], index: usize) -> Vec3A {
    Vec3A::from([0, 1, 2].map(|axis| faces[axis][index]))
}

#[inline(always)]
fn shut_faces(walls: &Walls<'_>, index: usize) -> BVec3A {
    together(&walls.open, index).cmplt(Vec3A::splat(0.3))
}

/// The cells that have liquid on a face, and those just before them, which share a strain with them.
fn runs_with_stress(cells: &Cells, masses: &[Vec3A]) -> Runs {
    let wet = cells.outline_where(|index| masses[index] != Vec3A::ZERO);
    let reached = Outline::from_fn(wet.low, wet.counts, |row| {
        let run = cells.run_in(row).map(|run| Span { from: run.at.x, to: run.at.x + run.len as i32 });
        let near = [IVec2::ZERO, IVec2::X, IVec2::Y].map(|step| wet.get(row + step));
        let span = near.into_iter().fold(Span::EMPTY, Span::join);
        Span { from: span.from - 1, ..span }.within(run.unwrap_or(Span::EMPTY))
    });
    cells.runs(&reached, 1)
}

#[inline(always)]
fn stiffness_at(cell: Cell<'_>, walls: &Walls<'_>, masses: &[Vec3A], spread: impl Fn(usize) -> f32) -> Stresses {
    let (own, at) = (masses[cell.index()], |index: usize| masses[index]);
    // Against a wall a face pushes with its own mass.
    let solid = |index: usize| Vec3A::select(shut_faces(walls, index), Vec3A::ONE, masses[index]);
    let along = solid(cell.index()).min(from_neighbours(cell, 1, 0, solid));
    let pair = |turn| own.min(from_neighbours(cell, -1, turn, at));
    let beside =
        Vec3A::from([0, 1, 2].map(|axis| spread(cell.beside(-IVec3::AXES[axis] - IVec3::AXES[(axis + 1) % 3]))));
    Stresses {
        along: 2.0 * along * spread(cell.index()),
        shear: pair(1).min(pair(2).yzx()) * 0.5 * (beside + spread(cell.index())),
    }
}

/// For each unit of a face's mass. A wall that runs beside a face is half a cell from it.
#[inline(always)]
fn wall_drag_at(cell: Cell<'_>, walls: &Walls<'_>, spread: impl Fn(usize) -> f32) -> Vec3A {
    let shut = |step: IVec3| Vec3A::select(shut_faces(walls, cell.beside(step)), Vec3A::ONE, Vec3A::ZERO);
    let on_face = |axis: usize| {
        let (back, sides) = (-IVec3::AXES[axis], [(axis + 1) % 3, (axis + 2) % 3]);
        let walled = |side: usize| {
            [IVec3::ZERO, IVec3::AXES[side]].map(|far| shut(far)[side].max(shut(far + back)[side])).iter().sum::<f32>()
        };
        (walled(sides[0]) + walled(sides[1])) * (spread(cell.index()) + spread(cell.low(axis)))
    };
    Vec3A::new(on_face(0), on_face(1), on_face(2))
}

/// `spread` gives a cell's viscosity times the step, in cells squared. Liquid does not slip on solids.
pub fn diffuse(
    setup: &Setup,
    walls: &Walls<'_>,
    mass: &[Vec<f32>; 3],
    spread: impl Fn(usize) -> f32 + Sync,
    poses: &[Pose],
    velocity: &mut [Vec<f32>; 3],
    progress: Progress<'_>,
) -> Result<()> {
    let (cells, is_shut) = (walls.cells, |index: usize| shut_faces(walls, index));
    let masses = cells.all.map(|cell| {
        let own = together(mass, cell.index()).min(Vec3A::ONE);
        Vec3A::select(is_shut(cell.index()) | own.cmplt(Vec3A::splat(LEAST_MASS)), Vec3A::ZERO, own)
    });
    let runs = runs_with_stress(cells, &masses);
    let stiffness = runs.map(|cell| stiffness_at(cell, walls, &masses, &spread));
    let drag = runs.map(|cell| masses[cell.index()] * wall_drag_at(cell, walls, &spread));
    let of_solid = |cell: Cell<'_>| match walls.has_motion() {
        true => picked([0, 1, 2].map(|axis| {
            let is_inside_tank = walls.tank.open_shares(cell.at)[axis] > 0.0;
            walls.velocity(walls.cover(cell, axis, false).1, cell.face_centre(axis), poses) * f32::from(is_inside_tank)
        })),
        false => Vec3A::ZERO,
    };
    // An inflow holds its liquid, so that a thread hangs from it.
    let carried = |cell: Cell<'_>| carried_at(setup, cell.at.as_vec3a() + 0.5);
    let mut x = cells.all.map(|cell| {
        let own = carried(cell).unwrap_or_else(|| together(velocity, cell.index()));
        let own = Vec3A::select(masses[cell.index()].cmpgt(Vec3A::ZERO), own, Vec3A::ZERO);
        if is_shut(cell.index()).any() { Vec3A::select(is_shut(cell.index()), of_solid(cell), own) } else { own }
    });
    let b = runs.map(|cell| {
        let (index, drag) = (cell.index(), drag[cell.index()]);
        masses[index] * x[index] + if drag == Vec3A::ZERO { drag } else { drag * of_solid(cell) }
    });
    let weight = runs.map(|cell| (masses[cell.index()] + drag[cell.index()]) * f32::from(carried(cell).is_none()));
    drop(drag);
    Equations { runs, stiffness, weight }.solve(&mut x, b, progress)?;
    for (axis, faces) in velocity.iter_mut().enumerate() {
        cells.all.change(faces, |cell, velocity| {
            if masses[cell.index()][axis] > 0.0 || is_shut(cell.index()).test(axis) {
                *velocity = x[cell.index()][axis];
            }
        });
    }
    Ok(())
}
