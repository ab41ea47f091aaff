//! A mesh round particles. It is made in chunks, which exist only where there are particles.

mod chunk;
mod level;
mod snapping;

use std::collections::BTreeMap;
use std::sync::Arc;

use chunk::Piece;
use glam::{IVec3, Vec3, Vec3A};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use senrin_core::{Domain, Geometry, Progress, Result, memory, names};

use crate::carried;
use crate::solids::Solids;
use crate::tank::Tank;

/// The cells along a chunk's side.
const CORE: i32 = 64;
/// The corners of chunks' lattices are multiples of this, so that they enlarge alike.
pub const ALIGNMENT: i32 = 8;
/// In cells. Past this, a float no longer tells cells apart.
const FARTHEST: f32 = 2e6;

pub struct Recipe<'a> {
    pub origin: Vec3A,
    /// In metres.
    pub cell: f32,
    /// The share of a cell that a particle fills.
    pub weight: f32,
    /// Of the blur, in cells.
    pub sigma: f32,
    /// How many times as fine the mesh's cells are. It is a multiple of one over [`ALIGNMENT`].
    pub enlarging: f32,
    pub level: f32,
    pub keeps_thin_parts: bool,
    pub tank: Option<&'a Tank>,
    /// In the tank's cells.
    pub solids: Vec<Arc<Solids>>,
}

pub struct Surface {
    pub mesh: Geometry,
    /// The most that any cell is filled.
    pub fullest: f32,
    /// How many particles were too far out to mesh.
    pub left_out: usize,
    /// How many points lie along a solid with no thickness, and so stop short of it.
    pub off_sheets: usize,
}

impl Recipe<'_> {
    #[inline]
    fn local(&self, point: Vec3) -> Vec3A {
        (Vec3A::from(point) - self.origin) / self.cell
    }

    /// How far a particle has any effect, in cells.
    fn margin(&self) -> i32 {
        (2.7 * self.sigma).round() as i32 + if self.enlarging > 1.0 { 6 } else { 4 }
    }

    /// The tank's first cell and its end, or far enough.
    fn limits(&self) -> [IVec3; 2] {
        let of_tank =
            |tank: &Tank| [IVec3::ZERO, (tank.size * tank.cell / self.cell).round().max(Vec3A::ONE).as_ivec3()];
        self.tank.map_or([IVec3::splat(-1 << 22), IVec3::splat(1 << 22)], of_tank)
    }

    /// The particles that bear on each chunk, in their order.
    fn chunks(&self, points: &[Vec3]) -> (BTreeMap<[i32; 3], Vec<u32>>, usize) {
        const IN_PART: usize = 1 << 15;
        let (margin, [low, high]) = (self.margin() as f32, self.limits().map(|end| end.as_vec3a()));
        let in_part = |(part, points): (usize, &[Vec3])| {
            let (mut chunks, mut left_out) = (FxHashMap::<IVec3, Vec<u32>>::default(), 0);
            for (place, index) in points.iter().map(|point| self.local(*point)).zip((part * IN_PART) as u32..) {
                let is_near = place.abs().cmplt(Vec3A::splat(FARTHEST)).all();
                left_out += usize::from(!is_near);
                if is_near && (place.cmpgt(low - 1.0) & place.cmplt(high + 1.0)).all() {
                    let [first, last] = [place - margin, place + margin]
                        .map(|end| (end.clamp(low, high) / CORE as f32).floor().as_ivec3());
                    for z in first.z..=last.z {
                        for y in first.y..=last.y {
                            (first.x..=last.x).for_each(|x| chunks.entry(IVec3::new(x, y, z)).or_default().push(index));
                        }
                    }
                }
            }
            (chunks, left_out)
        };
        let parts: Vec<_> = points.par_chunks(IN_PART).enumerate().map(in_part).collect();
        let (mut all, mut left_out) = (BTreeMap::<_, Vec<u32>>::new(), 0);
        for (chunks, count) in parts {
            left_out += count;
            chunks.into_iter().for_each(|(chunk, indices)| all.entry(chunk.to_array()).or_default().extend(indices));
        }
        (all, left_out)
    }

    pub fn surface(&self, particles: &Geometry, progress: Progress<'_>) -> Result<Surface> {
        let side = (CORE + 2 * self.margin()) as f32 * self.enlarging;
        memory::ensure(side.powi(3) as u64 * rayon::current_num_threads() as u64, 16, "cells")?;
        memory::ensure(particles.positions().len() as u64, 100 * self.enlarging.powi(2) as usize, "particles to mesh")?;
        let blended = particles
            .attributes()
            .filter(|(name, own)| own.domain == Domain::Point && carried::blends(name, &own.values));
        let blended = Vec::from_iter(blended);
        let amounts = blended.iter().map(|(_, own)| own.values.values::<Vec3>()).collect::<Result<Vec<_>>>()?;
        let (chunks, left_out) = self.chunks(particles.positions());
        let done = progress.counter(chunks.len());
        let piece = |(chunk, indices): ([i32; 3], Vec<u32>)| {
            done().and_then(|()| Piece::new(self, chunk.into(), particles.positions(), &indices, &amounts, progress))
        };
        let pieces = Vec::from_iter(chunks).into_par_iter().with_max_len(1).map(piece).collect::<Result<Vec<_>>>()?;

        let (owned, triangles) = welded(&pieces);
        let gathered = |part: &(dyn Fn(&Piece) -> &[Vec3] + Sync)| {
            memory::filled(owned.len(), |i| part(&pieces[owned[i].0 as usize])[owned[i].1 as usize])
        };
        let mut mesh = Geometry::from_points(gathered(&|piece| &piece.places))
            .with_triangles(triangles)
            .with_attribute(names::NORMAL, Domain::Point, gathered(&|piece| &piece.normals));
        for (which, (name, own)) in blended.iter().enumerate() {
            mesh = mesh.with_attribute(
                name,
                Domain::Point,
                carried::column_like(&own.values, gathered(&|piece| &piece.amounts[which]))?,
            );
        }
        let fullest = pieces.iter().map(|piece| piece.fullest).fold(0.0, f32::max);
        Ok(Surface { mesh, fullest, left_out, off_sheets: pieces.iter().map(|piece| piece.off_sheets).sum() })
    }
}

/// Each point of the whole mesh as its piece and its place there, and the triangles.
fn welded(pieces: &[Piece]) -> (Vec<(u32, u32)>, Vec<[u32; 3]>) {
    let (mut owned, mut seams) = (Vec::new(), FxHashMap::<IVec3, u32>::default());
    let mut numbers = Vec::new();
    for (piece, index) in pieces.iter().zip(0..) {
        let mut own = Vec::with_capacity(piece.places.len());
        let mut shared = piece.seams.iter().peekable();
        for point in 0..piece.places.len() as u32 {
            let next = owned.len() as u32;
            let number =
                shared.next_if(|seam| seam.0 == point).map_or(next, |seam| *seams.entry(seam.1).or_insert(next));
            owned.extend((number == next).then_some((index, point)));
            own.push(number);
        }
        numbers.push(own);
    }
    let renumbered = |(piece, numbers): (&Piece, &Vec<u32>)| {
        Vec::from_iter(piece.triangles.iter().map(|own| own.map(|corner| numbers[corner as usize])))
    };
    (owned, pieces.par_iter().zip(&numbers).map(renumbered).collect::<Vec<_>>().concat())
}
