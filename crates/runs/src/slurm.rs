//! The scripts that run a sharded job under Slurm.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use sprague_text::quote;

use crate::{RunError, Shard};

/// A job array with a task for each shard, and the merge that follows it.
///
/// This only writes the scripts; the caller hands them to `sbatch`.
#[derive(Clone, Debug)]
pub struct Submission {
    folder: PathBuf,
    shards: u32,
    /// The lines that both scripts have between their own options and their command.
    preamble: String,
}

impl Submission {
    /// The file in the run's folder to which all its jobs append their output.
    pub const LOG: &str = "slurm.log";

    /// Jobs that run in `directory` and keep their results in `folder`, both absolute paths.
    /// `options` are for `sbatch`, each as `--name` or `--name=value`.
    pub fn new(
        directory: &Path,
        folder: &Path,
        shards: u32,
        options: &[String],
    ) -> Result<Self, RunError> {
        Shard::new(0, shards)?;
        let log = utf8(folder)?.to_owned() + "/" + Self::LOG;
        // In a name without a backslash Slurm expands `%`; in one with, it only drops backslashes.
        let log =
            if log.contains('\\') { log.replace('\\', "\\\\") } else { log.replace('%', "%%") };
        let mut preamble = directive(&format!("--output={log}"))? + "#SBATCH --open-mode=append\n";
        for option in options {
            preamble += &directive(option)?;
        }
        let _ = writeln!(preamble, "\ncd {} || exit", words([utf8(directory)?])?);
        Ok(Self { folder: folder.into(), shards, preamble })
    }

    /// The folder inside a run's in which each shard has its own.
    pub fn shards_folder(folder: &Path) -> PathBuf {
        folder.join("shards")
    }

    /// The script that runs `command` with `--shard` and `--out` for each of `indices`, ascending.
    pub fn array_script(&self, indices: &[u32], command: &[String]) -> Result<String, RunError> {
        let stretches = indices.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        let options =
            format!("sprague\n#SBATCH --array={}", stretches.collect::<Vec<_>>().join(","));
        let (task, parts) = ("\"$SLURM_ARRAY_TASK_ID\"", Self::shards_folder(&self.folder));
        let (command, parts) = (words(command)?, words([utf8(&parts)?])?);
        let line = format!("{command} --shard {task}/{} --out {parts}/{task}", self.shards);
        Ok(self.script(&options, &line))
    }

    /// The script that runs `command`, the merge.
    pub fn merge_script(&self, command: &[String]) -> Result<String, RunError> {
        Ok(self.script("sprague-merge", &words(command)?))
    }

    fn script(&self, name_and_options: &str, line: &str) -> String {
        format!(
            "#!/bin/sh\n#SBATCH --job-name={name_and_options}\n{}{line}\nstatus=$?\n\
             # A failed check (1) and an undecided set (3) are results, not failures of the job.\n\
             case $status in 1 | 3) exit 0 ;; *) exit $status ;; esac\n",
            self.preamble
        )
    }
}

fn utf8(path: &Path) -> Result<&str, RunError> {
    path.to_str().ok_or_else(|| RunError::refused(path, "has a name that is not UTF-8"))
}

fn words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<String, RunError> {
    let words: Vec<_> = words.into_iter().collect();
    shlex::try_join(words.iter().map(AsRef::as_ref))
        .map_err(|error| RunError::Invalid(error.to_string()))
}

/// A line that sbatch reads as this one option, whatever its value holds.
fn directive(option: &str) -> Result<String, RunError> {
    let (name, value) = option.split_once('=').unwrap_or((option, ""));
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if !name.strip_prefix("--").is_some_and(|name| !name.is_empty() && is_name(name)) {
        let cause = format!("{} is not an sbatch option such as --mem=2G", quote(option));
        return Err(RunError::Invalid(cause));
    }
    if value.contains(char::is_control) {
        let cause = format!("the value of {name} has a line break or another control character");
        return Err(RunError::Invalid(cause));
    }
    Ok(if value.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,:/@".contains(c)) {
        format!("#SBATCH {option}\n")
    } else {
        format!("#SBATCH {name}=\"{}\"\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn submission(option: &str) -> Result<Submission, RunError> {
        Submission::new(Path::new("/a b"), Path::new("/a b/50%"), 9, &[option.into()])
    }

    #[test]
    fn users_text_stays_one_word() {
        let command = ["sprague".into(), "$(date); 'x'".into()];
        let script = submission("--comment=say \"hi\"").unwrap();
        let script = script.array_script(&[0, 1, 2, 5, 7, 8], &command).unwrap();
        assert!(script.contains("#SBATCH --array=0-2,5,7-8\n"));
        assert!(script.contains("#SBATCH --output=\"/a b/50%%/slurm.log\"\n"));
        assert!(script.contains("#SBATCH --comment=\"say \\\"hi\\\"\"\n"));
        let line = script.lines().find(|line| line.starts_with("sprague")).unwrap();
        assert_eq!(shlex::split(line).unwrap()[..2], command);
    }

    #[test]
    fn an_option_cannot_start_a_new_line() {
        assert!(submission("--account=x\ndate").is_err() && submission("--a\nb").is_err());
    }
}
