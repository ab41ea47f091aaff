//! When a moving point first meets a mesh whose corners move in straight lines.
//!
//! Which side of a face a point is on is worked out in f64, from the very numbers that the next step starts with. So
//! however fast either moves, a point cannot cross a face unseen.

use glam::{DVec3, Vec3, Vec3A};
use senrin_core::{Domain, Geometry, Progress, Result};
use senrin_space::{Extent, Target, Tree};

use crate::solid;

/// How far from a face a particle is put, as a share of the coordinates: about 30 roundings.
const SKIN: f64 = 4e-6;
/// By how much of its size a triangle overlaps its neighbours, so that no path slips between.
const OVERLAP: f64 = 1e-7;

pub enum Collider {
    Still(Target),
    /// The tree holds each triangle's whole way.
    Moving {
        before: Geometry,
        after: Geometry,
        tree: Tree,
    },
}

/// A straight way between two moments, which are shares of the step.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub from: DVec3,
    pub to: DVec3,
    pub moments: [f64; 2],
    pub radius: f64,
    /// The outermost points of a solid, from its middle.
    pub outline: &'a [Vec3],
}

impl Path<'_> {
    #[inline]
    fn is_point(&self) -> bool {
        self.radius == 0.0 && self.outline.is_empty()
    }

    /// How far its middle stays from a face. The normal points to its side, and may have any length.
    #[inline]
    fn clearance(&self, normal: DVec3) -> f64 {
        if self.outline.is_empty() {
            return self.radius;
        }
        self.radius + f64::from(solid::depth(self.outline, normal.normalize_or_zero().as_vec3()))
    }
}

#[derive(Clone, Copy)]
pub struct Contact {
    /// Of the path, up to a place just short of the face.
    pub share: f64,
    /// Towards the particle.
    pub normal: DVec3,
    /// From the face at the start of the path.
    pub gap: f64,
    /// How far a solid that has turned already reaches into the face.
    pub overlap: f64,
    /// How far that place on the face moves in a whole step.
    pub travel: DVec3,
    /// Where a particle that stuck there would be at the end of the path.
    pub carried: DVec3,
    pub skin: f64,
}

pub fn skin_at(place: DVec3) -> f64 {
    SKIN * place.abs().max_element().max(1e-3)
}

impl Collider {
    /// `before` has the same triangles.
    pub fn new(before: Option<&Geometry>, after: &Geometry, progress: Progress<'_>) -> Result<Self> {
        let Some(before) = before.filter(|before| before.positions() != after.positions()) else {
            return Ok(Self::Still(Target::new(after, Domain::Triangle, progress)?));
        };
        let way = |index: usize| {
            Extent::of(
                [before, after].into_iter().flat_map(|mesh| mesh.corners(after.triangles()[index])).map(Vec3A::from),
            )
        };
        Ok(Self::Moving {
            tree: Tree::new(after.triangles().len(), way, progress)?,
            before: before.clone(),
            after: after.clone(),
        })
    }

    /// Replaces `first` with any contact that comes earlier.
    #[inline]
    pub fn meet(&self, path: &Path, first: &mut Option<Contact>) {
        let (tree, before, after) = match self {
            Self::Still(target) => (&target.bvh().tree, None, &target.geometry),
            Self::Moving { before, after, tree } => (tree, Some(before), after),
        };
        let thickness =
            path.radius + f64::from(solid::reach(path.outline)) + skin_at(path.from.abs().max(path.to.abs()));
        tree.beside(path.from.as_vec3a(), path.to.as_vec3a(), thickness as f32, |leaf| {
            for triangle in tree.items_of(leaf).map(|index| after.triangles()[index as usize]) {
                let [start, end] = [before.unwrap_or(after), after].map(|mesh| mesh.corners(triangle).map(Vec3A::from));
                if is_clear(start, end, path, thickness as f32) {
                    continue;
                }
                let corners = |mesh: &Geometry| mesh.corners(triangle).map(|corner| corner.as_dvec3());
                let end = corners(after);
                let contact = Face { start: before.map_or(end, corners), end, is_moving: before.is_some() }.meet(path);
                *first = contact.filter(|own| first.is_none_or(|first| own.share < first.share)).or(*first);
            }
        });
    }
}

/// Seen from the point, each corner moves in a straight line. So if all stay to one side along an axis, nothing meets.
#[inline]
fn is_clear(start: [Vec3A; 3], end: [Vec3A; 3], path: &Path, thickness: f32) -> bool {
    let seen_from = |point: DVec3, moment: f64| {
        Extent::of([0, 1, 2].map(|i| start[i].lerp(end[i], moment as f32) - point.as_vec3a()))
    };
    let Extent(low, high) = seen_from(path.from, path.moments[0]).join(seen_from(path.to, path.moments[1]));
    // A long way round the face makes the rounding larger.
    let margin = Vec3A::splat(thickness) + 1e-6 * (end[0].abs() + start[0].abs() + high - low);
    (low.cmpgt(margin) | high.cmplt(-margin)).any()
}

/// A triangle at the start of the step, and at its end.
struct Face {
    start: [DVec3; 3],
    end: [DVec3; 3],
    is_moving: bool,
}

/// A triangle and a point, at one moment.
struct Pose {
    corners: [DVec3; 3],
    point: DVec3,
    /// Twice the area long.
    normal: DVec3,
}

impl Pose {
    /// Its sign says which side the point is on.
    #[inline]
    fn side(&self) -> f64 {
        self.normal.dot(self.point - self.corners[0])
    }

    fn height(&self) -> f64 {
        self.side() / self.normal.length()
    }

    /// `None` unless the point is over the triangle.
    fn weights(&self) -> Option<DVec3> {
        let [a, b, c] = self.corners.map(|corner| corner - self.point);
        let weights = DVec3::new(b.cross(c).dot(self.normal), c.cross(a).dot(self.normal), a.cross(b).dot(self.normal))
            / self.normal.length_squared();
        weights.cmpge(DVec3::splat(-OVERLAP)).all().then_some(weights)
    }
}

/// It gives each end exactly.
#[inline]
fn between(from: DVec3, to: DVec3, share: f64) -> DVec3 {
    from * (1.0 - share) + to * share
}

impl Face {
    #[inline]
    fn pose(&self, path: &Path, share: f64) -> Pose {
        let moment = path.moments[0] * (1.0 - share) + path.moments[1] * share;
        let [a, b, c] =
            if self.is_moving { [0, 1, 2].map(|i| between(self.start[i], self.end[i], moment)) } else { self.end };
        Pose { corners: [a, b, c], point: between(path.from, path.to, share), normal: (b - a).cross(c - a) }
    }

    #[inline]
    fn meet(&self, path: &Path) -> Option<Contact> {
        let (first, last) = (self.pose(path, 0.0), self.pose(path, 1.0));
        if !self.is_moving && path.is_point() && (first.side() >= 0.0) == (last.side() >= 0.0) {
            return None;
        }
        self.touch(path, &first, &last).or_else(|| self.crossing(path, &first, &last))
    }

    /// Of a particle that has a size. Its middle may still get past the edges of faces, which `crossing` sees to.
    fn touch(&self, path: &Path, first: &Pose, last: &Pose) -> Option<Contact> {
        let sign = first.side().signum();
        let [start, end] = (!path.is_point())
            .then(|| [first, last].map(|pose| sign * pose.height() - path.clearance(sign * pose.normal)))?;
        let share = (end < 0.0 && end < start && first.side() != 0.0).then(|| (start / (start - end)).max(0.0))?;
        let pose = self.pose(path, share);
        let keeps_side = (pose.side() >= 0.0) == (sign > 0.0);
        let contact = self.contact(path, share, &pose, pose.weights().filter(|_| keeps_side)?, sign, start.max(0.0));
        Some(Contact { overlap: (-start).clamp(0.0, 0.25 * f64::from(solid::reach(path.outline))), ..contact })
    }

    fn crossing(&self, path: &Path, first: &Pose, last: &Pose) -> Option<Contact> {
        let side = |share: f64| self.pose(path, share).side();
        let cubic =
            self.is_moving.then(|| Cubic::through([first.side(), side(1.0 / 3.0), side(2.0 / 3.0), last.side()]));
        let (mut from, mut before) = (0.0, first.side());
        for to in cubic.iter().flat_map(Cubic::turning_points).chain([1.0]) {
            let after = if to == 1.0 { last.side() } else { side(to) };
            if (before >= 0.0) != (after >= 0.0) {
                let share =
                    cubic.as_ref().map_or(before / (before - after), |cubic| cubic.root(from, to, before >= 0.0));
                let pose = self.pose(path, share);
                if let Some(weights) = pose.weights() {
                    let gap = self.pose(path, from).height().abs();
                    let contact =
                        self.contact(path, share, &pose, weights, if before >= 0.0 { 1.0 } else { -1.0 }, gap);
                    // Back along the way that is known to be clear. A step off the face might cross its neighbour.
                    return Some(Contact { share: share - (share - from) * (contact.skin / gap).min(0.5), ..contact });
                }
            }
            (from, before) = (to, after);
        }
        None
    }

    fn contact(&self, path: &Path, share: f64, pose: &Pose, weights: DVec3, sign: f64, gap: f64) -> Contact {
        let place = |corners: [DVec3; 3]| corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
        let skin = skin_at(self.end[0].abs().max(self.end[1].abs()).max(self.end[2].abs()));
        let last = self.pose(path, 1.0);
        let carried =
            place(last.corners) + last.normal.normalize_or_zero() * sign * (skin + path.clearance(sign * last.normal));
        Contact {
            share,
            normal: pose.normal.normalize_or_zero() * sign,
            gap,
            overlap: 0.0,
            travel: place(self.end) - place(self.start),
            carried,
            skin,
        }
    }
}

/// Which side of a moving face a point is on, by the share of its path. These are its coefficients, from the constant up.
struct Cubic([f64; 4]);

impl Cubic {
    /// From its values at 0, 1/3, 2/3 and 1.
    fn through([first, early, late, last]: [f64; 4]) -> Self {
        let (linear, square) =
            (last - 5.5 * first + 9.0 * early - 4.5 * late, 9.0 * first - 22.5 * early + 18.0 * late - 4.5 * last);
        Self([first, linear, square, 4.5 * (last - first) + 13.5 * (early - late)])
    }

    /// In order. Between them, it only rises or only falls.
    fn turning_points(&self) -> impl Iterator<Item = f64> + use<> {
        let [_, linear, square, cube] = self.0;
        let half = -(square + (square * square - 3.0 * cube * linear).sqrt().copysign(square));
        let [a, b] = [half / (3.0 * cube), linear / half];
        if a < b { [a, b] } else { [b, a] }.into_iter().filter(|share| *share > 0.0 && *share < 1.0)
    }

    /// By halving. It is on the side that `from` is.
    fn root(&self, mut from: f64, mut to: f64, starts_in_front: bool) -> f64 {
        for _ in 0..36 {
            let middle = 0.5 * (from + to);
            let is_before = (self.0.iter().rfold(0.0, |sum, own| sum * middle + own) >= 0.0) == starts_in_front;
            (from, to) = if is_before { (middle, to) } else { (from, middle) };
        }
        from
    }
}
