use std::sync::Arc;

use glam::Vec3A;
use senrin_core::{
    Color, Context, Domain, Field, Geometry, Input, Instances, Migration, NodeType, PerElement, PortType, Result,
    Value, bail, memory, names,
};

use super::memo::Memo;
use super::pieces::{self, Piece};
use super::{Added, Scene};
use crate::material::{self, Dial, FLAT, Material, Medium, Paint, Shading, Site};
use crate::trace::Shape;

/// Past these, the products in a ray's test would overflow or vanish.
const FARTHEST: f32 = 1e12;
/// As a share of a mesh's coordinates: about 15 times the distance at which a ray starts from a surface.
const SHORTEST_FREE_PATH: f32 = 3e-5;
/// What a triangle takes once it is ready for rays.
const BYTES_A_TRIANGLE: usize = 160;
const BYTES_A_CACHE_POINT: usize = 96;

pub fn node() -> NodeType {
    let help = "Puts geometry in a scene, with a material. Points are drawn as spheres and curves as tubes, with no mesh made.";
    let geometry = "The geometry to render. A mesh may be open, overlapping or inside out, and instances are \
                    rendered without being copied.";
    let smooth =
        "Edges where faces meet at less than this angle are shaded smooth. A mesh's own smooth normals override it.";
    let own_maps = "Uses the normal and alpha maps from the model's file. With no material wired, it also uses the \
                    file's roughness, metal, emission and glass.";
    let radius = "The radius of rendered points and curves. 0 takes it from the geometry's size at each frame, \
                  so set it for an animation.";
    let strands = "Renders loose points and curves. If the geometry also has a mesh, they are rendered only \
                   if they have a radius.";
    let priority = "Where two glass objects overlap, the one with the higher priority fills the overlap (nested \
                    dielectrics). If they are equal, the thinner one does.";
    super::node("object", help, compute)
        .input(Input::geometry("geometry", geometry).instances())
        .input(Input::new(
            "material",
            PortType::Material,
            "The object's material. With nothing wired, the model's own materials are used, or else a plain one.",
        ))
        .input(Input::float("smooth_angle", 50.0, smooth).unit("°").range(0.0, 180.0))
        .input(Input::bool("own_maps", true, own_maps))
        .input(Input::bool("points_and_curves", true, strands))
        .input(
            Input::reading("radius", Field::attribute_or(names::RADIUS, 0f32), radius)
                .unit("m")
                .range(0.0, 1e9)
                .slider(0.0, 0.2)
                .only_when("points_and_curves", [true]),
        )
        .input(Input::int("priority", 0, priority).slider(-5.0, 5.0))
        .input(Input::text("name", "", "The name to select it by in the `matte` node and in Cryptomatte."))
        .migration(Migration::new(2).old_value("own_maps", false).old_value("points_and_curves", false).in_format(2))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let (geometry, material): (Geometry, _) = (ctx.get("geometry")?, Material::of(&ctx.get("material")?));
    let (is_empty, node) = (geometry.is_empty(), Scene::of(&ctx.get("scene")?).object_nodes + 1);
    let pieces = pieces::of(ctx, geometry, material)?;
    if pieces.is_empty() && !is_empty && !ctx.get::<bool>("points_and_curves")? {
        ctx.warn("there are no triangles to render; turn on `points_and_curves` to draw the rest");
    }
    let objects = pieces.into_iter().map(|piece| Object::new(ctx, node, piece).map(Arc::new));
    super::extended(ctx, Some(Added::Objects(objects.collect::<Result<_>>()?)))
}

pub struct Object {
    pub geometry: Geometry,
    /// Set if the geometry is instances.
    pub instances: Option<Instances>,
    pub material: Arc<Material>,
    /// For the geometry, or for each prototype.
    pub paints: Vec<Paint>,
    /// For each instance, what multiplies its prototype's paint.
    pub tints: PerElement<Color>,
    /// For the dipole and the random walk: the medium where light spreads farthest, with its radius or one over its scale.
    pub medium: Option<(Medium, Vec3A)>,
    pub smooth_angle: f32,
    pub priority: i32,
    pub name: Arc<str>,
    /// The same in every frame: its node's place among those of the scene from 1, and its number among the node's pieces.
    pub identity: (u32, [usize; 2]),
    pub is_animated: bool,
    pub shape: Memo<Shape>,
}

impl Object {
    fn new(ctx: &Context<'_>, node: u32, Piece { geometry, material, number }: Piece) -> Result<Self> {
        let reach = geometry.bounds().map_or(0.0, |bounds| bounds.min.abs().max(bounds.max.abs()).max_element());
        if reach > FARTHEST || reach.is_nan() {
            bail!("the mesh reaches {reach:e} m from the origin, and at most {FARTHEST:e} can be rendered");
        }
        let bytes_each = if geometry.has_instances() { BYTES_A_TRIANGLE } else { 2 * BYTES_A_TRIANGLE };
        memory::ensure(elements_to_trace(&geometry) as u64, bytes_each, "triangles, points and instances")?;
        let instances = geometry.instances();
        let meshes = instances.as_ref().map_or(std::slice::from_ref(&geometry), Instances::prototypes);
        let carried = instances.as_ref().map(Instances::carried);
        let (paints, tints) = Paint::all(&material, meshes, carried.as_ref(), ctx.get("own_maps")?, ctx.progress())?;
        let lacks_uvs = |own: &Paint| own.uvs.is_none() && own.source(Dial::NormalMap).uniform() != Some(FLAT.0.into());
        if paints.iter().any(lacks_uvs) {
            ctx.warn("the material's `normal_map` is left out, since the mesh has no `uv`; `bump` needs none");
        }
        if meshes.iter().zip(&paints).any(|(mesh, paint)| mesh.triangles().is_empty() && paint.has_bump()) {
            ctx.warn(
                "the material's `bump` is left out on points and curves; `tubes` and `instance` make meshes of them",
            );
        }
        let medium = medium_of(material.shading, &paints, &tints);
        Ok(Self {
            medium: medium.map(|(medium, spread)| (medium.resolvable(SHORTEST_FREE_PATH * reach), spread)),
            geometry,
            instances,
            material,
            paints,
            tints,
            smooth_angle: ctx.get("smooth_angle")?,
            priority: ctx.get("priority")?,
            name: ctx.get("name")?,
            identity: (node, number),
            is_animated: ctx.is_animated("geometry"),
            shape: Memo::default(),
        })
    }

    #[inline]
    pub fn shading(&self) -> Shading {
        self.material.shading
    }

    #[inline]
    pub fn is_glass(&self) -> bool {
        matches!(self.shading(), Shading::Glass)
    }

    /// The geometry, or each prototype.
    pub fn meshes(&self) -> &[Geometry] {
        self.instances.as_ref().map_or(std::slice::from_ref(&self.geometry), Instances::prototypes)
    }

    /// The colour that a denoiser must keep sharp.
    pub fn guide(&self, color: Vec3A) -> Vec3A {
        match (self.shading(), &self.medium) {
            (Shading::Glass, _) => Vec3A::ONE,
            (_, Some((medium, _))) => (medium.reflectance * medium.tint(color)).min(Vec3A::ONE),
            (Shading::Plain, _) => color.min(Vec3A::ONE),
            _ => color,
        }
    }

    /// The medium under a place, if that is not the same all over.
    pub fn varied_medium(&self, paint: &Paint, site: &Site) -> Option<Medium> {
        let (medium, widest) = self.medium.as_ref()?;
        let varies = |dial| paint.source(dial).uniform().is_none();
        let (spread, ior) = if is_measured(self.shading()) {
            (varies(Dial::Scale).then(|| paint.dial(Dial::Scale, site).recip())?, medium.ior)
        } else {
            let radius = (varies(Dial::Radius) || varies(Dial::Ior)).then(|| paint.dial(Dial::Radius, site))?;
            (radius, paint.dial(Dial::Ior, site).x)
        };
        Some(medium.varied(spread / widest.max(Vec3A::splat(1e-20)), ior))
    }

    pub fn lowest(&self) -> Option<f32> {
        let is_round = self.geometry.triangles().is_empty() && self.instances.is_none();
        match self.geometry.values_on::<f32>(names::RADIUS, Domain::Point).ok().flatten().filter(|_| is_round) {
            Some(radii) => {
                self.geometry.positions().iter().zip(&*radii).map(|(at, radius)| at.z - radius).reduce(f32::min)
            }
            None => Some(self.geometry.bounds()?.min.z),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let points = if let Shading::Dipole { cache_points, .. } = self.shading() { cache_points as usize } else { 0 };
        self.geometry.bytes() + BYTES_A_TRIANGLE * elements_to_trace(&self.geometry) + BYTES_A_CACHE_POINT * points
    }
}

fn is_measured(shading: Shading) -> bool {
    matches!(shading, Shading::Dipole { measured: Some(_), .. } | Shading::RandomWalk { measured: Some(_), .. })
}

fn medium_of(shading: Shading, paints: &[Paint], tints: &PerElement<Color>) -> Option<(Medium, Vec3A)> {
    let (Shading::Dipole { measured, .. } | Shading::RandomWalk { measured, .. }) = shading else { return None };
    let values = |dial| paints.iter().flat_map(move |paint| paint.source(dial).some_values()).map(Vec3A::from);
    Some(match measured {
        Some(measured) => {
            let scale = values(Dial::Scale).fold(Vec3A::splat(1e9), Vec3A::min);
            (Medium::measured(measured, scale.x), scale.recip())
        }
        None => {
            let color = paints.iter().map(Paint::typical).fold(Vec3A::ZERO, Vec3A::max) * material::typical_of(tints);
            let [radius, ior] = [Dial::Radius, Dial::Ior].map(|dial| values(dial).fold(Vec3A::ZERO, Vec3A::max));
            (Medium::solved(color, radius, ior.x.max(1.0)), radius)
        }
    })
}

/// An instance, a point or a segment takes about what a triangle does.
fn elements_to_trace(geometry: &Geometry) -> usize {
    let own = |own: &Geometry| if own.triangles().is_empty() { own.positions().len() } else { own.triangles().len() };
    own(geometry) + geometry.prototypes().iter().map(own).sum::<usize>()
}
