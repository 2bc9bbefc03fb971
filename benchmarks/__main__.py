"""python run.py bench [NAME ...]"""

import sys
from importlib import import_module

from benchmarks.timing import HEADER

NAMES = [
    "sliders",
    "first_charts",
    "site",
    "lessons",
    "curves",
    "network",
    "diagnosing",
    "reading",
    "grading",
    "advice",
    "models",
]

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark named {unknown.pop()}. Choose from {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    module = import_module(f"benchmarks.{name}")
    print(f"\n## {module.__doc__}\n\n{getattr(module, 'HEADER', HEADER)}", flush=True)
    module.main()
