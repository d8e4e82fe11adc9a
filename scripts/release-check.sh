#!/usr/bin/env bash
# Checks that programs written for the release still work: its public API, and the CSV, JSON,
# b-files and exit statuses of the commands in its manual.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo semver-checks --version >/dev/null 2>&1 || cargo install --locked cargo-semver-checks
release=$(scripts/build-release.sh)

# cargo-semver-checks does not follow a re-export into another crate, and calls such an item
# missing. That is accepted for the items which this test imports by their released paths.
moved=crates/sprague/tests/released_api.rs
status=0
for crate in "$release"/crates/*; do
    name=$(sed -n 's/^name = "\(sprague.*\)"/\1/p;T;q' "$crate/Cargo.toml")
    if report=$(cargo semver-checks --package "$name" --baseline-root "$release" \
        --release-type minor --color never 2>&1); then
        echo "$name: the API is kept"
        continue
    fi
    findings=$(awk '/^Failed in:/ { listed = 1; next } !/^  [a-zA-Z]/ { listed = 0 } listed' <<<"$report")
    while read -r finding; do
        path=$(sed -nE 's/^(struct|enum|function) ([A-Za-z_:]+), previously in file .*/\2/p' <<<"$finding")
        if [ -n "$path" ] && grep -qxF "use $path;" "$moved"; then
            echo "$name: $path is re-exported"
        else
            echo "$name: ${finding:-$report}"
            status=1
        fi
    done <<<"$findings"
done

cargo test --package sprague --test released_api
SPRAGUE_RELEASE=$release cargo test --package sprague --test cli release:: -- --ignored --nocapture
exit "$status"
