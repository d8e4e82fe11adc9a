#!/usr/bin/env bash
# Formats, lints and type-checks the explorer's page, and tests it in a browser against the given
# binary. It needs Node.js 20 or later, and `chromium` on the PATH or named by $CHROMIUM.
set -euo pipefail
SPRAGUE=$(realpath "${1:?usage: explorer-check.sh BINARY}")
export SPRAGUE
cd "$(dirname "$0")/../crates/sprague/page"

npm ci --silent
for check in format lint types test; do
    npm run --silent "$check"
done
