#!/usr/bin/env bash
# Checks that the libraries and the command compile for Windows and macOS. Nothing is linked or run.
# Needs Rust's standard library for both targets, which rustup installs if it is there.
set -euo pipefail
cd "$(dirname "$0")/.."

for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target"
    cargo check --locked --target "$target"
done
