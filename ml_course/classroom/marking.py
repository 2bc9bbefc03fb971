"""Run a learner's lessons in memory, and list how each exercise stands."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from ml_course.classroom.copying import NO_LESSONS, NOTEBOOKS, lessons
from ml_course.classroom.recognizing import exercises_in, lesson_of, open_notebook, stored_results
from ml_course.classroom.updating import NotUpdated, newer_version

ENTER = "__import__('ml_course.classroom.mirroring', fromlist=['']).enter_mirror(*{!a})"
TROUBLES_SHOWN = 3  # one error often causes many more


def mark_folder(folder: Path, timeout: int) -> bool:
    """Print each lesson's exercises as it finishes. Return whether every lesson ran to its end."""
    by_name = {lesson.name: lesson for lesson in lessons()}
    whole, found = True, False
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if path.suffix.lower() != ".ipynb" or path.name.startswith("."):
            continue
        results: dict[str, str] = {}
        lesson = by_name.get(path.name)
        try:
            notebook = open_notebook(path)
        except ValueError as error:
            troubles = [str(error)]
        else:
            lesson = lesson or lesson_of(notebook)
            if not lesson:
                if not (NOTEBOOKS / path.name).exists():  # as the glossary does
                    print(f"{path.name} is not one of the lessons, so it was not run.")
                continue
            with suppress(NotUpdated):  # an old copy runs as it would after an update
                if merged := newer_version(path.read_bytes(), lesson):
                    notebook = merged.notebook
            results, troubles = mark(notebook, folder, timeout)
        whole, found = whole and not troubles, True
        _report(path, lesson, results, troubles)
    if not found:
        raise ValueError(NO_LESSONS.format(folder))
    return whole


def _report(path: Path, lesson: Path | None, results: dict[str, str], troubles: list[str]) -> None:
    renamed = f" (a copy of {lesson.stem})" if lesson and lesson.name != path.name else ""
    lines = [path.name + renamed]
    for name in exercises_in(lesson) if lesson else []:
        lines.append(f"  {results.get(name, 'not reached'):<14} {name}")
    lines += [f"  ! {trouble}" for trouble in troubles[:TROUBLES_SHOWN]]
    if more := troubles[TROUBLES_SHOWN:]:
        lines.append(f"  ! And {len(more)} more.")
    print("\n".join(lines), flush=True)


def mark(notebook: Any, folder: Path, timeout: int) -> tuple[dict[str, str], list[str]]:
    """Return the status of each exercise that was reached, and what went wrong on the way."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code" and not _is_skipped(cell)]
    # JSON allows half a letter, which cannot be sent to a kernel.
    code = [cell.source.encode(errors="replace").decode() for cell in cells]
    troubles = []
    with TemporaryDirectory() as scratch:
        first = ENTER.format((scratch, str(folder.resolve()), "\n".join(code)))
        # New cells, since an earlier result is no evidence.
        fresh = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, [first, *code])])
        try:
            _execute(fresh, scratch, timeout)
        except CellTimeoutError:
            troubles.append(
                f"A cell ran for more than {timeout} seconds. Is there an endless loop?"
            )
        except DeadKernelError:
            troubles.append("Python stopped in the middle of a cell.")
        except RuntimeError as error:
            raise ValueError(f"Python could not start. Is the disk full? ({error})") from None
    errors = [out for cell in fresh.cells for out in cell.outputs if "ename" in out]
    troubles += [f"A cell raised {out.ename}: {out.evalue[:200]!r}" for out in errors]
    return stored_results(fresh), troubles


def _is_skipped(cell: Any) -> bool:
    """Has the learner given it nbclient's tag for a cell that is not to be run?"""
    return "skip-execution" in (cell.metadata.get("tags") or [])


def _execute(notebook: Any, scratch: str, timeout: int) -> None:
    """Run it in a thread, since in the main one nbclient takes Ctrl-C for itself."""
    client: Any = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=timeout,
        allow_errors=True,
        shutdown_kernel="immediate",
    )
    client.log.disabled = True
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(asyncio.run, client.async_execute(cwd=scratch, stderr=DEVNULL))
        try:
            running.result()
        finally:
            while not running.done():
                with suppress(AttributeError):  # the kernel may be yet to start
                    client.km.provisioner.process.kill()
                wait([running], timeout=0.1)
