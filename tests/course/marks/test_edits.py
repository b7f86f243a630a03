"""Marks typed into marks.csv, however old the copy and however it was saved."""

import openpyxl
import pytest


def test_a_sheet_left_open_changes_only_what_is_newly_typed(begun):
    sheet = begun.open()
    report = sheet.type("00101", convex="4").update()
    assert report.endswith(
        "  00101: convex none -> 4, total 5 -> 9, status autograded -> complete\n"
    )
    sheet.type("00102", convex="3").update()
    assert begun.exported() == {"00101": "9", "00102": "6"}
    sheet.type("00102", convex="2").update()
    begun.open().type("00101", convex="1").update()
    begun.mend()
    begun.grade()
    assert sheet.update().endswith("No marks changed.\n")
    assert begun.exported() == {"00101": "6.5", "00102": "5.5"}


def test_a_copy_opened_before_a_colleagues_marks_keeps_them(begun):
    mine = begun.open()
    begun.open().type("00101", convex="4", comment="Good.").update()
    assert "00101 convex 4" in mine.type("00102", convex="3").update()
    assert begun.exported() == {"00101": "9", "00102": "6"}
    assert begun.marks()["00101"]["comment"] == "Good."
    assert "2 replaces 4" in mine.type("00101", convex="2").update()
    assert begun.exported()["00101"] == "7"


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ({"convex": "4"}, "00101"),
        ({"hinge": "1"}, "00101"),
        ({"adjustment": "-1"}, "00101"),
        ({"comment": "Wrong row."}, "00101"),
        ({"total": "4"}, "00101"),
        ({"total": "EX"}, "00103"),
        ({"total": "0"}, "00103"),
    ],
)
def test_a_cell_put_back_in_a_sheet_left_open(begun, typed, other):
    def cells():
        return {
            column: text for column, text in begun.marks()[other].items() if column != "revision"
        }

    sheet, before = begun.open(), cells()
    sheet.type("00102", convex="1").type(other, **typed).update()
    sheet.type(other, **{column: before.get(column, "") for column in typed})
    assert "--emptied remove" in sheet.update(code=1)
    begun.update("--emptied", "remove")
    assert (cells(), begun.exported()) == (before, {"00102": "4"})
    assert sheet.update().endswith("No marks changed.\n")
    assert "by hand" not in begun.history("--student", other).partition("Now")[2]
    assert "Marks that changed" in sheet.type(other, **typed).update()


def test_a_total_put_back_takes_its_adjustment_with_it(begun):
    begun.open().type("00101", convex="4", adjustment="-1").update()
    sheet = begun.open()
    sheet.type("00101", total="5").update()
    sheet.type("00101", total="8").update(code=1)
    begun.update("--emptied", "remove")
    assert (begun.exported(), begun.marks()["00101"]["adjustment"]) == ({"00101": "8"}, "-1")


@pytest.mark.parametrize(("meant", "first"), [("keep", {"00101": "8"}), ("remove", {})])
def test_a_mark_moved_to_another_row_may_be_a_colleagues_equal_mark(begun, meant, first):
    sheet = begun.open()
    sheet.type("00101", convex="3").update()
    sheet.type("00101", convex="").type("00102", convex="3")
    assert "lacks what an earlier save held: 00101 convex 3" in sheet.update(code=1)
    assert begun.exported() == {"00101": "8"}
    begun.update("--emptied", meant)
    sheet.type("00102", comment="Asked only once.").update()
    assert begun.exported() == first | {"00102": "6"}


def test_emptying_a_cell_takes_back_nothing_of_a_colleagues(begun):
    mine, theirs = begun.open(), begun.open()
    mine.type("00101", convex="4", hinge="1").update()
    theirs.type("00102", convex="2").update()
    mine.type("00101", hinge="3").update("--emptied", "remove")
    assert begun.exported() == {"00101": "9", "00102": "5"}
    assert mine.update("--emptied", "remove").endswith("No marks changed.\n")


def test_grade_takes_the_answer_about_an_untouched_older_copy(begun):
    old = begun.open()
    begun.open().type("00101", convex="4").update()
    old.save()
    begun.mend()
    begun.grade(code=1)
    begun.grade("--emptied", "keep")
    assert begun.exported() == {"00101": "9.5"}


@pytest.mark.parametrize(("meant", "zeros"), [("formula", []), ("typed", ["00102", "00103"])])
def test_zeros_that_a_formula_may_have_given_are_asked_about(begun, meant, zeros):
    begun.late({"00102.ipynb": "{"})
    sheet = begun.open().type("00102", total="0").type("00103", total="0")
    assert "lack marks: 00102 0, 00103 0" in sheet.update(code=1)
    assert begun.exported() == {}
    begun.update("--zeros", meant)
    sheet.update()
    assert begun.exported() == dict.fromkeys(zeros, "0")


def test_a_formula_filled_part_of_the_way_down_exports_no_zero(begun):
    begun.late({"00102.ipynb": "{"})
    sheet = begun.open().type("00101", convex="4", total="9").type("00102", total="0")
    assert "--zeros formula" in sheet.update(code=1)


def test_a_copy_without_its_revisions_undoes_nothing(begun):
    old = begun.open()
    for row in old.rows.values():
        del row["revision"]
    begun.open().type("00101", convex="4").update()
    begun.mend()
    begun.grade()
    assert "had lost its column" in old.type("00102", convex="3").update()
    assert begun.exported() == {"00101": "9.5", "00102": "6.5"}


def test_a_sheet_of_another_folder_is_refused(begun):
    sheet = begun.open().type("00101", convex="4", revision="r1-0000-1")
    assert "another folder" in sheet.update(code=1)


def test_a_zero_for_missing_work_ends_when_the_work_comes(begun):
    sheet = begun.open()
    sheet.type("00103", total="0").update()
    assert begun.exported() == {"00103": "0"}
    assert "no longer counts" in begun.late({"00103.ipynb": begun.work("Third.")})
    assert (begun.totals()["00103"], begun.exported()) == (("autograded", "5"), {})
    sheet.type("00103", convex="4").update()
    assert begun.exported() == {"00103": "9"}


@pytest.mark.parametrize("penalty", [{"total": "7"}, {"adjustment": "-2"}, {"adjustment": "−2,0"}])
def test_a_penalty_rides_on_a_mend_and_can_be_taken_back(begun, penalty):
    begun.open().type("00101", convex="4", **penalty).update()
    assert begun.exported() == {"00101": "7"}
    begun.mend()
    begun.grade()
    assert begun.exported() == {"00101": "7.5"}
    assert begun.marks()["00101"]["adjustment"] == "-2"
    assert "adjustment of -2" in (begun.out / "feedback/00101.html").read_text()
    begun.open().type("00101", **dict.fromkeys(penalty, "")).update()
    assert begun.exported() == {"00101": "9.5"}


@pytest.mark.parametrize(
    ("typed", "mended", "marked"), [("8", "8.5", "9.5"), ("4", "4.5", "8.5"), ("0", "0", "0")]
)
def test_a_total_typed_before_the_written_marks(begun, typed, mended, marked):
    begun.open().type("00101", total=typed).update()
    assert begun.exported() == {"00101": typed}
    begun.mend()
    begun.grade()
    assert begun.exported() == {"00101": mended}
    begun.open().type("00101", convex="4").update()
    assert begun.exported() == {"00101": marked}


def test_totals_saved_by_a_formula_freeze_nobody(begun):
    sheet = begun.open().type("00101", convex="4", total="9").type("00102", hinge="2", total="2")
    assert "=SUM()" in sheet.type("00103", total="0").update()
    begun.mend()
    begun.grade()
    sheet.update()
    assert begun.totals() == {
        "00101": ("complete", "9.5"),
        "00102": ("autograded", "2.5"),
        "00103": ("missing", ""),
    }
    begun.open().type("00103", total="0").update()
    assert begun.exported() == {"00101": "9.5", "00103": "0"}


def test_a_total_and_an_adjustment_that_disagree_are_refused(begun):
    sheet = begun.open().type("00101", convex="4", adjustment="-1", total="6")
    assert "do not add up" in sheet.update(code=1)
    assert "of points" in sheet.type("00101", adjustment="-10%").update(code=1)


@pytest.mark.parametrize("cells", [{"total": "ex"}, {"total": "Excused"}, {"status": "excused"}])
def test_an_excused_student(begun, cells):
    report = begun.open().type("00103", **cells).update("--export", "moodle")
    assert (begun.totals()["00103"], begun.exported()) == (("excused", "EX"), {"00103": "EX"})
    assert "Tick Excluded there for: 00103" in report
    assert len(begun.exported("moodle")) == 1
    begun.open().type("00103", total="").update()
    assert begun.totals()["00103"] == ("missing", "")


def test_headings_ids_and_an_average_as_people_save_them(begun):
    sheet = begun.open().type("00101", convex="4,0", comments="Neat.", notes="Seen twice")
    header, *rows = sheet.table()
    header = [heading.title() for heading in header]
    rows = [[f"{int(student)}.0", *rest] for student, *rest in reversed(rows)]
    rows.append(["Average", "", "", "3", "1", "0", "4", "4"])
    (begun.out / "marks.csv").write_text("\n".join(map(";".join, [header, *rows])))
    assert "no question has that name: Notes" in begun.update()
    assert begun.exported() == {"00101": "9"}
    feedback = (begun.out / "feedback/00101.html").read_text()
    assert "Neat." in feedback
    assert "Seen twice" not in feedback
    assert begun.marks()["00101"]["Notes"] == "Seen twice"


def test_the_encoding_applies_to_marks_csv(begun):
    begun.open().type("00101", comment="Très bien").save(encoding="cp1252")
    assert "--encoding cp1252" in begun.update(code=1)
    begun.update("--encoding", "cp1252")
    begun.open().type("00102", comment="Ça va").save(encoding="utf-8-sig")
    begun.update("--encoding", "cp1252")
    assert [row["comment"] for row in begun.marks().values()] == ["Très bien", "Ça va", ""]


def test_long_ids_that_a_spreadsheet_rounded_are_recovered(term):
    ids = ["202600000011", "202600000012"]
    term.late({f"{student}.ipynb": term.work(student) for student in ids})
    sheet = term.open().type(ids[0], convex="1").type(ids[1], convex="2")
    sheet.rows = {s: sheet.rows[s] | {"student": "2.026E+11"} for s in reversed(ids)}
    sheet.update()
    assert term.totals() == {ids[0]: ("complete", "6"), ids[1]: ("complete", "7")}
    bare = term.sheet("bare.csv", "student,convex\n2.026E+11,3")
    assert "line 2: a spreadsheet has rounded an id" in term.update("--manual", bare, code=1)


def test_a_workbook_saved_beside_marks_csv(begun):
    def save(sheet):
        workbook = openpyxl.Workbook()
        for row in sheet.table():
            workbook.active.append([int(cell) if cell.isdigit() else cell for cell in row])
        workbook.save(begun.out / "marks.xlsx")

    sheet = begun.open().type("00101", convex="4", total="=SUM(D2:G2)")
    save(sheet)
    assert "marks.xlsx is read" in begun.update()
    assert begun.exported() == {"00101": "9"}
    begun.open().type("00101", convex="3").update()
    save(sheet.type("00102", convex="1"))
    begun.update()
    assert begun.exported() == {"00101": "8", "00102": "4"}
    begun.undo()
    (begun.out / "marks.ods").touch()
    assert "marks.ods is not read" in begun.update()
    assert begun.exported() == {"00101": "8"}
