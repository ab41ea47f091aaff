//! Divides an `object` node's geometry into pieces that each have one material, and are one kind of thing.

use std::sync::Arc;

use senrin_core::{Context, Domain, Field, Geometry, PerElement, Progress, Result, Selection, names};

use crate::material::{self, Dial, Material, Shading};

/// Up to this many triangles, instances are made real if their material needs to see them as one mesh.
const MOST_REAL_TRIANGLES: u64 = 2_000_000;
/// Points and curves that are given no radius get this share of their size.
const USUAL_RADIUS: f32 = 0.0025;
/// In metres, for a single point.
const LONE_RADIUS: f32 = 0.05;

pub struct Piece {
    /// Only instances, or a mesh, or points and curves with a `radius`.
    pub geometry: Geometry,
    pub material: Arc<Material>,
    /// The same for this piece in every frame: which material it has, and which kind it is.
    pub number: [usize; 2],
}

pub fn of(ctx: &Context<'_>, mut geometry: Geometry, material: Arc<Material>) -> Result<Vec<Piece>> {
    let is_dipole = matches!(material.shading, Shading::Dipole { .. });
    if geometry.has_instances() && (is_dipole || !material.assigned.is_empty()) {
        if geometry.real_len(Domain::Triangle) <= MOST_REAL_TRIANGLES {
            geometry = geometry.realized(ctx.progress())?;
        } else if is_dipole {
            ctx.warn("the dipole's light does not spread across so many instances; use the `random_walk` model");
        }
    }
    let (uses_own_maps, mut pieces) = (ctx.get("own_maps")?, Vec::new());
    for (kind, geometry) in by_kind(ctx, geometry)?.into_iter().enumerate() {
        let mut parts = Vec::new();
        by_material(geometry, &material, uses_own_maps, ctx.progress(), &mut parts)?;
        let numbered = parts.into_iter().enumerate().filter(|(_, part)| has_something(&part.0));
        pieces.extend(numbered.map(|(index, (geometry, material))| Piece {
            geometry,
            material,
            number: [index, kind],
        }));
    }
    Ok(pieces)
}

fn has_something(geometry: &Geometry) -> bool {
    let is_drawn =
        |own: &Geometry| !own.is_empty() && (!own.triangles().is_empty() || own.attribute(names::RADIUS).is_some());
    if geometry.has_instances() { geometry.prototypes().iter().any(is_drawn) } else { is_drawn(geometry) }
}

/// The mesh, the instances, and the points and curves. Any may be empty.
fn by_kind(ctx: &Context<'_>, geometry: Geometry) -> Result<[Geometry; 3]> {
    let (rest, instances) = match geometry.instances() {
        Some(instances) => {
            let prototype =
                |own: &Geometry| if own.triangles().is_empty() { strands(ctx, own, true) } else { Ok(own.clone()) };
            let prototypes = instances.prototypes().iter().map(prototype).collect::<Result<_>>()?;
            (instances.rest(), instances.alone().with_prototypes(prototypes))
        }
        None => (geometry.clone(), Geometry::default()),
    };
    let strands = strands(ctx, &rest, geometry.real_len(Domain::Triangle) == 0)?;
    let mesh = match (rest.triangles().is_empty(), strands.is_empty()) {
        (true, _) => Geometry::default(),
        (false, true) => rest,
        (false, false) => rest.selected(&Selection::of(&rest, |domain, _| domain == Domain::Triangle)),
    };
    Ok([mesh, instances, strands])
}

/// The loose points and the polylines. Beside a mesh they need a radius, since models come with strays.
fn strands(ctx: &Context<'_>, geometry: &Geometry, are_alone: bool) -> Result<Geometry> {
    if !ctx.get::<bool>("points_and_curves")? {
        return Ok(Geometry::default());
    }
    let strands = geometry.selected(&Selection::of(geometry, |domain, _| domain != Domain::Triangle));
    let Some(bounds) = strands.bounds() else { return Ok(Geometry::default()) };
    let mut radii = ctx.per_element::<f32>("radius", &strands, Domain::Point)?;
    if (0..strands.positions().len()).all(|point| radii.get(point) == 0.0) {
        if !are_alone || strands.attribute(names::RADIUS).is_some() {
            return Ok(Geometry::default());
        }
        let size = bounds.size().length();
        radii = PerElement::Uniform(if size > 0.0 { USUAL_RADIUS * size } else { LONE_RADIUS });
    }
    let radii = radii.into_column(strands.positions().len());
    Ok(strands.with_attribute(names::RADIUS, Domain::Point, radii))
}

/// Adds a part for each of the material's layers, even if it is empty.
fn by_material(
    mut left: Geometry,
    material: &Arc<Material>,
    uses_own_maps: bool,
    progress: Progress<'_>,
    parts: &mut Vec<(Geometry, Arc<Material>)>,
) -> Result<()> {
    for assignment in material.assigned.iter().rev() {
        let chosen;
        [chosen, left] = divided(&left, |geometry| assignment.chosen(geometry, progress))?;
        by_material(chosen, &assignment.material, uses_own_maps, progress, parts)?;
    }
    let has_glass = |own: &Geometry| own.slots().iter().any(|slot| slot.finish.glass_ior.is_some());
    if material.is_models_own && uses_own_maps && (has_glass(&left) || left.prototypes().iter().any(has_glass)) {
        let glass;
        [glass, left] = divided(&left, own_glass)?;
        let mut material = Material::clone(&Material::models_own(material::glass::node()));
        // A file gives the colour of the whole thing, so that is reached across its wall.
        let depth = Field::constant(thickness(glass.prototypes().first().unwrap_or(&glass)));
        material.dials.iter_mut().filter(|own| own.0 == Dial::Depth).for_each(|own| own.1 = depth.clone());
        parts.push((glass, material.into()));
    }
    parts.push((left, material.clone()));
    Ok(())
}

fn thickness(mesh: &Geometry) -> f32 {
    let Some(bounds) = mesh.bounds() else { return 1.0 };
    let thickness = 4.0 * mesh.signed_volume(bounds.center()).abs() / mesh.area().max(f64::MIN_POSITIVE);
    (thickness as f32).max(0.01 * bounds.size().max_element()).max(1e-9)
}

fn own_glass(geometry: &Geometry) -> Result<Selection> {
    let numbers = geometry.values_or_usual::<i32>(names::MATERIAL, Domain::Triangle)?;
    let slot = |triangle: usize| geometry.slots().get((numbers.get(triangle) as usize).wrapping_sub(1));
    Ok(Selection::of(geometry, |domain, element| {
        domain == Domain::Triangle && slot(element).is_some_and(|slot| slot.finish.glass_ior.is_some())
    }))
}

/// What is chosen, and the rest. Of instances, a name need be in only one prototype.
fn divided(geometry: &Geometry, choose: impl Fn(&Geometry) -> Result<Selection>) -> Result<[Geometry; 2]> {
    let halves = |own: &Geometry| choose(own).map(|chosen| [own.selected(&chosen), own.selected(&chosen.inverted())]);
    if !geometry.has_instances() {
        return halves(geometry);
    }
    let tried = Vec::from_iter(geometry.prototypes().iter().map(halves));
    if tried.iter().all(Result::is_err) {
        // The names may be on the points that the instances stand on.
        return halves(geometry);
    }
    let halves = tried
        .into_iter()
        .zip(geometry.prototypes())
        .map(|(own, whole)| own.unwrap_or([Geometry::default(), whole.clone()]));
    let (chosen, rest) = halves.map(|[chosen, rest]| (chosen, rest)).unzip();
    Ok([chosen, rest].map(|prototypes| geometry.clone().with_prototypes(prototypes)))
}
