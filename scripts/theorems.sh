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
keep cubic-period prove --family n,4n,12n+1,16n+1 --for n=1.. --outcome
keep second-cubic-period prove --family 2n,5n,6n+1,8n+1 --for n=1.. --outcome
keep five-move-cubic-period prove --family n,4n,12n+1,15n+1,16n+1 --for n=1.. --outcome
keep law-a-c prove --family a,c --for a=1.. --for c=a+1..
keep law-a-2a-c prove --family a,2a,c --for a=1.. --for c=2a+1..
keep law-a-a+1-c prove --family a,a+1,c --for a=1.. --for c=a+2..
keep law-a-a+2-c prove --family a,a+2,c --for a=1.. --for c=a+3..
keep law-a-4a-c prove --family a,4a,c --for a=1.. --for c=10a..
keep law-1-b-c prove --family 1,b,c --for b=2.. --for c=b+1..
keep huge-set prove 1000000001,2000000003,3000000004
keep cone atlas --at 100,130,370
keep atlas atlas --cover 0.6

# These certificates are too large to keep, so only their figures are.
for share in 0.5 0.8 0.9; do
    "$SPRAGUE" atlas --cover "$share" --quiet --format json
    "$SPRAGUE" atlas --cover "$share" --outcome --quiet --format json
done >"$folder/atlas-figures.jsonl"
