//! A geometry taken apart: into its islands, its points, or by an attribute.

use super::{Domain, Geometry, Polyline};
use crate::{Result, bail, did_you_mean};

#[derive(Clone, Copy, Debug)]
pub enum Split<'a> {
    Islands,
    /// Polylines and triangles are left out.
    Points,
    /// A piece for each whole number that the attribute holds, in rising order.
    Attribute(&'a str),
}

impl<'a> Split<'a> {
    pub const NAMES: [&'static str; 4] = ["auto", "island", "point", "attribute"];

    pub fn named(name: &str, attribute: &'a str, geometry: &Geometry) -> Self {
        match name {
            "auto" if geometry.attribute(attribute).is_some() => Self::Attribute(attribute),
            "point" => Self::Points,
            "attribute" => Self::Attribute(attribute),
            _ => Self::Islands,
        }
    }
}

/// Each piece is made when it is asked for, at a cost that follows its own size.
pub struct Pieces {
    whole: Geometry,
    /// Each piece's number, and one of its triangles, polylines or loose points. In order.
    members: Vec<(i32, Domain, u32)>,
    /// Where each piece starts in `members`, and then the end.
    starts: Vec<usize>,
}

impl Pieces {
    pub fn new(geometry: &Geometry, split: Split<'_>) -> Result<Self> {
        let whole = if let Split::Points = split { geometry.as_points() } else { geometry.clone() };
        let (domain, numbers) = match split {
            Split::Islands => (Domain::Point, whole.islands(true).into()),
            Split::Points => (Domain::Point, Vec::from_iter(0..whole.positions.len() as i32).into()),
            Split::Attribute(name) => match whole.attribute(name) {
                Some(own) => (own.domain, own.values.convert(crate::Kind::Int)?),
                None if whole.is_empty() => (Domain::Point, Vec::<i32>::new().into()),
                None => bail!(
                    "the geometry has no attribute `{name}`{}",
                    did_you_mean(name, whole.attributes().map(|own| own.0))
                ),
            },
        };
        let on = |wanted| whole.move_between(&numbers, domain, wanted).values::<i32>();
        let of_points = on(Domain::Point)?;
        let mut members =
            Vec::from_iter(whole.loose_points().map(|point| (of_points[point as usize], Domain::Point, point)));
        for domain in [Domain::Polyline, Domain::Triangle] {
            members.extend(on(domain)?.iter().zip(0..).map(|(&number, element)| (number, domain, element)));
        }
        members.sort_unstable();
        let is_start = |&i: &usize| i == 0 || members[i - 1].0 != members[i].0;
        let starts = (0..members.len()).filter(is_start).chain([members.len()]).collect();
        Ok(Self { whole, members, starts })
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, piece: usize) -> Geometry {
        let members = &self.members[self.starts[piece]..self.starts[piece + 1]];
        let of = |domain| Vec::from_iter(members.iter().filter(|member| member.1 == domain).map(|member| member.2));
        self.whole.part(of(Domain::Point), &of(Domain::Polyline), &of(Domain::Triangle))
    }
}

impl Geometry {
    /// For each point, the number of the connected part that it is in, from 0. With `across_seams`, triangles that have
    /// corners at the same place are connected too.
    #[doc(hidden)]
    pub fn islands(&self, across_seams: bool) -> Vec<i32> {
        let mut parents = Vec::from_iter(0..self.positions.len() as u32);
        let mut join = |a: u32, b: u32| {
            let [a, b] = [a, b].map(|point| root(&mut parents, point));
            parents[a.max(b) as usize] = a.min(b);
        };
        self.polylines.iter().flat_map(Polyline::segments).for_each(|[a, b]| join(a, b));
        let twins = (across_seams && !self.triangles.is_empty()).then(|| self.first_coincident());
        for &[a, b, c] in self.triangles.iter() {
            join(a, b);
            join(a, c);
            twins
                .iter()
                .for_each(|twins| [a, b, c].into_iter().for_each(|corner| join(corner, twins[corner as usize])));
        }
        // A root is the lowest point of its island, so it is numbered before the others.
        let (mut numbers, mut count) = (vec![0; parents.len()], 0);
        for point in 0..parents.len() {
            let root = root(&mut parents, point as u32) as usize;
            numbers[point] = if root == point { count } else { numbers[root] };
            count += i32::from(root == point);
        }
        numbers
    }

    pub(super) fn without_loose_points(&self, is_unwanted: impl Fn(usize) -> bool) -> Self {
        let all = |domain| Vec::from_iter(0..self.len(domain) as u32);
        let loose = self.loose_points().filter(|&point| !is_unwanted(point as usize)).collect();
        self.part(loose, &all(Domain::Polyline), &all(Domain::Triangle))
    }

    /// These elements, which are in order, with the points that they use.
    pub(super) fn part(&self, mut points: Vec<u32>, polylines: &[u32], triangles: &[u32]) -> Self {
        let lines = || polylines.iter().map(|&line| self.polylines[line as usize]);
        let faces = || triangles.iter().map(|&triangle| self.triangles[triangle as usize]);
        points.extend(lines().flat_map(|line| line.start..line.start + line.len).chain(faces().flatten()));
        points.sort_unstable();
        points.dedup();
        let renumbered = |old: u32| points.partition_point(|&point| point < old) as u32;
        Self::from_points(Vec::from_iter(points.iter().map(|&point| self.positions[point as usize])))
            .with_polylines(lines().map(|line| Polyline { start: renumbered(line.start), ..line }).collect())
            .with_triangles(faces().map(|corners| corners.map(renumbered)).collect())
            .with_attributes_of(self, Domain::Point, &points)
            .with_attributes_of(self, Domain::Polyline, polylines)
            .with_attributes_of(self, Domain::Triangle, triangles)
    }
}

/// Halves the way for the next search.
fn root(parents: &mut [u32], mut point: u32) -> u32 {
    while parents[point as usize] != point {
        parents[point as usize] = parents[parents[point as usize] as usize];
        point = parents[point as usize];
    }
    point
}
