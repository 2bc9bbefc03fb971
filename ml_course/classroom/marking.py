"""Run a learner's lessons in memory, and list how each exercise stands."""

import os
from contextlib import suppress
from pathlib import Path
from shutil import copytree, ignore_patterns
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from ml_course.classroom.copying import present_lessons
from ml_course.classroom.stamps import exercise_of
from ml_course.classroom.updating import NotUpdated, newer_version


def mark_folder(folder: Path, timeout: int) -> bool:
    """Print each lesson's exercises as it finishes. Return whether every lesson ran to its end."""
    present = present_lessons(folder)
    whole = True
    with TemporaryDirectory() as scratch:
        copy = Path(scratch, "lessons")  # so that cells which write files change only a copy
        copytree(folder, copy, ignore=ignore_patterns(".*"), ignore_dangling_symlinks=True)
        for lesson in present:
            results, troubles = mark(copy / lesson.name, lesson, timeout)
            whole &= not troubles
            print(lesson.name)
            for name in filter(None, map(exercise_of, nbformat.read(lesson, 4).cells)):
                print(f"  {results.get(name, 'not reached'):<14} {name}")
            print(*(f"  ! {trouble}\n" for trouble in troubles[:1]), sep="", end="", flush=True)
    return whole


def mark(path: Path, lesson: Path, timeout: int) -> tuple[dict[str, str], list[str]]:
    """Return the status of each exercise that was reached, and what went wrong on the way.

    A copy that is out of date is run as it would be after an update.
    """
    try:
        notebook = nbformat.read(path, 4)
        with suppress(NotUpdated):
            if merged := newer_version(path.read_bytes(), lesson):
                notebook = merged.notebook
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    except Exception as error:
        return {}, [f"It cannot be read as a notebook ({type(error).__name__})."]
    for cell in cells:
        cell.outputs = []  # an earlier result is no evidence
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=timeout,
        allow_errors=True,
        shutdown_kernel="immediate",
        resources={"metadata": {"path": os.fspath(path.parent)}},
    )
    client.log.disabled = True
    troubles = []
    try:
        client.execute(stderr=DEVNULL)
    except CellTimeoutError:
        troubles.append(f"A cell ran for more than {timeout} seconds. Is there an endless loop?")
    except DeadKernelError:
        troubles.append("Python stopped in the middle of a cell.")
    outputs: list[Any] = [out for cell in cells for out in cell.outputs]
    troubles += [
        f"A cell raised {out.ename}: {out.evalue[:200]!r}" for out in outputs if "ename" in out
    ]
    marks = [out.get("metadata", {}) for out in outputs]
    return {each["exercise"]: each["status"] for each in marks if "exercise" in each}, troubles
