use std::f32::consts::PI;

use glam::Vec3A;
use senrin_core::{Context, Domain, Geometry, Input, Migration, NodeType, Progress, Result, Value, memory, names};
use senrin_space::{Extent, Ray, Tree};

use super::{Arrival, Light, Whereabouts};
use crate::long_exposure::stars::{self, Stars};
use crate::sampler::{Chooser, Sampler};

/// In a mirror no trail is finer than this share of the whole firework, or too few rays would find it. It keeps its light.
const FINEST_RADIUS: f32 = 0.002;

pub fn node() -> NodeType {
    let help = "Lights a scene with a firework, and shows its trails in reflections and through glass. At an `intensity` of 1, \
         it gives the light that `long_exposure` photographs.";
    let intensity = Input::float("intensity", 1.0, "Multiplies the light.").range(0.0, 1e12).slider(0.0, 1000.0);
    let reflections = "Multiplies the brightness of the trails in reflections and through glass. If you raise \
                       `intensity` to light the objects, lower this.";
    let node = crate::scene::node("firework_light", help, compute)
        .input(Input::geometry("trails", "Polylines with a time `t` on each point."))
        .input(intensity)
        .input(Input::float("reflections", 1.0, reflections).range(0.0, 1e6).slider(0.0, 1.0))
        .migration(Migration::new(2).old_value("reflections", 0.0).in_format(2));
    stars::with_shutter_and_light(node)
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (trails, intensity, [open, close]): (Geometry, f32, _) =
        (ctx.get("trails")?, ctx.get("intensity")?, stars::shutter(ctx)?);
    memory::ensure(trails.positions().len() as u64, 200, "trail points")?;
    let all = Stars::new(ctx, &trails, trails.values_or_usual(names::RADIUS, Domain::Point)?)?;
    let flown =
        stars::segments(&trails).filter_map(|[from, to]| all.while_open(from as usize, to as usize, open, close));
    let pieces = flown.map(|(from, to)| {
        let middle = from.toward(&to, 0.5);
        Piece {
            middle: middle.position.into(),
            half: (0.5 * (to.position - from.position)).into(),
            intensity: Vec3A::from(middle.light) * (to.time - from.time) * intensity,
            radius: middle.radius,
        }
    });
    let is_sound = |piece: &Piece| {
        (piece.middle.abs() + piece.half.abs()).cmplt(Vec3A::splat(1e15)).all()
            && (f32::MIN_POSITIVE..1e30).contains(&piece.intensity.element_sum())
    };
    let firework = Firework::new(pieces.filter(is_sound).collect(), ctx.get("reflections")?, ctx.progress())?;
    super::added(ctx, !firework.pieces.is_empty(), firework)
}

/// Of a trail. It lights as a point, and is seen as a glowing cylinder.
struct Piece {
    middle: Vec3A,
    /// From there to an end.
    half: Vec3A,
    /// Radiant.
    intensity: Vec3A,
    radius: f32,
}

impl Piece {
    fn extent(&self) -> Extent {
        let reach = self.half.abs() + self.radius;
        Extent(self.middle - reach, self.middle + reach)
    }

    /// The light of the gas that a ray passes through. A piece that is shorter than it is wide is a ball.
    fn radiance(&self, ray: &Ray, far: f32) -> Vec3A {
        let (axis, half_length) = self.half.normalize_and_length();
        let is_ball = half_length < 0.5 * self.radius;
        let (axis, origin) = (if is_ball { Vec3A::ZERO } else { axis }, ray.origin - self.middle);
        let (across, drift) = (origin - axis * origin.dot(axis), ray.direction - axis * ray.direction.dot(axis));
        let nearest = -across.dot(drift) / drift.length_squared();
        let half_chord =
            ((self.radius.powi(2) - (across + drift * nearest).length_squared()) / drift.length_squared()).sqrt();
        if half_chord.is_nan() {
            return Vec3A::ZERO;
        }
        let (mut enters, mut leaves) = ((nearest - half_chord).max(0.0), (nearest + half_chord).min(far));
        if !is_ball {
            let [a, b] = [-half_length, half_length].map(|end| (end - origin.dot(axis)) / ray.direction.dot(axis));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        let volume = PI * self.radius.powi(2) * if is_ball { 4.0 / 3.0 * self.radius } else { 2.0 * half_length };
        self.intensity * ((leaves - enters).max(0.0) / volume)
    }
}

struct Firework {
    pieces: Vec<Piece>,
    chooser: Chooser,
    extent: Extent,
    reflections: f32,
    /// Empty if it has no reflections.
    tree: Tree,
}

impl Firework {
    fn new(mut pieces: Vec<Piece>, reflections: f32, progress: Progress<'_>) -> Result<Self> {
        let whole = |pieces: &[Piece]| pieces.iter().map(Piece::extent).fold(Extent::EMPTY, Extent::join);
        let Extent(low, high) = whole(&pieces);
        let finest = Some(FINEST_RADIUS * (high - low).max_element()).filter(|own| *own > 1e-9).unwrap_or(0.05);
        pieces.iter_mut().for_each(|piece| piece.radius = piece.radius.max(finest).min(1e9));
        let tree = Tree::new(if reflections > 0.0 { pieces.len() } else { 0 }, |i| pieces[i].extent(), progress)?;
        let chooser = Chooser::new(pieces.iter().map(|piece| piece.intensity.element_sum()));
        Ok(Self { extent: whole(&pieces), pieces, chooser, reflections, tree })
    }
}

impl Light for Firework {
    fn sample(&self, from: Vec3A, sampler: &mut Sampler) -> Option<Arrival> {
        let Piece { middle, intensity, .. } = self.pieces[self.chooser.choose(sampler.draw().x).0];
        let (direction, distance) = (middle - from).normalize_and_length();
        let light = intensity / intensity.element_sum() * (self.chooser.total / f64::from(distance).powi(2)) as f32;
        (distance > 0.0).then_some(Arrival { direction, distance, light, density: f32::INFINITY })
    }

    fn along(&self, _: &Ray, _: f32) -> Option<(Vec3A, f32)> {
        None
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts::Near(self.extent, self.chooser.total as f32)
    }

    fn has_glow(&self) -> bool {
        self.reflections > 0.0
    }

    fn glow_along(&self, ray: &Ray, far: f32) -> Vec3A {
        let mut sum = Vec3A::ZERO;
        self.tree.along_at(None, ray, [0.0, far.min(f32::MAX)], |leaf, far| {
            sum += self.tree.items_of(leaf).map(|piece| self.pieces[piece as usize].radiance(ray, far)).sum::<Vec3A>();
            Some(far)
        });
        sum * self.reflections
    }

    fn bytes(&self) -> usize {
        2 * size_of_val(&self.pieces[..])
    }
}
