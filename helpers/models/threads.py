"""Small matrices lose time when threads share them, and round differently with each count."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # finding the libraries takes milliseconds


def one_thread() -> AbstractContextManager[Any]:
    return _controller().limit(limits=1)
