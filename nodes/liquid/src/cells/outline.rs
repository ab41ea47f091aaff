//! The shape of a set of cells, as one stretch along x for each row.

use glam::{IVec2, IVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub from: i32,
    /// One past the last.
    pub to: i32,
}

impl Span {
    pub const EMPTY: Self = Self { from: i32::MAX / 2, to: i32::MIN / 2 };

    pub fn len(self) -> usize {
        (self.to - self.from).max(0) as usize
    }

    pub fn join(self, other: Self) -> Self {
        Self { from: self.from.min(other.from), to: self.to.max(other.to) }
    }

    pub fn within(self, other: Self) -> Self {
        Some(Self { from: self.from.max(other.from), to: self.to.min(other.to) })
            .filter(|own| own.len() > 0)
            .unwrap_or(Self::EMPTY)
    }
}

/// A row is named by its y and z.
#[derive(Clone)]
pub struct Outline {
    pub low: IVec2,
    pub counts: IVec2,
    /// With y running fastest.
    pub spans: Vec<Span>,
}

impl Outline {
    pub fn from_fn(low: IVec2, counts: IVec2, span: impl Fn(IVec2) -> Span) -> Self {
        let mut outline = Self { low, counts, spans: Vec::new() };
        outline.spans = outline.rows().map(span).collect();
        outline
    }

    pub fn rows(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (low, counts) = (self.low, self.counts);
        (0..counts.y).flat_map(move |z| (0..counts.x).map(move |y| low + IVec2::new(y, z)))
    }

    /// Its place among the spans.
    #[inline(always)]
    pub fn place_of(&self, row: IVec2) -> Option<usize> {
        let (within, counts) = ((row - self.low).as_uvec2(), self.counts.as_uvec2());
        (within.x < counts.x && within.y < counts.y).then(|| within.x as usize + within.y as usize * counts.x as usize)
    }

    pub fn get(&self, row: IVec2) -> Span {
        self.place_of(row).map_or(Span::EMPTY, |place| self.spans[place])
    }

    /// By so many cells in every direction, diagonals too.
    pub fn grown(&self, cells: i32) -> Self {
        let along = |old: &Self, axis: IVec2| {
            let around = |row| (-cells..=cells).map(|step| old.get(row + axis * step)).fold(Span::EMPTY, Span::join);
            Self::from_fn(old.low - axis * cells, old.counts + 2 * axis * cells, around)
        };
        let mut grown = along(&along(self, IVec2::X), IVec2::Y);
        grown
            .spans
            .iter_mut()
            .filter(|span| span.len() > 0)
            .for_each(|span| *span = Span { from: span.from - cells, to: span.to + cells });
        grown
    }

    /// To the cells from `low` to `high`, both included.
    pub fn clipped(&self, low: IVec3, high: IVec3) -> Self {
        let first = self.low.max(IVec2::new(low.y, low.z));
        let end = (self.low + self.counts).min(IVec2::new(high.y, high.z) + 1);
        Self::from_fn(first, (end - first).max(IVec2::ZERO), |row| {
            self.get(row).within(Span { from: low.x, to: high.x + 1 })
        })
    }

    /// In cells of twice the side.
    pub fn halved(&self) -> Self {
        let (low, last) = (self.low >> 1, (self.low + self.counts - 1) >> 1);
        Self::from_fn(low, last - low + 1, |row: IVec2| {
            let four = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|child| self.get(2 * row + child));
            let all = four.into_iter().fold(Span::EMPTY, Span::join);
            if all.len() == 0 { all } else { Span { from: all.from >> 1, to: (all.to + 1) >> 1 } }
        })
    }
}
