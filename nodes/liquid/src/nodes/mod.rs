mod blend_edit;
mod classify_particles;
mod combine_grids;
mod controls;
mod deform;
mod drain;
mod edit_window;
mod erase_particles;
mod find_erased;
mod fit_deformation;
mod floating_body;
mod gather_liquid;
mod grid_surface;
mod grid_volume;
mod guided_liquid;
mod inflow;
mod liquid;
mod liquid_force;
mod liquid_surface;
mod mesh_distance;
mod morphology;
mod particle_distance;
mod ports;
mod refine_tank;
mod resume_liquid;
mod sample_distance;
mod shape_force;
mod shape_targets;
mod tank;
mod volume_distance;
mod whitewater;

pub fn nodes() -> Vec<senrin_core::NodeType> {
    vec![
        tank::node(),
        inflow::node(),
        drain::node(),
        liquid_force::node(),
        floating_body::node(),
        liquid::node(),
        liquid_surface::node(),
        whitewater::node(),
        particle_distance::node(),
        mesh_distance::node(),
        volume_distance::node(),
        grid_surface::node(),
        grid_volume::node(),
        sample_distance::node(),
        combine_grids::node(),
        morphology::erode(),
        morphology::dilate(),
        morphology::opening(),
        classify_particles::node(),
        controls::drag(),
        controls::pin(),
        controls::stroke(),
        controls::curve(),
        controls::patch(),
        controls::shape(),
        controls::erase(),
        fit_deformation::node(),
        deform::node(),
        edit_window::node(),
        blend_edit::node(),
        shape_targets::node(),
        shape_force::node(),
        gather_liquid::node(),
        find_erased::node(),
        erase_particles::node(),
        resume_liquid::node(),
        refine_tank::node(),
        guided_liquid::node(),
    ]
}
