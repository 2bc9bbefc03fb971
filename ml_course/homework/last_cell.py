# This cell checks the form of your answers, and stores them. Do not change it.
import json
from typing import Any

STORED = "Stored for grading: "


def in_form(answer: Any, form: Any) -> Any:
    """Return the answer as it is stored, or None if it does not have this form."""
    if getattr(answer, "size", 0) == 1 and hasattr(answer, "item"):
        answer = answer.item()  # a numpy number
    text = answer.strip() if isinstance(answer, str) else ""
    is_number = answer.__class__ in (int, float) and abs(answer) < 1e300
    if form == "text":
        return text or None
    if form == "a number":
        return answer if is_number else None
    for option in form:
        if isinstance(option, str):
            if text.lower() == option.lower():
                return option
        elif is_number and abs(answer - option) <= 1e-6 * abs(option):
            return option
    return None


def in_words(form: Any) -> str:
    return form if form in ("text", "a number") else f"one of {form}"


def store(sheet: str, version: str, forms: Any, variables: Any) -> None:
    answers = {name: in_form(variables.get(name), forms[name]) for name in forms}
    for name, form in forms.items():
        if answers[name] is not None:
            print(f"✓ {name}")
        else:
            given = variables.get(name)
            print(f"✗ {name} must be {in_words(form)}. It is {given!r:.60}.")
    student = str(variables.get("student_id") or "")
    if not student:
        print("✗ There is no id. Type it at the top, and run all cells again.")
    print("\nA ✓ says that the form is right, not the answer. Now save the notebook.\n")
    record = {"sheet": sheet, "version": version, "id": student, "answers": answers}
    print(STORED + json.dumps(record))
