//! Smoke as a camera sees it: round pieces, close enough together to make lines.

mod pyramid;
mod shade;

use glam::{FloatExt, Vec2, Vec3};
pub use pyramid::Pyramid;
use senrin_core::{Camera, Domain, Geometry, PerElement, Progress, Result, memory, names};
pub use shade::Shade;

/// The most pieces of one segment. A longer one gets wider pieces.
const MOST_PIECES: f32 = 32.0;

#[derive(Clone, Copy, Default)]
struct Seen {
    place: Vec2,
    depth: f32,
    /// In pixels.
    sigma: f32,
    /// The square pixels of light that it stops.
    cover: f32,
}

pub struct Piece {
    pub place: Vec2,
    pub sigma: f32,
    pub cover: f32,
    /// The two points that it lies between, and how far along.
    pub ends: [usize; 2],
    pub along: f32,
}

pub struct Puffs<'a> {
    smoke: &'a Geometry,
    radii: PerElement<f32>,
    seen: Vec<Seen>,
    /// In pixels. No piece is finer.
    pub finest: f32,
}

impl<'a> Puffs<'a> {
    /// A puff's `radius` is its standard deviation.
    pub fn seen(smoke: &'a Geometry, camera: &Camera) -> Result<Self> {
        memory::ensure(smoke.positions().len() as u64, 48, "puffs")?;
        let read = |name| -> Result<PerElement<f32>> {
            Ok(smoke.values_on(name, Domain::Point)?.map_or(PerElement::Uniform(1.0), PerElement::Varying))
        };
        let (amounts, radii) = (read(names::SMOKE)?, read(names::RADIUS)?);
        let (middle, at_one_metre) = (camera.pixel_from_view(Vec3::Z), camera.pixels_per_metre(1.0));
        let seen = memory::filled(smoke.positions().len(), |i| {
            let view = camera.view_from_world(smoke.positions()[i]);
            let scale = if camera.view_height().is_some() { at_one_metre } else { at_one_metre / view.z };
            let (place, sigma) = (middle + Vec2::new(view.x, -view.y) * scale, radii.get(i).abs() * scale);
            let cover = amounts.get(i).max(0.0) * scale * scale;
            let is_sound = view.z > 0.0 && place.abs().element_sum() + sigma < 1e9 && cover < 1e15;
            if is_sound { Seen { place, depth: view.z, sigma, cover } } else { Seen::default() }
        });
        Ok(Self { smoke, radii, seen, finest: 1.0 })
    }

    pub fn radius(&self, point: usize) -> f32 {
        self.radii.get(point)
    }

    /// 0 for a point that is behind the camera.
    pub fn depth(&self, point: usize) -> f32 {
        self.seen[point].depth
    }

    #[inline]
    pub fn for_each(&self, progress: Progress<'_>, mut each: impl FnMut(Piece)) -> Result<()> {
        let lines = self.smoke.polylines().iter();
        let last_points = lines.clone().filter(|line| !line.closed).filter_map(|line| line.points().last());
        let lone = self.smoke.loose_points().chain(last_points.map(|point| point as u32)).map(|point| [point; 2]);
        for (count, ends) in lines.flat_map(|line| line.segments()).chain(lone).enumerate() {
            if count % 4096 == 0 {
                progress.check()?;
            }
            let ends = ends.map(|point| point as usize);
            let [from, to] = ends.map(|point| self.seen[point]);
            if from.cover == 0.0 || to.depth == 0.0 {
                continue;
            }
            let length = from.place.distance(to.place);
            let pieces = (1.0 + length / (1.5 * from.sigma.min(to.sigma)).max(self.finest)).min(MOST_PIECES) as u32;
            let share = 1.0 / pieces as f32;
            for along in (0..pieces).map(|piece| (piece as f32 + 0.5) * share) {
                let sigma = from.sigma.lerp(to.sigma, along).max(length / (1.5 * MOST_PIECES));
                each(Piece { place: from.place.lerp(to.place, along), sigma, cover: from.cover * share, ends, along });
            }
        }
        Ok(())
    }
}
