use glam::Vec3;
use senrin_core::random::Random;
use senrin_core::{
    Column, Context, Domain, Family, Field, Geometry, Input, Migration, NodeType, Output, Progress, Result, Value,
    memory, names,
};

use super::even;
use super::outline::Outline;
use senrin_space::sites::{self, Faces, Ground, Segments, Site};

/// Whether the scatter is even.
const MODES: &[(&str, bool)] = &[("even", true), ("random", false)];
/// Whether the normals are smooth.
const NORMALS: &[(&str, bool)] = &[("face", false), ("smooth", true)];
/// Marks the points that lie on the outline.
const ON_OUTLINE: &str = "outline";

pub fn node() -> NodeType {
    let help = "Scatters points on a mesh, in proportion to area. With no faces, it scatters along the polylines. With \
                only points, it picks up to `count` of them.";
    let mode = "`even` spaces the points evenly, like the stars of a firework shell. `random` lets them clump, but \
                existing points stay in place when `count` rises.";
    let outline =
        "The fraction of the points that go on the silhouette, creases and colour edges, as seen along `view`.";
    let output = "Points with `id`, `normal`, a boolean `outline`, and the mesh's attributes. `color` is that of its texture at the point.";
    let simplify = "Leaves out crowded creases and fine patterns, so that `outline` draws only the main lines.";
    let stick = "Makes the points stick to an animated mesh. The mesh needs a `rest_position` attribute, which \
                 `read_scene` gives it.";
    NodeType::new("points_on_faces", Family::Geometry, help, compute)
        .migration(Migration::new(2).old_value("simplify", 0.0).old_value("stick", false).in_format(2))
        .input(Input::geometry("geometry", "The mesh. It may be open, or inside out."))
        .input(Input::int("count", 500, "How many points.").min(0.0).slider(1.0, 5000.0))
        .input(Input::choice("mode", MODES, mode))
        .input(
            Input::float(
                "density",
                1.0,
                "The relative density: higher values get more of the points. A field is \
                 evaluated at the mesh's points.",
            )
            .range(0.0, 1e12)
            .slider(0.0, 1.0)
            .field(),
        )
        .input(Input::float("outline", 0.0, outline).range(0.0, 1.0))
        .input(Input::vector("view", Vec3::Y, "The way that the camera looks, for `outline`.").slider(-1.0, 1.0))
        .input(Input::float("simplify", 1.0, simplify).range(0.0, 1.0))
        .input(Input::bool("stick", true, stick))
        .input(Input::choice("normal", NORMALS, "Whether a point takes its face's normal, or a smooth one."))
        .input(Input::seed())
        .output(Output::geometry(output))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let geometry: Geometry = ctx.get("geometry")?;
    let bytes_each = 160 + 12 * geometry.attributes().count();
    let count = memory::ensure(ctx.get::<usize>("count")? as u64, bytes_each, "points")?;
    let density = ctx.per_element::<f32>("density", &geometry, Domain::Point)?;
    let (seed, progress) = (ctx.get("seed")?, ctx.progress());
    let scatter = Scatter { is_even: ctx.choice("mode", MODES)?, seed, progress };

    let share = f64::from(ctx.get::<f32>("outline")?);
    let (mut on_outline, mut cloud_ids) = (Vec::new(), None);
    let rest = if ctx.get("stick")? { geometry.values_on::<Vec3>(names::REST, Domain::Point)? } else { None };
    let at_rest = rest.map_or_else(|| geometry.clone(), |rest| geometry.clone().with_positions(rest));
    let (sites, domain) = if let Some(faces) = Faces::new(&at_rest, &density) {
        let outline = if share > 0.0 {
            Outline::new(&geometry, ctx.get("view")?, &density, ctx.get("simplify")?, progress)?
        } else {
            None
        };
        let sites = match outline {
            None => scatter.on(&faces, count, "faces")?,
            Some(outline) => {
                // Dealt out in turn, so that a point keeps its id and its place when the count rises.
                let dealt = |points: usize| (points as f64 * share).round() as usize;
                on_outline = (0..count).map(|i| dealt(i + 1) > dealt(i)).collect();
                let mut lines = scatter.on(&outline, dealt(count), "outline")?.into_iter();
                let mut rest = scatter.on(&faces, count - dealt(count), "faces")?.into_iter();
                on_outline.iter().filter_map(|&on| if on { lines.next() } else { rest.next() }).collect()
            }
        };
        (sites, Domain::Triangle)
    } else if let Some(segments) = Segments::new(&at_rest, &density) {
        (scatter.on(&segments, count, "polylines")?, Domain::Polyline)
    } else if geometry.triangles().is_empty() {
        let ids = cloud_ids.insert(Field::id().evaluate(&geometry, Domain::Point, progress)?.values::<i32>()?);
        (sites::own_points(ids, &density, count, &Random::new("own points", seed)), Domain::Point)
    } else {
        ctx.warn("no face has both area and density, or all are transparent, so there are no points");
        (Vec::new(), Domain::Triangle)
    };
    on_outline.resize(sites.len(), false);

    let normals = normals(&geometry, &sites, domain == Domain::Triangle && !ctx.choice("normal", NORMALS)?)?;
    // A cloud's points keep their ids, which then shift neither with the count nor with their order.
    let id = |i: usize| cloud_ids.as_ref().map_or(i as i32, |ids| ids[sites[i].points[0] as usize]);
    let points = sites::points_at(&geometry, &sites, domain)
        .with_attribute(names::NORMAL, Domain::Point, normals)
        .with_attribute(names::ID, Domain::Point, memory::filled(sites.len(), id))
        .with_attribute(ON_OUTLINE, Domain::Point, on_outline);
    Ok(vec![points.into()])
}

struct Scatter<'a> {
    is_even: bool,
    seed: i32,
    progress: Progress<'a>,
}

impl Scatter<'_> {
    fn on(&self, ground: &dyn Ground, count: usize, purpose: &str) -> Result<Vec<Site>> {
        let random = Random::new(purpose, self.seed);
        if self.is_even {
            return even::scatter(ground, count, &random, self.progress);
        }
        Ok(memory::filled(count, |i| ground.draw(&mut random.of(i as i64))))
    }
}

fn normals(geometry: &Geometry, sites: &[Site], of_faces: bool) -> Result<Vec<Vec3>> {
    let is_stored = !of_faces && geometry.attribute(names::NORMAL).is_some();
    let outward = if !is_stored && is_inside_out(geometry) { -1.0 } else { 1.0 };
    if of_faces {
        let normal = |i: usize| geometry.area_vector(sites[i].points).normalize_or_zero().as_vec3() * outward;
        return Ok(memory::filled(sites.len(), normal));
    }
    let smooth = Column::Vector(geometry.normals_on(Domain::Point)).blend(sites.len(), |i| sites[i].blend_of());
    Ok(smooth.values::<Vec3>()?.iter().map(|normal| normal.normalize_or_zero() * outward).collect())
}

/// Only a mesh that is close to closed has an inside: a bowl's normals are left as they are.
fn is_inside_out(mesh: &Geometry) -> bool {
    let Some(bounds) = mesh.bounds() else { return false };
    let gap = mesh.triangles().iter().map(|&triangle| mesh.area_vector(triangle)).sum::<glam::DVec3>().length();
    let area = mesh.area();
    gap < 0.1 * area && mesh.signed_volume(bounds.center()) < -1e-4 * area.powf(1.5)
}
