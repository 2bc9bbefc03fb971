"""Find the handed-in files in folders and zips, and read them into memory within limits."""

import os
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo, is_zipfile

from ml_course.classroom.recognizing import UNREADABLE
from ml_course.classroom.writing import EARLIER

MB = 10**6
FILE_LIMIT = 25 * MB  # a sheet with its charts has under 1 MB
ZIP_LIMIT = 4000 * MB  # for all that is read from one zip, and from the zips inside it
INNER_ZIP_LIMIT = 4 * FILE_LIMIT
MEMBER_LIMIT = 50_000
TOO_LARGE = f"It is larger than the limit of {FILE_LIMIT // MB} MB."
# Hidden files, folders of old copies, and the receipt that Blackboard adds to each hand-in.
ASIDE = re.compile(
    rf"\._.*|\.[^.].*(?<!\.ipynb)(?<!\.zip)|__MACOSX|__pycache__|{EARLIER}|.*_attempt_[-\d]+\.txt"
)


class File(NamedTuple):
    name: str
    data: bytes = b""
    trouble: str = ""


class Files:
    """Yields each file once. The teacher's own `outputs`, and what is no one's work, are only
    listed, in `passed_over`."""

    def __init__(self, paths: list[Path], outputs: list[Path]) -> None:
        self.paths = paths
        self.passed_over: list[str] = []
        self._outputs = {os.path.realpath(path) for path in outputs}
        self._seen: set[str] = set()
        self._room = 0

    def __iter__(self) -> Iterator[File]:
        for path in self.paths:
            yield from self._on_disk(path)

    def _on_disk(self, path: Path) -> Iterator[File]:
        if (real := os.path.realpath(path)) in self._seen:
            return
        self._seen.add(real)
        name = str(path)
        try:
            if real in self._outputs:
                self.passed_over.append(name)
            elif path.is_dir():
                for child in sorted(path.iterdir()):
                    if ASIDE.fullmatch(child.name):
                        self.passed_over.append(str(child))
                    elif child.is_symlink() and child.is_dir():
                        yield File(str(child), trouble="It is a link to a folder. Name it too.")
                    else:
                        yield from self._on_disk(child)
            elif not path.is_file():
                yield File(name, trouble="There is no such file.")
            elif _is_zip(name) or (path in self.paths and is_zipfile(path)):
                self._room = ZIP_LIMIT
                yield from self._in_zip(name, path, ZIP_LIMIT)
            elif path.stat().st_size > FILE_LIMIT:
                yield File(name, trouble=TOO_LARGE)
            else:
                yield File(name, path.read_bytes())
        except OSError as error:
            yield File(name, trouble=UNREADABLE.format(error.strerror))

    def _in_zip(self, name: str, file: Path | IO[bytes], limit: int) -> Iterator[File]:
        try:
            archive = ZipFile(file)
        except Exception:  # a damaged zip can go wrong in any way
            yield File(name, trouble="It cannot be opened as a zip.")
            return
        with archive:
            members = [each for each in archive.infolist() if not each.filename.endswith("/")]
            size = sum(each.file_size for each in members if each.file_size <= FILE_LIMIT)
            limit = min(limit, self._room)
            if len(members) > MEMBER_LIMIT or size > limit:
                limits = f"{MEMBER_LIMIT:,} files or {limit // MB:,} MB"
                yield File(name, trouble=f"It holds more than the limit of {limits}.")
                return
            self._room -= size
            if not members:
                yield File(name, trouble="It is an empty zip.")
            for member in sorted(members, key=lambda each: each.filename):
                found = f"{name}/{member.filename}"
                if any(map(ASIDE.fullmatch, re.split(r"[/\\]", member.filename))):
                    self.passed_over.append(found)
                elif (read := _member(found, archive, member)).trouble or not _is_zip(found):
                    yield read
                elif isinstance(file, Path):  # a student's own zip, inside the class's
                    yield from self._in_zip(found, BytesIO(read.data), INNER_ZIP_LIMIT)
                else:
                    yield File(found, trouble="It is a zip inside two others. Unpack it.")


def _member(name: str, archive: ZipFile, member: ZipInfo) -> File:
    if member.file_size > FILE_LIMIT:
        return File(name, trouble=TOO_LARGE)
    if member.flag_bits & 1:
        return File(name, trouble="It needs a password.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others
        return File(name, trouble="It is packed by an unusual method. Unpack it yourself.")
    try:
        with archive.open(member) as stream:
            return File(name, stream.read(member.file_size))  # no more, even if the size is a lie
    except Exception:
        return File(name, trouble="It is damaged inside the zip.")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
