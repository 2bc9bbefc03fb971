"""Run a student's answer and check it. This file runs in the web page, under Pyodide."""

import json
import linecache
import sys
import traceback
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from typing import Any

import numpy as np

from helpers.checking import NOT_YET, Outcome, check
from helpers.judging import in_one_line

NUMPY = dict(vars(np))
ONLY_NUMPY = "On this page there is only numpy. The lesson's data and models need the notebook."


def check_answer(request: str) -> str:
    """Take {name, code, given, earlier} and return {status, html}, both as JSON.

    As in a notebook, it can call what stands above it: the lesson's functions are `given`, and
    `earlier` has the student's answers.
    """
    asked = json.loads(request)
    name, names = asked["name"], {"__name__": "__main__", "np": np, "check": check, "input": _input}
    file = ""
    try:
        _run(asked["given"], file := "the lesson", names)
        for other, code in asked["earlier"].items():
            with redirect_stdout(StringIO()):
                _run(code, file := f"your answer to {other}", names)
        _run(asked["code"], file := "your code", names)
        missing = Outcome(name, NOT_YET, f"Your code must define a function named `{name}`.")
        outcome = check(name, names[name]) if name in names else missing
    except BaseException as error:  # such as SystemExit, which `check` lets through
        outcome = Outcome(name, NOT_YET, *_describe(error, file))
    if "NameError" in outcome.message:
        outcome = replace(outcome, message=f"{outcome.message.rstrip('.')}. {ONLY_NUMPY}")
    vars(np).update(NUMPY)  # a slip such as np.mean = 3 must not spoil the next check
    sys.stdout.flush()
    html = outcome._repr_mimebundle_()[0]["text/html"]
    return json.dumps({"status": outcome.status, "html": html})


def _input(*_: Any) -> str:
    raise RuntimeError("Nobody can type here. Your function gets its inputs as arguments.")


def _run(code: str, file: str, names: dict[str, Any]) -> None:
    linecache.cache[file] = len(code), None, code.splitlines(True), file  # to quote its lines
    exec(compile(code, file, "exec"), names)


def _describe(error: Any, file: str) -> tuple[str, str]:
    """Return the error, and a traceback of the student's own lines."""
    if isinstance(error, ModuleNotFoundError):
        return ONLY_NUMPY, ""
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if frame.filename.startswith("your ")]
    return f"{file.capitalize()} raised {in_one_line(error)}", "".join(trace.format(chain=False))
