//! What surfaces are made of.

pub mod emissive;
pub mod glass;
mod medium;
mod paint;
pub mod plain;
pub mod subsurface;

use glam::Vec3A;
pub use medium::Medium;
pub use paint::{Paint, typical_of};
use senrin_core::{
    Color, Context, Family, Field, Image, Input, NodeType, Opaque, Output, PortType, Result, Value, names,
};

use crate::trace::lobe::fresnel;

#[derive(Clone)]
pub struct Material {
    pub color: Field,
    pub texture: Image,
    pub texture_repeats: f32,
    pub shading: Shading,
    /// For each channel, if the medium is to be solved from the object's colour.
    pub scatter_radius: Option<Vec3A>,
}

#[derive(Clone)]
pub enum Shading {
    Plain(Coat),
    Emissive { strength: f32 },
    Glass(Glass),
    Gather(Gather),
    Dipole { coat: Coat, medium: Medium, dipole: Dipole },
    RandomWalk { coat: Coat, medium: Medium, most_events: u32 },
}

/// The boundary's own reflection.
#[derive(Clone, Copy)]
pub struct Coat {
    pub specular: f32,
    pub roughness: f32,
    pub ior: f32,
}

#[derive(Clone, Copy)]
pub struct Glass {
    pub ior: f32,
    pub roughness: f32,
    /// The distance after which white light has the colour.
    pub depth: f32,
}

#[derive(Clone, Copy)]
pub struct Gather {
    pub ka: f32,
    pub kd: f32,
    pub ks: f32,
    pub ksub: f32,
    pub roughness: f32,
    pub extinction: Vec3A,
    pub samples: u32,
    pub opacity: f32,
}

#[derive(Clone, Copy)]
pub struct Dipole {
    pub diffusion: f32,
    pub single_scattering: f32,
    pub cache_points: u32,
}

impl Glass {
    pub fn past_surface(&self, cosine: f32) -> f32 {
        1.0 - fresnel(cosine, self.ior.max(1.0 / self.ior))
    }

    pub fn past_depth(&self, color: Vec3A, distance: f32) -> Vec3A {
        color.min(Vec3A::ONE).powf(distance / self.depth)
    }
}

impl Shading {
    /// The reflectance that stands for it when it lights another surface.
    pub fn albedo(&self, color: Vec3A) -> Vec3A {
        let albedo = match self {
            Self::Plain(_) => color,
            Self::Emissive { .. } | Self::Glass(_) => Vec3A::ZERO,
            Self::Gather(gather) => color * gather.kd,
            Self::Dipole { medium, .. } | Self::RandomWalk { medium, .. } => medium.reflectance * medium.tint(color),
        };
        albedo.min(Vec3A::ONE)
    }

    /// The colour that a denoiser must keep sharp.
    pub fn guide(&self, color: Vec3A) -> Vec3A {
        match self {
            Self::Glass(_) => Vec3A::ONE,
            Self::Emissive { .. } | Self::Gather(_) => color,
            _ => self.albedo(color),
        }
    }
}

impl Material {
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

    /// The ports that come last on every material.
    fn with_texture(node: NodeType) -> NodeType {
        let texture = "Multiplies the colour, by the `uv` attribute. Without one it is projected along the three axes.";
        let repeats = Input::float("texture_repeats", 1.0, "How many times the texture repeats.");
        node.input(Input::new("texture", PortType::Image, texture)).input(repeats.range(1e-6, 1e6).slider(0.1, 10.0))
    }

    fn outputs(ctx: &Context<'_>, shading: Shading, scatter_radius: Option<Vec3A>) -> Result<Vec<Value>> {
        let (color, texture, texture_repeats) =
            (ctx.get("color")?, ctx.get::<Image>("texture")?, ctx.get("texture_repeats")?);
        let bytes = size_of_val(texture.pixels());
        Ok(vec![
            Opaque::new(PortType::Material, Self { color, texture, texture_repeats, shading, scatter_radius }, bytes)
                .into(),
        ])
    }
}

fn roughness(default: f32) -> Input {
    Input::float("roughness", default, "0 is polished, and 1 spreads a highlight right out.").range(0.0, 1.0)
}

fn specular() -> Input {
    Input::float("specular", 1.0, "Multiplies the surface's own reflection.").range(0.0, 100.0).slider(0.0, 2.0)
}

fn ior(default: f32) -> Input {
    Input::float("ior", default, "The refractive index: 1.33 for water, 1.5 for glass.")
        .range(1.0, 3.0)
        .slider(1.0, 2.5)
}
