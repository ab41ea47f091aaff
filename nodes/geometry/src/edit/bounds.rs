use glam::{DVec3, Vec3};
use senrin_core::{Context, Family, Geometry, Input, NodeType, Output, PortType, Result, Value, bail};

pub fn node() -> NodeType {
    let help = "Measures the box along the axes that holds every point. With no points, everything is zero.";
    NodeType::new("bounds", Family::Geometry, help, compute)
        .input(Input::geometry("geometry", "What to measure."))
        .output(Output::new("min", PortType::Vector, "The box's lowest corner."))
        .output(Output::new("max", PortType::Vector, "The box's highest corner."))
        .output(Output::new("center", PortType::Vector, "The middle of the box."))
        .output(Output::new("size", PortType::Vector, "The length of the box's edges."))
        .output(Output::new("radius", PortType::Float, "The distance from the middle to the farthest point."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let extent = Extent::of(ctx.get::<Geometry>("geometry")?.positions().iter().copied());
    let [min, max, center, size] =
        [extent.min, extent.max, extent.center(), extent.max - extent.min].map(DVec3::as_vec3);
    if !size.is_finite() {
        bail!("the geometry is too large to measure");
    }
    Ok(vec![min.into(), max.into(), center.into(), size.into(), (extent.radius as f32).into()])
}

/// In f64, where the squares of very large and very small distances survive.
pub struct Extent {
    min: DVec3,
    max: DVec3,
    /// From the middle of the box to the farthest point.
    pub radius: f64,
}

impl Extent {
    pub fn of(points: impl Iterator<Item = Vec3> + Clone) -> Self {
        let points = points.map(|point| point.as_dvec3());
        let corners = points.clone().map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (min, max) = corners.unwrap_or_default();
        let radius = points.map(|point| point.distance_squared(min.midpoint(max))).fold(0.0, f64::max).sqrt();
        Self { min, max, radius }
    }

    pub fn center(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }
}
