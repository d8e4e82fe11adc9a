#!/usr/bin/env bash
# Installs the committed sprague as strangers do, from a git URL and from its packages, and runs
# the main job with each from another folder. Arguments, such as --debug, go to `cargo install`.
set -euo pipefail
root=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}

main_job() {
    "$1/bin/sprague" sweep --max 256 --check ward >summary.txt
    grep -F "Check ward: holds for the 2,763,520 sets tested." summary.txt
}

cargo install --locked --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" \
    --root from-git "$@" sprague
main_job from-git

git clone --quiet "$root" source
(cd source && cargo package --locked --workspace --no-verify --target-dir "$work/packed")
mkdir packages
patches=()
for crate in packed/package/*.crate; do
    tar -xzf "$crate" -C packages
    folder=$work/packages/$(basename "$crate" .crate)
    test -s "$folder/LICENSE-MIT" -a -s "$folder/LICENSE-APACHE"
    name=$(basename "${folder%-*}")
    # Until the crates are published, each finds its siblings only through a patch.
    if [ "$name" = sprague ]; then
        program=$folder
    else
        patches+=(--config "patch.crates-io.$name.path='$folder'")
    fi
done
cargo install --locked --path "$program" --root from-packages "${patches[@]}" "$@"
main_job from-packages
