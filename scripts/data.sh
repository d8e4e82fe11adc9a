#!/usr/bin/env bash
# Computes the long results in data/ again: about six core hours. The run folders go
# into the folder given, from which the same command resumes. Names after it choose some results.
#
#   scripts/data.sh runs [ward-4096 manabe-1024 ...]
set -euo pipefail
runs=$(realpath -m "${1:?name a folder for the runs}")
shift
cd "$(dirname "$0")/.."
if [ -z "${SPRAGUE-}" ]; then
    cargo build --release --locked
    SPRAGUE=${CARGO_TARGET_DIR:-target}/release/sprague
fi

declare -A questions=(
    [ward-4096]="--max 4096 --check ward --top 20"
    [ward-4300]="--largest 4097..4300 --check ward --top 20"
    [ward-4600]="--largest 4301..4600 --check ward --top 20"
    [manabe-1024]="--max 1024 --check manabe"
    [symmetric-five]="--size 5 --symmetric --max 80 --outcome"
    [ward-sample]="--max 999999999999 --sample 100000 --rng 1 --check ward --keep period=0"
    [longest-outcomes]="--size any --max 33 --outcome"
    [longest-nim]="--size any --max 30"
)
[ $# -gt 0 ] || set -- "${!questions[@]}"

# Undecided sets (exit status 3) are part of a result.
sweep() { "$SPRAGUE" sweep "$@" || [ $? = 3 ]; }

for name; do
    read -ra question <<<"${questions[$name]}"
    question+=(--out "$runs/$name")
    sweep "${question[@]}"
    sweep "${question[@]}" --quiet >"data/$name.txt"
    cp "$runs/$name/summary.json" "data/$name.json"
    if [ "$name" = ward-sample ]; then
        # No period is 0, so the rows that are kept are those of the undecided sets.
        cp "$runs/$name/rows.csv" "data/$name-undecided.csv"
    else
        sweep "${question[@]}" --quiet --format csv >"data/$name.csv"
    fi
done
