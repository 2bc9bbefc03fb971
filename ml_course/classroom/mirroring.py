"""Give a kernel a scratch copy of the disk, made piece by piece as its code reaches for files.

The copy stands in a folder of its own, and has the learner's folder at its usual depth, so that
`../data/mine.csv` is found. It holds no link to a real file. Whatever a cell writes or deletes by a
relative path therefore stays in the copy, even from a shell command.
"""

import os
import re
import shutil
import sys
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Any

WATCHED = ("open", "os.", "shutil.", "sqlite3.connect")  # audit events whose arguments are paths
BYTES_AHEAD, FILES_AHEAD = 10**7, 1000  # how much of the folder is copied before anything runs
UNTOUCHED = 400_000_000  # a stand-in's time, in 1982, until something writes to it
real_stat = os.stat


class Mirror:
    def __init__(self, root: Path, folder: Path) -> None:
        self.root = root
        self.start = root / folder.relative_to(folder.anchor)
        self.start.mkdir(parents=True)
        # Empty stand-ins, each with the real file or folder that fills it when it is first used.
        reals = [folder, *folder.parents]
        self.waiting = {root / real.relative_to(real.anchor): real for real in reals}

    def inside(self, path: Any) -> Path | None:
        """Return the path in full, if it is one and leads into the copy."""
        with suppress(TypeError, OSError):  # it is no path, or a cell has deleted its own folder
            whole = Path(os.path.abspath(os.fsdecode(path)))
            if whole.is_relative_to(self.root):
                return whole
        return None

    def fetch(self, path: Any) -> None:
        """Fill in each folder on the way to this path, and then the path itself."""
        whole = self.inside(path)
        for copy in [*reversed(whole.parents), whole] if whole else []:
            if real := self.waiting.pop(copy, None):
                self._fill(copy, real)

    def stat(self, path: Any, **options: Any) -> Any:
        """Describe a file without copying it."""
        if options.get("dir_fd") is None and (copy := self.inside(path)):
            self.fetch(copy.parent)
            if copy in self.waiting and _is_stand_in(copy):
                path = self.waiting[copy]
        return real_stat(path, **options)

    def on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event.startswith(WATCHED):
            for argument in arguments[: 1 if event == "open" else 2]:
                self.fetch(argument)
        if event == "os.rename":
            old, new = map(self.inside, arguments[:2])
            for copy, real in list(self.waiting.items()):
                if old and new and copy.is_relative_to(old):
                    self.waiting[new / copy.relative_to(old)] = real

    def fetch_ahead(self, code: str) -> None:
        """Another program, or a compiled library, does not tell Python which files it opens.

        So copy those that the code names, and then the folder's own, the small ones first.
        """
        commands = " ".join(re.findall(r"(?m)^\s*[!%](.*)", code))
        named = [path for word in re.findall(r"[^\s\"';|<>]+", commands) for path in glob(word)]
        for path in [*named, *re.findall(r"""(?<=["'])[^"'\n]+(?=["'])""", code)]:
            with suppress(OSError):  # the cell that needs this file will report it
                self.fetch(path)
        paths = [self.start]
        for path in paths:  # the list grows, so this goes through the nearest folders first
            if len(paths) < FILES_AHEAD and (path == self.start or path.name[0] != "."):
                paths += path.iterdir() if path.is_dir() else []
        files = filter(os.path.isfile, paths[:FILES_AHEAD])
        room = BYTES_AHEAD
        for size, path in sorted((path.stat().st_size, path) for path in files):
            if (room := room - size) >= 0:
                with suppress(OSError):
                    self.fetch(path)

    def _fill(self, copy: Path, real: Path) -> None:
        if _is_stand_in(copy):
            try:
                shutil.copy2(real, copy)
            except OSError:
                self._stand_in(copy, real)  # or the next cell would read half a file
                raise
        elif os.path.isdir(copy):
            with suppress(OSError):  # one may pass through a folder that one cannot list
                for child in real.iterdir():
                    if not os.path.lexists(copy / child.name):
                        self._stand_in(copy / child.name, child)

    def _stand_in(self, copy: Path, real: Path) -> None:
        if os.path.isdir(real):
            copy.mkdir()
        elif os.path.isfile(real):
            copy.write_bytes(b"")
            os.utime(copy, (UNTOUCHED, UNTOUCHED))
        self.waiting[copy] = real


def _is_stand_in(copy: Path) -> bool:
    try:
        return real_stat(copy).st_mtime == UNTOUCHED
    except OSError:
        return False


def enter_mirror(root: str, folder: str, code: str) -> None:
    """Move this process into a copy of the folder, for the rest of its life."""
    mirror = Mirror(Path(root).resolve(), Path(folder))
    os.chdir(mirror.start)
    sys.addaudithook(mirror.on_event)
    for module in os, sys.modules[os.name]:  # asking whether a file exists raises no event
        vars(module)["stat"] = mirror.stat
    mirror.fetch_ahead(code)
