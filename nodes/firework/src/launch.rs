use std::collections::HashMap;

use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{
    Color, Context, Domain, Family, Geometry, Input, NodeType, Output, PerElement, PortType, Result, Value, names,
};
use senrin_space::flight;

use crate::offspring::{self, Air, Child, with};
use crate::ports;
use crate::shell_size::{self, Sizes, USUAL_RADIUS};
use crate::star::{self, AIM, GAIN, SHELL_LIFE, SHELL_RADIUS, SHUTTER, Stars, USUAL_GRAVITY, WIND};

/// A number 5 shell then leaves its mortar at 96 m/s, and bursts 5 s later.
const SHELL_DRAG: f32 = 0.25;

pub fn node() -> NodeType {
    let help = "Fires a shell from each shot, at the speed that takes it to its height. Only the shells that matter \
                at this frame come out, so a frame of a long show costs about the same as one of a short show.";
    let metres = |name, help| Input::float(name, 0.0, help).unit("m").range(0.0, 1e5).slider(0.0, 400.0).field();
    let color = |name, default, help| Input::color(name, default, help).range(0.0, 1e6).slider(0.0, 1.0).field();
    let shots = "Points, fired at their time `t` along their `aim`. With nothing wired, one shot at the origin.";
    let number = "The Japanese shell number. A 3 bursts at 120 m with a radius of 30 m, a 5 at 190 m with 85 m, \
                  and a 10 at 330 m with 160 m.";
    let lasts = "How long after the burst there is still something to see, in lives of its stars.";
    let showcase = "With no shots wired, a shell of any size is timed to look at this moment as a number 5 fired at 0 \
                    does. 0 fires it at once.";
    let shells = "The rising shells, as stars. They have `color`, `color_2`, `gain`, `wind`, `shutter`, `shell_height`, \
                  `shell_radius` and `shell_life`, which all that comes from them inherits.";
    NodeType::new("launch", Family::Firework, help, compute)
        .input(Input::geometry("shots", shots).instances_as_points())
        .input(Input::float("number", 5.0, number).range(0.5, 40.0).slider(2.5, 10.0).field())
        .input(metres("height", "How far a shell fired straight up climbs. 0 takes it from `number`."))
        .input(metres("radius", "The radius of the burst. 0 takes it from `number`."))
        .input(ports::seconds("life", 0.0, "How long the stars burn. 0 takes it from the radius."))
        .input(color("color", Color::new(1.0, 0.06, 0.1), "The shell's main colour."))
        .input(color("color_2", Color::new(0.1, 0.35, 1.0), "Its second colour."))
        .input(Input::float("brightness", 1.0, "Multiplies its light.").range(0.0, 1e6).slider(0.0, 4.0).field())
        .input(ports::wind())
        .input(ports::shutter())
        .input(ports::share("rise", 1.0, "The share of the height that it climbs. At 0 it bursts in the mortar."))
        .input(Input::float("lasts", 2.0, lasts).range(0.0, 1e3).slider(1.0, 5.0).field())
        .input(ports::seconds("showcase", 0.0, showcase))
        .input(Input::seed())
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
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let shots = offspring::points_or_origin(ctx, "shots")?;
    let number = |port| ctx.per_element::<f32>(port, &shots, Domain::Point);
    let (size, height, radius, life) = (number("number")?, number("height")?, number("radius")?, number("life")?);
    let (rise, lasts, shutter, brightness) =
        (number("rise")?, number("lasts")?, number("shutter")?, number("brightness")?);
    let times = star::read(&shots, names::TIME, Domain::Point, 0f32)?;
    let aims = star::read(&shots, AIM, Domain::Point, Vec3::Z)?;
    let (now, sizes, ids) = (ctx.time().seconds(), Sizes::new(), own_ids(ctx, &shots)?);

    let showcase = Some(number("showcase")?).filter(|_| matches!(ctx.if_wired::<Geometry>("shots"), Ok(None)));
    let climb_to = |height: f32| flight::climb(height.into(), SHELL_DRAG.into(), (-USUAL_GRAVITY.z).into());

    let shell_of = |i: usize| {
        let showcase = showcase.as_ref().map(|moment| moment.get(i)).filter(|moment| *moment > 0.0);
        if showcase.is_none() && f64::from(times.get(i)) > now {
            return None;
        }
        let given_or = |given: &PerElement<f32>, usual: f32| if given.get(i) > 0.0 { given.get(i) } else { usual };
        let height = given_or(&height, sizes.height(size.get(i)));
        let radius = given_or(&radius, sizes.radius(size.get(i)));
        let life = given_or(&life, shell_size::life_for(radius));
        let (speed, climb) = climb_to(height * rise.get(i));
        let birth = showcase.map_or(times.get(i), |moment| {
            let usual_climb = climb_to(sizes.height(5.0) * rise.get(i)).1;
            let age = (moment - usual_climb as f32) / shell_size::life_for(USUAL_RADIUS);
            (usual_climb - climb) as f32 + age * (shell_size::life_for(USUAL_RADIUS) - life)
        });
        let aim = aims.get(i).normalize_or(Vec3::Z);
        let (position, velocity) = (shots.positions()[i], aim * speed as f32);
        let flight = Child { parent: i as u32, id: ids[i], position, velocity, birth, life: climb as f32 };
        let over = f64::from(birth) + climb + f64::from(life * lasts.get(i) + shutter.get(i));
        (f64::from(birth)..=over).contains(&now).then_some(Shell { flight, aim, height, radius, life })
    };
    let live: Vec<Shell> = (0..shots.positions().len()).filter_map(shell_of).collect();

    let wind = ctx.per_element::<Vec3>("wind", &shots, Domain::Point)?;
    let air = Air { drag: PerElement::Uniform(SHELL_DRAG), gravity: PerElement::Uniform(USUAL_GRAVITY), wind };
    let mut shells =
        offspring::stars(&shots, &Vec::from_iter(live.iter().map(|shell| shell.flight)), &air, ctx.progress())?;
    let shot = |i: usize| live[i].flight.parent as usize;
    for port in [names::COLOR, "color_2"] {
        let color = ctx.per_element::<Color>(port, &shots, Domain::Point)?;
        shells = with(shells, port, |i| color.get(shot(i)));
    }
    let shells = with(shells, GAIN, |i| brightness.get(shot(i)) * (live[i].radius / USUAL_RADIUS).sqrt());
    let shells = with(with(shells, WIND, |i| air.wind.get(shot(i))), SHUTTER, |i| shutter.get(shot(i)));
    let shells = with(with(shells, SHELL_RADIUS, |i| live[i].radius), SHELL_LIFE, |i| live[i].life);
    let shells = with(with(shells, "shell_height", |i| live[i].height), AIM, |i| live[i].aim);
    let bursts = at_their_ends(&shells)?;
    Ok(vec![shells.into(), bursts.into()])
}

/// Shots merged from several places may share an id, and would burst alike.
fn own_ids(ctx: &Context<'_>, shots: &Geometry) -> Result<Vec<i32>> {
    let random = Random::new("shell", ctx.get("seed")?);
    let mut seen = HashMap::with_capacity(shots.positions().len());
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
