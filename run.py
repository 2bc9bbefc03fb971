"""Set up the course in .venv, then run it.

python run.py [FOLDER]   open the lessons (any other ml-course arguments work too)
python run.py test       run every test; further arguments go to pytest
python run.py lint       ruff, mypy, and check that the notebooks match their sources
python run.py build      execute notebooks/source/*.py into notebooks/*.ipynb
python run.py site DIR   build the course as a web site
python run.py bench      time every feature beside its peers
"""

from __future__ import annotations  # so that an old Python gets as far as our message

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 15)
TASKS = {
    "test": ("[test]", [["pytest", "--nbval", "--numprocesses=auto"]]),
    "lint": (
        "[test]",
        [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["tools.build", "--check"]],
    ),
    "build": ("[test]", [["tools.build"]]),
    "site": ("[site]", [["tools.site"]]),
    "bench": ("[bench]", [["benchmarks"]]),
}


def has(module: str) -> bool:
    """Does the environment's Python start, is it new enough, and does it find this module?"""
    code = f"import sys, {module}; sys.exit(sys.version_info < {OLDEST})"
    try:
        probe = subprocess.run([PYTHON, "-P", "-c", code], capture_output=True)
    except OSError:
        return False
    return probe.returncode == 0


def install(extra: str) -> None:
    """Install the project, unless this pyproject.toml was already installed from this folder."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = HOME / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == digest and has("ml_course"):
        return
    print("Installing the course. This needs the network and takes a few minutes.", flush=True)
    commands = [[str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]]
    if not has("pip"):  # there is no environment, or the Python behind it is old or gone
        # The base Python, since this one may be the environment's own, which is about to go.
        python = getattr(sys, "_base_executable", sys.executable)
        commands.insert(0, [python, "-m", "venv", "--clear", str(HOME)])
    for command in commands:
        if subprocess.call(command, cwd=ROOT):
            sys.exit("The installation failed; the cause is above. Run this again to resume.")
    for done in (stamp, HOME / "installed"):
        done.write_text(digest)


def run(command: list[str], folder: Path | None = None) -> int:
    """Run a module in the environment. Ctrl-C reaches it directly; we pass on a SIGTERM.

    With -P, no file in the current folder can stand in for one of ours, such as `helpers`.
    """
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    child = subprocess.Popen(
        [PYTHON, "-P", "-m", *command], cwd=folder, env=os.environ | {"PATH": path}
    )
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST:
        needed = ".".join(map(str, OLDEST))
        sys.exit(f"The course needs Python {needed} or newer. This is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0] not in TASKS:
        install("")
        return run(["ml_course.cli", *arguments])
    extra, commands = TASKS[arguments[0]]
    install(extra)
    folder = None if arguments[0] == "site" else ROOT  # its path is meant from where the user is
    return int(any([run([*command, *arguments[1:]], folder) for command in commands]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
