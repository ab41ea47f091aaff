//! Reading an attribute on other elements than those that store it.

use std::fmt;

use super::Geometry;
use crate::{Column, Element, each_column, memory};

/// Which elements an attribute or a field has values for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Domain {
    Point,
    Polyline,
    Triangle,
}

impl Domain {
    /// The options of a port that chooses a domain.
    pub const OPTIONS: &[(&str, Self)] =
        &[("point", Self::Point), ("polyline", Self::Polyline), ("triangle", Self::Triangle)];
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::OPTIONS[*self as usize].0)
    }
}

impl Geometry {
    /// Each element takes the mean of those that it touches, or zero if it touches none.
    /// Integers and booleans take the first.
    pub fn move_between(&self, values: &Column, from: Domain, to: Domain) -> Column {
        match (from, to) {
            (Domain::Point, Domain::Polyline) => values.blend(self.polylines.len(), |i| {
                let line = self.polylines[i];
                line.points().map(move |point| (point as u32, 1.0 / line.len as f32))
            }),
            (Domain::Point, Domain::Triangle) => {
                values.blend(self.triangles.len(), |i| self.triangles[i].map(|corner| (corner, 1.0 / 3.0)))
            }
            (Domain::Polyline, Domain::Point) => {
                each_column!(values, values => self.spread_along(values).into())
            }
            (Domain::Triangle, Domain::Point) => {
                each_column!(values, values => self.mean_around(values).into())
            }
            _ if from == to => values.clone(),
            _ => self.move_between(&self.move_between(values, from, Domain::Point), Domain::Point, to),
        }
    }

    fn spread_along<T: Element>(&self, of_polylines: &[T]) -> Vec<T> {
        let mut of_points = memory::zeroed(self.positions.len());
        for (line, &value) in self.polylines.iter().zip(of_polylines) {
            of_points[line.points()].fill(value);
        }
        of_points
    }

    fn mean_around<T: Element>(&self, of_triangles: &[T]) -> Vec<T> {
        let mut means = memory::zeroed::<T>(self.positions.len());
        let mut counts = vec![0f32; self.positions.len()];
        for (triangle, &value) in self.triangles.iter().zip(of_triangles) {
            for corner in triangle.map(|corner| corner as usize) {
                counts[corner] += 1.0;
                let share = 1.0 / counts[corner];
                means[corner] = T::blend([(means[corner], 1.0 - share), (value, share)].into_iter());
            }
        }
        means
    }
}
