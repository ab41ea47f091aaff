//! What Houdini, Blender and other programs call our nodes.

use senrin_core::did_you_mean;

/// Each node, and its other names with commas between.
const SYNONYMS: &[(&str, &str)] = &[
    ("attract_force", "attract, pop attract, magnet"),
    ("blur_attribute", "attribute blur, smooth attribute"),
    ("bounds", "bounding box"),
    ("box", "cube"),
    ("burn", "spark shader"),
    ("cell_noise", "voronoi texture, worley, cellular"),
    ("color_ramp", "gradient, ramp parameter"),
    ("combine_grids", "boolean, vdb combine, csg"),
    ("combine_xyz", "float to vector"),
    ("copy_to_points", "copy stamp, clone"),
    ("count", "domain size, npoints"),
    ("crop_image", "canvas size, trim picture"),
    ("cues", "cue sheet, show, script, firing list"),
    ("curl_noise", "turbulence, swirl"),
    ("curve_force", "pop curve force, follow path, guide"),
    ("curve", "float curve, remap, chramp"),
    ("cylinder", "tube, cone"),
    ("delete", "blast, remove, cull"),
    ("distant_light", "sun, directional light"),
    ("emit_particles", "pop source, popnet, pop network, emitter, spawn"),
    ("environment_light", "hdri, world, dome light"),
    ("expression", "wrangle, vex, vop, formula, script"),
    ("extrude", "polyextrude, solidify"),
    ("fit", "match size, normalize size"),
    ("get_attribute", "named attribute, bind"),
    ("glow", "bloom, glare"),
    ("grade", "color correct, levels"),
    ("grid", "plane"),
    ("fog_volume", "volume rasterize, points to volume, vdb from particles, smoke, density"),
    ("grid_volume", "level set, sdf, vdb"),
    ("grid_surface", "volume to mesh, convert vdb, marching cubes"),
    ("hold_frame", "freeze, timeshift"),
    ("instance", "instance on points, packed copy, cloner"),
    ("island", "connectivity, mesh island"),
    ("join_points", "points to curves, add lines"),
    ("floating_body", "rigid, rbd, buoyancy"),
    ("whitewater", "foam, spray, bubbles, secondary particles"),
    ("liquid", "flip, fluid, water, mantaflow"),
    ("liquid_surface", "particle fluid surface, mesher"),
    ("map_range", "fit range, remap"),
    ("read_volume", "vdb, openvdb, import, smoke, cloud"),
    ("read_sound", "music, audio, soundtrack"),
    ("read_image", "plate, footage, movie, video, texture"),
    ("resize_image", "reformat, scale picture"),
    ("merge", "join geometry, combine"),
    ("mesh_distance", "sdf, vdb from polygons, mesh to volume"),
    ("mix", "lerp, blend"),
    ("morph", "blend shapes, shape key"),
    ("move_particles", "pop solver, pop drag, rbd, gravity, collide"),
    ("nearest", "proximity, geometry proximity, xyzdist, minpos, shrinkwrap, attribute transfer"),
    ("neighbors", "pcopen, nearpoints, proximity"),
    ("noise", "turbulence, perlin, fbm, mountain"),
    ("pass", "null, reroute"),
    ("plain_material", "principled, diffuse"),
    ("points_in_volume", "volume scatter, points from volume, distribute points in volume"),
    ("points_on_faces", "scatter, distribute points on faces"),
    ("raycast", "ray, intersect, project"),
    ("read_mesh", "file, import, obj, fbx, gltf"),
    ("read_scene", "alembic, usd, rig, animation, import"),
    ("realize", "unpack"),
    ("revolve", "lathe, screw, spin"),
    ("running_sum", "accumulate field"),
    ("sample", "sample index, point lookup"),
    ("separate_xyz", "vector to float"),
    ("set_attribute", "store named attribute, attribute create, capture attribute, color"),
    ("set_position", "displace, offset"),
    ("shatter", "voronoi fracture, cell fracture, break"),
    ("sim_cache", "file cache, bake"),
    ("smooth", "relax"),
    ("sphere", "ico sphere, ball"),
    ("spline", "bezier, draw curve"),
    ("statistics", "attribute statistic, attribute promote"),
    ("subdivide", "subdivision surface, subsurf, catmull clark"),
    ("subsurface_material", "sss, bssrdf"),
    ("sweep", "curve to mesh, loft"),
    ("text", "font, string to curves"),
    ("time", "scene time, frame"),
    ("time_shift", "retime, time warp"),
    ("tone_map", "view transform, filmic"),
    ("transform", "xform, move, rotate, scale"),
    ("trim", "carve"),
    ("tubes", "polywire, curve to mesh, bevel curve"),
    ("turbulence_force", "turbulence, pop wind, gusts"),
    ("value", "constant, number"),
    ("vortex_force", "vortex, axis force, swirl"),
    ("volume_distance", "volume to mesh, fog to sdf, vdb"),
    ("volume_points", "voxels to points, points from volume"),
    ("weld", "fuse, merge by distance"),
    ("wrangle", "attribute wrangle, point wrangle, vex"),
];

/// The other name of a node that starts with what was typed.
#[cfg(feature = "editor")]
pub fn find(node: &str, typed: &str) -> Option<&'static str> {
    // Fewer letters would start too many.
    let typed = Some(typed.trim().to_lowercase().replace('_', " ")).filter(|typed| typed.len() >= 3)?;
    SYNONYMS.iter().find(|own| own.0 == node)?.1.split(", ").find(|name| name.starts_with(&typed))
}

/// As [`did_you_mean`], but a name from another program leads to our nodes for it.
pub fn hint(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let words = name.to_lowercase().replace('_', " ");
    let ours = SYNONYMS.iter().filter(|own| own.1.split(", ").any(|other| other == words));
    match Vec::from_iter(ours.map(|own| format!("`{}`", own.0))) {
        ours if ours.is_empty() => did_you_mean(name, known),
        ours => format!("; did you mean {}?", ours.join(" or ")),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn another_programs_name_leads_to_our_node_and_a_slip_to_the_nearest() {
        assert_eq!(super::hint("Merge_by_Distance", ["merge"]), "; did you mean `weld`?");
        assert_eq!(super::hint("marge", ["merge"]), "; did you mean `merge`?");
    }

    #[test]
    fn each_is_of_a_node_that_exists() {
        let library = crate::Library::standard();
        assert_eq!(super::SYNONYMS.iter().find(|(node, _)| library.node_type(node).is_none()), None);
    }
}
