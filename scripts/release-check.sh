#!/usr/bin/env bash
# Checks that programs written for the release still work: its flags, its Python signatures, and the
# CSV, JSON, b-files and exit statuses of the commands in its manual.
set -euo pipefail
cd "$(dirname "$0")/.."

release=$(scripts/build-release.sh)
python3 crates/python/tests/released_signatures.py "$release"
SPRAGUE_RELEASE=$release cargo test --package sprague --test cli release:: -- --ignored --nocapture
