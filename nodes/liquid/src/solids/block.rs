//! What the solver needs to know of a solid, for a cube of cells.

use glam::{IVec3, Vec3, Vec3A, Vec4};

use super::Solids;

pub const SIDE: i32 = 8;
/// In cells: how far from a centre the surface is looked for.
pub const BAND: f32 = 2.5;
/// A sliver would need a huge speed to pass anything.
const LEAST_OPEN: f32 = 0.1;
/// How far off the surface the line between two cells is drawn.
const LIFT: f32 = 0.15;

/// A cell belongs to one side of a wall: that of its centre, or if that is in a solid, the nearest.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Contact {
    /// The normal toward that side, and the centre's distance along it. Far from a surface there is no normal.
    pub plane: Vec4,
    /// The share of each low face that liquid can pass.
    pub open: [f32; 3],
    /// The share of a full cell's particles that it has when all the free space round it is full.
    pub room: f32,
    pub velocity: Vec3,
    /// Which of the step's solids it is nearest to.
    pub layer: u32,
}

pub enum Block {
    Free,
    Solid,
    /// With x running fastest.
    Cut(Vec<Contact>),
}

impl Contact {
    pub const FREE: Self =
        Self { plane: Vec4::new(0.0, 0.0, 0.0, BAND), open: [1.0; 3], room: 1.0, velocity: Vec3::ZERO, layer: 0 };
    pub const SOLID: Self = Self { plane: Vec4::new(0.0, 0.0, 0.0, -BAND), open: [0.0; 3], room: 0.0, ..Self::FREE };

    #[inline(always)]
    pub fn normal(&self) -> Vec3A {
        Vec3A::from_vec4(self.plane)
    }

    /// Over its plane, of a place that lies `offset` from its centre.
    #[inline(always)]
    pub fn height(&self, offset: Vec3A) -> f32 {
        self.plane.w + self.normal().dot(offset)
    }

    /// Whether a wall parts it from the cell that is a `step` away, which belongs to that wall's other side.
    #[inline(always)]
    pub fn is_back_to_back(&self, other: &Self, step: Vec3A) -> bool {
        self.normal().dot(step) < 0.0 && self.normal().dot(other.normal()) < -0.5
    }

    /// The room that a centre a `step` away has on this side of the wall.
    #[inline(always)]
    pub fn room_at(&self, step: Vec3A) -> f32 {
        let left_by_other_walls = self.room / share_in_front(self.plane.w).max(1e-6);
        share_in_front(self.height(step)) * left_by_other_walls
    }

    /// With another solid there too.
    pub fn join(self, other: Self) -> Self {
        let nearer = if other.plane.w < self.plane.w { other } else { self };
        Self {
            open: [0, 1, 2].map(|axis| self.open[axis].min(other.open[axis])),
            room: self.room * other.room,
            ..nearer
        }
    }
}

/// The share of a particle's weights that falls in front of a plane at this distance.
fn share_in_front(distance: f32) -> f32 {
    let behind = 0.5 * (1.0 - distance.abs().min(1.0)).powi(2);
    if distance > 0.0 { 1.0 - behind } else { behind }
}

fn cube(side: i32) -> impl Iterator<Item = IVec3> {
    (0..side.pow(3)).map(move |index| IVec3::new(index % side, index / side % side, index / side / side))
}

impl Block {
    pub(super) fn new(solids: &Solids, corner: IVec3) -> Self {
        let middle = corner.as_vec3a() + 0.5 * SIDE as f32;
        if solids.nearest(middle, 0.87 * (SIDE - 1) as f32 + BAND, &mut 0).is_none() {
            return if solids.contains(middle) { Self::Solid } else { Self::Free };
        }
        // With a cell more on every side.
        const WIDER: i32 = SIDE + 2;
        let origin = (corner - 1).as_vec3a();
        let (lattice, is_inside) = solids.inside(origin, WIDER as u32);
        let (mut hint, mut clear_for) = (0, 0);
        let planes = Vec::from_iter(cube(WIDER).map(|cell| {
            let is_inside = is_inside[lattice.index(cell.as_uvec3())];
            clear_for = if cell.x == 0 { 0 } else { clear_for - 1 };
            // Looking a little farther shows that the next cells of the row need not be asked about.
            let nearest =
                (clear_for <= 0).then(|| solids.nearest(origin + cell.as_vec3a() + 0.5, BAND + 2.0, &mut hint));
            if let Some(found) = &nearest {
                clear_for = (found.as_ref().map_or(BAND + 2.0, |own| own.distance) - BAND + 1.0) as i32;
            }
            let far = if is_inside { Contact::SOLID } else { Contact::FREE };
            nearest.flatten().filter(|own| own.distance < BAND).map_or(far, |own| {
                let plane = own.normal.extend(own.distance) * if is_inside { -1.0 } else { 1.0 };
                Contact { plane, velocity: own.velocity.into(), ..far }
            })
        }));
        let at = |cell: IVec3| &planes[(cell.x + WIDER * (cell.y + WIDER * cell.z)) as usize];
        let lifted =
            |cell: IVec3| origin + cell.as_vec3a() + 0.5 + at(cell).normal() * (LIFT - at(cell).plane.w).max(0.0);
        let open = |cell: IVec3, axis: usize| {
            let (other, half) = (cell - IVec3::AXES[axis], 0.5 * Vec3A::AXES[axis]);
            let (own, before) = (at(cell), at(other));
            let share = (0.5 + 0.5 * (own.height(-half) + before.height(half))).min(1.0);
            let may_be_parted = own.plane.w + before.plane.w < 1.0 + 2.0 * LIFT;
            let is_shut = share < LEAST_OPEN || own.plane.w.min(before.plane.w) < -0.9;
            if is_shut || may_be_parted && solids.crossing(lifted(cell), lifted(other), 0.0).is_some() {
                0.0
            } else {
                share
            }
        };
        // In a corner or a gap, a neighbour knows of a second wall.
        let room = |cell: IVec3| {
            let own = at(cell);
            let second = |step: IVec3| {
                let other = at(cell + step);
                let foot = step.as_vec3a() - other.normal() * other.plane.w;
                let is_another =
                    other.normal() != Vec3A::ZERO && other.normal().dot(own.normal()) < 0.5 && own.height(foot) > 0.1;
                (is_another && solids.crossing(lifted(cell), lifted(cell + step), 0.0).is_none())
                    .then(|| other.height(-step.as_vec3a()))
            };
            let steps = IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter(|_| own.plane.w.abs() < 1.0);
            share_in_front(own.plane.w) * share_in_front(steps.filter_map(second).fold(1.0, f32::min))
        };
        let contact =
            |cell: IVec3| Contact { open: [0, 1, 2].map(|axis| open(cell, axis)), room: room(cell), ..*at(cell) };
        Self::Cut(cube(SIDE).map(|cell| contact(cell + 1)).collect())
    }

    #[inline]
    pub fn get(&self, cell: IVec3) -> &Contact {
        let within = cell & (SIDE - 1);
        match self {
            Self::Free => &Contact::FREE,
            Self::Solid => &Contact::SOLID,
            Self::Cut(all) => &all[(within.x + SIDE * (within.y + SIDE * within.z)) as usize],
        }
    }
}
