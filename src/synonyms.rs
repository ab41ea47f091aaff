//! What Houdini, Blender and other programs call our nodes.

use senrin_core::did_you_mean;

/// Each node or kind of zone, and its other names with commas between.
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
    ("curve", "float curve, remap, chramp"),
    ("curve_force", "pop curve force, follow path, guide, curve guide"),
    ("cylinder", "tube, cone"),
    ("delete", "blast, remove, cull, pop kill, delete geometry"),
    ("distant_light", "sun, directional light"),
    ("drain", "sink, outflow"),
    (
        "emit_particles",
        "pop source, popnet, pop network, emitter, spawn, pop replicate, particle emitter, particle system",
    ),
    ("environment_light", "hdri, world, dome light"),
    ("expression", "wrangle, vex, vop, formula, script"),
    ("extrude", "polyextrude, solidify, extrude mesh"),
    ("fit", "match size, normalize size"),
    ("floating_body", "rigid, rbd, buoyancy"),
    ("fog_volume", "volume rasterize, points to volume, vdb from particles, smoke, density"),
    ("for_each", "for-each loop, foreach, for each element zone"),
    ("get_attribute", "named attribute, bind"),
    ("glow", "bloom, glare"),
    ("grade", "color correct, levels"),
    ("grid", "plane"),
    ("grid_surface", "volume to mesh, convert vdb, marching cubes"),
    ("grid_volume", "level set, sdf, vdb"),
    ("ground", "shadow matte, shadow catcher"),
    ("hold_frame", "freeze, timeshift"),
    ("index", "@ptnum, point number"),
    ("inflow", "source, flip source"),
    ("instance", "instance on points, packed copy, cloner, copy to points"),
    ("instance_pieces", "rbd bullet solver, rigid bodies, assemble"),
    ("island", "connectivity, mesh island"),
    ("join_points", "points to curves, add lines"),
    ("liquid", "flip, fluid, water, mantaflow, flip solver, mantaflow liquid"),
    ("liquid_surface", "particle fluid surface, mesher"),
    ("live_trails", "trail, particle trail, streaks"),
    ("map_range", "fit range, remap"),
    ("merge", "join geometry, combine"),
    ("mesh_distance", "sdf, vdb from polygons, mesh to volume"),
    ("mix", "lerp, blend"),
    ("morph", "blend shapes, shape key"),
    (
        "move_particles",
        "pop solver, pop drag, rbd, gravity, collide, pop force, pop collision, particle physics, rbd bullet solver, rigid bodies",
    ),
    ("nearest", "proximity, geometry proximity, xyzdist, minpos, shrinkwrap, attribute transfer"),
    ("neighbors", "pcopen, nearpoints, proximity"),
    ("noise", "turbulence, perlin, fbm, mountain"),
    ("pass", "null, reroute"),
    ("plain_material", "principled, diffuse, principled shader, principled bsdf"),
    ("points_in_volume", "volume scatter, points from volume, distribute points in volume"),
    ("points_on_faces", "scatter, distribute points on faces"),
    ("raycast", "ray, intersect, project"),
    ("read_image", "plate, footage, movie, video, texture"),
    ("read_mesh", "file, import, obj, fbx, gltf"),
    ("read_scene", "alembic, usd, rig, animation, import"),
    ("read_sound", "music, audio, soundtrack"),
    ("read_volume", "vdb, openvdb, import, smoke, cloud"),
    ("realize", "unpack, realize instances"),
    ("render", "karma, mantra, cycles"),
    ("repeat", "for loop, repeat zone, feedback"),
    ("resize_image", "reformat, scale picture"),
    ("revolve", "lathe, screw, spin"),
    ("running_sum", "accumulate field"),
    ("sample", "sample index, point lookup"),
    ("separate_xyz", "vector to float"),
    ("set_attribute", "store named attribute, attribute create, capture attribute, color"),
    ("set_position", "displace, offset"),
    ("shatter", "voronoi fracture, cell fracture, break"),
    ("sim_cache", "file cache, bake"),
    ("simulation", "solver, solver sop, simulation zone, popnet, pop network, dopnet, particle system"),
    ("smooth", "relax"),
    ("sphere", "ico sphere, ball"),
    ("spline", "bezier, draw curve"),
    ("statistics", "attribute statistic, attribute promote"),
    ("subdivide", "subdivision surface, subsurf, catmull clark"),
    ("subsurface_material", "sss, bssrdf"),
    ("sweep", "curve to mesh, loft"),
    ("tank", "flip container, fluid domain"),
    ("text", "font, string to curves"),
    ("time", "scene time, frame, @time, @frame"),
    ("time_shift", "retime, time warp"),
    ("tone_map", "view transform, filmic, ocio view"),
    ("transform", "xform, move, rotate, scale"),
    ("trim", "carve, trim curve"),
    ("tubes", "polywire, curve to mesh, bevel curve"),
    ("turbulence_force", "turbulence, pop wind, gusts"),
    ("value", "constant, number"),
    ("volume_distance", "volume to mesh, fog to sdf, vdb"),
    ("volume_points", "voxels to points, points from volume"),
    ("vortex_force", "vortex, axis force, swirl, pop axis force"),
    ("weld", "fuse, merge by distance"),
    ("whitewater", "foam, spray, bubbles, secondary particles, whitewater solver"),
    ("wrangle", "attribute wrangle, point wrangle, vex, pop wrangle"),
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
        let exists = |name: &str| {
            library.node_type(name).is_some() || crate::ZoneKind::ALL.iter().any(|kind| kind.name() == name)
        };
        assert_eq!(super::SYNONYMS.iter().find(|(name, _)| !exists(name)), None);
    }

    #[test]
    fn each_name_in_the_table_of_equivalents_leads_somewhere() {
        let (library, page) = (crate::Library::standard(), include_str!("../docs/equivalents.md"));
        let mut unknown = Vec::new();
        for row in page.lines().map(|line| Vec::from_iter(line.split('|').map(str::trim))) {
            let [_, houdini, blender, ours, _] = row[..] else { continue };
            let is_of_nodes =
                ours.strip_prefix('`').and_then(|rest| library.node_type(rest.split('`').next()?)).is_some();
            let theirs = [houdini, blender].into_iter().flat_map(|cell| cell.split(", "));
            for name in theirs.filter(|name| is_of_nodes && !name.is_empty()) {
                let name = name.replace('`', "").to_lowercase();
                let is_known =
                    super::SYNONYMS.iter().any(|own| own.1.split(", ").any(|other| other.starts_with(&name)));
                if !is_known && library.node_type(&name.replace(' ', "_")).is_none() {
                    unknown.push(name);
                }
            }
        }
        assert_eq!(unknown, [""; 0]);
    }
}
