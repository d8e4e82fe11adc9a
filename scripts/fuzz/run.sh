#!/usr/bin/env bash
# Fuzzes each parser with libFuzzer for SECONDS (120 by default), on one core.
# Usage: scripts/fuzz/run.sh [SECONDS [TARGET...]]
# It needs stable Rust and a C++ compiler. A failing input is saved in scripts/fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")"

seconds=${1:-120}
targets=("${@:2}")
if ((${#targets[@]} == 0)); then
    targets=(seeds/*)
    targets=("${targets[@]#seeds/}")
fi

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/../../target}
cp ../../Cargo.lock .
RUSTC_WRAPPER=$PWD/instrument.sh cargo build --quiet

status=0
mkdir -p artifacts
for target in "${targets[@]}"; do
    mkdir -p "corpus/$target"
    nice "$CARGO_TARGET_DIR/debug/fuzz-$target" "corpus/$target" "seeds/$target" \
        -artifact_prefix="artifacts/$target-" -max_total_time="$seconds" -max_len=512 \
        -timeout=20 -rss_limit_mb=4096 || status=1
done
exit "$status"
