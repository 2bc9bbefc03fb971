"""The `ml-course` command. Heavy libraries load only after the arguments are read."""

import argparse
import sys
from pathlib import Path

from helpers.classroom.copying import copy_lessons
from helpers.classroom.opening import open_lessons

COMMANDS = ("open", "copy")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="ml-course", description="What to Try Next. With no command: ml-course open."
    )
    commands = top.add_subparsers(dest="command", required=True)
    helps = {
        "open": "copy the lessons that FOLDER lacks, and open them in JupyterLab",
        "copy": "only copy them; no file is ever overwritten",
    }
    command = {name: commands.add_parser(name, help=h, description=h) for name, h in helps.items()}
    for name in ("open", "copy"):
        command[name].add_argument(
            "folder", nargs="?", default="my-course", type=Path, help="default: my-course"
        )
    command["open"].add_argument("--port", type=int, default=8888, help="the first port to try")
    command["open"].add_argument("--no-browser", action="store_true", help="only print the address")
    return top


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help"):
        arguments = ["open", *arguments]
    options = parser().parse_args(arguments)
    try:
        folder = options.folder.expanduser()
        print(f"Copied {len(copy_lessons(folder))} lessons to {folder}.", flush=True)
        if options.command == "open":
            open_lessons(folder, options.port, browser=not options.no_browser)
    except ValueError as error:
        print(f"ml-course: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
