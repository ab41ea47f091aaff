use glam::Vec3;
use rustc_hash::FxHashMap;
use senrin_core::{Context, Domain, Family, Geometry, Input, NodeType, Output, Result, Value, memory};

use super::faces::{Face, faces_of};
use crate::finite;

#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    /// Each face becomes a quad for each of its corners (Catmull and Clark 1978).
    CatmullClark,
    /// Each triangle becomes four (Loop 1987, with Warren's weights).
    Loop,
}

const SCHEMES: &[(&str, Option<Scheme>)] =
    &[("auto", None), ("catmull_clark", Some(Scheme::CatmullClark)), ("loop", Some(Scheme::Loop))];

pub fn node() -> NodeType {
    let help =
        "Divides each face of a mesh, and rounds it off. Attributes are blended, and a texture's seams stay closed.";
    let scheme = "`auto` is Catmull-Clark if most of the faces were quads, and Loop's scheme if they were triangles.";
    NodeType::new("subdivide", Family::Mesh, help, compute)
        .input(Input::geometry(
            "geometry",
            "The mesh. Its polylines are left out. To round off a textured model, read it with `texture_detail` at 0.",
        ))
        .input(
            Input::int("levels", 2, "How many times to subdivide. Each level gives four times as many faces.")
                .range(0.0, 12.0)
                .slider(0.0, 5.0),
        )
        .input(Input::bool(
            "smooth",
            true,
            "Rounds off the shape. When off, the faces are divided but the shape stays the same.",
        ))
        .input(Input::choice("scheme", SCHEMES, scheme))
        .output(Output::geometry("The finer mesh."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (mut mesh, levels, is_smooth): (Geometry, usize, bool) =
        (ctx.get("geometry")?, ctx.get("levels")?, ctx.get("smooth")?);
    if mesh.triangles().is_empty() && !mesh.is_empty() {
        ctx.warn("there are no faces to divide; for polylines, use `spline` or `resample`");
        return Ok(vec![mesh.into()]);
    }
    memory::ensure((mesh.triangles().len() as u64) << (2 * levels), 120 + 12 * mesh.attributes().count(), "triangles")?;
    let mut faces = faces_of(mesh.triangles());
    let usual = if 4 * faces.len() <= 3 * mesh.triangles().len() { Scheme::CatmullClark } else { Scheme::Loop };
    let scheme = ctx.choice("scheme", SCHEMES)?.unwrap_or(usual);
    if scheme == Scheme::Loop {
        faces = mesh.triangles().iter().zip(0..).map(|(corners, index)| Face::new(corners, index)).collect();
    }
    for level in 0..levels {
        ctx.progress().report(level, levels)?;
        (mesh, faces) = divided(&mesh, &faces, scheme, is_smooth)?;
    }
    finite::output(if is_smooth && levels > 0 { mesh.with_fresh_normals() } else { mesh })
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

/// The old points come first, then one for each edge and, for quads, each face.
fn divided(mesh: &Geometry, faces: &[Face], scheme: Scheme, is_smooth: bool) -> Result<(Geometry, Vec<Face>)> {
    let old = mesh.positions().len() as u32;
    let mut parents = Vec::from_iter((0..old).map(|point| Face::new(&[point], 0)));
    let (mut middles, mut finer) = (FxHashMap::default(), Vec::new());
    for face in faces {
        let mut add = |of: &[u32]| {
            parents.push(Face::new(of, 0));
            parents.len() as u32 - 1
        };
        let sides = Vec::from_iter(face.edges().map(|ends| *middles.entry(sorted(ends)).or_insert_with(|| add(&ends))));
        let center = (scheme == Scheme::CatmullClark).then(|| add(face.corners()));
        for (i, &corner) in face.corners().iter().enumerate() {
            let (after, before) = (sides[i], sides[(i + sides.len() - 1) % sides.len()]);
            finer.push(center.map_or(Face::new(&[corner, after, before], face.triangle), |center| {
                Face::new(&[corner, after, center, before], face.triangle)
            }));
        }
        finer.extend(center.is_none().then(|| Face::new(&sides, face.triangle)));
    }
    let sources = |i: usize| {
        let of = parents[i].corners();
        of.iter().map(|&point| (point, 1.0 / of.len() as f32))
    };
    let mut positions = mesh.positions_on(Domain::Point).blend(parents.len(), sources).values::<Vec3>()?;
    if is_smooth {
        let surface = Surface::new(mesh, faces, scheme);
        positions = memory::filled(parents.len(), |i| match *parents[i].corners() {
            [point] => surface.moved(point),
            [a, b] => surface.on_edge([a, b]),
            _ => positions[i],
        })
        .into();
    }
    let (mut triangles, mut old_triangles) = (Vec::new(), Vec::new());
    for face in &mut finer {
        let parent = std::mem::replace(&mut face.triangle, triangles.len() as u32);
        triangles.extend(face.triangles());
        old_triangles.resize(triangles.len(), parent);
    }
    let result = Geometry::from_points(positions).with_triangles(triangles).with_blended_attributes_of(mesh, sources);
    Ok((result.with_attributes_of(mesh, Domain::Triangle, &old_triangles), finer))
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: Vec3,
    count: u32,
}

impl Mean {
    fn add(&mut self, point: Vec3) {
        (self.sum, self.count) = (self.sum + point, self.count + 1);
    }

    fn get(self) -> Vec3 {
        self.sum / self.count as f32
    }
}

/// What lies round a point.
#[derive(Clone, Copy, Default)]
struct Ring {
    faces: Mean,
    neighbours: Mean,
    /// Those across edges that do not have exactly two faces.
    along_border: Mean,
}

/// The mesh with points at one place taken as one.
struct Surface<'a> {
    points: &'a [Vec3],
    twins: Vec<u32>,
    /// The middles of each edge's faces.
    edges: FxHashMap<[u32; 2], Mean>,
    rings: Vec<Ring>,
    scheme: Scheme,
}

impl<'a> Surface<'a> {
    fn new(mesh: &'a Geometry, faces: &[Face], scheme: Scheme) -> Self {
        let (points, twins) = (mesh.positions(), mesh.first_coincident());
        let (mut edges, mut rings) = (FxHashMap::<_, Mean>::default(), vec![Ring::default(); points.len()]);
        for face in faces {
            let middle = face.corners().iter().map(|&corner| points[corner as usize]).sum::<Vec3>()
                / face.corners().len() as f32;
            for [a, b] in face.edges().map(|ends| ends.map(|end| twins[end as usize])).filter(|[a, b]| a != b) {
                rings[a as usize].faces.add(middle);
                edges.entry(sorted([a, b])).or_default().add(middle);
            }
        }
        for (&[a, b], faces) in &edges {
            for (own, other) in [(a, b), (b, a)] {
                rings[own as usize].neighbours.add(points[other as usize]);
                if faces.count != 2 {
                    rings[own as usize].along_border.add(points[other as usize]);
                }
            }
        }
        Self { points, twins, edges, rings, scheme }
    }

    /// A border is a curve of its own, and its corners stay.
    fn moved(&self, point: u32) -> Vec3 {
        let (own, ring) = (self.points[point as usize], self.rings[self.twins[point as usize] as usize]);
        let valence = ring.neighbours.count as f32;
        match (ring.along_border.count, self.scheme) {
            (2, _) if ring.faces.count > 1 => 0.75 * own + 0.25 * ring.along_border.get(),
            (0, Scheme::CatmullClark) if valence > 2.0 => {
                (ring.faces.get() + ring.neighbours.get() + (valence - 2.0) * own) / valence
            }
            (0, Scheme::Loop) if valence > 2.0 => {
                own.lerp(ring.neighbours.get(), if valence > 3.0 { 3.0 / 8.0 } else { 9.0 / 16.0 })
            }
            _ => own,
        }
    }

    fn on_edge(&self, ends: [u32; 2]) -> Vec3 {
        let [a, b] = sorted(ends.map(|end| self.twins[end as usize]));
        let middle = 0.5 * self.points[a as usize] + 0.5 * self.points[b as usize];
        match self.edges.get(&[a, b]).filter(|faces| faces.count == 2) {
            Some(faces) => middle.lerp(faces.get(), if self.scheme == Scheme::Loop { 0.75 } else { 0.5 }),
            None => middle,
        }
    }
}
