import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    """The command that the package installs."""
    return str(Path(sysconfig.get_path("scripts"), "sprague"))


@pytest.fixture
def command(program):
    def run(*words, format="json"):
        done = subprocess.run(
            [program, *words, "--format", format], capture_output=True, text=True, check=False
        )
        assert done.returncode in (0, 1, 3), done.stderr
        return json.loads(done.stdout) if format == "json" else done.stdout

    return run
