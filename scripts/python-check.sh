#!/usr/bin/env bash
# Builds the Python package into an environment in the target folder, and lints, type-checks and
# tests it, with the manual's page and its notebooks. It needs Python 3.10 or later.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
environment=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")/python

[ -d "$environment" ] || python3 -m venv "$environment"
export VIRTUAL_ENV=$environment PATH=$environment/bin:$PATH
cd "$root/crates/python"
pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt
maturin develop --quiet --locked

ruff format --check --config pyproject.toml . "$root/docs/notebooks"
ruff check --config pyproject.toml . "$root/docs/notebooks"
mypy python benches
python -m mypy.stubtest sprague._native
pytest --quiet --config-file pyproject.toml python tests "$root/docs/python.md"
