//! Points in rows and columns, and the triangles between them.

use senrin_core::{Result, memory};

/// Points are numbered row by row. The surface faces the side from which columns run right and rows run up.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub columns: usize,
    pub rows: usize,
    pub joins_columns: bool,
    pub joins_rows: bool,
}

impl Lattice {
    /// The number of points, if they fit in memory with two triangles and a vector attribute each.
    pub fn point_count(self) -> Result<usize> {
        memory::ensure(self.columns as u64 * self.rows as u64, 48, "points")
    }

    pub fn triangles(self) -> Result<Vec<[u32; 3]>> {
        let across = self.columns - usize::from(!self.joins_columns);
        let up = self.rows.saturating_sub(usize::from(!self.joins_rows));
        let count = memory::ensure(2 * across as u64 * up as u64, 12, "triangles")?;
        Ok(memory::filled(count, |i| {
            let (column, row) = (i / 2 % across, i / 2 / across);
            let steps = if i % 2 == 0 { [(0, 0), (1, 0), (1, 1)] } else { [(0, 0), (1, 1), (0, 1)] };
            steps.map(|(x, y)| ((row + y) % self.rows * self.columns + (column + x) % self.columns) as u32)
        }))
    }
}
