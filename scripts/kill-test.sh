#!/usr/bin/env bash
# Kills a saved sweep at random instants, again and again. Each run that gets to its end must have
# the bytes of an unbroken one.
#
#   scripts/kill-test.sh BINARY [KILLS]
set -euo pipefail
sprague=$(realpath "$1")
wanted=${2:-1000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

sweep=("$sprague" sweep --max 150 --check 'a > 9 implies ward' --top 5 --by preperiod-c --rows --quiet)
started=$(date +%s%N)
"${sweep[@]}" --out whole >/dev/null
# Any instant of an unbroken run can be met, from the first file to the last.
microseconds=$((($(date +%s%N) - started) / 1000))

signals=(KILL KILL INT TERM)
kills=0 runs=0
RANDOM=1
while ((kills < wanted)); do
    delay=$((1 + (RANDOM * 32768 + RANDOM) % microseconds / (1 + RANDOM % 4)))
    status=0
    timeout --foreground --preserve-status --signal "${signals[RANDOM % 4]}" "${delay}e-6" \
        "${sweep[@]}" --out run >/dev/null 2>errors || status=$?
    case $status in
        0)
            diff -r --exclude journal --exclude lock whole run
            rm -r run
            runs=$((runs + 1))
            ;;
        130 | 137 | 143) kills=$((kills + 1)) ;;
        *) cat errors && exit 1 ;;
    esac
done
"${sweep[@]}" --out run >/dev/null
diff -r --exclude journal --exclude lock whole run
echo "$kills kills; all $((runs + 1)) runs ended with the same bytes"
