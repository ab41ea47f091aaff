//! A script that submits a bake, and an array that waits for it. The tasks get the parameters through their environment.

use super::{Argument, Job, Piece};
use crate::cli::Failure;

fn variable(parameter: &str) -> String {
    format!("JOB_{}", parameter.to_uppercase())
}

/// `options` are for `sbatch`, and `before` goes in the task's script.
fn submission(job: &Job, step: &str, options: &str, before: &str, arguments: &[Argument]) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Fixed(text) => text.clone(),
        Piece::Parameter(name) => format!("${{{}}}", variable(name)),
        Piece::Frames => "${frames[$SLURM_ARRAY_TASK_ID]}".into(),
    };
    let arguments = String::from_iter(
        arguments.iter().map(|pieces| format!(" \\\n  \"{}\"", String::from_iter(pieces.iter().map(piece)))),
    );
    let cores = job.threads.map(|threads| format!(" --cpus-per-task={threads}")).unwrap_or_default();
    format!(
        "\n{step}=$(sbatch --parsable --export=ALL --job-name={}-{step}{cores}{options} \"$@\" <<'END'\n\
         #!/bin/bash\n{before}exec \"$JOB_PROGRAM\"{arguments}\nEND\n)\necho \"{step}: job ${step}\"\n",
        job.name
    )
}

pub(super) fn script(job: &Job) -> Result<String, Failure> {
    let mut text = "#!/bin/bash\n# Run this to submit. Its arguments go to sbatch. A variable that is set already replaces its value here.\nset -eu\n\n".to_owned();
    for parameter in &job.parameters {
        let value = shlex::try_quote(&parameter.value).map_err(|error| Failure::Problem(error.to_string()))?;
        text += &format!(
            "# {}\n[[ ${{{name}+set}} ]] || export {name}={value}\n",
            parameter.help,
            name = variable(&parameter.name)
        );
    }
    let mut options = format!(" --array=0-{}", job.chunks.len() - 1);
    if let Some(bake) = &job.bake {
        text += &submission(job, "bake", "", "", bake);
        options += " --dependency=\"afterok:${bake%%;*}\" --kill-on-invalid-dep=yes";
    }
    Ok(text + &submission(job, "render", &options, &format!("frames=({})\n", job.chunks.join(" ")), &job.render))
}
