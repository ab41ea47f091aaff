use glam::DVec3;
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, bail};

pub fn node() -> NodeType {
    let help = "Measures a geometry's axis-aligned bounding box. With no points, every output is zero.";
    NodeType::new("bounds", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to measure.").instances())
        .output(Output::new("min", PortType::Vector, "The box's lowest corner."))
        .output(Output::new("max", PortType::Vector, "The box's highest corner."))
        .output(Output::new("center", PortType::Vector, "The middle of the box."))
        .output(Output::new("size", PortType::Vector, "The length of the box's edges."))
        .output(Output::new("radius", PortType::Float, "The distance from the middle to the farthest point."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let extent = Extent::of(&ctx.get("geometry")?);
    let [min, max, center, size] =
        [extent.min, extent.max, extent.center(), extent.max - extent.min].map(DVec3::as_vec3);
    if !size.is_finite() {
        bail!("the geometry is too large to measure");
    }
    Ok(vec![min.into(), max.into(), center.into(), size.into(), (extent.radius as f32).into()])
}

/// In f64, where the squares of very large and very small distances survive.
pub struct Extent {
    pub min: DVec3,
    max: DVec3,
    /// From the middle of the box to the farthest point.
    pub radius: f64,
}

impl Extent {
    pub fn of(geometry: &Geometry) -> Self {
        let (min, max) =
            geometry.bounds().map(|bounds| (bounds.min.as_dvec3(), bounds.max.as_dvec3())).unwrap_or_default();
        let farthest = geometry.reduce_outline(|point| point.as_dvec3().distance_squared(min.midpoint(max)), f64::max);
        let radius = farthest.unwrap_or(0.0).sqrt();
        Self { min, max, radius }
    }

    pub fn center(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }
}
