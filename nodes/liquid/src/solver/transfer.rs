//! From the particles to the cells.

use glam::{IVec3, Vec2, Vec3A};

use super::walls::Walls;
use super::{PARTICLES_A_CELL, Particle};
use crate::cells::{BATCH, CENTRES, Cell, Places, Sorted, Vectors};

/// A cell with less room than this has too few particles to go by alone.
const ROOMY: f32 = 0.8;

pub struct Gathered {
    pub velocity: [Vec<f32>; 3],
    /// On the faces, as a share of a full cell's.
    pub mass: [Vec<f32>; 3],
    /// The share of the free space round each centre that is liquid.
    pub fill: Vec<f32>,
}

pub fn gather(sorted: &Sorted<Particle>, walls: &Walls<'_>) -> Gathered {
    let (cells, all) = (&*sorted.cells, &sorted.cells.all);
    let [x, y, z, centres] = sorted.scatter(|particles, sums: &mut [&mut [Vec2]; 4], start| {
        senrin_core::vectorized(
            #[inline(always)]
            || {
                let (mut points, mut places) = (Vectors::ZERO, Places::NOWHERE);
                let mut sums = sums.each_mut().map(|grid| &mut grid[..]);
                for particles in particles.chunks(BATCH) {
                    (0..BATCH).zip(particles).for_each(|(index, particle)| points.set(index, particle.position));
                    places.find(cells, &sorted.tank, &points);
                    let mut is_near = [false; BATCH];
                    for (index, particle) in (0..BATCH).zip(particles) {
                        let Some((cell, stencils)) = places.stencils(index) else { continue };
                        if walls.is_near(cell, particle.position.into()) {
                            is_near[index] = true;
                            continue;
                        }
                        stencils[0].add(sums[0], start, particle.velocity.x);
                        stencils[1].add(sums[1], start, particle.velocity.y);
                        stencils[2].add(sums[2], start, particle.velocity.z);
                        stencils[CENTRES].add(sums[CENTRES], start, 0.0);
                    }
                    for (particle, _) in particles.iter().zip(is_near).filter(|(_, is_near)| *is_near) {
                        add_beside_wall(walls, particle, &mut sums, start);
                    }
                }
            },
        )
    });
    let part =
        |sums: &[Vec2], value: fn(Vec2) -> f32| senrin_core::memory::filled(sums.len(), |index| value(sums[index]));
    let faces = [x, y, z];
    let velocity = faces.each_ref().map(|sums| part(sums, |sum| sum.y / sum.x.max(1e-12)));
    let mass = faces.map(|sums| part(&sums, |sum| sum.x / PARTICLES_A_CELL));
    Gathered { velocity, mass, fill: all.map(|cell| fill(walls, &centres, cell)) }
}

/// `centres` has the weight of the particles on each centre's own side of any wall, and of those behind that.
#[inline(always)]
fn fill(walls: &Walls<'_>, centres: &[Vec2], cell: Cell<'_>) -> f32 {
    let own = walls.contact(cell.index());
    let (mut weight, mut room) = (centres[cell.index()].x, walls.room(cell.index(), cell.at));
    if own.plane.w < 1.0 {
        let borrowed = (1.0 - own.room / ROOMY).max(0.0);
        for (side, (axis, face, other)) in cell.faces().into_iter().enumerate() {
            let step = IVec3::AXES[axis] * (side as i32 % 2 * 2 - 1);
            let share = borrowed * walls.open[axis][face];
            weight += share * centres[other].x;
            room += share * walls.room(other, cell.at + step);
            // What lies on a thin wall may be nearest to a centre behind it. Unless it counts here, it piles up unseen.
            if own.is_back_to_back(walls.contact(other), step.as_vec3a()) {
                let share = own.normal()[axis].powi(2);
                weight += share * centres[other].y;
                room += share * walls.tank.within(cell.at + step).element_product() * own.room_at(step.as_vec3a());
            }
        }
    }
    weight / PARTICLES_A_CELL / room.max(0.05)
}

/// Its velocity is not added on the other side of the wall, and its weight there is kept apart.
#[inline(always)]
fn add_beside_wall(walls: &Walls<'_>, particle: &Particle, sums: &mut [&mut [Vec2]; 4], start: usize) {
    let (place, carried) = (Vec3A::from(particle.position), particle.velocity.extend(0.0).to_array());
    let Some((_, stencils)) = walls.cells.stencils(&walls.tank.lattice, place) else { return };
    for grid in 0..=CENTRES {
        for (index, at, weight) in stencils[grid].samples() {
            if walls.sees(index, at, place) {
                sums[grid][index - start] += Vec2::new(1.0, carried[grid]) * weight;
            } else if grid == CENTRES {
                sums[grid][index - start].y += weight;
            }
        }
    }
}
