//! How a real burst differs from a perfect one. Each amount here is at `flaws` of 1.

use glam::Vec3;
use senrin_core::random::Random;
use senrin_space::flight::in_cone;

/// The share by which a burst may be flattened, and that of its stars' speed at which it still moves.
const FLATTENING: f32 = 0.34;
const DRIFT: f32 = 0.07;
/// Waves over the sphere that gather stars into clumps: each one's radians of phase for a radian, and its shift.
const CLUMPS: [(f32, f32); 4] = [(2.5, 0.14), (4.5, 0.14), (8.0, 0.1), (13.0, 0.065)];
/// The shares of the stars that fail to light, and that leave slowly and burn long.
const DUDS: f32 = 0.14;
const STRAGGLERS: f32 = 0.09;

/// What is wrong with one burst.
pub struct Flaws {
    amount: f32,
    /// The same, for what bends its shape.
    distortion: f32,
    flattened: Vec3,
    drift: Vec3,
    /// The middle of a patch where the case held the fire back.
    gap: Vec3,
    waves: [(Vec3, f32); 4],
    random: Random,
}

pub struct Flawed {
    /// Within about the unit sphere.
    pub place: Vec3,
    /// These two multiply.
    pub life: f32,
    pub gain: f32,
}

fn direction(random: &mut Random) -> Vec3 {
    in_cone(180.0, random.unit(), random.unit())
}

impl Flaws {
    /// A pattern must still be made out, so it bends less.
    pub fn new(amount: f32, is_pattern: bool, mut random: Random) -> Self {
        Self {
            amount,
            distortion: if is_pattern { 0.1 * amount } else { amount },
            flattened: direction(&mut random) * random.unit().sqrt(),
            drift: direction(&mut random) - Vec3::Z * 0.6,
            gap: direction(&mut random),
            waves: [(); 4].map(|()| (direction(&mut random), std::f32::consts::TAU * random.unit())),
            random,
        }
    }

    pub fn of_star(&self, member: usize, place: Vec3) -> Flawed {
        if self.amount == 0.0 {
            return Flawed { place, life: 1.0, gain: 1.0 };
        }
        let mut random = self.random.of(member as i64);
        let mut bell = || 0.5 * (random.signed() + random.signed());
        let (speed, life, gain, nudge) = (bell(), bell(), bell(), Vec3::new(bell(), bell(), bell()));
        let wave = |((axis, phase), (rate, shift)): (&(Vec3, f32), (f32, f32))| {
            *axis * (shift * (rate * axis.dot(place) + phase).sin())
        };
        let clumping = self.waves.iter().zip(CLUMPS).map(wave).sum::<Vec3>();
        // Mostly round the sphere, so that it keeps its rim.
        let clumping = clumping - 0.3 * place * clumping.dot(place);
        let bend =
            clumping + 0.09 * nudge + place * 0.24 * speed - self.flattened * self.flattened.dot(place) * FLATTENING;
        let mut flawed = Flawed {
            place: place + bend * self.distortion + self.drift * DRIFT * self.amount,
            life: 1.0 + 0.3 * self.amount * life,
            gain: (1.8 * self.amount * gain).exp2(),
        };
        let in_gap = (place.dot(self.gap) - 0.75).max(0.0) * 4.0 * self.distortion;
        match random.unit() {
            chance if chance < STRAGGLERS * self.distortion => {
                (flawed.place, flawed.life) = (flawed.place * (0.35 + 0.5 * random.unit()), flawed.life * 1.3);
            }
            chance if chance > 1.0 - DUDS * self.amount - in_gap => {
                (flawed.gain, flawed.life) = (flawed.gain * 0.15, flawed.life * (0.2 + 0.4 * random.unit()));
            }
            _ => {}
        }
        flawed
    }
}

/// For one tick of a tail that has `broken` into embers: what its light is multiplied by, which averages 1, and the way
/// that it strays.
pub fn ember(mut random: Random, broken: f32) -> (f32, Vec3) {
    let (glow, scatter) = (4.0 * random.unit().powi(3), Vec3::new(random.signed(), random.signed(), random.signed()));
    (1.0 + (glow - 1.0) * broken.min(1.0), scatter)
}
