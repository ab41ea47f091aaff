use glam::Vec3;
use senrin_core::{Domain, FromValue, Geometry, NodeType, Result, Time, Value};

pub fn node(name: &str) -> NodeType {
    senrin_liquid::nodes().into_iter().chain(senrin_geometry::nodes()).find(|node| node.name == name).unwrap()
}

pub fn call<T: FromValue>(name: &str, inputs: &[(&str, Value)]) -> Result<T> {
    node(name).call(inputs)
}

pub fn block(low: Vec3, high: Vec3) -> Geometry {
    call("box", &[("size", (high - low).into()), ("center", low.midpoint(high).into())]).unwrap()
}

pub fn tank(size: Vec3, resolution: i32, obstacles: Geometry) -> Value {
    call("tank", &[("size", size.into()), ("resolution", resolution.into()), ("obstacles", obstacles.into())]).unwrap()
}

/// The tank with another node's part added.
pub fn with(tank: Value, name: &str, inputs: &[(&str, Value)]) -> Value {
    call(name, &[&[("tank", tank)], inputs].concat()).unwrap()
}

pub fn ball(radius: f32, center: Vec3) -> Geometry {
    call("sphere", &[("radius", radius.into()), ("center", center.into()), ("subdivisions", 4.into())]).unwrap()
}

/// Jittered, `spacing` apart, in the box from the origin to `size`.
pub fn particles_where(size: Vec3, spacing: f32, is_inside: impl Fn(Vec3) -> bool) -> Geometry {
    let (counts, mut random) = ((size / spacing).round().as_uvec3(), senrin_core::random::Random::new("test", 1));
    let spot = |i: u32| glam::uvec3(i % counts.x, i / counts.x % counts.y, i / counts.x / counts.y).as_vec3() + 0.5;
    let all = (0..counts.element_product())
        .map(|i| (spot(i) + 0.2 * Vec3::new(random.signed(), random.signed(), random.signed())) * spacing);
    Geometry::from_points(Vec::from_iter(all.filter(|point| is_inside(*point))))
}

pub fn attribute<T: senrin_core::Element>(geometry: &Geometry, name: &str) -> Vec<T> {
    geometry.values_on(name, Domain::Point).unwrap().unwrap().to_vec()
}

pub fn surface_of(grid: Value) -> Geometry {
    call("grid_surface", &[("grid", grid)]).unwrap()
}

/// Each edge is used as often one way as the other.
pub fn is_closed(mesh: &Geometry) -> bool {
    let edges = |turn: usize| {
        let mut all = Vec::from_iter(
            mesh.triangles()
                .iter()
                .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
                .map(|edge| [edge[turn], edge[1 - turn]]),
        );
        all.sort_unstable();
        all
    };
    edges(0) == edges(1)
}

pub fn liquid_at(frame: f64, tank: &Value, liquid: &Geometry, more: &[(&str, Value)]) -> Geometry {
    let inputs = [&[("tank", tank.clone()), ("geometry", liquid.clone().into())], more].concat();
    node("liquid").call_at(&inputs, Time { frame, fps: 24.0 }).unwrap()[0].get().unwrap()
}

/// Frame after frame, each started from the one before.
pub fn frames(tank: &Value, liquid: &Geometry) -> impl Iterator<Item = Geometry> {
    std::iter::successors(Some(liquid_at(1.0, tank, liquid, &[])), move |last| Some(liquid_at(2.0, tank, last, &[])))
}

pub fn velocities(particles: &Geometry) -> Vec<Vec3> {
    attribute(particles, "velocity")
}

pub fn mean(values: &[Vec3]) -> Vec3 {
    (values.iter().map(|value| value.as_dvec3()).sum::<glam::DVec3>() / values.len() as f64).as_vec3()
}
