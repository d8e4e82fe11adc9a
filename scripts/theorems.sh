#!/usr/bin/env bash
# Proves the theorems in data/theorems again, in about a minute: each as text and as a certificate.
set -euo pipefail
cd "$(dirname "$0")/.."
if [ -z "${SPRAGUE-}" ]; then
    cargo build --release --locked
    SPRAGUE=${CARGO_TARGET_DIR:-target}/release/sprague
fi
folder=data/theorems
mkdir -p "$folder"

keep() {
    local name=$1
    shift
    "$SPRAGUE" "$@" --quiet --certificate "$folder/$name.json" >"$folder/$name.txt"
}
keep 1-4-5n prove --family 1,4,5n --for n=1..
keep 2-5-c prove --family 2,5,c --for c=6..
keep a-2a+1-3a prove --family a,2a+1,3a --for a=1..
keep quadratic-preperiod prove --family 5n-2,5n+3,10n+2 --for n=1..
keep quadratic-period prove --family n+1,2n+3,3n+4 --for n=1..
keep 3-7-10-90k+54 prove --family 3,7,10,90k+54 --for k=0..
keep huge-set prove 1000000001,2000000003,3000000004
keep cone atlas --at 100,130,370
keep atlas atlas --cover 0.6

for b in {2..20}; do
    "$SPRAGUE" prove --family "1,$b,c" --for "c=$((b + 1)).." --quiet --format json
done >"$folder/1-b-c.jsonl"

# These certificates are too large to keep, so only their figures are.
for share in 0.5 0.8 0.9; do
    "$SPRAGUE" atlas --cover "$share" --quiet --format json
    "$SPRAGUE" atlas --cover "$share" --outcome --quiet --format json
done >"$folder/atlas-figures.jsonl"
