//! The show is taken to stand on the far shore, so its reflection can be read from the picture itself.
//! The viewport follows these formulas, in water.wgsl.

use glam::{FloatExt, UVec2, Vec2, Vec3, Vec4};
use senrin_core::{Camera, Context, Family, Image, Input, NodeRole, NodeType, Output, PortType, Result, Value, bail};

/// How much of the sky a hill hides. The rest is haze.
const HILL_COVER: f32 = 0.75;

pub fn node() -> NodeType {
    let help = "Adds rippling water that mirrors the picture, and hills beyond it. It goes between `glow` and `sky`.";
    let shore = "A point on the far shore, under the show. Its height is the water's.";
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
        .output(Output::image("The picture with water and hills, clear where the sky shows or is mirrored."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (image, camera, shore): (Image, Camera, Vec3) = (ctx.get("image")?, ctx.get("camera")?, ctx.get("shore")?);
    let ahead = camera.forward().with_z(0.0).normalize_or(Vec3::Y);
    let (distance, eye_height) = ((shore - camera.position()).dot(ahead), camera.position().z - shore.z);
    if camera.view_height().is_some() {
        bail!("an orthographic camera has no horizon for the water; use a perspective one");
    }
    if distance <= 0.0 || eye_height <= 0.0 {
        ctx.warn("there is no water in the picture, since the camera is not above it and facing `shore`");
        return Ok(vec![image.into()]);
    }
    if camera.size() != [image.width(), image.height()] && !image.pixels().is_empty() {
        bail!("the picture is not the size of the camera's; wire in the camera that took it");
    }
    let (ripples, reflection) = (ctx.get("ripples")?, ctx.get("reflection")?);
    let (hills, time) = (ctx.get("hills")?, ctx.get("time")?);
    let lake =
        Lake { sums: ColumnSums::of(&image), camera, ahead, distance, eye_height, ripples, reflection, hills, time };
    let world_from_view = camera.world_from_view();
    let (centre, focal) = (0.5 * Vec2::new(image.width() as f32, image.height() as f32), camera.focal_pixels());
    let pixel = |x: usize, y: usize| {
        let from_centre = Vec2::new(x as f32 + 0.5 - centre.x, centre.y - y as f32 - 0.5);
        lake.seen(world_from_view * from_centre.extend(focal), image.pixel(x, y))
    };
    Ok(vec![Image::from_fn(image.width(), image.height(), pixel).into()])
}

struct Lake {
    sums: ColumnSums,
    camera: Camera,
    /// Level, toward the shore.
    ahead: Vec3,
    distance: f32,
    eye_height: f32,
    ripples: f32,
    reflection: f32,
    hills: f32,
    time: f32,
}

impl Lake {
    fn seen(&self, ray: Vec3, direct: Vec4) -> Vec4 {
        // Metres to the right and up for each metre ahead.
        let slope = Vec2::new(ray.dot(self.ahead.cross(Vec3::Z)), ray.z) / ray.dot(self.ahead).max(1e-6);
        let (across, height) = (slope.x * self.distance, self.eye_height + slope.y * self.distance);
        let pixel_metres = self.distance / self.camera.focal_pixels();
        let dry = direct.with_w(direct.w.max(self.hill_cover(across, height, pixel_metres)));
        let wetness = (0.5 - height / pixel_metres).clamp(0.0, 1.0);
        if wetness == 0.0 {
            return dry;
        }
        // The angle down from the shore. Ripples shrink toward it, though less than real ones, which would alias.
        let below = (-height / self.distance).max(0.0);
        let place = Vec2::new(slope.x * 14.0 / (below + 0.06), 150.0 * (below + 0.002).sqrt());
        let wave = |scale: f32, drift: Vec2| noise(place * scale + drift * self.time) - 0.5;
        let swell = wave(1.0, Vec2::new(0.3, -1.1)) + 0.7 * wave(2.3, Vec2::new(-0.5, 1.7));
        let sway = wave(1.4, Vec2::new(0.4, 1.3)) * self.ripples * (0.002 + 0.09 * below) * self.distance;
        // The slopes of the ripples within one pixel draw each light out into a column.
        let length = self.ripples * (0.012 + 0.9 * below) * self.distance;
        let middle = (0.9 * swell * length - height).abs();
        let within = |share: f32| self.light_between(across + sway, [middle - share * length, middle + share * length]);
        let light = within(0.6).midpoint(within(0.25));
        let shine = (self.reflection * (1.0 + swell * self.ripples.min(1.0))).clamp(0.0, 1.0);
        let hill = self.hill_cover(across + sway, -height * (1.0 + swell * self.ripples), -0.5 * height + pixel_metres);
        let wet = (light * shine).extend(1.0 - shine * (1.0 - hill));
        Some(dry.lerp(wet, wetness)).filter(|pixel| pixel.is_finite()).unwrap_or(direct)
    }

    /// With an edge that is `softness` metres wide.
    fn hill_cover(&self, across: f32, height: f32, softness: f32) -> f32 {
        if height > self.hills + softness || self.hills == 0.0 {
            return 0.0;
        }
        let ridge = |metres: f32| noise(Vec2::new(across / (metres * self.hills), 0.5));
        let top = self.hills * (0.1 + 0.6 * ridge(7.0) + 0.25 * ridge(2.3) + 0.05 * ridge(0.4));
        HILL_COVER * ((top - height) / softness + 0.5).clamp(0.0, 1.0)
    }

    /// The mean of the picture between two heights above the shore.
    fn light_between(&self, across: f32, heights: [f32; 2]) -> Vec3 {
        let foot = self.ahead * self.distance + self.ahead.cross(Vec3::Z) * across - Vec3::Z * self.eye_height;
        let ends = heights.map(|up| self.camera.view_from_world(self.camera.position() + foot + Vec3::Z * up.max(0.0)));
        if ends.iter().any(|end| end.z <= 0.0) {
            return Vec3::ZERO;
        }
        let [low, high] = ends.map(|end| self.camera.pixel_from_view(end));
        let (middle, reach) = (low.midpoint(high), (0.5 * (low.y - high.y)).max(0.5));
        let [above, below] = [-reach, reach].map(|down| self.sums.above(middle + Vec2::Y * down));
        ((below - above) / (2.0 * reach)).max(Vec3::ZERO)
    }
}

/// The light above each pixel in its column, so that the mean of any stretch takes two readings and has no noise.
struct ColumnSums {
    width: usize,
    /// One more row than the picture has.
    sums: Vec<Vec3>,
}

impl ColumnSums {
    fn of(image: &Image) -> Self {
        let (width, mut sums) = (image.width(), vec![Vec3::ZERO; image.width()]);
        sums.reserve(image.pixels().len());
        for (index, pixel) in image.pixels().iter().enumerate() {
            sums.push(sums[index] + pixel.truncate());
        }
        Self { width, sums }
    }

    fn above(&self, place: Vec2) -> Vec3 {
        let last = UVec2::new(self.width as u32, (self.sums.len() / self.width) as u32) - 1;
        let place = (place - 0.5 * Vec2::X).max(Vec2::ZERO).min(last.as_vec2());
        let (corner, within) = (place.as_uvec2(), place - place.as_uvec2().as_vec2());
        let at = |right, down| {
            let pixel = (corner + UVec2::new(right, down)).min(last);
            self.sums[pixel.y as usize * self.width + pixel.x as usize]
        };
        at(0, 0).lerp(at(1, 0), within.x).lerp(at(0, 1).lerp(at(1, 1), within.x), within.y)
    }
}

/// Value noise from 0 to 1, on a hash that a shader can repeat exactly.
fn noise(place: Vec2) -> f32 {
    let (corner, within) = (place.floor(), place - place.floor());
    let at = |right: u32, down: u32| {
        let (x, y) = ((corner.x as i32 as u32).wrapping_add(right), (corner.y as i32 as u32).wrapping_add(down));
        let mixed = x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca6b);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
        ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
    };
    let eased = within * within * (3.0 - 2.0 * within);
    at(0, 0).lerp(at(1, 0), eased.x).lerp(at(0, 1).lerp(at(1, 1), eased.x), eased.y)
}
