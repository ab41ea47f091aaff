//! What one ray from the camera sees, split into passes.

use glam::Vec3A;
use senrin_space::Ray;

use super::lighting::Onward;
use super::path::{Path, Purpose, Stop};
use super::shade::Passes;
use super::world::{Struck, Tracer, World};
use crate::material::Site;
use crate::sampler::Sampler;

/// The polished metals that may show each other in full.
const MOST_MIRRORS: u32 = 6;
/// The faded surfaces of the gather model that a ray looks through.
const MOST_FADED: usize = 32;

/// Sums over a pixel's samples.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub diffuse: Vec3A,
    pub specular: Vec3A,
    pub subsurface: Vec3A,
    /// These three are weighted by `cover`.
    pub albedo: Vec3A,
    pub normal: Vec3A,
    pub depth: f32,
    pub cover: f32,
    pub ground_cover: f32,
    /// The ground's light with shadows, and without.
    pub ground_light: [f32; 2],
}

/// The first thing that a ray from the camera meets.
#[derive(Clone, Copy)]
pub enum Landing {
    Sky,
    Ground(Vec3A),
    Object(Struck),
}

impl Seen {
    fn add(&mut self, [diffuse, specular, subsurface]: Passes) {
        if (diffuse + specular + subsurface).cmplt(Vec3A::splat(1e30)).all() {
            (self.diffuse, self.specular, self.subsurface) =
                (self.diffuse + diffuse, self.specular + specular, self.subsurface + subsurface);
        }
    }

    fn note_surface(&mut self, cover: f32, depth: f32, normal: Vec3A, albedo: Vec3A) {
        (self.cover, self.depth) = (self.cover + cover, self.depth + cover * depth);
        (self.normal, self.albedo) = (self.normal + cover * normal, self.albedo + cover * albedo);
    }

    pub fn light(&self) -> Vec3A {
        self.diffuse + self.specular + self.subsurface
    }

    pub fn include(&mut self, other: &Self) {
        self.add([other.diffuse, other.specular, other.subsurface]);
        (self.cover, self.depth) = (self.cover + other.cover, self.depth + other.depth);
        (self.normal, self.albedo) = (self.normal + other.normal, self.albedo + other.albedo);
        self.ground_cover += other.ground_cover;
        self.ground_light = [0, 1].map(|i| self.ground_light[i] + other.ground_light[i]);
    }
}

impl World {
    /// Where a place that was hit is when the shutter opens, and when it closes.
    pub fn travel(&self, (body, hit): &Struck) -> [Vec3A; 2] {
        [0.0, 1.0].map(|time| self.bodies[*body].posed(Some(time)).position(hit))
    }

    /// Which of its object's meshes a hit is on, and where.
    pub fn site(&self, (body, hit): &Struck) -> (usize, Site) {
        let body = &self.bodies[*body];
        (body.shape.form_and_point(hit.copy).0, body.place(hit).site)
    }
}

impl Tracer<'_> {
    /// `forward` is the camera's, for the depth.
    pub fn trace(&self, ray: Ray, forward: Vec3A, sampler: &mut Sampler) -> (Seen, Landing) {
        let (mut path, mut seen, none) = (Path::new(ray, Purpose::Sight, f32::INFINITY), Seen::default(), Vec3A::ZERO);
        let (mut landing, ahead) = (None, ray.direction.dot(forward));
        for _ in 0..MOST_FADED {
            let stop = self.run(&mut path, f32::MAX, sampler);
            let distance = stop.distance();
            if let Stop::Ground(_) = stop {
                self.catch(&path, distance, sampler, &mut seen);
                return (seen, landing.unwrap_or(Landing::Ground(ray.at(distance))));
            }
            seen.add([self.light_on_run(&path, &stop, distance), none, none]);
            match stop {
                Stop::Sky | Stop::Ground(_) => break,
                Stop::Glass(interface) => {
                    landing.get_or_insert(Landing::Object(interface.struck));
                    seen.note_surface(
                        path.weight.x,
                        distance * ahead,
                        self.glass_surface(&path, &interface).normal,
                        Vec3A::ONE,
                    );
                    let glint = self.turn(&mut path, interface, sampler);
                    seen.add([
                        none,
                        glint + self.follow(&mut path, Onward::Shaded { mirrors: MOST_MIRRORS }, sampler),
                        none,
                    ]);
                    break;
                }
                Stop::Opaque(struck) => {
                    landing.get_or_insert(Landing::Object(struck));
                    let spot = self.spot(struck, &path);
                    let (opacity, albedo) = (spot.fading(), spot.place.object.guide(spot.color));
                    seen.note_surface(path.weight.x * opacity, distance * ahead, spot.surface.normal, albedo);
                    seen.add(self.shade(&spot, MOST_MIRRORS, sampler).map(|light| light * path.weight * opacity));
                    if opacity == 1.0 {
                        break;
                    }
                    path.pass_faded(distance, opacity);
                }
            }
        }
        (seen, landing.unwrap_or(Landing::Sky))
    }

    /// The ground shows only its shadows, which darken whatever is behind it.
    fn catch(&self, path: &Path, distance: f32, sampler: &mut Sampler, seen: &mut Seen) {
        let catch = self.on_ground(&self.world.ground_at(&path.ray, distance), sampler);
        let ([lit, open], mut sky_share) = ([catch.lit, catch.open].map(|own| own.element_sum() * path.weight.x), 1.0);
        if open < 1e30 && lit < 1e30 {
            seen.ground_light = [seen.ground_light[0] + lit, seen.ground_light[1] + open];
            sky_share = if open > 0.0 { (lit / open).min(4.0) } else { 1.0 };
        }
        seen.ground_cover += path.weight.x;
        let tint = catch.tint * self.world.ground.map_or(Vec3A::ZERO, |ground| ground.color) * path.weight;
        seen.add([self.light_on_run(path, &Stop::Sky, f32::INFINITY) * sky_share + tint, Vec3A::ZERO, Vec3A::ZERO]);
    }
}
