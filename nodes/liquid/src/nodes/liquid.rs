use glam::Vec3;
use senrin_core::{
    Context, Domain, Family, Fetch, Field, Geometry, Input, NodeType, PortRole, Result, Value, memory, names,
};

use super::ports;
use crate::carried::{self, VISCOSITY};
use crate::lattice::solid;
use crate::setup::{FINE_CELL, Setup};
use crate::simulate::{self, Extras};
use crate::solver::BYTES_A_PARTICLE;

pub fn node() -> NodeType {
    let help = "Simulates a FLIP liquid in a tank, with eight particles per cell. The particles keep their \
                order and their attributes.";
    let start = Input::geometry(
        "geometry",
        "The liquid at the start: a mesh to fill, whose attributes the particles inherit, or \
         particles half a cell apart.",
    );
    let velocity = Input::reading(
        "velocity",
        Field::attribute_or(names::VELOCITY, Vec3::ZERO),
        "The velocity that it starts with.",
    );
    let thickness = "How thick the liquid is, which may vary by particle and by frame: about 0.0005 for paint, and \
                     0.007 for honey. 0 takes the viscosity of the tank's `substance`.";
    let viscosity = Input::reading("viscosity", Field::attribute_or(VISCOSITY, 0f32), thickness);
    let node = NodeType::new("liquid", Family::Liquid, help, compute)
        .input(ports::late(ports::tank()))
        .input(start.fetch(Fetch::OnRequest))
        .input(velocity.unit("m/s").range(-1e6, 1e6).slider(-5.0, 5.0))
        .input(ports::start_frame("The frame at which the simulation starts. Until then, the liquid holds still."))
        .input(viscosity.unit("m²/s").range(0.0, 1e6).slider(0.0, 0.02));
    simulate::declared(
        node,
        PortRole::Liquid,
        "Points with `velocity`, `id` and `radius`. Between frames they are interpolated.",
    )
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (frame, start) = (ctx.time().frame, f64::from(ctx.get::<i32>("start_frame")?));
    if frame <= start {
        let (setup, given) = (Setup::on_port(ctx), ctx.get_at("geometry", start));
        let setup = setup?;
        return simulate::unstepped(
            with_viscosity(ctx, initial(ctx, &setup, &given?)?)?,
            simulate::first_bodies(&setup)?,
        );
    }
    if let Some(outputs) = simulate::between_frames(ctx)? {
        return Ok(outputs);
    }
    let last = with_viscosity(ctx, ctx.earlier("particles", frame - 1.0)?)?;
    let viscosity = ctx.get::<Field>("viscosity")?.as_constant().and_then(|value| value.get().ok());
    let extras = Extras { viscosity, is_first: frame - 1.0 == start, ..Extras::default() };
    let mut outputs = simulate::stepped(ctx, &Setup::on_port(ctx)?, &last, &extras)?;
    outputs[0] = with_viscosity(ctx, outputs[0].get()?)?.into();
    Ok(outputs)
}

/// It goes on the particles, where an edit that resumes them finds it.
fn with_viscosity(ctx: &Context<'_>, particles: Geometry) -> Result<Geometry> {
    Ok(match ctx.per_element::<f32>("viscosity", &particles, Domain::Point)? {
        senrin_core::PerElement::Uniform(0.0) => particles.without_attribute(VISCOSITY),
        own => particles.clone().with_attribute(VISCOSITY, Domain::Point, own.into_column(particles.positions().len())),
    })
}

fn initial(ctx: &Context<'_>, setup: &Setup, given: &Geometry) -> Result<Geometry> {
    let points = if given.triangles().is_empty() {
        given.clone().without_attribute(FINE_CELL)
    } else {
        filling(ctx, setup, given)?
    };
    let count = memory::ensure(points.positions().len() as u64, BYTES_A_PARTICLE, "particles")?;
    if count == 0 && !given.is_empty() {
        ctx.warn("there is no liquid: it must lie inside the tank, outside the obstacles unless they are `hollow`, and be half a cell thick");
    }
    let velocity = ctx.per_element::<Vec3>("velocity", &points, Domain::Point)?;
    let velocities = memory::filled(count, |index| velocity.get(index) * setup.time_scale);
    simulate::as_particles(points.with_attribute(names::VELOCITY, Domain::Point, velocities), setup)
}

fn filling(ctx: &Context<'_>, setup: &Setup, mesh: &Geometry) -> Result<Geometry> {
    let Some(bounds) = mesh.bounds() else { return Ok(Geometry::default()) };
    let spots = simulate::spots_within(&setup.tank, bounds)?;
    let is_inside = solid::inside(&spots.lattice, &spots.triangles(mesh, 1.0), ctx.progress())?;
    let places = simulate::filling(ctx, setup, &spots, |index| is_inside[index])?;
    carried::filling(mesh, places, setup.tank.cell, ctx.progress())
}
