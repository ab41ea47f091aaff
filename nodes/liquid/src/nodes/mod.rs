mod drain;
mod grid_surface;
mod inflow;
mod liquid;
mod liquid_force;
mod liquid_surface;
mod mesh_distance;
mod morphology;
mod particle_distance;
mod ports;
mod sample_distance;
mod tank;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        tank::node(),
        inflow::node(),
        drain::node(),
        liquid_force::node(),
        liquid::node(),
        liquid_surface::node(),
        particle_distance::node(),
        mesh_distance::node(),
        grid_surface::node(),
        sample_distance::node(),
        morphology::erode(),
        morphology::dilate(),
        morphology::opening(),
    ]
}
