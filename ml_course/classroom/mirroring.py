"""Give a kernel a scratch copy of the disk, made piece by piece as its code reaches for files.

The copy stands in a folder of its own, and has the learner's folder at its usual depth, so that
`../data/mine.csv` is found. It holds no link to a real file. Whatever a cell writes or deletes by a
relative path therefore stays in the copy, even from a shell command.
"""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

SMALL = (
    10**6
)  # bytes. Such files of the folder are copied at once, for programs that we cannot see.
WATCHED = ("open", "os.", "shutil.", "sqlite3.connect")  # audit events whose arguments are paths


class Mirror:
    def __init__(self, root: Path, folder: Path) -> None:
        self.root = root
        self.start = root / folder.relative_to(folder.anchor)
        self.start.mkdir(parents=True)
        # Empty stand-ins, each with the real file or folder that fills it when it is first used.
        self.waiting = {
            root / real.relative_to(real.anchor): real for real in [folder, *folder.parents]
        }

    def fetch(self, path: Any) -> None:
        """Fill in each folder on the way to this path, and then the path itself."""
        if not isinstance(path, str | bytes | os.PathLike):
            return
        try:
            whole = os.path.abspath(os.fsdecode(path))
        except OSError:  # a cell has deleted the current folder
            return
        if whole.startswith(str(self.root)):
            for copy in [*reversed(Path(whole).parents), Path(whole)]:
                if real := self.waiting.pop(copy, None):
                    self._fill(copy, real)

    def _fill(self, copy: Path, real: Path) -> None:
        if copy.is_file():
            try:
                shutil.copy2(real, copy)
            except OSError:
                self.waiting[copy] = real  # or the next cell would read half a file
                raise
        elif copy.is_dir():
            with suppress(PermissionError):  # one may pass through a folder that one cannot list
                for child in real.iterdir():
                    self._stand_in(copy / child.name, child)

    def _stand_in(self, copy: Path, real: Path) -> None:
        if os.path.isdir(real):
            if copy not in self.waiting:
                copy.mkdir()
        elif os.path.isfile(real):
            copy.touch()
        else:
            return
        self.waiting[copy] = real


def enter_mirror(root: str, folder: str, words: list[str]) -> None:
    """Move this process into a copy of the folder. `words` may be the paths of files that it needs.

    Python tells us of each file that it is about to use. A shell command or a compiled library does
    not, so these find the folder's small files, and those that a cell names.
    """
    mirror = Mirror(Path(root).resolve(), Path(folder))
    os.chdir(mirror.start)
    mirror.fetch(".")
    for copy, real in list(mirror.waiting.items()):
        with suppress(OSError):
            if copy.parent == mirror.start and real.is_file() and real.stat().st_size <= SMALL:
                mirror.fetch(copy)
    for word in words:
        with suppress(OSError):  # the cell that needs this file will report it
            mirror.fetch(word)

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(WATCHED):
            for argument in arguments[: 1 if event == "open" else 2]:
                mirror.fetch(argument)

    def stat(path: Any, *, original: Any = os.stat, **options: Any) -> Any:
        mirror.fetch(path)
        return original(path, **options)

    sys.addaudithook(on_event)
    for module in os, sys.modules[os.name]:  # asking whether a file exists raises no event
        vars(module)["stat"] = stat
