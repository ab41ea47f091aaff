//! A script that submits a bake, and an array that waits for it. Each task's script starts with the parameters, as bash
//! itself quotes them, so they arrive whatever `--export` the user gives.

use super::{Argument, Job, Piece};
use crate::cli::Failure;

const START: &str = r#"#!/bin/bash
# Run this to submit. Its arguments go to sbatch. A variable that is set already replaces its value here.
set -eu

"#;

/// Sorts the user's arguments. Of two options of one name sbatch takes the last, so neither may simply be passed on.
const ARGUMENTS: &str = r#"
options=() after=
while (($#)); do
  case $1 in
    -a* | --arr*) echo "error: this job has its own array; make it again with --frames or --chunk" >&2; exit 2 ;;
    --dep*=*) after=${1#*=} ;;
    -d | --dep*) after=${2:?needs a value, such as afterok:123}; shift ;;
    -d*) after=${1#-d} ;;
    -c* | --cpus-per-t* | --exclusive* | --oversubscribe) cores=; options+=("$1") ;;
    *) options+=("$1") ;;
  esac
  shift
done
"#;

fn variable(parameter: &str) -> String {
    format!("JOB_{}", parameter.to_uppercase())
}

/// `options` are for `sbatch`, and `before` goes in the task's script.
fn submission(job: &Job, step: &str, options: &str, before: &str, arguments: &[Argument]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Fixed(text) => text.clone(),
        Piece::Parameter(name) => format!("${{{}}}", variable(name)),
        Piece::Task => "${tasks[$SLURM_ARRAY_TASK_ID]}".into(),
    };
    let arguments = String::from_iter(
        arguments.iter().map(|pieces| format!(" \\\n  \"{}\"", String::from_iter(pieces.iter().map(piece)))),
    );
    let variables = Vec::from_iter(job.parameters.iter().map(|parameter| variable(&parameter.name))).join(" ");
    let (name, threads) = (&job.name, job.threads.unwrap_or(0));
    format!(
        r#"
{step}_script() {{
echo '#!/bin/bash'
declare -p {variables}
cat <<'END'
export RAYON_NUM_THREADS=${{SLURM_CPUS_PER_TASK:-${{SLURM_CPUS_ON_NODE:-{threads}}}}}
{before}exec "$JOB_PROGRAM"{arguments}
END
}}
{step}=$({step}_script | sbatch --parsable --export=ALL --job-name={name}-{step} $cores ${{options[@]+"${{options[@]}}"}}{options})
echo "{step}: job ${step}"
"#
    )
}

pub(super) fn script(job: &Job) -> Result<String, Failure> {
    let mut text = START.to_owned();
    for parameter in &job.parameters {
        let value = shlex::try_quote(&parameter.value).map_err(|error| Failure::Problem(error.to_string()))?;
        text += &format!(
            "# {}\n[[ ${{{name}+set}} ]] || export {name}={value}\n",
            parameter.help,
            name = variable(&parameter.name)
        );
    }
    let cores = job.threads.map_or("--exclusive".into(), |threads| format!("--cpus-per-task={threads}"));
    text += &format!("\n# Slurm would give a task one core. -c N replaces this.\ncores={cores}\n{ARGUMENTS}");

    // What the user waits for holds up the first step, and that holds up the rest.
    let users_dependency = r#" ${after:+"--dependency=$after"}"#;
    let mut options = format!(" --array=0-{}", job.chunks.len() - 1);
    if let Some(bake) = &job.bake {
        text += &submission(job, "bake", users_dependency, "", bake);
        options += " --dependency=\"afterok:${bake%%;*}\" --kill-on-invalid-dep=yes";
    } else {
        options += users_dependency;
    }
    text += &submission(job, "render", &options, &format!("tasks=({})\n", job.chunks.join(" ")), &job.render);
    // It runs even if a variant has failed, and leaves a blank for that.
    let after_render = " --dependency=\"afterany:${render%%;*}\"";
    Ok(text + &job.sheet.as_ref().map(|sheet| submission(job, "sheet", after_render, "", sheet)).unwrap_or_default())
}
