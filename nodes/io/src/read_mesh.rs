use std::path::Path;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use senrin_core::{Context, Family, Fetch, Input, NodeType, Output, Result, Value};

use crate::read::{self, Up};

const UP: &[(&str, Option<Up>)] = &[("auto", None), ("y", Some(Up::Y)), ("z", Some(Up::Z))];

/// Spelled out, since the sine and cosine of a right angle are not exact.
const Z_UP_FROM_Y_UP: DAffine3 = DAffine3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y, DVec3::ZERO);

pub fn node() -> NodeType {
    let help = "Reads an OBJ, PLY, STL, glTF or GLB file. \
        Vertex colours, materials and textures all become the `color` attribute.";
    let up_help = "The axis that points up in the file. `auto` takes Y for OBJ and glTF, and Z for STL and PLY.";
    let detail_help = "The most triangles to add, so that the points of coarse faces can hold their texture's picture. \
        0 keeps the file's own triangles.";
    NodeType::new("read_mesh", Family::File, help, compute)
        .input(Input::file("file", read::MESH_EXTENSIONS, "The mesh file.").companions(read::companions))
        .input(Input::choice("up", UP, up_help))
        .input(Input::int("texture_detail", 200_000, detail_help).min(0.0).slider(0.0, 1e6).unit("triangles"))
        .input(
            Input::geometry("fallback", "What to give while `file` is empty.")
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
    let up = ctx.choice("up", UP)?;
    let imported = read::import(&path, ctx.get("texture_detail")?, ctx.progress())?;
    for warning in imported.warnings {
        ctx.warn(warning);
    }
    let geometry = match up.unwrap_or_else(|| Up::usual_for(&path)) {
        Up::Y => imported.geometry.transformed(Z_UP_FROM_Y_UP)?,
        Up::Z => imported.geometry,
    };
    Ok(vec![geometry.into()])
}
