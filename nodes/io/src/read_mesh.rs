use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Fetch, Input, Migration, NodeType, Output, Result, Value};

use crate::read::{self, Options, Up};

/// Whether a drawing gives its curves.
const DRAWINGS: &[(&str, bool)] = &[("shapes", false), ("curves", true)];

pub fn node() -> NodeType {
    let help = "Reads a model, without animation, from an OBJ, PLY, STL, glTF, GLB, FBX, USD, Alembic or SVG file. It \
                keeps its parts, materials and textures, and its colours are in the `color` attribute.";
    let detail_help = "Subdivides large faces, adding up to this many triangles, so that the point colours show the \
                       texture. Only exports and fields need this: scattering and rendering read the texture itself.";
    let materials_help =
        "Keeps the names of parts and materials, and the textures. Off, only the colours of the points are left.";
    let recenter_help = "Moves a model that is very far from the origin, as at map coordinates, close to it, so that \
                         rounding does not distort its shape. The node reports how far it moved.";
    let before = Migration::new(2)
        .old_value("texture_detail", 200_000)
        .old_value("materials", false)
        .old_value("recenter", false);
    NodeType::new("read_mesh", Family::File, help, compute)
        .migration(before.in_format(2))
        .input(read::file_port(read::MESH_EXTENSIONS, "The mesh file."))
        .input(crate::model_ports::parts())
        .input(crate::model_ports::up())
        .input(Input::choice("svg", DRAWINGS, "Whether an SVG gives its filled shapes, or its paths as curves."))
        .input(Input::bool("materials", true, materials_help))
        .input(Input::int("texture_detail", 0, detail_help).min(0.0).slider(0.0, 1e6).unit("triangles"))
        .input(Input::bool("recenter", true, recenter_help))
        .input(
            Input::geometry("fallback", "The geometry to output while `file` is empty.")
                .instances()
                .fetch(Fetch::OnRequest)
                .only_when("file", [Path::new("")]),
        )
        .output(Output::geometry("The file's triangles, polylines and points, with Z up."))
}

fn compute(ctx: &Context<'_>) -> Result<Vec<Value>> {
    let path: Arc<Path> = ctx.get("file")?;
    if path.as_os_str().is_empty() {
        return Ok(vec![ctx.get("fallback")?]);
    }
    let (up, parts, keeps_materials) =
        (ctx.choice("up", Up::OPTIONS)?, ctx.get::<Arc<str>>("parts")?, ctx.get("materials")?);
    let options = Options {
        extra_triangles: ctx.get("texture_detail")?,
        recenters: ctx.get("recenter")?,
        wants_curves: ctx.choice("svg", DRAWINGS)?,
    };
    let (read::Imported { mut geometry, warnings }, space) = read::import(&path, options, ctx.progress())?;
    warnings.into_iter().for_each(|warning| ctx.warn(warning));
    if !parts.trim().is_empty() {
        geometry = geometry.selected(&geometry.named(&parts, "").map_err(|error| error.within(path.display()))?);
    }
    Ok(vec![space.with_up(up).converted(if keeps_materials { geometry } else { geometry.without_tables() })?.into()])
}
