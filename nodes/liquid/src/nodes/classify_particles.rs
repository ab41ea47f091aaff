use senrin_core::names::class;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, PortRole, Result, Value, memory, names};

use super::ports;
use crate::grid::Grid;

pub fn node() -> NodeType {
    let help = "Sorts particles into interior, solid boundary, free surface and spray.";
    let classes = "The particles, with a `class` attribute. It is 3 for spray (more than a cell outside the liquid), \
                   otherwise 1 within a cell of a solid, 2 within a cell of the free surface, and 0 in the interior.";
    NodeType::new("classify_particles", Family::Liquid, help, compute)
        .input(Input::geometry("particles", "Any points."))
        .input(ports::grid("The liquid, usually after an `opening`. Its tank gives the solids."))
        .output(Output::new("particles", senrin_core::PortType::Geometry, classes).role(PortRole::Classified))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (particles, grid): (Geometry, _) = (ctx.get("particles")?, Grid::on_port(ctx, "grid")?);
    let classes = memory::filled(particles.positions().len(), |i| {
        let place = grid.space.local(particles.positions()[i]);
        match grid.at(place) {
            distance if distance > 1.0 => class::SPRAY,
            _ if grid.tank.as_ref().is_some_and(|tank| tank.clearance(place) < 1.0) => class::BY_SOLID,
            distance if distance > -1.0 => class::FREE_SURFACE,
            _ => class::INTERIOR,
        }
    });
    Ok(vec![particles.with_attribute(names::CLASS, Domain::Point, classes).into()])
}
