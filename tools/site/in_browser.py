"""Run a student's answer and check it. This file runs in the web page, under Pyodide."""

import json
import linecache
import sys
import traceback
from contextlib import redirect_stdout, suppress
from io import StringIO
from typing import Any

import numpy as np

from helpers.checking import NOT_YET, Outcome, check
from helpers.judging import in_one_line


def check_answer(request: str) -> str:
    """Take {name, code, earlier} and return {status, html}, both as JSON.

    `earlier` are the answers above this one that it calls, as it could in a notebook.
    """
    asked = json.loads(request)
    name, names = asked["name"], {"__name__": "__main__", "np": np, "check": check}
    for place, code in enumerate(asked["earlier"]):
        with suppress(Exception), redirect_stdout(StringIO()):
            _run(code, f"earlier answer {place + 1}", names)
    try:
        _run(asked["code"], "your code", names)
        missing = Outcome(name, NOT_YET, f"Your code must define a function named `{name}`.")
        outcome = check(name, names[name]) if name in names else missing
    except BaseException as error:  # such as SystemExit, which `check` lets through
        outcome = Outcome(name, NOT_YET, *_describe(error))
    sys.stdout.flush()
    html = outcome._repr_mimebundle_()[0]["text/html"]
    return json.dumps({"status": outcome.status, "html": html})


def _run(code: str, file: str, names: dict[str, Any]) -> None:
    linecache.cache[file] = len(code), None, code.splitlines(True), file  # to quote its lines
    exec(compile(code, file, "exec"), names)


def _describe(error: Any) -> tuple[str, str]:
    """Return the error, and a traceback of the student's own lines."""
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if frame.filename == "your code"]
    return f"Your code raised {in_one_line(error)}", "".join(trace.format(chain=False))
