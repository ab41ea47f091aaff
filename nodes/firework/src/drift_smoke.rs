use std::f32::consts::TAU;

use glam::{Vec3, Vec4};
use senrin_core::random::Random;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, memory, names};
use senrin_space::flight::in_cone;

use crate::star;

/// Each size of eddy is this share of the one before.
const SMALLER: f32 = 0.36;
const SIZES: usize = 3;

pub fn node() -> NodeType {
    let help = "Moves smoke with the wind, according to its age. The smoke rises, swirls and spreads, and its total \
                amount stays the same.";
    let speed = |name, default, help| Input::float(name, default, help).unit("m/s").range(0.0, 1e4).slider(0.0, 5.0);
    let wind = Input::vector("wind", Vec3::new(3.0, 0.5, 0.0), "The velocity of the air.").unit("m/s");
    let eddies = Input::float("eddy_size", 70.0, "The size of the largest swirls.").unit("m");
    let diffusion = Input::float(
        "diffusion",
        0.45,
        "How fast the puffs widen and thin out. A puff's squared radius grows by twice this value each second.",
    );
    NodeType::new("drift_smoke", Family::Firework, help, compute)
        .input(Input::geometry("smoke", "From `shed_smoke`, or any points with a time `t`."))
        .input(wind.range(-1e4, 1e4).slider(-20.0, 20.0).field())
        .input(speed("rise", 0.4, "How fast it rises."))
        .input(speed("turbulence", 1.2, "How fast the swirls move it."))
        .input(eddies.range(1e-3, 1e6).slider(1.0, 200.0))
        .input(diffusion.unit("m²/s").range(0.0, 1e6).slider(0.0, 3.0))
        .input(Input::seed())
        .output(Output::new("smoke", PortType::Geometry, "The puffs where they are now, with their `radius`."))
        .uses_time()
}

/// Four waves, each of which moves the air across its own direction, so that none gathers or thins it.
struct Eddies {
    /// The turns of phase for each metre along X, Y and Z.
    rates: [Vec4; 3],
    phases: Vec4,
    flows: [Vec4; 3],
    /// The seconds that it takes to pull smoke about as far as it can.
    turnover: f32,
}

impl Eddies {
    fn new(size: f32, speed: f32, random: &mut Random) -> Self {
        let mut direction = || in_cone(180.0, random.unit(), random.unit());
        let waves = [0.7, 0.9, 1.15, 1.4].map(|rate| {
            let along = direction();
            (along * rate / size, along.cross(direction()).normalize_or_zero() * speed)
        });
        Self {
            rates: [0, 1, 2].map(|axis| Vec4::from(waves.map(|wave| wave.0[axis]))),
            flows: [0, 1, 2].map(|axis| Vec4::from(waves.map(|wave| wave.1[axis]))),
            phases: Vec4::from([(); 4].map(|()| random.unit())),
            turnover: size / (TAU * speed).max(1e-9),
        }
    }

    #[inline]
    fn shift(&self, place: Vec3, age: f32) -> Vec3 {
        let turns = self.rates[0] * place.x + self.rates[1] * place.y + self.rates[2] * place.z + self.phases;
        // Two parabolas are near enough to a sine.
        let within = 2.0 * (turns - turns.floor()) - 1.0;
        let swing = 4.0 * within * (1.0 - within.abs());
        Vec3::from(self.flows.map(|flow| flow.dot(swing))) * (age / (1.0 + age / self.turnover).sqrt())
    }
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (smoke, now): (Geometry, _) = (ctx.get("smoke")?, ctx.time().seconds() as f32);
    if smoke.is_empty() {
        return Ok(vec![smoke.into()]);
    }
    let times = star::read(&smoke, names::TIME, Domain::Point, 0f32)?;
    let radii = star::read(&smoke, names::RADIUS, Domain::Point, 1f32)?;
    let wind = ctx.per_element::<Vec3>("wind", &smoke, Domain::Point)?;
    let (rise, turbulence, size): (f32, f32, f32) = (ctx.get("rise")?, ctx.get("turbulence")?, ctx.get("eddy_size")?);
    let (diffusion, mut random) = (ctx.get::<f32>("diffusion")?, Random::new("eddies", ctx.get("seed")?));
    // Smaller eddies are slower, by Kolmogorov's cube root.
    let eddies: [Eddies; SIZES] = std::array::from_fn(|i| {
        let share = SMALLER.powi(i as i32);
        Eddies::new(size * share, turbulence * share.cbrt(), &mut random)
    });
    let age = |i: usize| (now - times.get(i)).clamp(0.0, 1e6);
    let positions = memory::filled(smoke.positions().len(), |i| {
        // The eddies go with the wind, so that puffs which have met stay together.
        let (left, carried) = (smoke.positions()[i], wind.get(i) * times.get(i));
        let swirled = eddies.iter().fold(left, |place, own| place + own.shift(place - carried, age(i)));
        Some(swirled + (wind.get(i) + rise * Vec3::Z) * age(i)).filter(|place| place.is_finite()).unwrap_or(left)
    });
    let grown = memory::filled(positions.len(), |i| (radii.get(i).powi(2) + 2.0 * diffusion * age(i)).sqrt().min(1e15));
    Ok(vec![smoke.with_positions(positions).with_attribute(names::RADIUS, Domain::Point, grown).into()])
}
