use glam::Vec3;
use senrin_core::{
    Context, Domain, Error, Family, Geometry, Input, Migration, NodeType, Opaque, Output, Polyline, PortRole, PortType,
    Progress, Result, Value, bail, names,
};

use super::ports;
use crate::edit::calm::Calm;
use crate::edit::controls::{self, Control, Move};
use crate::edit::deformation::{Deformation, Falloff, Primitive};
use crate::edit::fit::Problem;
use crate::edit::surface::Surface;
use crate::edit::targets::{Miss, Target};
use crate::grid::Grid;
use crate::lattice::Space;

const FALLOFFS: &[(&str, Falloff)] = &[("compact", Falloff::Compact), ("exponential", Falloff::Exponential)];
const MOST_TARGETS: usize = 4000;
/// In cells: a worse miss is a warning.
const NOTICEABLE: f64 = 1.0;

pub fn node() -> NodeType {
    let help = "Finds a volume-preserving deformation that moves a surface to its controls.";
    let weight = |name, default, help| Input::float(name, default, help).range(0.0, 1e3);
    let radius = Input::float(
        "radius",
        0.0,
        "The radius of influence of controls whose `reach` is 0. 0 takes twice the distance moved, \
         and at least 12 cells.",
    );
    NodeType::new("fit_deformation", Family::Liquid, help, compute)
        .input(ports::controls("The drags, pins, strokes, curves and patches that the surface must follow."))
        .input(ports::grid("The surface, usually after an `opening`. The deformation keeps out of its tank's solids."))
        .input(Input::new(
            "fallback",
            PortType::Grid,
            "A second surface, used if a control misses `grid`, such as when `opening` has removed shallow liquid.",
        ))
        .input(radius.unit("m").range(0.0, 1e6).slider(0.0, 3.0))
        .input(
            weight(
                "move_cost",
                0.001,
                "Raise it to make the edit gentler, so that the liquid stops short of its controls. At \
                 1, a drag goes half way.",
            )
            .slider(0.0, 0.2),
        )
        .input(
            weight(
                "bend_cost",
                0.1,
                "How much the surface resists bending along a stroke. Raise it for a smoother result.",
            )
            .slider(0.0, 2.0),
        )
        .input(Input::choice(
            "falloff",
            FALLOFFS,
            "How a control's influence fades with distance. `compact` ends at the radius; `exponential` moves all the \
             liquid a little, and is slower.",
        ))
        .input(Input::bool(
            "thin_liquid",
            true,
            "Lets controls grab thin jets, sheets and drops in `fallback`, with a reach that suits their size.",
        ))
        .output(Output::new("deformation", PortType::Deformation, "For a `blend_edit` or a `deform`."))
        .output(Output::new(
            "residual",
            PortType::Float,
            "The largest distance by which the surface misses a control's target, in metres.",
        ))
        .output(
            Output::new(
                "targets",
                PortType::Geometry,
                "The controls' target points. `source` is where each starts on the surface, and `residual` \
                 is how far it is missed.",
            )
            .role(PortRole::Targets),
        )
        .output(Output::new(
            "primitives",
            PortType::Geometry,
            "A point for each local flow that the deformation is made of, with its `radius`, its push `wind` \
             and its rotation `swirl`.",
        ))
        .output(
            Output::new("strokes", PortType::Geometry, "A polyline for each stroke, where it lies in the scene.")
                .role(PortRole::StrokeLines),
        )
        .migration(Migration::new(2).old_value("thin_liquid", false).in_format(2))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (all, opened) = (controls::on_port(ctx)?, Grid::on_port(ctx, "grid")?);
    let fallback = ctx.get::<Opaque>("fallback")?.content::<Grid>();
    let (controls, reaches): (Vec<&Move>, Vec<f32>) = all
        .iter()
        .filter_map(|control| if let Control::Move { kind, reach } = control { Some((kind, *reach)) } else { None })
        .unzip();
    let unopened = fallback.as_ref().unwrap_or(&opened);
    let has_same_cells =
        |grid: &&Grid| (grid.space.corner, grid.space.cell) == (opened.space.corner, opened.space.cell);
    let whole = ctx.get::<bool>("thin_liquid")?.then(|| Some(&**unopened).filter(has_same_cells).unwrap_or(&opened));
    let is_on_thin_liquid = |control: &&Move| match (control, whole) {
        (Move::Stroke(stroke), Some(whole)) => stroke.ends_on_thin_liquid(&opened, whole),
        _ => false,
    };
    let mut surface = Surface::of(if controls.iter().any(is_on_thin_liquid) { unopened } else { &opened }, whole);
    let mut attached = attach(ctx, &controls, &surface)?;
    if let (Err(_), Some(fallback)) = (&attached, &fallback) {
        surface = Surface::of(fallback, whole.map(|_| &**fallback));
        attached = attach(ctx, &controls, &surface)?;
    }
    let mut targets = attached.map_err(|missing| miss(&controls, missing))?;
    let mut grid = surface.grid.clone();
    let mut calm = whole.map_or_else(Calm::default, |_| Calm::round(&surface, &targets));
    make_room_to_slide(&mut grid, &mut targets, &mut calm, ctx.progress())?;

    let moving = controls.iter().zip(&targets).filter(|(control, _)| !matches!(control, Move::Pin(_)));
    let sources = moving.flat_map(|(_, own)| own).map(|target| target.source.as_dvec3()).collect();
    let mut deformation = Deformation {
        space: grid.space,
        tank: grid.tank.clone(),
        falloff: ctx.choice("falloff", FALLOFFS)?,
        primitives: Vec::new(),
        sources,
        limits_speed: whole.is_some(),
        longest_move: targets.iter().flatten().map(|own| own.place.distance(own.source)).fold(0.0, f32::max),
    };
    let (cell, number) = (grid.space.cell, |port| ctx.get::<f32>(port).map(f64::from));
    let radii = radii_in_cells(&reaches, ctx.get("radius")?, cell);
    let problem = Problem {
        controls: &targets,
        calm: &calm,
        grid: &grid,
        weights: [number("move_cost")?, number("bend_cost")?],
        radii: &radii,
        whole,
        progress: ctx.progress(),
    };
    let misses = if targets.is_empty() { Vec::new() } else { problem.solve(&mut deformation)? };

    warn_of_misses(ctx, &controls, &targets, &misses, cell);
    let strokes = stroke_lines(&all, &surface, unopened)?;
    let misses = Vec::from_iter(misses.iter().map(|miss| *miss as f32 * cell));
    let residual = misses.iter().copied().fold(0.0, f32::max);
    let points = target_points(&targets, misses, grid.space);
    let primitives = as_points(&deformation);
    Ok(vec![deformation.into(), residual.into(), points.into(), primitives.into(), strokes.into()])
}

/// Targets that slide along the surface need distances as far out as they go.
fn make_room_to_slide(
    grid: &mut Grid,
    targets: &mut [Vec<Target>],
    calm: &mut Calm,
    progress: Progress<'_>,
) -> Result<()> {
    let sliding =
        targets.iter().flatten().filter(|target| target.slides).map(|target| target.place.distance(target.source));
    if let Some(band) = sliding.reduce(f32::max).map(|farthest| farthest.ceil() + 3.0) {
        let padded = grid.padded(band)?;
        let margin = padded.space.local(grid.space.corner.into());
        targets
            .iter_mut()
            .flatten()
            .for_each(|target| (target.place, target.source) = (target.place + margin, target.source + margin));
        calm.shift(margin);
        *grid = padded.widened(band, progress)?;
    }
    Ok(())
}

/// `misses` are in cells, with one for each target.
fn warn_of_misses(ctx: &Context<'_>, controls: &[&Move], targets: &[Vec<Target>], misses: &[f64], cell: f32) {
    let mut left = misses;
    for (index, own) in targets.iter().enumerate() {
        // A few points in a tight corner of a stroke do not show.
        let mut own = left.split_off(..own.len()).unwrap_or_default().to_vec();
        own.sort_by(|a, b| b.total_cmp(a));
        if let Some(worst) = own.first().filter(|_| own[own.len() / 20] > NOTICEABLE) {
            let (name, metres) = (name_of(controls, index), worst * f64::from(cell));
            ctx.warn(format!("{name} cannot be reached, and misses by {metres:.3} m; ask for less, or keep it from solids and other controls"));
        }
    }
}

fn stroke_lines(controls: &[Control], surface: &Surface<'_>, unopened: &Grid) -> Result<Geometry> {
    let for_outlines = std::cell::LazyCell::new(|| Surface::of(unopened, None));
    let line = |control: &Control| {
        let (grid, places) = match control {
            Control::Move { kind: Move::Stroke(stroke), .. } => (surface.grid, surface.line_of(stroke)?),
            Control::Outline(stroke) => (unopened, for_outlines.outline_of(stroke)?),
            _ => return None,
        };
        let line = Polyline { start: 0, len: places.len() as u32, closed: control.is_shape() };
        let places = Vec::from_iter(places.into_iter().map(|place| grid.space.world(place)));
        Some(Geometry::from_points(places).with_polylines(vec![line]))
    };
    Geometry::merge(&Vec::from_iter(controls.iter().filter_map(line)))
}

fn miss(controls: &[&Move], index: usize) -> Error {
    let advice = match controls[index] {
        Move::Stroke(_) => "start or end it on the surface",
        _ => "move it to the free surface, as that is at the keyframe",
    };
    Error::new(format!("{} misses the liquid; {advice}", name_of(controls, index)))
}

/// Each control's own reach, or else the `usual` one. `None` if both are 0, so that the fit chooses.
fn radii_in_cells(reaches: &[f32], usual: f32, cell: f32) -> Vec<Option<f64>> {
    let given = reaches.iter().map(|&reach| [reach, usual].into_iter().find(|metres| *metres > 0.0));
    given.map(|own| own.map(|metres| (f64::from(metres) / f64::from(cell)).clamp(2.0, 1e4))).collect()
}

fn target_points(targets: &[Vec<Target>], misses: Vec<f32>, space: Space) -> Geometry {
    let all = || targets.iter().flatten();
    Geometry::from_points(Vec::from_iter(all().map(|target| space.world(target.place))))
        .with_attribute("source", Domain::Point, Vec::from_iter(all().map(|target| space.world(target.source))))
        .with_attribute("residual", Domain::Point, misses)
}

/// Such as "the drag", or "stroke 2" among several.
fn name_of(controls: &[&Move], index: usize) -> String {
    let noun = controls[index].noun();
    let alike = |controls: &[&Move]| controls.iter().filter(|other| other.noun() == noun).count();
    if alike(controls) == 1 { format!("the {noun}") } else { format!("{noun} {}", alike(&controls[..=index])) }
}

/// Each control's targets, or the first control that misses the liquid.
fn attach(ctx: &Context<'_>, controls: &[&Move], surface: &Surface<'_>) -> Result<Result<Vec<Vec<Target>>, usize>> {
    let (mut all, mut count) = (Vec::new(), 0);
    for (index, control) in controls.iter().enumerate() {
        ctx.progress().check()?;
        match surface.targets(control, &|warning| ctx.warn(format!("{} {warning}", name_of(controls, index)))) {
            Ok(targets) => count += all.push_mut(targets).len(),
            Err(Miss::Liquid) => return Ok(Err(index)),
            Err(Miss::Other(cause)) => bail!("{} {cause}", name_of(controls, index)),
        }
        if count > MOST_TARGETS {
            bail!("the controls have over {MOST_TARGETS} points between them; use fewer, or smaller ones");
        }
    }
    Ok(Ok(all))
}

fn as_points(deformation: &Deformation) -> Geometry {
    let (all, cell) = (&deformation.primitives, deformation.space.cell);
    let vectors = |part: fn(&Primitive) -> glam::DVec3| -> Vec<Vec3> {
        all.iter().map(|own| part(own).as_vec3() * cell).collect()
    };
    Geometry::from_points(Vec::from_iter(all.iter().map(|own| deformation.world(own.centre))))
        .with_attribute(names::RADIUS, Domain::Point, Vec::from_iter(all.iter().map(|own| own.radius as f32 * cell)))
        .with_attribute("wind", Domain::Point, vectors(|own| own.wind))
        .with_attribute("swirl", Domain::Point, vectors(|own| own.swirl))
}
