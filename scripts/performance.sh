#!/usr/bin/env bash
# Runs the benchmarks of docs/performance.md, in about an hour and a half on an idle machine.
# Each benchmark checks its answers. Needs GNU time for the peaks of memory.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
sprague=${CARGO_TARGET_DIR:-target}/release/sprague

grep -m 1 'model name' /proc/cpuinfo 2>/dev/null || sysctl -n machdep.cpu.brand_string
echo "$(getconf _NPROCESSORS_ONLN) cores, $(rustc --version)"

SPRAGUE_RELEASE=$(scripts/build-release.sh) cargo bench --locked -p sprague --bench release
cargo bench --locked -p sprague --bench threads
cargo bench --locked -p sprague-grundy --bench subtraction --bench choice --bench heaps --bench quotients
cargo bench --locked -p sprague-games --bench vector
cargo bench --locked -p sprague-prover --bench families
cargo bench --locked -p sprague-graphgame --bench matching --bench games
cargo run --locked --release --manifest-path scripts/peers/Cargo.toml

environment=$(mktemp -d)
trap 'rm -r "$environment"' EXIT
python3 -m venv "$environment"
"$environment/bin/pip" install --quiet "./crates/python[pandas]"
"$environment/bin/python" crates/python/benches/speed.py

# The peak of memory of a command, whose output must hold the first argument.
peak() {
    local answer=$1
    shift
    env time --format "sprague $*: %M kB, %e s" "$sprague" "$@" --quiet --threads 1 | grep -F "$answer" >/dev/null
}
peak 366,910,240,506 sweep --largest 4096
peak '10,000,000 sets solved' sweep --max 256 --sample 10^7
peak '100,000,000 sets solved' sweep --max 256 --sample 10^8
peak '74,375 cones' atlas --cover 0.9
peak 320442802924 period 25,42,75,92,117 --outcome
