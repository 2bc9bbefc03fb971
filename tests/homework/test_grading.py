"""`ml-course grade` on what a class really hands in."""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from ml_course.classroom.copying import lessons, sheets
from ml_course.cli import main
from ml_course.homework import files
from ml_course.homework.hand_ins import read_hand_in
from tools import students

SHEET = sheets()[0]


def hand_in(student_id="ada", slip="", sheet=SHEET, **typed):
    return json.dumps(students.student(sheet, student_id, slip, **typed)[0]).encode()


def edited(change, student_id="bob"):
    notebook = students.student(SHEET, student_id)[0]
    change(notebook)
    return json.dumps(notebook).encode()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


@pytest.fixture
def grade(tmp_path, monkeypatch, capsys):
    """Return a function that grades the given files: the exit code, the CSV's rows and the text."""
    monkeypatch.chdir(tmp_path)

    def run(handed, *options):
        for name, data in handed.items():
            Path("in", name).parent.mkdir(parents=True, exist_ok=True)
            Path("in", name).write_bytes(data)
        code = main(["grade", "in", *options, "--csv", "grades.csv"])
        with open("grades.csv", encoding="utf-8-sig", newline="") as file:
            return code, list(csv.DictReader(file)), capsys.readouterr().out

    return run


def test_a_class_in_folders_and_zips_under_any_names(grade):
    export = {
        "Bob B_12_assignsubmission_file_/sheet (1).IPYNB": hand_in("bob", "no root"),
        "../../cy.ipynb.txt": hand_in("cy", "swapped", why_a_test_set="Because.\nOf λ."),
        "dee.zip": zipped({"work/2.ipynb": hand_in("Dee", "swapped", sheets()[1])}),
        "__MACOSX/._cy.ipynb": b"\0",
        "dee\\.ipynb_checkpoints\\2.ipynb": b"",
        "Sheet 1_cy_attempt_2027-01-05-10-11-12.txt": b"Name: cy",
    }
    handed = {
        "a/b/c.ipynb": hand_in(),
        "a/.ipynb_checkpoints/c.ipynb": b"",
        "x.zip": zipped(export),
    }
    code, rows, said = grade(handed, "in/a")
    assert code == 0
    assert [(row["id"], row["total"], row["out of"]) for row in rows] == [
        ("ada", "15", "15"),
        ("bob", "14", "15"),
        ("cy", "13", "15"),
        ("dee", "10", "12"),
    ]
    assert [row["dummy_rmse points"] for row in rows] == ["1", "0", "1", ""]
    assert rows[2]["why_a_test_set text"] == "Because.\nOf λ."
    assert rows[2]["why_a_test_set rubric"].count("[1] ") == 3
    for words in [
        "3 graded, median 14 of 15",
        "67% 0% dummy_rmse",
        "1 dummy_rmse: You did not take the square root.",
        ".ipynb_checkpoints",
        "__MACOSX",
    ]:
        assert words in " ".join(said.split())
    assert sorted(os.listdir()) == ["grades.csv", "in"]


def replaced(old, new):
    return lambda: hand_in("bob").replace(old, new)


BAD = {
    "empty.ipynb": (lambda: b"", "cannot be read"),
    "half.ipynb": (lambda: hand_in()[:5000], "cannot be read"),
    "sheet.pdf": (lambda: b"%PDF-1.7\xff", "cannot be read"),
    "deep.ipynb": (lambda: b"[" * 100_000, "cannot be read"),
    "cells.ipynb": (lambda: edited(lambda n: n.update(cells=[3])), "cannot be read"),
    "fresh.ipynb": (SHEET.read_bytes, "not run"),
    "cleared.ipynb": (lambda: edited(lambda n: n["cells"][-1].update(outputs=[])), "not run"),
    "cut.ipynb": (lambda: edited(lambda n: n["cells"].pop()), "was deleted"),
    "nobody.ipynb": (replaced(rb"\"bob\"", rb"\" \""), "no student id"),
    "long.ipynb": (lambda: hand_in("x" * 101), "limit of 100"),
    "essay.ipynb": (lambda: hand_in("bob", why_a_test_set="x" * 10**6), "1,000,000"),
    "surrogate.ipynb": (replaced(rb"\"bob\"", rb"\"\\ud800\""), "fails for the id"),
    "damaged.ipynb": (replaced(rb"\"answers\": {", rb"\"answers\": "), "damaged"),
    "old.ipynb": (replaced(rb"\"version\": \"", rb"\"version\": \"0"), "another version"),
    "private.ipynb": (replaced(rb"\"sheet\": \"", rb"\"sheet\": \"My "), "--sheet"),
    "other.ipynb": (lambda: nbformat.writes(nbformat.v4.new_notebook()).encode(), "neither"),
    "large.ipynb": (lambda: bytes(files.FILE_LIMIT + 1), "25 MB"),
    "broken.zip": (lambda: zipped({"a": b"a"})[:-9], "cannot be opened"),
    "empty.zip": (lambda: zipped({}), "empty zip"),
    "bomb.zip": (lambda: zipped({"a.ipynb": bytes(files.FILE_LIMIT + 1)}), "25 MB"),
    "bombs.zip": (
        lambda: zipped({"a.zip": zipped(dict.fromkeys("abcde", bytes(files.FILE_LIMIT)))}),
        "100 MB",
    ),
    "nested.zip": (lambda: zipped({"a.zip": zipped({"b.zip": zipped({})})}), "inside two others"),
    "bzip.zip": (lambda: zipped({"a": b"a"}, zipfile.ZIP_BZIP2), "unusual method"),
    "crc.zip": (lambda: zipped({"a": b"one"}, 0).replace(b"one", b"two"), "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_and_stops_nothing(grade, name):
    make, words = BAD[name]
    code, (good, bad), said = grade({name: make(), "z.ipynb": hand_in()})
    assert (code, good["total"], bad["total"]) == (1, "15", "")
    assert name in bad["file"] and words in bad["note"]
    assert any(name in line and words in line for line in said.splitlines())


def test_zips_inside_a_zip_share_its_limit(grade, monkeypatch):
    monkeypatch.setattr(files, "ZIP_LIMIT", 3_000_000)
    inner = zipped({"a.ipynb": bytes(2_000_000)})
    _, rows, _ = grade({"class.zip": zipped({"1.zip": inner, "2.zip": inner})})
    assert ["limit" in row["note"] for row in rows] == [False, True]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("text"), inner),
    max_leaves=4,
)


@pytest.mark.parametrize("field", ["source", "outputs", "cell_type", "execution_count", "metadata"])
@given(value=JSON)
def test_no_value_in_a_cell_gives_a_traceback(field, value):
    notebook = json.loads(SHEET.read_bytes())
    notebook["cells"][-1][field] = value
    with pytest.raises(ValueError, match=r"^It"):
        read_hand_in(json.dumps(notebook).encode(), set())


def test_other_editors_ways_of_saving_change_nothing(grade):
    def as_hosted(notebook):
        text = notebook["cells"][-1]["outputs"][0]["text"]
        pieces = [text[:-40], text[-40:].replace("\n", "\r\n")]
        notebook["cells"][-1]["outputs"] = [
            {"output_type": "stream", "name": "stdout", "text": [each]} for each in pieces
        ]
        notebook.update(metadata={}, nbformat_minor=0)
        for cell in notebook["cells"]:
            cell.update(execution_count=None, metadata={"id": cell.pop("id")})

    handed = {"a": edited(as_hosted), "b": hand_in("cy").decode().encode("utf-8-sig")}
    code, rows, _ = grade(handed)
    assert (code, [row["total"] for row in rows]) == (0, ["15", "15"])


def test_one_id_twice(grade):
    handed = {
        "1": hand_in(),
        "2": hand_in(" ADA"),
        "3": hand_in("bo"),
        "4": hand_in("bo", "percent"),
    }
    code, rows, said = grade(handed)
    assert (code, [row["total"] for row in rows]) == (1, ["15", "15", "14"])
    assert rows[0]["file"].split() == [str(Path("in/1")), str(Path("in/2"))]
    assert said.count("twice, with the same") == said.count("twice, with different") == 2


def test_two_sheets_in_one_notebook_and_an_id_that_kept_its_capitals(grade, tmp_path):
    careless = tmp_path / SHEET.name
    careless.write_bytes(
        SHEET.read_bytes().replace(b"(student_id).strip().lower()", b"(student_id)")
    )
    both = students.student(careless, "AB123")[0]
    both["cells"] += students.student(sheets()[1], "AB123")[0]["cells"]
    rows = grade({"a": json.dumps(both).encode()})[1]
    assert [(row["id"], row["total"]) for row in rows] == [("AB123", "15"), ("ab123", "12")]


def test_late_runs_and_other_versions_are_graded_with_a_note(grade):
    late = edited(lambda n: n["cells"][-3].update(execution_count=99), "ada")
    code, rows, _ = grade({"late": late, "old": BAD["old.ipynb"][0]()}, "--any-version")
    assert (code, [row["total"] for row in rows]) == (1, ["15", "15"])
    assert "ran after" in rows[0]["note"] and "another version" in rows[1]["note"]


def test_forged_answers_of_any_type_get_no_points(grade):
    def forge(notebook):
        output = notebook["cells"][-1]["outputs"][0]
        head, _, record = output["text"].partition("{")
        record = json.loads("{" + record)
        odd = [True, float("nan"), 10**400, [1], {"a": 1}, "x", float("inf")] * 2
        record["answers"] = dict(zip(record["answers"], odd, strict=True))
        output["text"] = head + json.dumps(record)

    assert grade({"a": edited(forge)}, "--feedback=pages")[1][0]["total"] == "0"


def test_nothing_that_was_handed_in_is_run(tmp_path):
    """The class is large enough for worker processes, and the teacher stands in its folder."""
    sign, folder = tmp_path / "was run", tmp_path / "in"
    code = f"open({str(sign)!r}, 'w')"
    folder.mkdir()
    for module in "joblib", "random", "signal", "sitecustomize", "sklearn":
        (folder / f"{module}.py").write_text(code)
    for k in range(40):
        notebook = students.student(SHEET, f"{k}'\"")[0]
        notebook["cells"][1]["source"] = f"# SOLUTION\n{code}"
        (folder / f"{k}.ipynb").write_text(json.dumps(notebook))
    command = [sys.executable, "-P", "-m", "ml_course.cli", "grade", "."]
    said = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert "40 graded, median 15 of 15" in said.stdout, said.stderr
    refused = subprocess.run([*command, "--sheet=0.ipynb"], cwd=folder, capture_output=True)
    assert b"not a teacher's source" in refused.stderr
    assert not sign.exists()


@pytest.mark.parametrize("text", ["=1+1", "@SUM(1)", " +1", "-1", "a;=1", 'a\n"=1', "a\t=1"])
def test_no_cell_becomes_a_formula_whatever_the_separator(grade, text):
    _, [row], _ = grade({"a.zip": zipped({text: hand_in(text, why_a_test_set=text)})})
    assert row["why_a_test_set text"].replace("'", "") == text.strip()
    for separator in ",;\t":
        with open("grades.csv", encoding="utf-8-sig", newline="") as file:
            cells = [cell for line in csv.reader(file, delimiter=separator) for cell in line]
        assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]


def test_a_students_text_stays_text_in_the_page_and_the_terminal(grade):
    text = "../<script>alert(1)</script>"
    handed = {"a": hand_in(text, "no root", why_a_test_set=text), "b.zip": zipped({"\x1b[2J": b""})}
    _, _, said = grade(handed | {"c": hand_in(text + "?")}, "--feedback=pages")
    assert "\x1b" not in said and r"\x1b[2J" in said
    pages = [BeautifulSoup(p.read_bytes(), "html.parser") for p in Path("pages").iterdir()]
    [page] = [each for each in pages if each.select(".wrong")]
    assert len(pages) == 2 and not page.script and page.blockquote.text == text
    [wrong] = page.select(".wrong")
    assert "dummy_rmse: 0 of 1" in wrong.text and "square root" in wrong.text
    assert "14 of 15 points" in page.text


def test_marks_typed_into_the_csv_survive_another_run(grade):
    grade({"a": hand_in()})
    Path("grades.csv").write_text("my marks")
    assert "earlier" in grade({"b": hand_in("bob")})[2]
    assert Path("earlier/grades.csv").read_text() == "my marks"
    for _ in range(2):  # our own files are not taken for hand-ins
        assert main(["grade", ".", "--csv=grades.csv", "--feedback=pages"]) == 0
    assert main(["grade", "in", "--csv=in/a"]) == 2
    assert Path("in/a").read_bytes() == hand_in()


def test_stored_results_of_lessons_are_counted(grade, tmp_path):
    lesson = lessons()[2]
    solved = lesson.read_bytes().replace(b'"status": "not tried yet"', b'"status": "right"', 1)
    forged = lesson.read_bytes().replace(b'"status": "not tried yet"', b'"status": "=1"')
    handed = {"a/renamed.ipynb": solved, "a/earlier/old.ipynb": solved, "c.ipynb": forged}
    (tmp_path / "in").mkdir()
    shutil.copy(lesson, tmp_path / "in")
    code, rows, said = grade(handed)
    said = " ".join(said.split())
    assert code == 0 and "02_model_selection: 3 counted. These results are self-reported." in said
    assert "not run 1 0 1 1 choose_and_report 0 0 2 1 k_fold_error" in said
    assert [row["note"] for row in rows].count("Self-reported: 1 of 4 exercises are right.") == 1


def test_of_two_last_cells_the_one_that_ran_last_counts(grade):
    notebook = json.loads(hand_in())
    earlier = json.loads(hand_in(slip="swapped"))["cells"][-1]
    notebook["cells"][-1]["execution_count"] = 99
    notebook["cells"].append(earlier | {"id": "copy", "execution_count": 98})
    code, [row], _ = grade({"ada.ipynb": json.dumps(notebook).encode()})
    assert (code, row["total"]) == (0, row["out of"])
