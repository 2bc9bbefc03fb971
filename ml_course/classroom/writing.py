"""Write a user's files whole or not at all, and for no more readers than they had."""

import os
import shutil
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

EARLIER = "earlier"


def write_whole(path: Path, data: bytes, like: Path | None = None, replace: bool = True) -> None:
    """Write a draft, and rename it once it is on the disk. It gets the permissions of `like`."""
    with TemporaryDirectory(dir=path.parent, prefix=".writing-") as scratch:
        draft = Path(scratch, path.name)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if like:
            _copy_owner(like, draft)
            shutil.copystat(like, draft)
            os.utime(draft)  # by its time, an editor that has it open sees that it changed
        if replace or not os.path.lexists(path):
            draft.replace(path)


def write_and_keep(path: Path, data: bytes) -> None:
    """Write a file that its owner may have edited since we last did. The old one is kept."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            write_whole(path, data)
        elif (old := path.read_bytes()) != data:
            kept = keep(old, path)
            write_whole(path.resolve(), data, like=path)
            print(f"The old {path.name} is now {kept}.")
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}.") from None


def keep(data: bytes, path: Path) -> Path:
    """Put the old file in `earlier/` under a free name, unless an interrupted run already has."""
    folder = path.with_name(EARLIER)
    _make_private_folder(folder, like=path)
    kept, numbers = folder / path.name, count(2)
    while True:
        if not os.path.lexists(kept):
            write_whole(kept, data, like=path, replace=False)
        if kept.is_file() and not kept.is_symlink() and kept.read_bytes() == data:
            return kept
        kept = folder / f"{path.stem} ({next(numbers)}){path.suffix}"


def _make_private_folder(folder: Path, like: Path) -> None:
    """Make a folder, if there is none, that only the owner of `like` can enter."""
    if not folder.is_dir():
        folder.mkdir(mode=0o700, exist_ok=True)
        _copy_owner(like, folder)


def _copy_owner(source: Path, path: Path) -> None:
    wanted, now = ((each.st_uid, each.st_gid) for each in (source.stat(), path.stat()))
    if wanted != now:
        os.chown(path, *wanted)
