"""Where things are, and how other programs are run."""

import subprocess
from pathlib import Path

SMARTCARD = Path(__file__).resolve().parent.parent
PROJECT = SMARTCARD.parent
BUILD = SMARTCARD / "build"


def output_of(*command: str | Path, stdin: str = "", cwd: Path = PROJECT) -> str:
    """Runs a program and returns what it prints, or raises with its messages."""
    done = subprocess.run(
        command, input=stdin, cwd=cwd, capture_output=True, text=True, errors="replace", timeout=900
    )
    if done.returncode:
        words = " ".join(map(str, command))
        raise RuntimeError(f"`{words}` failed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout
