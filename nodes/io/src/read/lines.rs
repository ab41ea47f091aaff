//! From lines that index any points to polylines, which own a run of consecutive ones.

use senrin_core::{Geometry, Polyline, Result, memory};

use super::rebuild::with_points_from;

#[derive(Default)]
pub struct Strands {
    points: Vec<u32>,
    /// Runs of `points`.
    runs: Vec<Polyline>,
}

impl Strands {
    /// A single segment that starts where the last strand ends continues it. A strand that returns to its start is closed.
    pub fn add(&mut self, points: &[u32]) {
        if points.len() < 2 {
            return;
        }
        let is_open = self.runs.last().is_some_and(|run| !run.closed);
        let continues = is_open && points.len() == 2 && self.points.last() == points.first();
        if !continues {
            self.runs.push(Polyline { start: self.points.len() as u32, ..Polyline::default() });
        }
        self.points.extend(&points[usize::from(continues)..]);
        let run = self.runs.last_mut().expect("there was one, or one was added");
        let own = &self.points[run.start as usize..];
        run.closed = own.len() > 3 && own.first() == own.last();
        run.len = own.len() as u32 - u32::from(run.closed);
        self.points.truncate(run.points().end);
    }

    /// Adds the strands as polylines. Points are moved or copied only if they are not in runs already.
    pub fn attach(self, geometry: Geometry) -> Result<Geometry> {
        let is_run = |run: &Polyline| self.points[run.points()].is_sorted_by(|a, b| a + 1 == *b);
        if self.points.is_sorted_by(|a, b| a < b) && self.runs.iter().all(is_run) {
            let in_place = self.runs.iter().map(|run| Polyline { start: self.points[run.start as usize], ..*run });
            return Ok(geometry.with_polylines(in_place.collect()));
        }
        let count = geometry.positions().len();
        memory::ensure((count + self.points.len()) as u64, geometry.bytes() / count.max(1), "points")?;
        let mut stays = vec![true; count];
        self.points.iter().for_each(|&point| stays[point as usize] = false);
        geometry.triangles().as_flattened().iter().for_each(|&point| stays[point as usize] = true);
        let mut sources: Vec<u32> = (0..count as u32).filter(|&point| stays[point as usize]).collect();
        let mut moved_to = vec![0; count];
        sources.iter().zip(0..).for_each(|(&old, new)| moved_to[old as usize] = new);
        let triangles = geometry.triangles().iter().map(|corners| corners.map(|old| moved_to[old as usize])).collect();
        let offset = sources.len() as u32;
        sources.extend(&self.points);
        let polylines = self.runs.iter().map(|run| Polyline { start: run.start + offset, ..*run }).collect();
        Ok(with_points_from(&geometry, &sources, triangles).with_polylines(polylines))
    }
}
