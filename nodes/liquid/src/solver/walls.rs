//! The tank's sides and all of its solids, on the cells of one step.

use glam::{IVec3, Vec3A};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::body::Pose;
use crate::cells::{Cell, Cells, Run};
use crate::layer::Layer;
use crate::solids::{BAND, Contact, SIDE};
use crate::tank::Tank;

pub struct Walls<'a> {
    pub tank: &'a Tank,
    pub cells: &'a Cells,
    pub layers: &'a [Layer],
    /// The share of each face that liquid can pass.
    pub open: [Vec<f32>; 3],
    /// For each cell. Empty if no solid is near.
    pub contacts: Vec<Contact>,
}

fn blocks_along(run: &Run) -> impl Iterator<Item = IVec3> {
    let first = run.at & !(SIDE - 1);
    (first.x..run.at.x + run.len as i32).step_by(SIDE as usize).map(move |x| first.with_x(x))
}

fn contacts(cells: &Cells, layers: &[Layer]) -> Vec<Contact> {
    let mut corners = Vec::from_iter(cells.all.runs.iter().filter(|_| !layers.is_empty()).flat_map(blocks_along));
    corners.sort_unstable_by_key(|corner| corner.to_array());
    corners.dedup();
    let near = |corner: IVec3| {
        let blocks =
            Vec::from_iter((0..).zip(layers).filter_map(|(index, layer)| Some((index, layer.solids.block(corner)?))));
        (!blocks.is_empty()).then_some((corner, blocks))
    };
    let blocks: FxHashMap<_, _> = corners.into_par_iter().filter_map(near).collect();
    if blocks.is_empty() {
        return Vec::new();
    }
    let mut contacts = senrin_core::memory::filled(cells.len(), |_| Contact::FREE);
    cells.all.update(&mut contacts, |run, out| {
        for corner in blocks_along(run) {
            for (layer, block) in blocks.get(&corner).into_iter().flatten() {
                let block = block.get().expect("it has been measured");
                for x in corner.x.max(run.at.x)..(corner.x + SIDE).min(run.at.x + run.len as i32) {
                    let slot = &mut out[(x - run.at.x) as usize];
                    *slot = slot.join(Contact { layer: *layer, ..*block.get(run.at.with_x(x)) });
                }
            }
        }
        0.0
    });
    contacts
}

impl<'a> Walls<'a> {
    pub fn new(tank: &'a Tank, cells: &'a Cells, layers: &'a [Layer]) -> Self {
        let contacts = contacts(cells, layers);
        let open = [0, 1, 2].map(|axis| {
            cells.all.map(|cell| {
                tank.open_shares(cell.at)[axis] * contacts.get(cell.index()).map_or(1.0, |own| own.open[axis])
            })
        });
        Self { tank, cells, layers, open, contacts }
    }

    #[inline(always)]
    pub fn contact(&self, index: usize) -> &Contact {
        self.contacts.get(index).unwrap_or(&Contact::FREE)
    }

    /// The share of a full cell's particles that a cell has when all the free space round it is full.
    #[inline(always)]
    pub fn room(&self, index: usize, at: IVec3) -> f32 {
        self.tank.within(at).element_product() * self.contact(index).room
    }

    /// Whether a solid is so near a place in this cell that some of the samples round it may be in it, or beyond it.
    #[inline(always)]
    pub fn is_near(&self, cell: Cell<'_>, place: Vec3A) -> bool {
        self.contacts.get(cell.index()).is_some_and(|contact| {
            contact.height(place - cell.at.as_vec3a() - 0.5) < contact.normal().abs().element_sum().min(BAND) + 0.1
        })
    }

    /// Whether a place is on the same side of any wall as a cell near it.
    #[inline(always)]
    pub fn sees(&self, index: usize, at: IVec3, place: Vec3A) -> bool {
        self.contact(index).height(place - at.as_vec3a() - 0.5) > 0.0
    }

    pub fn has_motion(&self) -> bool {
        !self.contacts.is_empty() && self.layers.iter().any(Layer::moves)
    }

    /// Of the solid that is nearest a cell, at a place near it.
    pub fn velocity(&self, contact: &Contact, place: Vec3A, bodies: &[Pose]) -> Vec3A {
        let body = self.layers.get(contact.layer as usize).and_then(Layer::body).filter(|_| contact.plane.w < BAND);
        body.map_or(contact.velocity.into(), |body| bodies[body].velocity_at(place))
    }

    /// For one of a cell's faces: the share that solids cover, and the contact of the nearer.
    #[inline]
    pub fn cover(&self, cell: Cell<'_>, axis: usize, is_high: bool) -> (f32, &Contact) {
        let (at, face, other) = match is_high {
            true => (cell.at + IVec3::AXES[axis], cell.high(axis), cell.index()),
            false => (cell.at, cell.index(), cell.low(axis)),
        };
        let (own, other) = (self.contact(face), self.contact(other));
        let nearer = if other.plane.w.abs() < own.plane.w.abs() { other } else { own };
        (self.tank.open_shares(at)[axis] * (1.0 - own.open[axis]), nearer)
    }
}
