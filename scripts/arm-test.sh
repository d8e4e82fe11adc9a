#!/usr/bin/env bash
# Runs the engines' tests for 64-bit Arm, NEON among them, under emulation on an x86 machine. That
# shows correctness, not speed. Arguments go to the tests.
# Needs Rust's aarch64-unknown-linux-gnu target, and Debian's gcc-aarch64-linux-gnu,
# libc6-dev-arm64-cross and qemu-user.
set -euo pipefail
cd "$(dirname "$0")/.."

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --locked --target aarch64-unknown-linux-gnu -p sprague-grundy \
    --lib --test engines --test sweeps -- "$@"
