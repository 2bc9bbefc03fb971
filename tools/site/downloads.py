"""The files that the site serves itself, so that a page never asks another host."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from fontTools import subset

from tools.build import ROOT

HERE = Path(__file__).parent
PYODIDE = "pyodide@314.0.8"
NUMPY = ["numpy==2.6.0", "--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
FONT = "@fontsource/stix-two-math@5.3.0"
RUNTIME = {  # not every server knows that .mjs is JavaScript
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]},
}
FONT_FILES = {"files/stix-two-math-latin-400-normal.woff": "math.woff", "LICENSE": "math.txt"}
FONT_FACE = '@font-face { font-family: "Course Math"; src: url("math.woff"); font-display: swap; }'
LETTERS = (  # Latin and Greek, upright and italic, with accents, arrows, operators and brackets
    "20-7e,a0-b7,d7,391-3c9,2016-2032,210e,2190-2194,2200-2265,22a4,22c5,22ef,23de-23df,"
    "1d434-1d467,1d6fc-1d71b"
)
NO_NPM = (
    "npm was not found, so the site gets no Python: its exercises will point to the notebooks, and "
    "its formulas will use the reader's own font. Install Node.js, and build again to have both."
)


def fetch_python_and_font(files: Path, static: Path) -> bool:
    """Return False, and say so, if there is no npm to fetch them with."""
    npm = shutil.which("npm")
    if not npm:
        print(NO_NPM, flush=True)
        return False
    python = files / "python"
    runtime = python / PYODIDE.replace("@", "-")  # so that no cache mixes two versions
    runtime.mkdir(parents=True)
    _unpack(npm, PYODIDE, RUNTIME, runtime)
    _unpack(npm, FONT, FONT_FILES, static)
    font = static / "math.woff"  # whole, it would be most of a page's weight
    subset.main([str(font), f"--unicodes={LETTERS}", "--flavor=woff", f"--output-file={font}"])
    only_that = ["--no-deps", "--only-binary=:all:", "--quiet", "--disable-pip-version-check"]
    _module("pip", "download", *NUMPY, *only_that, f"--dest={python}")
    [numpy] = python.glob("numpy*.whl")

    with ZipFile(python / "course.zip", "w", ZIP_DEFLATED) as archive:
        archive.write(HERE / "in_browser.py", "in_browser.py")
        for path in sorted((ROOT / "helpers").rglob("*.py")):
            archive.write(path, path.relative_to(ROOT))
    names = f'const RUNTIME = "./{runtime.name}/";\nconst NUMPY = "{numpy.name}";\n'
    (python / "worker.js").write_text(
        names + (HERE / "static/worker.js").read_text("utf-8"), "utf-8"
    )
    return True


def make_wheel(files: Path) -> str:
    """Pack the course, so that a reader can install it from the site. Return the file's name."""
    _module("hatchling", "build", "--target=wheel", f"--directory={files}")
    return next(files.glob("*.whl")).name


def _unpack(npm: str, package: str, names: dict[str, str], folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        command = [npm, "pack", "--loglevel=error", package]
        subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            archive.extractall(scratch, filter="data")
        for old, new in names.items():
            shutil.copyfile(Path(scratch, "package", old), folder / new)


def _module(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, check=True)
