#!/usr/bin/env bash
# Fails if a dependency, on any platform, states no licence or leaves no choice but a GPL one.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo tree --locked --workspace --all-features --target all --prefix none --format '{l}|{p}' |
    sort -u |
    awk -F '|' '
        NF > 1 {
            free = 0
            choices = split($1, choice, / OR |\//)
            for (i = 1; i <= choices; i++) free += choice[i] !~ /GPL/
            if (!free || ($1 ~ /GPL/ && $1 ~ / AND /)) {
                print $2 " has the licence \"" $1 "\""
                refused = 1
            }
        }
        END { exit refused }'
