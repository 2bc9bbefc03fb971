"""Write a learner's files whole or not at all, and for no more readers than they had."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory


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


def make_private_folder(folder: Path, like: Path) -> None:
    """Make a folder, if there is none, that only the owner of `like` can enter."""
    if not folder.is_dir():
        folder.mkdir(mode=0o700, exist_ok=True)
        _copy_owner(like, folder)


def _copy_owner(source: Path, path: Path) -> None:
    wanted, now = ((each.st_uid, each.st_gid) for each in (source.stat(), path.stat()))
    if wanted != now:
        os.chown(path, *wanted)
