"""The class at a glance, as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from helpers.words import printable
from ml_course.homework.grading import Grade, Results
from ml_course.homework.hand_ins import STATUSES, Progress

MISTAKES_SHOWN = 5


def summary(results: Results, passed_over: list[str]) -> str:
    lines: list[str] = []
    for sheet in sorted({grade.sheet for grade in results.grades}):
        lines += [*_sheet([grade for grade in results.grades if grade.sheet == sheet]), ""]
    for lesson in sorted({each.lesson for _, each in results.lessons}):
        lines += [*_lesson([each for _, each in results.lessons if each.lesson == lesson]), ""]
    noted = [(name, " ".join(g.notes)) for g in results.grades if g.notes for name in g.files]
    for heading, files in ("Graded, but look at these", noted), ("Not graded", results.refused):
        if files:
            lines += [f"{heading}:", *(f"  {name}: {why}" for name, why in files), ""]
    if passed_over:
        lines += ["Passed over, as hidden files, old copies, receipts or your own files:"]
        lines += [*(f"  {name}" for name in passed_over), ""]
    graded = len({file for grade in results.grades for file in grade.files})
    lessons = f" Lessons counted: {len(results.lessons)}." if results.lessons else ""
    lines.append(f"Files graded: {graded}.{lessons} Not graded: {len(results.refused)}.")
    return "\n".join(map(printable, lines))


def _sheet(grades: list[Grade]) -> Iterator[str]:
    first, middle = grades[0], median(grade.total for grade in grades)
    yield f"{first.sheet}: {len(grades)} graded, median {middle:g} of {first.out_of:g} points"
    answers = [
        (question, grade.answers[question.name]) for grade in grades for question in grade.scored
    ]
    asked = Counter(question.name for question, _ in answers)
    right = Counter(question.name for question, answer in answers if question.is_right(answer))
    blank = Counter(question.name for question, answer in answers if answer is None)
    yield "  right  blank"
    for name, count in asked.items():
        yield f"  {right[name] / count:5.0%}  {blank[name] / count:5.0%}  {name}"
    mistakes = Counter(
        f"{question.name}: {words}"
        for question, answer in answers
        for words in question.mistakes_behind(answer)
    )
    if mistakes:
        yield "  The commonest known mistakes, and how many answers fit each:"
        yield from (f"  {n:5}  {words}" for words, n in mistakes.most_common(MISTAKES_SHOWN))
    if first.written:
        yield f"  For you to mark, by the rubric: {', '.join(each.name for each in first.written)}"


def _lesson(copies: list[Progress]) -> Iterator[str]:
    yield f"{copies[0].lesson}: {len(copies)} counted. These results are self-reported."
    yield "  " + "  ".join(STATUSES)
    for name in copies[0].results:
        counts = Counter(copy.results[name] for copy in copies)
        yield "  " + "  ".join(f"{counts[s]:{len(s)}}" for s in STATUSES) + f"  {name}"
