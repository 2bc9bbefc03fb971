"""The `ml-course` command. Its lazy imports let each command load only what it needs."""

import argparse
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from ml_course.classroom.copying import copy_lessons, require_lessons
lazy from ml_course.classroom.marking import mark_folder
lazy from ml_course.classroom.opening import open_lessons
lazy from ml_course.classroom.updating import update_lessons
lazy from ml_course.diagnosing import run_diagnosis
lazy from ml_course.homework.command import run_grading
lazy from ml_course.homework.making import make_sheet

COMMANDS = {
    "open": "update the lessons in FOLDER, copy those that it lacks, and open them in JupyterLab",
    "update": "only update and copy; your work is carried over, and the old files go to earlier/",
    "copy": "only copy; no file is ever overwritten",
    "check": "run the lessons in FOLDER on copies of its files, and list the right exercises",
    "diagnose": "measure what to try next on a CSV file or a workbook, and predict new rows",
    "grade": "grade homework from its stored answers; nothing that was handed in is run",
    "sheet": "make the students' version of a homework sheet that you wrote",
}


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="ml-course", description="What to Try Next. With no command: ml-course open."
    )
    top.add_argument("--version", action="version", version=version("what-to-try-next"))
    commands = top.add_subparsers(dest="command", required=True)
    command = {
        n: commands.add_parser(n, help=what, description=what) for n, what in COMMANDS.items()
    }
    for name in ("open", "update", "copy", "check"):
        add = command[name].add_argument
        add("folder", nargs="?", default="my-course", type=Path, help="default: my-course")
    add = command["open"].add_argument
    add("--port", type=int, default=8888, help="the first port to try")
    add("--no-browser", action="store_true", help="only print the address")
    add = command["check"].add_argument
    add("--timeout", type=int, default=120, help="seconds for one cell (default: 120)")

    add = command["grade"].add_argument
    add("paths", nargs="+", type=_path, metavar="PATH", help="notebooks, folders and zips")
    add("--csv", type=_path, metavar="FILE", help="write a row for each student and sheet")
    add("--feedback", type=_path, metavar="FOLDER", help="write a page for each student and sheet")
    what = "the source of a sheet of your own, which is run; repeat this for each"
    add("--sheet", action="append", default=[], type=_path, metavar="SOURCE", help=what)
    add("--any-version", action="store_true", help="grade other versions of a sheet too")
    add = command["sheet"].add_argument
    add("source", type=_path, help="your notebook, with the questions and the solution")
    add("--output", required=True, type=_path, metavar="FILE", help="the notebook to hand out")

    add = command["diagnose"].add_argument
    add("file", type=_path)
    add("--target", required=True, metavar="COLUMN", help="what to predict")
    add("--degree", type=int, default=1, help="of the model (default: 1)")
    add("--lam", type=float, default=1.0, help="its penalty (default: 1)")
    add("--task", choices=["regression", "classification"], help="default: by the target")
    for name, what in {
        "keep": "use these as they are, even if they look like a trap",
        "drop": "leave these out",
        "text": "these are categories, exactly as typed",
    }.items():
        add(f"--{name}", action="extend", nargs="+", default=[], metavar="COLUMN", help=what)
    what = "rows that agree in these stay in one fold (default: a key that repeats)"
    grouping = command["diagnose"].add_mutually_exclusive_group().add_argument
    grouping("--groups", action="extend", nargs="+", metavar="COLUMN", help=what)
    grouping("--no-groups", dest="groups", action="store_const", const=False, help="use no key")
    add("--time", metavar="COLUMN", help="validate forward by this (default: the rows' date)")
    add("--no-time", dest="time", action="store_const", const=False, help="shuffle all the same")
    add("--decimal", choices=[".", ","], metavar="MARK", help="settles 1,234: . or ,")
    add("--dayfirst", action=argparse.BooleanOptionalAction, help="settles 01/02/2024")
    add("--yearfirst", action="store_true", help="settles 21-02-03")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a line names the columns")
    add("--encoding", help="of the text, such as cp1251 (default: UTF-8 or Windows-1252)")
    add("--sheet", help="of a workbook with several; or the file in a zip with several")
    add("--seed", type=int, default=0)
    add("--n-jobs", type=int, help="processes to use; -1 for all cores")
    add("--json", action="store_true", help="print the report for programs")
    add("--html", type=_path, metavar="FILE", help="also write the report as one page")
    add("--predict", type=_path, metavar="FILE", help="new rows for the best model to predict")
    add("--output", type=_path, metavar="FILE", help="the CSV file for those rows and predictions")
    return top


def _path(given: str) -> Path:
    return Path(given).expanduser()


def run(command: str, folder: Path = Path(), **options: Any) -> int:
    folder = folder.expanduser()
    if command == "diagnose":
        run_diagnosis(**options)
    elif command == "grade":
        return int(not run_grading(**options))
    elif command == "sheet":
        make_sheet(options["source"], options["output"])
    elif command == "check":
        return int(not mark_folder(folder, options["timeout"]))
    elif command == "copy":
        print(f"Copied {len(copy_lessons(folder))} notebooks to {folder}.")
    else:
        if command == "update":
            require_lessons(folder)  # a mistyped folder must not look up to date
        for path in copy_lessons(folder):
            print(f"Copied {path.relative_to(folder).as_posix()}.")
        all_current = update_lessons(folder)
        if command == "update":
            return int(not all_current)
        open_lessons(folder, options["port"], browser=not options["no_browser"])
    return 0


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help", "--version"):
        arguments = ["open", *arguments]
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):  # many locales have no λ, or cannot decode a path
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        return run(**vars(parser().parse_args(arguments)))
    except ValueError as error:
        print(f"ml-course: {error}", file=sys.stderr)
        return 2
    except OSError as error:  # such as a full disk
        print(
            f"ml-course: {error.strerror or error}: {error.filename or ''}".rstrip(": "),
            file=sys.stderr,
        )
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
