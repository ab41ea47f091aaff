//! An Open Job Description template. A parameter's value is not searched for `{{`, and no shell reads the arguments.

use std::path::Path;

use serde_json::{Value, json};

use super::{Argument, Job, Parameter, Piece, Role};
use crate::cli::Failure;

const MOST_CHARACTERS: usize = 1024;

fn definition(Parameter { name, role, value, help }: &Parameter) -> Result<Value, Failure> {
    if value.chars().count() > MOST_CHARACTERS || value.contains(char::is_control) {
        let start = String::from_iter(value.chars().take(40));
        return Err(Failure::Problem(format!(
            "{start:?}: a job's parameter is one line of at most {MOST_CHARACTERS} characters; save the value in the graph"
        )));
    }
    let flow = match role {
        Role::Text => return Ok(json!({"name": name, "type": "STRING", "default": value, "description": help})),
        Role::InputFolder => "IN",
        Role::OutputFolder => "OUT",
        Role::Cache => "INOUT",
    };
    // The standard allows a path's default only inside the template's folder.
    let inside = std::env::current_dir().ok().and_then(|here| Path::new(value).strip_prefix(here).ok());
    Ok(match inside.filter(|path| !path.components().any(|part| part == std::path::Component::ParentDir)) {
        Some(path) => {
            json!({"name": name, "type": "PATH", "objectType": "DIRECTORY", "dataFlow": flow, "default": Path::new(".").join(path), "description": help})
        }
        None => {
            crate::cli::say(
                "note",
                format!(
                    "{value} is outside the current folder, so the farm will not remap it; it is the parameter {name}"
                ),
            );
            json!({"name": name, "type": "STRING", "default": value, "description": help})
        }
    })
}

fn script(arguments: &[Argument]) -> Value {
    let piece = |piece: &Piece| match piece {
        Piece::Fixed(text) => text.clone(),
        Piece::Parameter(name) => format!("{{{{Param.{name}}}}}"),
        Piece::Frames => "{{Task.Param.Frames}}".into(),
    };
    let arguments = Vec::from_iter(arguments.iter().map(|pieces| String::from_iter(pieces.iter().map(piece))));
    json!({"actions": {"onRun": {"command": "{{Param.Program}}", "args": arguments, "cancelation": {"mode": "NOTIFY_THEN_TERMINATE"}}}})
}

pub(super) fn template(job: &Job) -> Result<String, Failure> {
    let tasks = json!({"taskParameterDefinitions": [{"name": "Frames", "type": "STRING", "range": job.chunks}]});
    let mut render = json!({"name": "Render", "parameterSpace": tasks, "script": script(&job.render)});
    let bake = job.bake.as_ref().map(|bake| {
        render["dependencies"] = json!([{"dependsOn": "Bake"}]);
        json!({"name": "Bake", "script": script(bake)})
    });
    let parameters = job.parameters.iter().map(definition).collect::<Result<Vec<_>, _>>()?;
    let steps = Vec::from_iter(bake.into_iter().chain([render]));
    let template = json!({"specificationVersion": "jobtemplate-2023-09", "name": job.name, "parameterDefinitions": parameters, "steps": steps});
    Ok(format!("{template:#}\n"))
}
