"""JupyterHub for one class on one machine. docs/teaching.md has the steps."""

import sys
from importlib.resources import files
from pathlib import Path

c = get_config()  # noqa: F821 (JupyterHub provides it)

# Learners log in with their account on this machine, and only if it is in the group "learners".
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_groups = {"learners"}
c.PAMAuthenticator.pam_normalize_username = True  # or "Ada" is looked up as "ada"

# Passwords must not cross a network in the clear: put a proxy with HTTPS in front of this address.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# This runs as the learner, in a folder that only they can read. A lesson that cannot be updated
# is named in the hub's log, and does not keep them out.
start = (
    "umask 077 && ml-course copy ~/course && cd ~/course"
    ' && { ml-course update .; exec jupyterhub-singleuser "$@"; }'
)
c.Spawner.cmd = ["sh", "-c", start, "sh"]
c.Spawner.args = [
    "--MappingKernelManager.transport_encryption=required",  # or learners could listen in
    f"--LabApp.app_settings_dir={files('ml_course.classroom') / 'settings'}",  # no news pop-up
]
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.http_timeout = 120  # a whole room logs in at once
c.Spawner.environment = {
    "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
    "OPENBLAS_NUM_THREADS": "1",  # learners share the cores
    "OMP_NUM_THREADS": "1",
}
