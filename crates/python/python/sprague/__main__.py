"""The command `sprague`."""

import signal
import sys
import sysconfig
from pathlib import Path

from . import _native


def main() -> int:
    """Runs the command, and returns its exit status."""
    # The command answers Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The scripts for Slurm start it again by this file.
    launcher = Path(sys.argv[0]).absolute()
    if launcher.suffix == ".py":
        launcher = Path(sysconfig.get_path("scripts"), "sprague")
    return _native.command(["sprague", *sys.argv[1:]], launcher)


if __name__ == "__main__":
    sys.exit(main())
