//! Which points are joined to which, for blurring and smoothing.

use glam::Vec3;
use rayon::prelude::*;
use senrin_core::{Geometry, PerElement, Polyline, memory};

/// A mesh's points that are at one place count as one, so that nothing tears along a texture's seams.
pub struct Edges {
    /// The point that stands for each.
    twins: Vec<u32>,
    /// Where each point's neighbours start in `neighbours`, and then the end.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// Whether a point is at the end of a polyline, or on an edge that only one triangle has.
    pub is_on_border: Vec<bool>,
}

impl Edges {
    pub fn of(geometry: &Geometry) -> Self {
        let count = geometry.positions().len();
        let mut twins = Vec::from_iter(0..count as u32);
        if !geometry.triangles().is_empty() {
            let first = geometry.first_coincident();
            geometry.triangles().iter().flatten().for_each(|&corner| twins[corner as usize] = first[corner as usize]);
        }
        let both_ways = |[a, b]: [u32; 2]| [[a, b], [b, a]].map(|ends| ends.map(|end| twins[end as usize]));
        let mut pairs = Vec::from_iter(
            geometry.triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).flat_map(both_ways),
        );
        pairs.par_sort_unstable();
        let mut is_on_border = vec![false; count];
        pairs
            .chunk_by(|a, b| a == b)
            .filter(|uses| uses.len() == 1)
            .for_each(|uses| is_on_border[uses[0][0] as usize] = true);
        for line in geometry.polylines().iter().filter(|line| line.segment_count() < line.len as usize) {
            [line.start, line.start + line.len - 1]
                .into_iter()
                .for_each(|end| is_on_border[twins[end as usize] as usize] = true);
        }
        pairs.extend(geometry.polylines().iter().flat_map(Polyline::segments).flat_map(both_ways));
        pairs.par_sort_unstable();
        pairs.dedup();
        pairs.retain(|[a, b]| a != b);
        let starts = memory::filled(count + 1, |point| pairs.partition_point(|pair| (pair[0] as usize) < point) as u32);
        let is_on_border = twins.iter().map(|&twin| is_on_border[twin as usize]).collect();
        Self { twins, starts, neighbours: pairs.iter().map(|pair| pair[1]).collect(), is_on_border }
    }

    /// Moves each value `gain` times its `share` of the way to the mean of its neighbours.
    pub fn relaxed(&self, values: &[Vec3], share: &PerElement<f32>, gain: f32) -> Vec<Vec3> {
        memory::filled(values.len(), |point| {
            let twin = self.twins[point] as usize;
            let around = &self.neighbours[self.starts[twin] as usize..self.starts[twin + 1] as usize];
            let pull = around.iter().map(|&other| values[other as usize] - values[point]).sum::<Vec3>();
            values[point] + pull * (gain * share.get(point) / around.len().max(1) as f32)
        })
    }
}
