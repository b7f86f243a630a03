import json
import signal
import subprocess
import sys
import time
import zipfile

import pytest

from svmcourse.marks.folder import RECORD, locked, opened
from svmcourse.marks.record import Kind

ROSTER = "id,name,email\n" + "".join(
    f"00{n},Student {n},s{n}@example.edu\n" for n in (101, 102, 103)
)
WRONG = {"width": "def width(w): return 1"}


@pytest.fixture
def graded(course, submission):
    course.hand_in("00101.ipynb", submission())
    course.hand_in("tiny_00102.ipynb", submission(**WRONG))
    course.grade("--roster", course.sheet("roster.csv", ROSTER))
    return course


def test_a_mixed_class_without_a_roster(course, submission):
    files = {
        "right.ipynb": submission(convex="**Answer (convex).** Both pieces are $x^2$."),
        "wrong.ipynb": submission("import absent_library", **WRONG),
        "cut.ipynb": submission()[:500],
        "empty.ipynb": "",
        "other.ipynb": json.dumps({"cells": []}),
        "crash.ipynb": submission("import os; os._exit(1)"),
        "twice.ipynb": submission(),
        "twice (1).ipynb": submission(**WRONG),
        "essay.pdf": "%PDF",
        "right.pdf": "%PDF",
        ".ipynb_checkpoints/right-checkpoint.ipynb": "",
    }
    for label, text in files.items():
        course.hand_in(label, text)
    (course.inbox / "link.ipynb").symlink_to(course.inbox / "right.ipynb")
    report = course.grade("--jobs", "2")
    assert course.totals() == {
        "right": ("autograded", "6"),
        "wrong": ("autograded", "4"),
        "other": ("wrong notebook", ""),
        "crash": ("crashed", ""),
        "twice": ("duplicate", ""),
    } | dict.fromkeys(["cut", "empty", "essay", "link"], ("corrupt", ""))
    assert (
        ",".join(course.marks()["right"])
        == "student,status,hinge,width,count,convex,total,adjustment,revision"
    )
    assert "twice (1).ipynb, twice.ipynb" in report
    assert "absent_library" in report
    feedback = (course.out / "feedback/wrong.html").read_text()
    assert "both sides" in feedback
    assert not any(secret in feedback for secret in ("zero", "Rubric", "test_"))
    written = (course.out / "written/convex.html").read_text()
    assert all(piece in written for piece in ("Rubric", "Both pieces", "<msup>"))


def test_marks_by_hand_survive_a_regrade_and_reach_the_exports(graded, submission):
    assert graded.totals()["00103"] == ("missing", "")
    graded.type_in("00101", convex="3,5", total="9,5", comment="Neat.")
    graded.type_in("00102", hinge="2")
    graded.hand_in("00101.ipynb", submission(**WRONG))
    graded.hand_in("tiny_00102.ipynb", submission())
    graded.grade("--student", "101")
    assert graded.totals()["00101"] == ("complete", "7.5")
    assert graded.totals()["00102"] == ("autograded", "3")
    assert "Neat." in (graded.out / "feedback/00101.html").read_text()

    graded.type_in("00103", total="0")
    graded.update("--export", "canvas", "--export", "moodle", "--column", "Homework 1")
    assert (graded.out / "canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1",
        "Points Possible,,,,,10",
        "Student 101,,00101,s101@example.edu,,7.5",
        "Student 103,,00103,s103@example.edu,,0",
    ]
    assert (graded.out / "moodle.csv").read_text().splitlines() == [
        "ID number,Email address,Username,Homework 1",
        "00101,s101@example.edu,,7.5",
        "00103,s103@example.edu,,0",
    ]

    graded.type_in("00102", hinge="")
    assert "took back 2" in graded.update()
    assert graded.totals()["00102"] == ("autograded", "4")


def test_mark_sheets_merge_and_never_silently_disagree(graded):
    first = graded.sheet("first.csv", "\ufeffWeek 1;\n\nStudent;Convex;Hing\n101;2,5\n;\n00102;\n")
    assert "Not read: Hing." in graded.update("--manual", first)
    assert graded.totals()["00101"] == ("complete", "8.5")
    graded.type_in("00101", convex="3")
    graded.update("--manual", first)
    assert graded.marks()["00101"]["convex"] == "3"

    before = graded.out / "marks.csv"
    content = before.read_bytes()
    for rows, complaint in [
        ("101,1", "entered by hand before"),
        ("102,1\n102,2", "second mark"),
        ("102,5", "more than the 4"),
        ("102,nan", "not a mark"),
        ("102,-1", "not a mark"),
        ("102,2,5", "more cells than the header"),
        ("102,1\n999,1", "line 3: there is no student '999'"),
    ]:
        sheet = graded.sheet("second.csv", f"student,convex\n{rows}")
        assert complaint in graded.update("--manual", sheet, code=1)
        assert before.read_bytes() == content

    graded.type_in("00102", convex="good")
    assert "line 3, convex" in graded.grade(code=1)
    assert "good" in before.read_text()


def test_late_work_and_a_replacement_leave_the_rest_alone(graded, submission):
    graded.grade(source=graded.sheet("00103.ipynb", submission()))
    graded.grade("--student", "00102", source=graded.sheet("00102.ipynb", submission("# mended")))
    assert "Grading" not in graded.grade()
    assert set(graded.totals().values()) == {("autograded", "6")}


def test_marks_follow_a_student_when_the_roster_comes_later(course, submission):
    with zipfile.ZipFile(course.root / "moodle.zip", "w") as archive:
        archive.writestr("Student 101_55_assignsubmission_file/tiny.ipynb", submission())
        archive.writestr("../../stranger.ipynb", submission(**WRONG))
    course.grade(source=course.root / "moodle.zip")
    course.type_in("Student 101_55", convex="4")
    course.update("--roster", course.sheet("roster.csv", ROSTER), "--export", "moodle")
    assert course.totals() == {
        "00101": ("complete", "10"),
        "00102": ("missing", ""),
        "00103": ("missing", ""),
        "stranger": ("not on roster", "4"),
    }
    assert "stranger" not in (course.out / "moodle.csv").read_text()


def results(course):
    if not (course.out / RECORD).exists():
        return []
    with opened(course.out) as folder:
        return [] if folder.record.is_new else folder.record.history(Kind.RESULT)


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(course, submission, interruption):
    for number in range(4):
        course.hand_in(f"s{number}.ipynb", submission(f"import time; time.sleep(0.3)  # {number}"))
    script = (
        "import signal, sys, svmcourse.cli\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.exit(svmcourse.cli.main())"
    )
    with subprocess.Popen([sys.executable, "-c", script, *course.grade_arguments()]) as run:
        while not results(course):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(interruption)
    assert run.returncode in (130, -signal.SIGKILL)
    assert "4/4" not in course.grade()
    assert list(course.totals().values()) == [("autograded", "6")] * 4
    assert len(results(course)) == 4
    assert course.run("history", course.out).count("Run ") == 1


def test_names_and_answers_stay_text(course, submission):
    attack = (
        "<script>alert(1)</script> [x](javascript:1) "
        "$\\text{<script>&lt;script>}\\href{javascript:1}{a}$"
    )
    cells = {"convex": attack, "hinge": "def hinge(m): raise ValueError('<script>')"}
    for label in ("=1+1", "'=2+2", "<script>"):
        course.hand_in(f"{label}.ipynb", submission(**cells))
    course.grade()
    course.update()
    assert set(course.marks()) == {"'=1+1", "'=2+2", "<script>"}
    pages = [path.read_text() for path in course.out.rglob("*.html")]
    assert len(pages) == 4
    assert all("&lt;script&gt;" in page for page in pages)
    assert not any("<script" in page or 'href="javascript' in page for page in pages)


def test_a_folder_that_is_not_ours_or_is_in_use_is_left_alone(course, submission):
    course.hand_in("a.ipynb", submission())
    with locked(course.out):
        assert "Another svm-course" in course.grade(code=1)
    course.sheet("marks/marks.csv", "mine")
    assert "no record" in course.grade(code=1)
    assert (course.out / "marks.csv").read_text() == "mine"
