"""The marking page's writes, beside the sheets' and the other commands'."""

import sqlite3
from contextlib import ExitStack

import pytest

from svmcourse.errors import CourseError
from svmcourse.marking.desk import Desk
from svmcourse.marks.folder import opened
from svmcourse.marks.record import Record


class Marker:
    def __init__(self, term, folder):
        self.term, self.desk = term, Desk(folder)

    def piles(self):
        self.desk.catch_up()
        return [[entry.student.id for entry in p.entries] for p in self.desk.piles["convex"]]

    def version(self, student):
        self.desk.catch_up()
        return self.desk.version(self.desk.find("convex", student))

    def do(self, student, action, *values, version=None):
        self.desk.change("convex", student, version or self.version(student), action, *values)

    def marks(self):
        self.term.update()
        return {s: row["convex"] for s, row in self.term.marks().items() if row["convex"]}


@pytest.fixture
def marker(term):
    with ExitStack() as stack:
        yield lambda: Marker(term, stack.enter_context(opened(term.out)))


def test_blank_and_identical_answers_are_marked_together(term, marker):
    proofs = {"a": "Same.", "b": "", "c": " Same. ", "d": "", "e": "Other.", "f": "", "g": "Same."}
    files = {f"{name}.ipynb": term.work(proof) for name, proof in proofs.items()}
    term.late(files | {"f.pdf": "A photo of the proof", "h.ipynb": "{"})
    term.open().type("g", convex="1").update()
    me = marker()
    assert sorted(me.piles()) == [["a", "c"], ["b", "d"], ["e"], ["f"], ["g"]]
    assert ["b", "d"] in me.piles()[:2]
    me.do("c", "toggle", "1")
    me.do("b", "type_mark", "0")
    assert me.marks() == {"a": "2", "b": "0", "c": "2", "d": "0", "g": "1"}
    me.do("a", "toggle", "1")
    assert me.marks() == {"b": "0", "d": "0", "g": "1"}


def test_changing_an_item_marks_again_all_who_have_it(begun, marker):
    me = marker()
    me.do("00101", "give_all")
    me.do("00102", "toggle", "2")
    me.do("00102", "edit_item", "1", "The pieces", "0,5")
    assert me.marks() == {"00101": "2.5", "00102": "2"}
    me.do("00102", "edit_item", "", "A slip", "-3")
    me.do("00102", "toggle", me.desk.rubrics["convex"][-1].id)
    assert me.marks() == {"00101": "2.5", "00102": "0"}
    begun.late({"00101.ipynb": begun.work("Another.")})
    me.do("00102", "edit_item", "2", "", "")
    assert me.marks() == {"00102": "0"}
    begun.grade("--student", "00101")
    assert me.marks() == {"00101": "0.5", "00102": "0"}
    for points in ("5", "lots", "nan"):
        with pytest.raises(CourseError):
            me.do("00101", "edit_item", "1", "The pieces", points)
    assert me.desk.rubrics["convex"][0].points == 0.5


def test_a_deduction_given_first_comes_off_full_marks(begun, marker):
    me = marker()
    me.do("00101", "edit_item", "", "A slip", "-1")
    me.do("00101", "toggle", me.desk.rubrics["convex"][-1].id)
    assert me.marks() == {"00101": "3"}


def test_a_reused_comment_keeps_its_key(begun, marker):
    me = marker()
    me.do("00101", "comment", "One.")
    me.do("00102", "comment", "Two.")
    keys = me.desk.comments("convex")
    for student in ("00102", "00101"):
        me.do(student, "comment", "Three.\nTwo.\nOne.")
    assert me.desk.comments("convex") == [*keys, "Three."]


@pytest.mark.parametrize("other", ["page", "rubric", "sheet", "resubmission"])
def test_a_stale_tab_overwrites_nothing(begun, marker, other):
    me = marker()
    seen = me.version("00101")
    {
        "page": lambda: marker().do("00101", "type_mark", "1"),
        "rubric": lambda: me.do("00102", "edit_item", "1", "", ""),
        "sheet": lambda: begun.open().type("00101", convex="1").update(),
        "resubmission": lambda: begun.late({"00101.ipynb": begun.work("Unread.")}),
    }[other]()
    with pytest.raises(CourseError, match="changed elsewhere"):
        me.do("00101", "give_all", version=seen)
    assert me.marks() == ({"00101": "1"} if other in ("page", "sheet") else {})


def test_the_page_and_the_sheets_share_a_record(begun, marker):
    me, sheet = marker(), begun.open()
    me.do("00101", "toggle", "1")
    me.do("00101", "toggle", "2")
    me.do("00101", "comment", "=1+1\nTidy.")
    me.do("00102", "toggle_comment", me.desk.comments("convex")[1])
    sheet.type("00102", convex="3").update()
    assert me.marks() == {"00101": "4", "00102": "3"}
    assert [row["convex comment"] for row in begun.marks().values()] == [
        "'=1+1\nTidy.",
        "Tidy.",
        "",
    ]
    rival = begun.sheet("rival.csv", "student,convex\n101,1")
    assert "the marking page" in begun.update("--manual", rival, code=1)
    story = begun.history("--student", "00101")
    assert "convex 4 by hand (the marking page)" in story and "convex 2" not in story


def test_marks_given_after_an_undo_count(begun, marker):
    me = marker()
    me.do("00101", "give_all")
    begun.undo()
    me.do("00102", "give_all")
    assert me.marks() == {"00102": "4"}


@pytest.mark.parametrize("edited_in", [0, 1])
def test_marks_and_the_rubric_behind_them_are_not_undone_apart(begun, marker, edited_in):
    for number, student in enumerate(["00101", "00102"]):  # runs 2 and 3
        me = marker()
        me.do(student, "toggle", "1")
        if number == edited_in:
            me.do(student, "edit_item", "1", "The pieces", "1")
    assert "Take back run 3 first" in begun.undo("--run", "2", code=1)
    assert me.marks() == {"00101": "1", "00102": "1"}
    begun.undo()
    begun.undo("--run", "2")
    assert me.marks() == {}


def test_a_write_that_fails_leaves_nothing_behind(begun, marker, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    me = marker()
    with monkeypatch.context() as patch, pytest.raises(sqlite3.Error):
        patch.setattr(Record, "latest", full)
        me.do("00101", "give_all")
    me.do("00101", "toggle", "1")
    assert me.marks() == {"00101": "2"}


def test_a_group_still_follows_one_row_after_the_page_has_marked_it(term, marker):
    roster = term.sheet("roster.csv", "id,group\na,Team X\nb,Team X")
    term.late({"Team X.ipynb": term.work("Ours.")}, "--roster", roster)
    me = marker()
    me.do("b", "give_all")
    assert me.marks() == {"a": "4", "b": "4"}
    term.open().type("a", convex="3").update()
    assert me.marks() == {"a": "3", "b": "3"}
