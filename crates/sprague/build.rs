//! Names the commit that is built, for `--version` and the manifests of runs.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").arg("--no-optional-locks").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
}

/// The commit, and whether files differ from it.
fn checkout() -> Option<(String, bool)> {
    // An unpacked archive may lie inside some other repository.
    git(&["ls-files", "--error-unmatch", "build.rs"])?;
    let history = git(&["rev-parse", "--git-path", "logs/HEAD"])
        .filter(|log| std::path::Path::new(log).exists());
    // Not all of `..`, where tools leave caches that would have this crate compiled again.
    let crates = std::fs::read_dir("..").ok()?.flatten().map(|entry| entry.path().join("src"));
    let others =
        history.into_iter().chain(["../../Cargo.lock", "../../Cargo.toml"].map(String::from));
    for path in
        crates.filter(|source| !source.starts_with("../python")).chain(others.map(Into::into))
    {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    let changes = git(&["status", "--porcelain", "--untracked-files=no", "..", "../../Cargo.*"])?;
    Some((git(&["rev-parse", "HEAD"])?, !changes.is_empty()))
}

/// What `cargo package` noted of the checkout that it packed.
fn package() -> Option<(String, bool)> {
    let note = std::fs::read_to_string(".cargo_vcs_info.json").ok()?;
    let commit = note.split('"').skip_while(|&word| word != "sha1").nth(2)?;
    Some((commit.into(), note.contains("\"dirty\": true")))
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let build = package().or_else(checkout).map(|(commit, is_changed)| {
        format!(" ({commit:.12}{})", if is_changed { ", modified" } else { "" })
    });
    println!("cargo::rustc-env=SPRAGUE_BUILD={}", build.unwrap_or_default());
}
