//! Running the binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

pub(crate) struct Output {
    pub(crate) status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// The binary with these arguments, split as a shell would.
pub(crate) fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
    command.args(shlex::split(arguments).unwrap()).current_dir(folder);
    command
}

/// Runs in `folder`, with `input` on standard input.
pub(crate) fn run_with(folder: &Path, arguments: &str, input: &[u8]) -> Output {
    let mut command = command(folder, arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Output::of(output)
}

pub(crate) fn run_in(folder: &Path, arguments: &str) -> Output {
    run_with(folder, arguments, b"")
}

pub(crate) fn pipe(arguments: &str, input: &str) -> Output {
    run_with(tempfile::tempdir().unwrap().path(), arguments, input.as_bytes())
}

pub(crate) fn run(arguments: &str) -> Output {
    pipe(arguments, "")
}

impl Output {
    pub(crate) fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Standard output, after checking the exit status.
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self.out
    }

    /// Standard output as JSON, after checking the exit status.
    #[track_caller]
    pub(crate) fn json(self, status: i32) -> Value {
        serde_json::from_str(&self.exits(status)).unwrap()
    }

    /// Checks that the input was refused with a message that holds `cause`.
    #[track_caller]
    pub(crate) fn refuses(self, cause: &str) {
        assert!(self.err.contains(cause), "{:?} is not in {:?}", cause, self.err);
        assert_eq!(self.exits(2), "");
    }
}
