#!/usr/bin/env bash
# A rustc wrapper that adds libFuzzer's coverage counters, to sprague's own crates alone.
# They have no unsafe code, so a sanitizer would only slow the search.
set -euo pipefail

if [[ ${CARGO_PKG_NAME:-} == sprague* && ${CARGO_CRATE_NAME:-} != build_script_* ]]; then
    set -- "$@" -Cpasses=sancov-module \
        -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares}
fi
exec "$@"
