"""Work out a sheet's answers in an older Python, in which our own package cannot be installed.

It reads [cells, ids] as JSON, and prints each id's answers.
"""

import json
import sys
from contextlib import redirect_stdout
from unittest.mock import Mock

cells, ids = json.load(sys.stdin)
answers = []
for student_id in ids:
    key, variables = Mock(), {"__id__": student_id, "display": print}
    sys.modules["ml_course.homework"] = Mock(Key=Mock(return_value=key))
    with redirect_stdout(sys.stderr):
        exec("\n".join(cells), variables)
    answers.append(dict(given[:2] for kind, given, _ in key.method_calls if kind != "written"))
print(json.dumps(answers, default=lambda number: number.item()))
