use std::path::Path;
use std::sync::Arc;

use senrin_core::{Context, Family, Fetch, Input, Migration, NodeType, Output, Result, Value};

use crate::read::{self, Up};

pub fn node() -> NodeType {
    let help = "Reads an OBJ, PLY, STL, glTF, GLB or FBX file, at rest. \
        Vertex colours, materials and textures all become the `color` attribute.";
    let up_help = "The axis that points up in the file. `auto` takes Y for OBJ and glTF, Z for STL and PLY, and what an FBX file says.";
    let detail_help = "The most triangles to add, so that the points of coarse faces can hold their texture's picture. \
        0 keeps the file's own triangles.";
    NodeType::new("read_mesh", Family::File, help, compute)
        .migration(Migration::new(2).in_format(2))
        .input(read::file_port(read::MESH_EXTENSIONS, "The mesh file."))
        .input(Input::choice("up", Up::OPTIONS, up_help))
        .input(Input::int("texture_detail", 200_000, detail_help).min(0.0).slider(0.0, 1e6).unit("triangles"))
        .input(
            Input::geometry("fallback", "What to give while `file` is empty.")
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
    let up = ctx.choice("up", Up::OPTIONS)?;
    let imported = read::import(&path, ctx.get("texture_detail")?, ctx.progress())?;
    for warning in imported.warnings {
        ctx.warn(warning);
    }
    Ok(vec![up.unwrap_or_else(|| Up::usual_for(&path)).turned(imported.geometry)?.into()])
}
