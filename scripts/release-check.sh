#!/usr/bin/env bash
# Checks that programs written for the release still work: its flags, and the CSV, JSON, b-files
# and exit statuses of the commands in its manual.
set -euo pipefail
cd "$(dirname "$0")/.."

SPRAGUE_RELEASE=$(scripts/build-release.sh) \
    cargo test --package sprague --test cli release:: -- --ignored --nocapture
