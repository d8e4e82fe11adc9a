//! The scripts that run a sharded job under Slurm.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use sprague_text::quote;

use crate::{FolderError, Manifest, Shard, manifest};

/// A job array with a task for each shard, and the merge that follows it.
///
/// This only writes the scripts; the caller hands them to `sbatch`.
#[derive(Clone, Debug)]
pub struct Submission {
    folder: PathBuf,
    shards: u32,
    /// The options that both jobs have.
    options: Vec<String>,
    directory: String,
    throttle: Option<NonZeroU32>,
    /// The lines with which a task starts the folder, if nothing has.
    start: String,
}

impl Submission {
    /// The file in the run folder to which the merge appends its output. Each task has its own,
    /// beside the folder of its shard.
    pub const LOG: &str = "slurm.log";

    /// Jobs that run in `directory` and keep their results in `folder`, both absolute paths.
    /// `options` are for `sbatch`, each as `--name` or `--name=value`.
    pub fn new(
        directory: &Path,
        folder: &Path,
        shards: u32,
        options: &[String],
    ) -> Result<Self, FolderError> {
        Shard::new(0, shards)?;
        let options = [&["--open-mode=append".into()], options].concat();
        directive(&format!("--output={}", utf8(folder)?))?;
        options.iter().try_for_each(|option| directive(option).map(drop))?;
        let directory = words([utf8(directory)?])?;
        Ok(Self {
            folder: folder.into(),
            shards,
            options,
            directory,
            throttle: None,
            start: String::new(),
        })
    }

    /// Lets at most so many tasks run at once.
    #[must_use]
    pub fn throttled(self, throttle: Option<NonZeroU32>) -> Self {
        Self { throttle, ..self }
    }

    /// Puts the question into the array's script, for a folder that does not have it yet.
    pub fn carrying(self, question: &Manifest) -> Result<Self, FolderError> {
        let json = serde_json::to_string(question).map_err(std::io::Error::from)?;
        let (folder, json, file) = (words([utf8(&self.folder)?])?, words([json])?, manifest::FILE);
        let draft = format!("{folder}/.sprague-\"$SLURM_ARRAY_TASK_ID\".part");
        let start = format!(
            "# Slurm needs this folder for the logs before the job starts.\n\
             mkdir -p {folder}/shards\n\
             if [ ! -e {folder}/{file} ]; then\n    \
             printf '%s\\n' {json} >{draft}\n    \
             mv {draft} {folder}/{file}\nfi\n"
        );
        Ok(Self { start, ..self })
    }

    /// The folder inside a run folder in which each shard has its own.
    pub fn shards_folder(folder: &Path) -> PathBuf {
        folder.join("shards")
    }

    /// The folder of one of those shards.
    pub fn shard_folder(folder: &Path, index: u32) -> PathBuf {
        Self::shards_folder(folder).join(index.to_string())
    }

    /// The folders of the shards that were submitted for `folder`, or else that folder alone.
    pub fn shards_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
        let Ok(entries) = Self::shards_folder(folder).read_dir() else {
            return Ok(vec![folder.into()]);
        };
        let mut shards =
            entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        shards.retain(|shard| shard.is_dir());
        shards.sort();
        Ok(shards)
    }

    /// The options of the array for `indices`, ascending. Its script has them too, but there the
    /// `SBATCH_` variables of the environment outrank them.
    pub fn array_options(&self, indices: &[u32]) -> Vec<String> {
        let stretches =
            indices.chunk_by(|low, high| low + 1 == *high).map(|stretch| match stretch {
                [first, .., last] => format!("{first}-{last}"),
                _ => stretch[0].to_string(),
            });
        let throttle = self.throttle.map(|most| format!("%{most}")).unwrap_or_default();
        let array = format!("--array={}{throttle}", stretches.collect::<Vec<_>>().join(","));
        [&["--job-name=sprague".into(), array, self.output("shards/%a.log")], &self.options[..]]
            .concat()
    }

    /// As [`array_options`](Self::array_options), for the merge.
    pub fn merge_options(&self) -> Vec<String> {
        [&["--job-name=sprague-merge".into(), self.output(Self::LOG)], &self.options[..]].concat()
    }

    /// Whether Slurm can name a file in the folder. It drops every backslash from a name, and then
    /// expands no pattern.
    fn can_be_named(&self) -> bool {
        !self.folder.to_string_lossy().contains('\\')
    }

    fn output(&self, pattern: &str) -> String {
        let folder = self.folder.to_string_lossy().replace('%', "%%");
        if self.can_be_named() {
            format!("--output={folder}/{pattern}")
        } else {
            "--output=/dev/null".into()
        }
    }

    /// Sends the output of a command to `log` in the folder, where Slurm cannot.
    fn redirection(&self, log: &str) -> Result<String, FolderError> {
        Ok(if self.can_be_named() {
            String::new()
        } else {
            format!(" >>{}/{log} 2>&1", words([utf8(&self.folder)?])?)
        })
    }

    /// The script that runs `command` with `--shard` and `--out` for each of `indices`, ascending.
    pub fn array_script(&self, indices: &[u32], command: &[String]) -> Result<String, FolderError> {
        let (task, parts) = ("\"$SLURM_ARRAY_TASK_ID\"", Self::shards_folder(&self.folder));
        let (command, parts) = (words(command)?, words([utf8(&parts)?])?);
        let log = self.redirection(&format!("shards/{task}.log"))?;
        let line = format!("{command} --shard {task}/{} --out {parts}/{task}{log}", self.shards);
        self.script(&self.array_options(indices), &(self.start.clone() + &line))
    }

    /// The script that runs `command`, the merge.
    pub fn merge_script(&self, command: &[String]) -> Result<String, FolderError> {
        self.script(&self.merge_options(), &(words(command)? + &self.redirection(Self::LOG)?))
    }

    /// The job ends with the status of its command.
    fn script(&self, options: &[String], line: &str) -> Result<String, FolderError> {
        let directives =
            options.iter().map(|option| directive(option)).collect::<Result<String, _>>()?;
        Ok(format!("#!/bin/sh\n{directives}\ncd {} || exit\n{line}\n", self.directory))
    }
}

fn utf8(path: &Path) -> Result<&str, FolderError> {
    path.to_str().ok_or_else(|| FolderError::refused(path, "has a name that is not UTF-8"))
}

fn words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<String, FolderError> {
    let words: Vec<_> = words.into_iter().collect();
    shlex::try_join(words.iter().map(AsRef::as_ref))
        .map_err(|error| FolderError::Invalid(error.to_string()))
}

/// A line that sbatch reads as this one option, whatever its value holds.
fn directive(option: &str) -> Result<String, FolderError> {
    let (name, value) = option.split_once('=').unwrap_or((option, ""));
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    if !name.strip_prefix("--").is_some_and(|name| !name.is_empty() && is_name(name)) {
        let cause = format!("{} is not an sbatch option such as --mem=2G", quote(option));
        return Err(FolderError::Invalid(cause));
    }
    if value.contains(char::is_control) {
        let cause = format!("the value of {name} has a line break or another control character");
        return Err(FolderError::Invalid(cause));
    }
    Ok(if value.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,:/@%".contains(c)) {
        format!("#SBATCH {option}\n")
    } else {
        format!("#SBATCH {name}=\"{}\"\n", value.replace('\\', "\\\\").replace('"', "\\\""))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn submission(option: &str) -> Result<Submission, FolderError> {
        Submission::new(Path::new("/a b"), Path::new("/a b/50%"), 9, &[option.into()])
    }

    #[test]
    fn users_text_stays_one_word() {
        let command = ["sprague".into(), "$(date); 'x'".into()];
        let script = submission("--comment=say \"hi\"").unwrap();
        let script = script.array_script(&[0, 1, 2, 5, 7, 8], &command).unwrap();
        assert!(script.contains("#SBATCH --array=0-2,5,7-8\n"));
        assert!(script.contains("#SBATCH --output=\"/a b/50%%/shards/%a.log\"\n"));
        assert!(script.contains("#SBATCH --comment=\"say \\\"hi\\\"\"\n"));
        let line = script.lines().find(|line| line.starts_with("sprague")).unwrap();
        assert_eq!(shlex::split(line).unwrap()[..2], command);
    }

    #[test]
    fn an_option_cannot_start_a_new_line() {
        assert!(submission("--account=x\ndate").is_err() && submission("--a\nb").is_err());
    }
}
