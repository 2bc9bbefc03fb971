"""Compare each student's stored answers with what the teacher's solution gives for their id."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import dataclass, field
from typing import Any

from joblib import Parallel, cpu_count, delayed

from ml_course.classroom.copying import NOTEBOOKS
from ml_course.homework.files import File
from ml_course.homework.hand_ins import Answers, Progress, read_hand_in
from ml_course.homework.key import TEXT, Question, Questions
from ml_course.homework.last_cell import in_form
from ml_course.homework.solving import key_or_failure
from ml_course.homework.source import Source

IDS_FOR_A_CORE = 40  # another process takes about two seconds to import scikit-learn
STALE = "Other cells ran after the answers were stored."
OTHER_VERSION = "It is of another version of the sheet."


@dataclass
class Grade:
    student_id: str
    sheet: str
    questions: list[Question]
    answers: dict[str, Any]
    files: list[str]
    notes: list[str]

    @property
    def scored(self) -> list[Question]:
        return [question for question in self.questions if question.form != TEXT]

    @property
    def written(self) -> list[Question]:
        return [question for question in self.questions if question.form == TEXT]

    @property
    def total(self) -> float:
        return sum(map(self.points, self.scored))

    @property
    def out_of(self) -> float:
        return sum(question.points for question in self.scored)

    def points(self, question: Question) -> float:
        return question.points if question.is_right(self.answers[question.name]) else 0


@dataclass
class Results:
    grades: list[Grade] = field(default_factory=list)
    lessons: list[tuple[str, Progress]] = field(default_factory=list)  # each with its file
    refused: list[tuple[str, str]] = field(default_factory=list)  # a file, and why


def grade_all(files: Iterable[File], sources: list[Source], any_version: bool = False) -> Results:
    """If two sources fit a hand-in, the first is used."""
    results, titles = Results(), {source.title for source in sources}
    waiting: list[tuple[str, Answers, Source]] = []
    for name, data, trouble in files:
        try:
            if trouble:
                raise ValueError(trouble)
            read = read_hand_in(data, titles)
            if isinstance(read, Progress):
                results.lessons.append((name, read))
            else:
                waiting += [(name, each, _source_of(each, sources, any_version)) for each in read]
        except ValueError as error:
            results.refused.append((name, str(error)))

    keys = _keys([(source, found.student_id) for _, found, source in waiting])
    by_student: dict[tuple[str, str], list[Grade]] = defaultdict(list)
    for name, found, source in waiting:
        key = keys[source, found.student_id]
        if isinstance(key, str):
            results.refused.append((name, key))
        else:
            grade = _grade(name, found, source, key)
            by_student[grade.sheet, grade.student_id.strip().lower()].append(grade)
    for student in sorted(by_student):
        results.grades += _without_repeats(by_student[student])
    return results


def _source_of(found: Answers, sources: list[Source], any_version: bool) -> Source:
    named = [source for source in sources if source.title == found.sheet]
    same = [source for source in named if source.version == found.version]
    if not named:
        raise ValueError(f"It is of the sheet {found.sheet[:80]!r}. Give its source in --sheet.")
    if not same and not any_version:
        raise ValueError(
            f"{OTHER_VERSION} Give that version's source in --sheet or, if only the wording "
            "differs, add --any-version."
        )
    return (same or named)[0]


def _keys(wanted: list[tuple[Source, str]]) -> dict[tuple[Source, str], Questions | str]:
    """Run the solution for each id, on all cores if the class is large enough to repay that."""
    jobs = list(dict.fromkeys(wanted))
    workers = min(cpu_count(), 1 + len(jobs) // IDS_FOR_A_CORE)
    work = delayed(key_or_failure)
    # A worker process imports from the folder that it starts in, which must hold no hand-in.
    with chdir(NOTEBOOKS):
        keys = Parallel(workers)(work(source.solution, student_id) for source, student_id in jobs)
    return dict(zip(jobs, keys, strict=True))


def _grade(file: str, found: Answers, source: Source, key: Questions) -> Grade:
    answers = {name: in_form(found.answers.get(name), key[name].form) for name in key}
    notes = [STALE] * found.stale + [OTHER_VERSION] * (found.version != source.version)
    if unasked := [name for name in key if name not in found.answers]:
        notes.append(f"Its last cell did not ask for {', '.join(unasked)}.")
    return Grade(found.student_id, source.title, list(key.values()), answers, [file], notes)


def _without_repeats(grades: list[Grade]) -> list[Grade]:
    """Files with one id share a row if their answers agree. If not, the teacher must choose."""
    different: dict[frozenset[Any], Grade] = {}
    for grade in grades:
        first = different.setdefault(frozenset(grade.answers.items()), grade)
        if first is not grade:
            first.files += grade.files
            first.notes += [note for note in grade.notes if note not in first.notes]
    if len(grades) > 1:
        times = "twice" if len(grades) == 2 else f"{len(grades)} times"
        how = "the same answers" if len(different) == 1 else "different answers: choose one row"
        for grade in different.values():
            grade.notes.append(f"This id was handed in {times}, with {how}.")
    return list(different.values())
