use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Result, Value, memory, names};

use super::faces::{Face, faces_of};
use crate::{finite, ports};

/// At a sharp crease, a corner goes at most this many times as far as its faces.
const LONGEST_MITRE: f32 = 3.0;

pub fn node() -> NodeType {
    let help = "Pulls faces out of a mesh, and joins them to it with walls. A quad moves as one face.";
    NodeType::new("extrude", Family::Mesh, help, compute)
        .input(Input::geometry("geometry", "The mesh. The fields are measured on its triangles."))
        .input(ports::selection("The faces to pull out."))
        .input(Input::float("distance", 0.1,
            "How far the faces move along their normals.").unit("m").slider(-1.0, 1.0).field())
        .input(Input::vector("offset", Vec3::ZERO,
            "An extra offset for the extruded faces, in any direction.").unit("m").slider(-1.0, 1.0).field())
        .input(Input::bool("individual", false, "Gives each face walls of its own. Off, faces that touch move together."))
        .input(Input::float("scale", 1.0, "The size of each face after it has moved.").min(0.0).slider(0.0, 2.0).field().only_when("individual", [true]))
        .input(Input::bool("keep_back", false,
            "Keeps the original faces, flipped, as a back. This turns a sheet into a solid."))
        .output(Output::geometry("The mesh, with a boolean `top` on the triangles that moved. Its `normal` is removed, so that edges look sharp."))
}

/// A point that has been pulled out, with the sums of what its faces ask for.
#[derive(Clone, Copy, Default)]
struct Pull {
    normal: Vec3,
    distance: f32,
    offset: Vec3,
    weight: f32,
}

impl Pull {
    /// Far enough for each face to go its whole distance, where they meet evenly.
    fn travel(self) -> Vec3 {
        let (weight, spread) = (self.weight.max(f32::MIN_POSITIVE), self.normal.length());
        self.normal.normalize_or_zero() * (self.distance / weight * (weight / spread).min(LONGEST_MITRE))
            + self.offset / weight
    }
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (mesh, is_individual): (Geometry, bool) = (ctx.get("geometry")?, ctx.get("individual")?);
    memory::ensure(mesh.triangles().len() as u64, 400 + 48 * mesh.attributes().count(), "triangles")?;
    let selection = ctx.per_element::<bool>("selection", &mesh, Domain::Triangle)?;
    let (chosen, rest): (Vec<Face>, Vec<Face>) =
        faces_of(mesh.triangles()).into_iter().partition(|face| selection.get(face.triangle as usize));
    let twins = mesh.first_coincident();
    // Faces that move together share their corners, across a texture's seams too.
    let owner = |face: &Face| if is_individual { face.triangle } else { 0 };
    let shared = |face: &Face, corner: u32| (owner(face), twins[corner as usize]);
    let pulls = pulls(ctx, &mesh, &chosen, shared)?;
    let scale = ctx.per_element::<f32>("scale", &mesh, Domain::Triangle)?;

    let (mut positions, mut sources, mut moved) =
        (mesh.positions().to_vec(), Vec::from_iter(0..twins.len() as u32), FxHashMap::default());
    let edges: FxHashSet<_> =
        chosen.iter().flat_map(|face| face.edges().map(|ends| ends.map(|end| shared(face, end)))).collect();
    let mut faces = Vec::from_iter(rest.into_iter().map(|face| (face, false)));
    for face in &chosen {
        let middle = face.corners().iter().map(|&corner| mesh.positions()[corner as usize]).sum::<Vec3>()
            / face.corners().len() as f32;
        let mut top = |corner: u32| {
            *moved.entry((owner(face), corner)).or_insert_with(|| {
                let own = mesh.positions()[corner as usize];
                let shrunk = if is_individual { middle.lerp(own, scale.get(face.triangle as usize)) } else { own };
                positions.push(shrunk + pulls[&shared(face, corner)].travel());
                sources.push(corner);
                sources.len() as u32 - 1
            })
        };
        faces.push((Face::new(&Vec::from_iter(face.corners().iter().map(|&corner| top(corner))), face.triangle), true));
        let rim = face.edges().filter(|&[a, b]| !edges.contains(&[shared(face, b), shared(face, a)]));
        faces.extend(rim.map(|[a, b]| (Face::new(&[a, b, top(b), top(a)], face.triangle), false)));
    }
    if ctx.get("keep_back")? {
        faces.extend(
            chosen
                .iter()
                .map(|face| (Face::new(&Vec::from_iter(face.corners().iter().rev().copied()), face.triangle), false)),
        );
    }
    finite::output(assembled(&mesh, &positions, &sources, &faces))
}

fn pulls(
    ctx: &Context<'_>,
    mesh: &Geometry,
    chosen: &[Face],
    shared: impl Fn(&Face, u32) -> (u32, u32),
) -> Result<FxHashMap<(u32, u32), Pull>> {
    let (distance, offset) = (
        ctx.per_element::<f32>("distance", mesh, Domain::Triangle)?,
        ctx.per_element::<Vec3>("offset", mesh, Domain::Triangle)?,
    );
    let mut pulls = FxHashMap::<_, Pull>::default();
    for face in chosen {
        let normal = face
            .triangles()
            .map(|triangle| mesh.area_vector(triangle))
            .sum::<glam::DVec3>()
            .normalize_or_zero()
            .as_vec3();
        let (corners, at) = (face.corners(), |corner: u32| mesh.positions()[corner as usize]);
        for (i, &corner) in corners.iter().enumerate() {
            // By the angle at the corner, so the way that faces were split does not matter.
            let [a, b] = [i + 1, i + corners.len() - 1].map(|other| at(corners[other % corners.len()]) - at(corner));
            let (weight, own) =
                (a.cross(b).length().atan2(a.dot(b)).max(1e-6), pulls.entry(shared(face, corner)).or_default());
            own.normal += normal * weight;
            own.distance += distance.get(face.triangle as usize) * weight;
            own.offset += offset.get(face.triangle as usize) * weight;
            own.weight += weight;
        }
    }
    Ok(pulls)
}

/// Points that only the moved faces used are dropped. `sources` has the old point of each of `positions`.
fn assembled(mesh: &Geometry, positions: &[Vec3], sources: &[u32], faces: &[(Face, bool)]) -> Geometry {
    let mut is_kept = vec![true; positions.len()];
    mesh.triangles().iter().flatten().for_each(|&corner| is_kept[corner as usize] = false);
    faces.iter().flat_map(|(face, _)| face.corners()).for_each(|&corner| is_kept[corner as usize] = true);
    mesh.polylines().iter().for_each(|line| is_kept[line.points()].fill(true));
    let kept = Vec::from_iter((0..positions.len()).filter(|&point| is_kept[point]));
    let renumbered = |old: u32| kept.partition_point(|&point| point < old as usize) as u32;
    let all = || {
        faces.iter().flat_map(|&(face, is_top)| face.triangles().map(move |corners| (corners, face.triangle, is_top)))
    };
    let lines = Vec::from_iter(
        mesh.polylines().iter().map(|line| senrin_core::Polyline { start: renumbered(line.start), ..*line }),
    );
    Geometry::from_points(memory::filled(kept.len(), |i| positions[kept[i]]))
        .with_polylines(lines)
        .with_triangles(all().map(|own| own.0.map(renumbered)).collect())
        .with_attributes_of(mesh, Domain::Point, &memory::filled(kept.len(), |i| sources[kept[i]]))
        .with_attributes_of(mesh, Domain::Polyline, &Vec::from_iter(0..mesh.polylines().len() as u32))
        .with_attributes_of(mesh, Domain::Triangle, &Vec::from_iter(all().map(|own| own.1)))
        .with_attribute("top", Domain::Triangle, Vec::from_iter(all().map(|own| own.2)))
        .without_attribute(names::NORMAL)
}
