#!/usr/bin/env bash
# Installs the committed sprague as strangers do, and runs the main job with each from another
# folder: with cargo from a git URL and from its packages, and with pip from a wheel, a source
# distribution and a git URL. With --debug nothing is optimised.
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
(cd source && cargo package --locked --workspace --exclude sprague-python --no-verify --target-dir "$work/packed")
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

if [ "${1-}" = --debug ]; then export MATURIN_PEP517_ARGS="--profile dev"; fi

# Installs into a fresh environment, and asks both the command and the module.
with_pip() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet "$2"
    main_job "$1"
    "$1/bin/python" -c 'import sprague; print(sprague.sweep(max=256, check="ward"))' | cmp - summary.txt
}

python3 -m venv builder
builder/bin/pip install --quiet maturin
builder/bin/pip wheel --quiet --no-deps --wheel-dir dist source/crates/python/
builder/bin/maturin sdist --manifest-path source/crates/python/Cargo.toml --out dist
with_pip from-wheel dist/sprague-*-abi3-*.whl
with_pip from-sdist dist/sprague-*.tar.gz
with_pip from-git-by-pip "git+file://$work/source#subdirectory=crates/python"
