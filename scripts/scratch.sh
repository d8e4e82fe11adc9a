# shellcheck shell=bash
# Sourced by the scripts that make documents. It sets $root to the checkout, puts on the PATH the
# folder that their first argument names, or else a release build, and enters an empty folder.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

if (($#)); then
    PATH=$(cd "$1" && pwd):$PATH
else
    cargo build --quiet --release --manifest-path "$root/Cargo.toml"
    PATH=${CARGO_TARGET_DIR:-$root/target}/release:$PATH
fi

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work" || exit
