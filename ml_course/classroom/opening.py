"""Start JupyterLab in a learner's folder."""

from pathlib import Path
from tempfile import TemporaryFile

import zmq
from jupyterlab.labapp import LabApp

from ml_course.classroom.copying import lessons


def open_lessons(folder: Path, port: int = 8888, browser: bool = True) -> None:
    """Serve the folder on loopback, with a token, until Ctrl-C. A busy port is skipped."""
    try:
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ValueError(
            f"Your work could not be saved in {folder}: {error.strerror}. "
            "Name a folder you can write to."
        ) from None

    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder.resolve()}",
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.port={port}",
            "--ServerApp.allow_root=True",
            f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
            f"--LabApp.app_settings_dir={Path(__file__).with_name('settings')}",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            # Without this, other users of the machine could listen to a kernel's output.
            *(["--MappingKernelManager.transport_encryption=auto"] if zmq.has("curve") else []),
            *([] if browser else ["--no-browser"]),
        ]
    )
