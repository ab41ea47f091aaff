//! An Open Job Description template. A parameter's value is not searched for `{{`, and no shell reads the arguments.

use std::collections::HashMap;
use std::path::Path;

use serde_json::{Value, json};

use super::{Argument, Job, Parameter, Piece, Role};
use crate::cli::Failure;

const MOST_CHARACTERS: usize = 1024;
const MOST_PARAMETERS: usize = 50;

fn check_fits(value: &str) -> Result<(), Failure> {
    if value.chars().count() > MOST_CHARACTERS || value.contains(char::is_control) {
        let start = String::from_iter(value.chars().take(40));
        return Err(Failure::Problem(format!(
            "{start:?}: a job's parameter is one line of at most {MOST_CHARACTERS} characters; save the value in the graph"
        )));
    }
    Ok(())
}

fn definition(Parameter { name, role, value, help }: &Parameter) -> Value {
    let flow = match role {
        Role::Text => return json!({"name": name, "type": "STRING", "default": value, "description": help}),
        Role::InputFolder => "IN",
        Role::OutputFolder => "OUT",
        Role::Cache => "INOUT",
    };
    // The standard allows a path's default only inside the template's folder.
    let inside = std::env::current_dir().ok().and_then(|here| Path::new(value).strip_prefix(here).ok());
    match inside.filter(|path| !path.components().any(|part| part == std::path::Component::ParentDir)) {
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
    }
}

fn reference(parameter: &str) -> String {
    format!("{{{{Param.{parameter}}}}}")
}

/// What stands for each parameter that has to go, for the job to keep to the standard's limit. From the last one back, a
/// folder shares an earlier parameter of the same value, and text goes into the command if no brace could give it a meaning.
fn stand_ins(parameters: &[Parameter]) -> Result<HashMap<&str, String>, Failure> {
    let stand_in = |own: &Parameter| match own.role {
        Role::Text => (!own.value.contains(['{', '}'])).then(|| own.value.clone()),
        _ => {
            let first = parameters.iter().find(|other| (other.role, &other.value) == (own.role, &own.value))?;
            (first.name != own.name).then(|| reference(&first.name))
        }
    };
    let surplus = parameters.len().saturating_sub(MOST_PARAMETERS);
    let spare = parameters[1..].iter().rev().filter_map(|own| Some((own.name.as_str(), stand_in(own)?)));
    let stand_ins = HashMap::from_iter(spare.take(surplus));
    if stand_ins.len() < surplus {
        return Err(Failure::Usage(format!(
            "Open Job Description allows {MOST_PARAMETERS} parameters, and this job needs {}; use fewer folders, or save the values in the graph",
            parameters.len() - stand_ins.len()
        )));
    }
    Ok(stand_ins)
}

fn script(arguments: &[Argument], task: &str, stand_ins: &HashMap<&str, String>) -> Value {
    let piece = |piece: &Piece| match piece {
        Piece::Fixed(text) => text.clone(),
        Piece::Parameter(name) => stand_ins.get(name.as_str()).cloned().unwrap_or_else(|| reference(name)),
        Piece::Task => format!("{{{{Task.Param.{task}}}}}"),
    };
    let arguments = Vec::from_iter(arguments.iter().map(|pieces| String::from_iter(pieces.iter().map(piece))));
    json!({"actions": {"onRun": {"command": "{{Param.Program}}", "args": arguments, "cancelation": {"mode": "NOTIFY_THEN_TERMINATE"}}}})
}

pub(super) fn template(job: &Job) -> Result<String, Failure> {
    job.parameters.iter().try_for_each(|parameter| check_fits(&parameter.value))?;
    let stand_ins = stand_ins(&job.parameters)?;
    let task = if job.sheet.is_some() { "Variant" } else { "Frames" };
    let tasks = json!({"taskParameterDefinitions": [{"name": task, "type": "STRING", "range": job.chunks}]});
    let mut render =
        json!({"name": "Render", "parameterSpace": tasks, "script": script(&job.render, task, &stand_ins)});
    let bake = job.bake.as_ref().map(|bake| {
        render["dependencies"] = json!([{"dependsOn": "Bake"}]);
        json!({"name": "Bake", "script": script(bake, task, &stand_ins)})
    });
    let sheet = job.sheet.as_ref().map(|sheet| {
        json!({"name": "Sheet", "dependencies": [{"dependsOn": "Render"}], "script": script(sheet, task, &stand_ins)})
    });
    let parameters =
        Vec::from_iter(job.parameters.iter().filter(|own| !stand_ins.contains_key(own.name.as_str())).map(definition));
    let steps = Vec::from_iter(bake.into_iter().chain([render]).chain(sheet));
    let template = json!({"specificationVersion": "jobtemplate-2023-09", "name": job.name, "parameterDefinitions": parameters, "steps": steps});
    Ok(format!("{template:#}\n"))
}
