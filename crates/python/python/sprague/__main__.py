"""The command `sprague`."""

import signal
import sys
from pathlib import Path

from . import _native


def main() -> int:
    """Runs the command, and returns its exit status."""
    # The command answers Ctrl-C itself.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The scripts for Slurm start it again in the way that it was started.
    script = Path(sys.argv[0]).absolute()
    launcher = [sys.executable, "-m", "sprague"] if script.suffix == ".py" else [str(script)]
    return _native.command(["sprague", *sys.argv[1:]], launcher)


if __name__ == "__main__":
    sys.exit(main())
