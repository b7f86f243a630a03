"""Folders as each format stores them. Never regenerate these samples.

format_1 is a release and a small marks folder. format_1_term.zip is a term as the first edition
left it: a mended test, replaced notebooks, every kind of typed mark, and an edit not yet taken in.
format_2_term.zip is that term after the upgrade, an excusal, and a merge that was taken back.
"""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from svmcourse.grading import marks_folder
from svmcourse.marking.desk import Desk
from svmcourse.marks.folder import RECORD
from svmcourse.marks.record import Record


@pytest.fixture
def stored(course):
    shutil.copytree(Path(__file__).parent / "format_1", course.root, dirs_exist_ok=True)
    return course


def test_stored_marks_are_read(stored):
    stored.update()
    assert stored.totals() == {"00101": ("complete", "5.5"), "00102": ("missing", "")}


def test_a_stored_release_grades(stored, submission):
    stored.hand_in("00102.ipynb", submission())
    stored.grade()
    assert stored.totals() == {"00101": ("complete", "5.5"), "00102": ("autograded", "6")}


@pytest.mark.parametrize(
    "name", ["release.json", "ledger.json", "assignment.json", "results/*/*.json"]
)
def test_a_later_format_is_refused_and_left_alone(stored, submission, name):
    (path,) = stored.root.rglob(name)
    later = path.read_text().replace('"format": 1', '"format": 9')
    path.write_text(later)
    stored.hand_in("00102.ipynb", submission())
    assert "format 9" in stored.grade(code=1)
    assert path.read_text() == later


def test_a_later_record_is_refused(begun):
    with closing(sqlite3.connect(begun.out / RECORD)) as db:
        db.execute("PRAGMA user_version = 9")
    assert "format 9" in begun.update(code=1)


def unpack(term, sample):
    with zipfile.ZipFile(Path(__file__).parent / sample) as archive:
        archive.extractall(term.root)
    return term


@pytest.fixture
def old(term):
    return unpack(term, "format_1_term.zip")


def test_a_term_in_format_2_opens_whole(term):
    before = unpack(term, "format_2_term.zip").marks(), term.exported()
    assert term.update().endswith("No marks changed.\n")
    assert (term.marks(), term.exported()) == before
    term.undo("--run", "5")
    assert term.exported() == before[1] | {"00111": "7"}


def test_a_term_in_format_1_opens_whole(old):
    before, exported, sheet = old.marks(), old.exported(), old.open()
    before["00107"] |= {"status": "complete", "total": "7.5"}  # the edit that was waiting
    old.update()

    def check():
        after = old.marks()
        assert {s: {column: after[s][column] for column in before[s]} for s in after} == before
        assert old.exported() == exported | {"00107": "7.5"}

    check()
    assert "Homework 1" in (old.out / "moodle.csv").read_text()
    assert "Très clair." in (old.out / "feedback/00101.html").read_text("utf-8")
    assert not (old.out / "records/ledger.json").exists()
    assert "cannot be taken back" in old.undo("--run", "1", code=1)
    old.release = old.root / "unmended"
    report = old.grade("--manual", old.root / "second_marker.csv")
    assert "Grading" not in report
    assert "still count: 00104, 00105" in report
    sheet.update()
    check()


def test_marks_from_format_1_behave_as_any_others(old):
    old.update()
    old.open().type("00103", convex="3").update()
    assert old.exported()["00103"] == "7"
    old.update("--manual", old.sheet("second_marker.csv", "student,convex\n104,2\n111,1"))
    assert (old.totals()["00105"], old.exported()["00111"]) == (("autograded", "6"), "7")
    old.late({"00110.ipynb": old.work(), "00101.ipynb": old.work("Another proof.")})
    assert old.totals()["00110"] == old.totals()["00101"] == ("autograded", "5")


@pytest.mark.parametrize("sample", ["format_1_term.zip", "format_2_term.zip"])
def test_a_stored_term_can_be_marked_on_the_page_and_returned(term, sample):
    with marks_folder(unpack(term, sample).out) as folder:
        desk = Desk(folder)
        desk.change("convex", "00101", desk.version(desk.find("convex", "00101")), "toggle", "1")
    term.run("return", term.out)
    assert term.marks()["00101"]["convex"] == "2"
    page = (term.out / "returned/00101.html").read_text("utf-8")
    assert "Très clair." in page and "the two affine pieces" in page


def test_an_upgrade_that_is_cut_short_is_done_again(old, monkeypatch):
    insert = Record.insert

    def fail_at_the_end(record, table, *values):
        if table == "views":
            raise OSError("No space left on device")
        return insert(record, table, *values)

    with monkeypatch.context() as patch:
        patch.setattr(Record, "insert", fail_at_the_end)
        old.update(code=1)
    old.update()
    assert len(old.exported()) == 9
