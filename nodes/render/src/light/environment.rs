use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3A};
use senrin_core::{Context, Image, Input, NodeType, PortRole, PortType, Result, Value};

use super::{Arrival, Light, Whereabouts};
use crate::sampler::{Chooser, Sampler, around};
use senrin_space::Ray;

pub fn node() -> NodeType {
    let image = "A latitude-longitude panorama, such as an EXR from `read_image`. Its middle lies toward +Y.";
    let node = crate::scene::node("environment_light", "Light from the whole sky: one colour, or a panorama.", compute)
        .input(Input::new("image", PortType::Image, image));
    super::with_color(node, "Multiplies the colour and the panorama. Under an even sky of 1, a white surface is 1.")
        .input(
            Input::float("rotate", 0.0, "Turns the panorama about Z.")
                .role(PortRole::Azimuth)
                .unit("°")
                .slider(-180.0, 180.0),
        )
        .input(Input::bool(
            "visible",
            false,
            "Shows the environment as the background. When off, the background is transparent.",
        ))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, color, is_seen): (Image, _, bool) = (ctx.get("image")?, super::color(ctx)?, ctx.get("visible")?);
    let turns = (ctx.get::<f32>("rotate")? / 360.0).fract();
    let panorama = (!image.pixels().is_empty()).then(|| Panorama::new(image, turns));
    let ambient = color * panorama.as_ref().map_or(Vec3A::ONE, |panorama| panorama.mean);
    super::added(ctx, is_seen || ambient != Vec3A::ZERO, Sky { color, panorama, ambient, is_seen })
}

struct Sky {
    color: Vec3A,
    panorama: Option<Panorama>,
    ambient: Vec3A,
    is_seen: bool,
}

/// Each pixel is an even patch, chosen as often as it gives light.
struct Panorama {
    image: Image,
    turns: f32,
    rows: Chooser,
    within_rows: Vec<Chooser>,
    mean: Vec3A,
}

/// The heights of a row's top and bottom, on the unit sphere.
fn heights(row: usize, rows: usize) -> [f64; 2] {
    [row, row + 1].map(|edge| (std::f64::consts::PI * edge as f64 / rows as f64).cos())
}

impl Panorama {
    fn new(image: Image, turns: f32) -> Self {
        let image = image.map(|pixel| if pixel.is_finite() { pixel.max(glam::Vec4::ZERO) } else { glam::Vec4::ZERO });
        let lines = || image.pixels().chunks(image.width());
        let share = |row: usize| {
            heights(row, image.height()).into_iter().reduce(|top, bottom| 0.5 * (top - bottom)).unwrap_or(0.0)
                / image.width() as f64
        };
        let within_rows: Vec<Chooser> =
            lines().map(|line| Chooser::new(line.iter().map(|pixel| pixel.truncate().element_sum()))).collect();
        let rows = Chooser::new(within_rows.iter().enumerate().map(|(row, line)| (line.total * share(row)) as f32));
        let sums = lines()
            .enumerate()
            .map(|(row, line)| line.iter().map(|pixel| pixel.truncate().as_dvec3()).sum::<glam::DVec3>() * share(row));
        Self { mean: sums.sum::<glam::DVec3>().as_vec3a(), rows, within_rows, turns, image }
    }

    fn patch(&self, x: usize, y: usize) -> (Vec3A, f32) {
        let radiance = Vec3A::from_vec4(self.image.pixel(x, y));
        (radiance, radiance.element_sum() / (4.0 * PI * self.rows.total as f32).max(f32::MIN_POSITIVE))
    }
}

impl Light for Sky {
    fn sample(&self, _: Vec3A, sampler: &mut Sampler) -> Option<Arrival> {
        let (numbers, distance) = (sampler.draw(), f32::MAX);
        let Some(panorama) = &self.panorama else {
            let direction = around(Vec3A::Z, 2.0 * numbers.x - 1.0, numbers.y);
            return Some(Arrival { direction, distance, light: self.color * 4.0 * PI, density: 0.25 / PI });
        };
        let (y, down) = panorama.rows.choose(numbers.x);
        let (x, across) = panorama.within_rows[y].choose(numbers.y);
        let [top, bottom] = heights(y, panorama.image.height());
        let height = top + (bottom - top) * f64::from(down);
        let round =
            Vec2::from_angle(TAU * ((x as f32 + across) / panorama.image.width() as f32 - 0.5 - panorama.turns));
        let level = round * (1.0 - height * height).sqrt() as f32;
        let ((radiance, density), direction) = (panorama.patch(x, y), Vec3A::new(level.y, level.x, height as f32));
        (density > 0.0).then(|| Arrival { direction, distance, light: self.color * radiance / density, density })
    }

    fn whereabouts(&self) -> Whereabouts {
        Whereabouts::Everywhere
    }

    fn along(&self, ray: &Ray, far: f32) -> Option<(Vec3A, f32)> {
        let way = Some(ray.direction).filter(|_| far == f32::INFINITY)?;
        let Some(panorama) = &self.panorama else { return Some((self.color, 0.25 / PI)) };
        let across = (way.x.atan2(way.y) / TAU + 0.5 + panorama.turns).rem_euclid(1.0);
        let index = |share: f32, count: usize| ((share * count as f32) as usize).min(count - 1);
        let [width, height] = panorama.image.size();
        let (radiance, density) =
            panorama.patch(index(across, width), index(way.z.clamp(-1.0, 1.0).acos() / PI, height));
        Some((self.color * radiance, density))
    }

    fn is_seen(&self) -> bool {
        self.is_seen
    }

    fn is_sky(&self) -> bool {
        true
    }

    fn is_even(&self) -> bool {
        self.panorama.is_none()
    }

    fn ambient(&self) -> Vec3A {
        self.ambient
    }

    fn bytes(&self) -> usize {
        self.panorama.as_ref().map_or(0, |panorama| 20 * panorama.image.pixels().len())
    }
}
