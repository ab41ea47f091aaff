//! What surfaces are made of.

pub mod assign;
mod dial;
pub mod emissive;
pub mod glass;
mod medium;
mod own_maps;
mod paint;
mod pattern;
pub mod plain;
mod source;
pub mod subsurface;

use std::sync::Arc;

use assign::Assignment;
pub use dial::Dial;
pub use medium::Medium;
pub use own_maps::OwnMaps;
pub use paint::{Paint, typical_of};
use senrin_core::{
    Color, Context, Family, Field, Image, Input, Migration, NodeType, Opaque, Output, PortType, Result, Value, names,
};
pub use source::{Site, Source};
use subsurface::Measured;

/// A normal map's colour where it changes nothing.
pub const FLAT: Color = Color::new(0.5, 0.5, 1.0);

#[derive(Clone)]
pub struct Material {
    /// For mattes. It may be empty.
    pub name: Arc<str>,
    pub shading: Shading,
    pub color: Field,
    pub dials: Vec<(Dial, Field)>,
    pub texture: Image,
    pub texture_repeats: f32,
    /// Whether fields are worked out wherever a ray lands, and not only at the points.
    pub is_per_pixel: bool,
    /// Whether it takes a model's own roughness, metal, emission and glass, in place of its ports.
    pub is_models_own: bool,
    /// Other materials for parts of a model. A later one lies over an earlier.
    pub assigned: Vec<Assignment>,
}

/// A subsurface material that is not measured is solved from its colour and radius.
#[derive(Clone, Copy)]
pub enum Shading {
    Plain,
    Emissive,
    Glass,
    Gather { samples: u32 },
    Dipole { measured: Option<Measured>, cache_points: u32 },
    RandomWalk { measured: Option<Measured>, most_events: u32 },
}

impl Shading {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Emissive => "emissive",
            Self::Glass => "glass",
            Self::Gather { .. } | Self::Dipole { .. } | Self::RandomWalk { .. } => "subsurface",
        }
    }
}

impl Material {
    /// What a port has. With nothing wired to it, that is the model's own material.
    pub fn of(value: &Opaque) -> Arc<Self> {
        value.content().unwrap_or_else(|| Self::models_own(plain::node()))
    }

    /// A material node's defaults, which a model's own values replace.
    pub fn models_own(node: NodeType) -> Arc<Self> {
        let usual = node.call::<Opaque>(&[]).ok().and_then(|own| own.content::<Self>());
        Arc::new(Self { is_models_own: true, ..Self::clone(&usual.expect("a material's defaults are sound")) })
    }

    /// A material node. Its `color` falls back on `usual`.
    fn node(
        name: &'static str,
        help: &'static str,
        compute: fn(&Context<'_>) -> Result<Vec<Value>>,
        usual: Color,
        color_help: &str,
    ) -> NodeType {
        let color = Input::reading("color", Field::attribute_or(names::COLOR, usual), color_help);
        NodeType::new(name, Family::Material, help, compute)
            .input(color.range(0.0, 1e6).slider(0.0, 1.0))
            .output(Output::new("material", PortType::Material, "For the `material` of an `object`."))
    }

    /// The ports of a material whose surface reflects. They go with [`RELIEF`].
    fn with_relief(node: NodeType) -> NodeType {
        let bump = "Makes the surface look raised or pitted. Wire in noise, or a `sample_image` of a height map.";
        let normals = "A tangent-space normal map with green up (OpenGL style), from `sample_image`. Set `color_space` \
                       to `data` on its `read_image`.";
        node.input(Dial::Bump.number(0.0, bump).slider(0.0, 1.0))
            .input(Dial::BumpHeight.number(0.001, "How high a `bump` of 1 is.").unit("m").slider(0.0, 0.02))
            .input(Dial::NormalMap.input(Input::color, FLAT, normals))
    }

    /// The ports that come last on every material. `migration` has the node's own changes since the first release.
    fn with_texture(node: NodeType, migration: Migration) -> NodeType {
        let texture = "A texture that multiplies the colour, mapped by the `uv` attribute. A mesh without UVs gets \
                       a triplanar projection.";
        let repeats = Input::float("texture_repeats", 1.0, "How many times the texture repeats.");
        let per_pixel = "Evaluates fields at every shading point, for fine detail. When off, they are evaluated at the \
                         mesh's points and interpolated.";
        node.input(Input::new("texture", PortType::Image, texture))
            .input(repeats.range(1e-6, 1e6).slider(0.1, 10.0))
            .input(Input::bool("per_pixel", true, per_pixel))
            .input(Input::text("name", "", "The name to select it by in the `matte` node and in Cryptomatte."))
            .migration(migration.old_value("per_pixel", false).in_format(2))
    }

    fn read(ctx: &Context<'_>, shading: Shading, dials: &[&[Dial]]) -> Result<Self> {
        let read = |dial: Dial| Ok((dial, ctx.get(dial.port().0)?));
        Ok(Self {
            name: ctx.get("name")?,
            shading,
            color: ctx.get("color")?,
            dials: dials.concat().into_iter().map(read).collect::<Result<_>>()?,
            texture: ctx.get("texture")?,
            texture_repeats: ctx.get("texture_repeats")?,
            is_per_pixel: ctx.get("per_pixel")?,
            is_models_own: false,
            assigned: Vec::new(),
        })
    }

    fn into_value(self) -> Value {
        let bytes = size_of_val(self.texture.pixels());
        Opaque::new(PortType::Material, self, bytes).into()
    }
}

const RELIEF: &[Dial] = &[Dial::Bump, Dial::BumpHeight, Dial::NormalMap];

fn roughness(default: f32) -> Input {
    Dial::Roughness
        .number(default, "How rough the surface is. 0 is polished, with sharp highlights, and 1 blurs them completely.")
}

fn specular() -> Input {
    Dial::Specular.number(1.0, "Multiplies the specular reflection. 0 removes the highlights.").slider(0.0, 2.0)
}

fn ior(default: f32) -> Input {
    Dial::Ior.number(default, "The index of refraction: 1 for air, 1.33 for water, 1.5 for glass.").slider(1.0, 2.5)
}
