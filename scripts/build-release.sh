#!/usr/bin/env bash
# Builds the release that every later one is compared with, unless that is done, and prints its
# folder. The folder holds the release's source, and its binary as `sprague`.
set -euo pipefail
cd "$(dirname "$0")/.."

commit=ee416d1
folder=$(realpath -m "${CARGO_TARGET_DIR:-target}/released-$commit")
if [ ! -x "$folder/sprague" ]; then
    mkdir -p "$folder"
    git archive "$commit" | tar -x -C "$folder"
    cargo build --locked --release --manifest-path "$folder/Cargo.toml" --target-dir "$folder/target"
    cp "$folder/target/release/sprague" "$folder/sprague"
fi
echo "$folder"
