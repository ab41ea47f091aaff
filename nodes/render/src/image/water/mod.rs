//! The show is taken to stand on the far shore, so its reflection can be read from the picture itself.
//! The viewport follows these formulas, in water.wgsl.

mod firelight;
mod noise;
mod sums;

use firelight::Firelight;
use glam::{Vec2, Vec3, Vec3A, Vec4};
use noise::Noise;
use senrin_core::{
    Camera, Context, Family, Image, Input, Migration, NodeRole, NodeType, Output, PortType, Result, Value, bail,
};
use sums::ColumnSums;

/// How much of the sky a hill hides. The rest is haze.
const HILL_COVER: f32 = 0.75;
/// The radiance of woods, and of the ripples that face the show, for each unit of light that falls on them.
const WOODS: Vec3A = Vec3A::new(0.016, 0.018, 0.014);
const SHEEN: f32 = 0.03;

pub fn node() -> NodeType {
    let help = "Adds rippling water that mirrors the picture, and hills beyond it. It goes between `glow` and `sky`.";
    let shore = "A point on the far shore, under the show. Its height is the water's.";
    let firelight = "How brightly the fireworks in the picture light the hills and the ripples.";
    let hills = Input::float("hills", 30.0, "The height of the hills behind the shore.").unit("m");
    NodeType::new("water", Family::Image, help, compute)
        .role(NodeRole::Scenery)
        .input(super::input("Linear light on a clear background."))
        .input(Input::new("camera", PortType::Camera, "The camera that took the picture, from above the water."))
        .input(Input::position("shore", Vec3::ZERO, shore).range(-1e6, 1e6).slider(-300.0, 300.0))
        .input(Input::float("ripples", 0.5, "0 is a flat mirror, and 1 is choppy.").range(0.0, 4.0).slider(0.0, 1.0))
        .input(Input::float("reflection", 0.5, "The share of the light that the water gives back.").range(0.0, 1.0))
        .input(hills.range(0.0, 1e5).slider(0.0, 150.0))
        .input(Input::float("time", 0.0, "Moves the ripples.").unit("s").range(-1e6, 1e6).slider(0.0, 10.0))
        .input(Input::float("firelight", 1.0, firelight).range(0.0, 1e6).slider(0.0, 4.0))
        .input(Input::bool("reflection_only", false, "Gives only the light in the water, as a layer for compositing."))
        .migration(Migration::new(2).old_value("firelight", 0.0).in_format(2))
        .output(Output::image("The picture with water and hills, clear where the sky shows or is mirrored."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, camera, shore): (Image, Camera, Vec3) = (ctx.get("image")?, ctx.get("camera")?, ctx.get("shore")?);
    let is_reflection_only: bool = ctx.get("reflection_only")?;
    let ahead = camera.forward().with_z(0.0).normalize_or(Vec3::Y);
    let (distance, eye_height) = ((shore - camera.position()).dot(ahead), camera.position().z - shore.z);
    if camera.view_height().is_some() {
        bail!("an orthographic camera has no horizon for the water; use a perspective one");
    }
    if distance <= 0.0 || eye_height <= 0.0 {
        ctx.warn("there is no water in the picture, since the camera is not above it and facing `shore`");
        return Ok(vec![if is_reflection_only { image.map(|_| Vec4::ZERO) } else { image }.into()]);
    }
    if image.pixels().is_empty() {
        return Ok(vec![image.into()]);
    } else if camera.size() != image.size() {
        bail!("the picture is not the size of the camera's; wire in the camera that took it");
    }
    let (view, sums) = (View::new(&camera, ahead, distance, eye_height), ColumnSums::of(&image));
    let on_shore = |pixel: Vec2| view.on_shore(view.slope(pixel));
    let lake = Lake {
        lit: Firelight::new(&sums, image.size(), distance, view.pixel_metres, on_shore),
        firelight: ctx.get("firelight")?,
        ripples: ctx.get("ripples")?,
        reflection: ctx.get("reflection")?,
        hills: ctx.get("hills")?,
        time: ctx.get("time")?,
        is_reflection_only,
        view,
        sums,
    };
    Ok(vec![Image::from_rows(image.width(), image.height(), |y, row| lake.fill(y, image.row(y), row)).into()])
}

/// Between the picture and an upright sheet on the shore.
struct View {
    /// For a pixel's X and Y from the middle, and for the middle itself: its ray's parts along the shore, up and ahead.
    rays: [Vec3A; 3],
    /// The same directions as the camera sees them.
    sheet: [Vec3A; 3],
    middle: Vec2,
    focal: f32,
    distance: f32,
    eye_height: f32,
    pixel_metres: f32,
}

impl View {
    fn new(camera: &Camera, ahead: Vec3, distance: f32, eye_height: f32) -> Self {
        let world_from_shore = glam::Mat3::from_cols(ahead.cross(Vec3::Z), Vec3::Z, ahead);
        let (rays, focal) = (world_from_shore.transpose() * camera.world_from_view(), camera.focal_pixels());
        Self {
            rays: [rays.x_axis, -rays.y_axis, rays.z_axis * focal].map(Vec3A::from),
            sheet: [0, 1, 2].map(|axis| rays.row(axis).into()),
            middle: camera.pixel_from_view(Vec3::Z),
            focal,
            distance,
            eye_height,
            pixel_metres: distance / focal,
        }
    }

    /// Metres to the right and up for each metre ahead.
    #[inline]
    fn slope(&self, pixel: Vec2) -> Vec2 {
        let ray = self.rays[0] * (pixel.x - self.middle.x) + self.rays[1] * (pixel.y - self.middle.y) + self.rays[2];
        ray.truncate() / ray.z.max(1e-6)
    }

    #[inline]
    fn on_shore(&self, slope: Vec2) -> Vec2 {
        slope * self.distance + Vec2::Y * self.eye_height
    }

    /// `None` behind the camera.
    #[inline]
    fn pixel(&self, across: f32, height: f32) -> Option<Vec2> {
        let seen = self.sheet[0] * across
            + self.sheet[1] * (height.max(0.0) - self.eye_height)
            + self.sheet[2] * self.distance;
        (seen.z > 0.0).then(|| self.middle + Vec2::new(seen.x, -seen.y) * (self.focal / seen.z))
    }
}

struct Lake {
    view: View,
    sums: ColumnSums,
    lit: Firelight,
    firelight: f32,
    ripples: f32,
    reflection: f32,
    hills: f32,
    time: f32,
    is_reflection_only: bool,
}

#[derive(Default)]
struct Noises {
    waves: [Noise; 3],
    ridges: [Noise; 3],
    woods: [Noise; 2],
}

impl Lake {
    fn fill(&self, y: usize, direct: &[Vec4], row: &mut [Vec4]) {
        let slope_at = |x: usize| self.view.slope(Vec2::new(x as f32, y as f32) + 0.5);
        let is_clear = |x: usize| self.view.on_shore(slope_at(x)).y > self.hills + self.view.pixel_metres;
        if is_clear(0) && is_clear(row.len() - 1) {
            if !self.is_reflection_only {
                row.copy_from_slice(direct);
            }
            return;
        }
        let mut noises = Noises::default();
        for (x, (pixel, direct)) in row.iter_mut().zip(direct).enumerate() {
            *pixel =
                Some(self.seen(slope_at(x), *direct, &mut noises)).filter(|own| own.is_finite()).unwrap_or(*direct);
        }
    }

    #[inline]
    fn seen(&self, slope: Vec2, direct: Vec4, noises: &mut Noises) -> Vec4 {
        let (Vec2 { x: across, y: height }, pixel_metres) = (self.view.on_shore(slope), self.view.pixel_metres);
        let wetness = (0.5 - height / pixel_metres).clamp(0.0, 1.0);
        let mut pixel = Vec4::ZERO;
        if wetness < 1.0 && !self.is_reflection_only {
            let cover = self.hill_cover(across, height, pixel_metres, noises);
            let woods = if cover > 0.0 { self.woods(across, height, noises) * cover } else { Vec3A::ZERO };
            pixel = (direct + woods.extend(0.0)).with_w(direct.w.max(cover)) * (1.0 - wetness);
        }
        if wetness > 0.0 {
            let wet = self.mirrored(slope, across, height, noises) * wetness;
            pixel += if self.is_reflection_only { wet.with_w(0.0) } else { wet };
        }
        pixel
    }

    #[inline]
    fn mirrored(&self, slope: Vec2, across: f32, height: f32, noises: &mut Noises) -> Vec4 {
        // The angle down from the shore. Ripples shrink toward it, though less than real ones, which would alias.
        let distance = self.view.distance;
        let below = (-height / distance).max(0.0);
        let place = Vec2::new(slope.x * 14.0 / (below + 0.06), 150.0 * (below + 0.002).sqrt());
        let mut wave =
            |which: usize, scale: f32, drift: Vec2| noises.waves[which].at(place * scale + drift * self.time) - 0.5;
        let swell = wave(0, 1.0, Vec2::new(0.3, -1.1)) + 0.7 * wave(1, 2.3, Vec2::new(-0.5, 1.7));
        let sway = wave(2, 1.4, Vec2::new(0.4, 1.3)) * self.ripples * (0.002 + 0.09 * below) * distance;
        // The slopes of the ripples within one pixel draw each light out into a column.
        let length = self.ripples * (0.012 + 0.9 * below) * distance;
        let middle = (0.9 * swell * length - height).abs();
        let within = |share: f32| self.light_between(across + sway, [middle - share * length, middle + share * length]);
        let sheen = self.lit.at(across) * (self.firelight * SHEEN * self.ripples.min(1.0) * (0.5 + swell).max(0.0));
        let light = within(0.6).midpoint(within(0.25)) + sheen;
        let shine = (self.reflection * (1.0 + swell * self.ripples.min(1.0))).clamp(0.0, 1.0);
        let softness = -0.5 * height + self.view.pixel_metres;
        let hill = self.hill_cover(across + sway, -height * (1.0 + swell * self.ripples), softness, noises);
        (light * shine).extend(1.0 - shine * (1.0 - hill))
    }

    /// With an edge that is `softness` metres wide.
    #[inline]
    fn hill_cover(&self, across: f32, height: f32, softness: f32, noises: &mut Noises) -> f32 {
        if height > self.hills + 0.5 * softness || self.hills == 0.0 {
            return 0.0;
        }
        let mut ridge =
            |which: usize, metres: f32| noises.ridges[which].at(Vec2::new(across / (metres * self.hills), 0.5));
        let top = self.hills * (0.1 + 0.6 * ridge(0, 7.0) + 0.25 * ridge(1, 2.3) + 0.05 * ridge(2, 0.4));
        HILL_COVER * ((top - height) / softness + 0.5).clamp(0.0, 1.0)
    }

    #[inline]
    fn woods(&self, across: f32, height: f32, noises: &mut Noises) -> Vec3A {
        let place = Vec2::new(across, 2.5 * height) / self.hills;
        let patches = 0.35 + 0.8 * noises.woods[0].at(place * 1.3) + 0.5 * noises.woods[1].at(place * 6.0);
        self.lit.at(across) * WOODS * (self.firelight * patches)
    }

    /// The mean of the picture between two heights above the shore.
    #[inline(always)]
    fn light_between(&self, across: f32, [low, high]: [f32; 2]) -> Vec3A {
        let Some((low, high)) = self.view.pixel(across, low).zip(self.view.pixel(across, high)) else {
            return Vec3A::ZERO;
        };
        let (middle, reach) = (low.midpoint(high), (0.5 * (low.y - high.y)).max(0.5));
        let sum = self.sums.above(middle + Vec2::Y * reach) - self.sums.above(middle - Vec2::Y * reach);
        (sum / (2.0 * reach)).max(Vec3A::ZERO)
    }
}
