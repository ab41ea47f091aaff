use glam::Vec3;
use rustc_hash::FxHashMap;
use senrin_core::random::Random;
use senrin_core::{
    Color, Context, Domain, Family, Geometry, Input, Migration, NodeType, Output, PerElement, PortType, Result, Value,
    names,
};
use senrin_space::flight;

use crate::cue_sheet::SETTINGS;
use crate::offspring::{self, Air, Child, with};
use crate::ports;
use crate::shell_size::{self, Sizes, USUAL_RADIUS};
use crate::star::{
    self, AIM, AT_BURST, CUE_PREFIX, FLAWS, GAIN, SHELL_LIFE, SHELL_RADIUS, SHUTTER, Stars, USUAL_GRAVITY, WIND,
};

/// A number 5 shell then leaves its mortar at 96 m/s, and bursts 5 s later.
const SHELL_DRAG: f32 = 0.25;

pub fn node() -> NodeType {
    let help = "Fires a shell from each shot, at the speed that takes it to its height. It outputs only the shells \
                that can be seen at this frame, so a long show is about as fast per frame as a short one.";
    let metres = |name, help| Input::float(name, 0.0, help).unit("m").range(0.0, 1e5).slider(0.0, 400.0).field();
    let color = |name, default, help| Input::color(name, default, help).range(0.0, 1e6).slider(0.0, 1.0).field();
    let shots = "Points, fired at their time `t` along their `aim`. With nothing wired, one shot at the origin.";
    let number = "The shell's size, as a Japanese shell number. A 3 bursts 120 m up with a radius of 30 m, a 5 at 190 \
                  m with 85 m, and a 10 at 330 m with 160 m.";
    let lasts = "How long a shell is kept after it bursts, as a multiple of `life`. Raise it if late \
                 sparks or tails are cut off.";
    let showcase = "Times a preview when no `shots` are wired: at this moment, a shell of any size is at the same \
                    stage as a number 5 shell fired at time 0. At 0, the shell is fired at once.";
    let cue_is_burst = "Fires each shell early, so that it bursts at its cue's time. Turn it off for effects that \
                        start on the ground, such as comets and mines.";
    let shells = "The rising shells, as stars. Their bursts and sparks inherit their `color`, `color_2`, `gain`, \
                  `wind`, `shutter`, `shell_height`, `shell_radius`, `shell_life` and `flaws`.";
    NodeType::new("launch", Family::Firework, help, compute)
        .input(Input::geometry("shots", shots).instances_as_points())
        .input(Input::float("number", 5.0, number).range(0.5, 40.0).slider(2.5, 10.0).field())
        .input(metres("height", "How far a shell fired straight up climbs. 0 takes it from `number`."))
        .input(metres("radius", "The radius of the burst. 0 takes it from `number`."))
        .input(ports::seconds("life", 0.0, "How long the stars burn. 0 takes it from the radius."))
        .input(color("color", Color::new(1.0, 0.06, 0.1), "The shell's main colour."))
        .input(color(
            "color_2",
            Color::new(0.1, 0.35, 1.0),
            "The shell's second colour, which its stars inherit as `color_2`.",
        ))
        .input(
            Input::float("brightness", 1.0, "Multiplies the shell's brightness.")
                .range(0.0, 1e6)
                .slider(0.0, 4.0)
                .field(),
        )
        .input(ports::wind())
        .input(ports::shutter())
        .input(ports::share(
            "rise",
            1.0,
            "The fraction of `height` that the shell climbs before it bursts. At 0 it bursts in the mortar.",
        ))
        .input(Input::float("lasts", 2.0, lasts).range(0.0, 1e3).slider(1.0, 5.0).field())
        .input(ports::seconds("showcase", 0.0, showcase))
        .input(ports::flaws(0.5))
        .input(Input::bool("cue_is_burst", true, cue_is_burst))
        .input(Input::seed())
        .migration(Migration::new(2).old_value(FLAWS, 0.0).in_format(2))
        .output(Output::new("shells", PortType::Geometry, shells))
        .output(Output::new("bursts", PortType::Geometry, "The same shells where they burst, with that time as `t`."))
        .uses_time()
}

/// A shell that matters now.
struct Shell {
    flight: Child,
    aim: Vec3,
    height: f32,
    radius: f32,
    life: f32,
    gain: f32,
}

/// A port on each shot, unless the shot's cue has its own value.
struct Setting {
    port: PerElement<f32>,
    cued: PerElement<f32>,
}

impl Setting {
    fn get(&self, shot: usize) -> f32 {
        Some(self.cued.get(shot)).filter(|own| *own > 0.0 && *own <= 1e6).unwrap_or_else(|| self.port.get(shot))
    }

    fn or(&self, shot: usize, usual: impl FnOnce() -> f32) -> f32 {
        Some(self.get(shot)).filter(|own| *own > 0.0).unwrap_or_else(usual)
    }
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let shots = offspring::points_or_origin(ctx, "shots")?;
    let live = shells_in_sight(ctx, &shots)?;
    let wind = ctx.per_element::<Vec3>("wind", &shots, Domain::Point)?;
    let air = Air { drag: PerElement::Uniform(SHELL_DRAG), gravity: PerElement::Uniform(USUAL_GRAVITY), wind };
    let of_cues = SETTINGS.iter().map(|own| own.0).chain([names::COLOR]).map(|name| format!("{CUE_PREFIX}{name}"));
    let inherited =
        of_cues.fold(shots.clone().without_attribute(AT_BURST), |shots, name| shots.without_attribute(&name));
    let mut shells =
        offspring::stars(&inherited, &Vec::from_iter(live.iter().map(|shell| shell.flight)), &air, ctx.progress())?;
    let shot = |i: usize| live[i].flight.parent as usize;
    for port in [names::COLOR, "color_2"] {
        let color = ctx.per_element::<Color>(port, &shots, Domain::Point)?;
        let cued = star::read(&shots, &format!("{CUE_PREFIX}{port}"), Domain::Point, Color(Vec3::ZERO))?;
        let is_cued = |i: usize| cued.get(i).0.max_element() > 0.0;
        shells = with(shells, port, |i| if is_cued(shot(i)) { &cued } else { &color }.get(shot(i)));
    }
    let number = |port| ctx.per_element::<f32>(port, &shots, Domain::Point);
    let (shutter, flaws) = (number("shutter")?, number(FLAWS)?);
    if !matches!(flaws, PerElement::Uniform(0.0)) {
        shells = with(shells, FLAWS, |i| flaws.get(shot(i)));
    }
    let shells = with(shells, GAIN, |i| live[i].gain);
    let shells = with(with(shells, WIND, |i| air.wind.get(shot(i))), SHUTTER, |i| shutter.get(shot(i)));
    let shells = with(with(shells, SHELL_RADIUS, |i| live[i].radius), SHELL_LIFE, |i| live[i].life);
    let shells = with(with(shells, "shell_height", |i| live[i].height), AIM, |i| live[i].aim);
    let bursts = at_their_ends(&shells)?;
    Ok(vec![shells.into(), bursts.into()])
}

fn shells_in_sight(ctx: &Context<'_>, shots: &Geometry) -> Result<Vec<Shell>> {
    let number = |port| ctx.per_element::<f32>(port, shots, Domain::Point);
    let setting = |port| -> Result<Setting> {
        let cued = star::read(shots, &format!("{CUE_PREFIX}{port}"), Domain::Point, 0f32)?;
        Ok(Setting { port: number(port)?, cued })
    };
    let (size, height, radius) = (setting("number")?, setting("height")?, setting("radius")?);
    let (life, brightness) = (setting("life")?, setting("brightness")?);
    let (rise, lasts, shutter, flaws) = (number("rise")?, number("lasts")?, number("shutter")?, number(FLAWS)?);
    let times = star::read(shots, names::TIME, Domain::Point, 0f32)?;
    let aims = star::read(shots, AIM, Domain::Point, Vec3::Z)?;
    let (at_burst, cue_is_burst) =
        (star::read(shots, AT_BURST, Domain::Point, false)?, ctx.get::<bool>("cue_is_burst")?);
    let (now, sizes, ids) = (ctx.time().seconds(), Sizes::new(), own_ids(ctx, shots)?);

    let showcase = Some(number("showcase")?).filter(|_| matches!(ctx.if_wired::<Geometry>("shots"), Ok(None)));
    let gravity = -USUAL_GRAVITY.z;
    let climb_to = |height: f32| flight::climb(height.into(), SHELL_DRAG.into(), gravity.into());
    let of_flaws = Random::new("flaws", 0);

    let shell_of = |i: usize| {
        let (mut random, flaws) = (of_flaws.of(ids[i].into()), flaws.get(i));
        let mut varied = |usual: f32, share: f32| usual * (1.0 + share * flaws * random.signed());
        let height = varied(height.or(i, || sizes.height(size.get(i))), 0.12);
        let radius = varied(radius.or(i, || sizes.radius(size.get(i))), 0.15);
        let life = varied(life.or(i, || shell_size::life_for(radius)), 0.15);
        let gain = varied(brightness.get(i) * (radius / USUAL_RADIUS).sqrt(), 0.35);
        // Stragglers outlast the other stars.
        let afterglow = life * lasts.get(i) * (1.0 + 0.6 * flaws) + shutter.get(i);
        let showcase = showcase.as_ref().map(|moment| moment.get(i)).filter(|moment| *moment > 0.0);
        // Most shots of a long show are far from now. No climb takes longer than it would with no air.
        let longest_climb = (2.0 * height / gravity).sqrt() + 1.0;
        let since = now as f32 - times.get(i);
        if showcase.is_none() && !(-longest_climb..=longest_climb + afterglow).contains(&since) {
            return None;
        }
        let (speed, climb) = climb_to(height * rise.get(i));
        let lead = if cue_is_burst && at_burst.get(i) { climb as f32 } else { 0.0 };
        let birth = showcase.map_or(times.get(i) - lead, |moment| {
            let usual_climb = climb_to(sizes.height(5.0) * rise.get(i)).1;
            let age = (moment - usual_climb as f32) / shell_size::life_for(USUAL_RADIUS);
            (usual_climb - climb) as f32 + age * (shell_size::life_for(USUAL_RADIUS) - life)
        });
        let stray = Vec3::new(random.signed(), random.signed(), 0.0) * 0.07 * flaws;
        let aim = (aims.get(i).normalize_or(Vec3::Z) + stray).normalize();
        let (position, velocity) = (shots.positions()[i], aim * speed as f32);
        let flight = Child { parent: i as u32, id: ids[i], position, velocity, birth, life: climb as f32 };
        let over = f64::from(birth) + climb + f64::from(afterglow);
        (f64::from(birth)..=over).contains(&now).then_some(Shell { flight, aim, height, radius, life, gain })
    };
    Ok((0..shots.positions().len()).filter_map(shell_of).collect())
}

/// Shots merged from several places may share an id, and would burst alike.
fn own_ids(ctx: &Context<'_>, shots: &Geometry) -> Result<Vec<i32>> {
    let random = Random::new("shell", ctx.get("seed")?);
    let mut seen = FxHashMap::with_capacity_and_hasher(shots.positions().len(), Default::default());
    let own = |&id: &i32| {
        let repeat = *seen.entry(id).and_modify(|repeat| *repeat += 1).or_insert(0);
        offspring::new_id(&mut random.of(id.into()).of(repeat))
    };
    Ok(offspring::ids(ctx, shots)?.iter().map(own).collect())
}

fn at_their_ends(shells: &Geometry) -> Result<Geometry> {
    let stars = Stars::of(shells)?;
    let end = |index| {
        let shell = stars.get(index);
        let flown = shell.span(shell.death - shell.birth);
        let (position, velocity) = (shell.position_after(flown), shell.velocity_after(flown));
        star::check_finite(position + velocity, index).map(|()| (position, velocity, shell.death as f32))
    };
    let (positions, velocities, times): (Vec<_>, Vec<_>, Vec<_>) =
        (0..shells.positions().len() as u32).map(end).collect::<Result<_>>()?;
    let bursts = shells.clone().with_positions(positions).with_attribute(names::VELOCITY, Domain::Point, velocities);
    Ok(bursts.with_attribute(names::TIME, Domain::Point, times))
}
