"""Markers' sheets, merged with --manual."""

import openpyxl
import pytest


@pytest.fixture
def merge(begun):
    def run(code=0, **sheets):
        """Every marker calls theirs sheet.csv."""
        options = []
        for marker, text in sheets.items():
            (begun.root / marker).mkdir(exist_ok=True)
            options += ["--manual", begun.sheet(f"{marker}/sheet.csv", f"student,{text}")]
        return begun.update(*options, code=code)

    return run


def test_sheets_of_one_name_that_disagree_stop_the_merge(begun, merge):
    report = merge(a="convex\n101,4\n102,1", b="convex\n101,2", code=1)
    assert "b/sheet.csv, line 2 gives 00101 2" in report
    assert "a/sheet.csv, line 2" in report
    begun.update()
    assert begun.exported() == {}
    merge(a="convex\n101,4")
    merge(b="convex\n101,2", code=1)
    merge(b="convex\n101,4")
    assert "b/sheet.csv" in merge(a="convex\n101,3", code=1)
    merge(a="convex\n101,3", b="convex\n101,3")
    assert begun.exported() == {"00101": "8"}


@pytest.mark.parametrize("corrected", ["convex\n101,\n102,3", "convex\n102,3"])
def test_a_mark_moved_to_the_right_row_leaves_the_wrong_one(begun, merge, corrected):
    merge(a="convex\n101,3")
    merge(a=corrected)
    assert begun.exported() == {"00102": "6"}


@pytest.mark.parametrize(("meant", "first"), [("keep", {"00101": "8"}), ("remove", {})])
def test_a_correction_that_may_be_another_batch_is_asked_about(begun, merge, meant, first):
    merge(a="convex\n101,3")
    assert "gave before: 00101 convex" in merge(a="convex\n101,\n102,1", code=1)
    begun.update("--manual", begun.root / "a/sheet.csv", "--emptied", meant)
    assert begun.exported() == first | {"00102": "4"}


@pytest.mark.parametrize("later", ["convex\n102,2", "convex"])
def test_rows_left_out_of_a_later_sheet_lose_no_mark_unasked(begun, merge, later):
    merge(a="convex\n101,3\n102,1")
    assert "gave before: 00101 convex" in merge(a=later, code=1)
    begun.update("--manual", begun.root / "a/sheet.csv", "--emptied", "keep")
    assert begun.exported()["00101"] == "8"


def test_two_markers_comments_are_both_kept(begun, merge):
    merge(a="convex,comment\n101,4,Tidy proof.", b="hinge,Comments\n101,2,Slow code.")
    merge(a="convex,comment,convex comment\n101,4,Neat proof.,Name the pieces.")
    assert begun.marks()["00101"]["comment"] == "Slow code.\nNeat proof."
    feedback = (begun.out / "feedback/00101.html").read_text()
    assert all(text in feedback for text in ("Slow code.", "Neat proof.", "Name the pieces."))


@pytest.mark.parametrize("dropped", [[], ["revision"], ["revision", "status", "total"]])
def test_an_earlier_copy_of_marks_csv_does_not_undo_a_mend(begun, dropped):
    copy = begun.open().type("00101", convex="4")
    for row in copy.rows.values():
        for column in dropped:
            del row[column]
    begun.mend()
    begun.grade()
    begun.update("--manual", copy.save(begun.root / "copy.csv"))
    assert begun.totals()["00102"] == ("autograded", "3.5")
    assert begun.exported() == {"00101": "9.5"}


def test_merging_again_does_not_mark_a_new_answer(begun, merge):
    merge(a="convex\n101,3")
    begun.late({"00101.ipynb": begun.work("Another proof.")})
    assert "earlier answer" in merge(a="convex\n101,3", renamed="convex\n101,3")
    assert begun.exported() == {}
    assert "more than one answer" in merge(a="convex\n101,4")
    assert begun.exported() == {"00101": "9"}


def test_a_marker_may_start_again_from_a_fresh_copy(begun, merge):
    path = begun.root / "copy.csv"
    begun.open().type("00101", convex="4", comment="Mine.").save(path)
    begun.update("--manual", path)
    merge(b="comment\n101,Theirs.")
    begun.update("--manual", begun.open().type("00102", convex="1").save(path))
    assert begun.exported() == {"00101": "9", "00102": "4"}
    assert begun.marks()["00101"]["comment"] == "Mine.\nTheirs."


def test_workbooks_as_roster_and_mark_sheet(term):
    def workbook(name, *rows):
        book = openpyxl.Workbook()
        book.active.append(["Read me"])
        tab = book.create_sheet("Class")
        for row in [["Autumn"], [], *rows]:
            tab.append(row)
            tab.cell(tab.max_row, 1).number_format = "00000"
        book.save(term.root / name)
        return term.root / name

    roster = workbook("roster.xlsx", ["ID", "Name"], [101, "Student 101"])
    marks = workbook("a.xlsx", ["Student", "Convex (4)"], [101.0, 2.5, "?"], ["Mean", "=B4"])
    files = {"00101.ipynb": term.work()}
    report = term.late(files, "--roster", roster, "--manual", marks, "--export", "canvas")
    assert term.exported() == {"00101": "7.5"}
    assert "Not read: column 3, which has no heading, the tab Sheet." in report
    uncomputed = workbook("b.xlsx", ["Student", "convex"], [101, "=1+1"])
    assert "row 4, convex: '=1+1' is not a mark" in term.update("--manual", uncomputed, code=1)
    assert "as a workbook" in term.update("--manual", term.sheet("c.xlsx", "text"), code=1)
