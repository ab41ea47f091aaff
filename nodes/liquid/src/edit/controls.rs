//! What the artist asks for, before it is attached to a liquid. Lengths are in metres.

use glam::Vec3;
use senrin_core::{Context, Geometry, Opaque, PortType, Result, Value};

#[derive(Clone)]
pub enum Control {
    Drag {
        from: Vec3,
        to: Vec3,
    },
    Pin(Vec3),
    /// Each ray is a unit long in the direction of view.
    Stroke {
        eye: Vec3,
        rays: Vec<Vec3>,
        width: f32,
        is_level: bool,
    },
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

impl Control {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Drag { .. } => "drag",
            Self::Pin(_) => "pin",
            Self::Stroke { .. } => "stroke",
            Self::Curve { .. } => "curve",
            Self::Patch { .. } => "patch",
        }
    }
}

pub fn on_port(ctx: &Context<'_>) -> Result<Vec<Control>> {
    Ok(ctx.get::<Opaque>("controls")?.content::<Vec<Control>>().as_deref().cloned().unwrap_or_default())
}

/// The outputs of a node that adds to the controls on its port.
pub fn added(ctx: &Context<'_>, more: impl IntoIterator<Item = Control>) -> Result<Vec<Value>> {
    let mut all = on_port(ctx)?;
    all.extend(more);
    let bytes = 1024 * all.len();
    Ok(vec![Opaque::new(PortType::Controls, all, bytes).into()])
}
