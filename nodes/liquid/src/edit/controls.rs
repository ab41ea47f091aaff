//! What the artist asks for, before it is attached to a liquid. Lengths are in metres.

use glam::Vec3;
use senrin_core::{Context, Geometry, Opaque, PortType, Result, Value};

#[derive(Clone)]
pub enum Control {
    /// The radius within which the liquid moves is 0 to leave it to the edit.
    Move {
        kind: Move,
        reach: f32,
    },
    /// A stroke that is filled.
    Outline(Stroke),
    Shape(Shape),
    Erase {
        dabs: Vec<Vec3>,
        radius: f32,
    },
}

/// What a deformation can do.
#[derive(Clone)]
pub enum Move {
    Drag {
        from: Vec3,
        to: Vec3,
    },
    Pin(Vec3),
    Stroke(Stroke),
    Curve {
        points: Vec<Vec3>,
        across: Vec3,
        width: f32,
    },
    /// With no faces, it is a level square of side `size`.
    Patch {
        mesh: Geometry,
        position: Vec3,
        size: f32,
    },
}

#[derive(Clone)]
pub struct Stroke {
    pub eye: Vec3,
    /// Each is a unit long in the direction of view. There is at least one.
    pub rays: Vec<Vec3>,
    pub width: f32,
    pub is_level: bool,
}

#[derive(Clone)]
pub struct Shape {
    pub geometry: Geometry,
    /// Whether it is first put over the liquid.
    pub is_fitted: bool,
    pub scale: f32,
    pub position: Vec3,
    pub thickness: f32,
}

impl Control {
    pub fn is_shape(&self) -> bool {
        matches!(self, Self::Outline(_) | Self::Shape(_))
    }
}

impl Move {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Drag { .. } => "drag",
            Self::Pin(_) => "pin",
            Self::Stroke(_) => "stroke",
            Self::Curve { .. } => "curve",
            Self::Patch { .. } => "patch",
        }
    }
}

pub fn of(value: &Opaque) -> Vec<Control> {
    value.content::<Vec<Control>>().as_deref().cloned().unwrap_or_default()
}

pub fn on_port(ctx: &Context<'_>) -> Result<Vec<Control>> {
    Ok(of(&ctx.get("controls")?))
}

/// The outputs of a node that adds to the controls on its port.
pub fn added(ctx: &Context<'_>, more: impl IntoIterator<Item = Control>) -> Result<Vec<Value>> {
    let mut all = on_port(ctx)?;
    all.extend(more);
    let bytes = 1024 * all.len();
    Ok(vec![Opaque::new(PortType::Controls, all, bytes).into()])
}
