"""Returned work, under the names that Canvas's and Moodle's importers look for."""

import io
import json
import zipfile

import nbformat
import pytest

from svmcourse.storage import zipped


def returned(term, lms):
    with zipfile.ZipFile(term.out / f"returned/{lms}.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def mark_all(term, **more):
    sheet = term.open()
    for student in sheet.rows:
        sheet.type(student, convex="3", **more)
    sheet.save()
    return term.run("return", term.out)


@pytest.mark.parametrize(
    ("label", "lms", "name"),
    [
        ("leeann_LATE_12_345_my work (1).ipynb", "canvas", None),
        ("leeann_12_345_tiny.ipynb.txt", "canvas", None),
        ("anon_Zz3xZ_345_tiny.ipynb", "canvas", None),
        ("Zoë Li_7_assignsubmission_file/a.ipynb", "moodle", "Zoë Li_7"),
        ("Ann Lee_7_assignsubmission_file_/sub/a.ipynb", "moodle", "Ann Lee_7"),
        ("Participant_7_assignsubmission_file_a.ipynb", "moodle", "Participant_7"),
    ],
)
def test_the_zip_has_the_names_that_the_lms_gave(term, label, lms, name):
    term.late({label: term.work("Mine.")})
    assert f"{lms}.zip" in mark_all(term)
    expected = f"{name}_assignsubmission_file/feedback.html" if name else label
    assert list(returned(term, lms)) == [expected]
    assert b"Feedback: 8 of 10 points" in returned(term, lms)[expected]
    assert len(list(term.out.glob("returned/*.zip"))) == 1


def test_a_zip_goes_back_as_a_zip_with_every_cell_of_the_notebook(term):
    term.inbox.mkdir()
    work = term.work("Mine.")
    (term.inbox / "ann_12_345_all.zip").write_bytes(
        zipped({"a.pdf": b"", "a.ipynb": work.encode()})
    )
    term.grade()
    mark_all(term, **{"convex comment": "Is x<y and z>w, or $a<b$?"})
    with zipfile.ZipFile(io.BytesIO(returned(term, "canvas")["ann_12_345_all.zip"])) as inner:
        notebook = json.loads(inner.read("tiny-feedback.ipynb"))
    nbformat.validate(notebook)
    cells = notebook["cells"]
    assert [c for c in cells if not c["id"].startswith("feedback")] == json.loads(work)["cells"]
    sources = ["".join(cell["source"]) for cell in cells]
    note = next(sources[at + 1] for at, source in enumerate(sources) if source.endswith("Mine."))
    assert "4. A proof: 3 / 4" in note and "Is x&lt;y and z>w, or $a<b$?" in note


def test_returned_work_that_is_handed_in_again_keeps_its_marks(term):
    term.late({"ann_12_345_a.ipynb": term.work("Mine.")})
    mark_all(term)
    term.late({"ann_12_346_a.ipynb": returned(term, "canvas")["ann_12_345_a.ipynb"].decode()})
    term.run("return", term.out)
    assert returned(term, "canvas")["ann_12_346_a.ipynb"].count(b"Feedback: 8 of 10") == 1


def test_whoever_is_not_in_the_zip_is_named(term):
    roster = "id,name,group\na,Ann Lee,Team X\nb,Bo Li,Team X\nc,Cy Ng,\nd,Di Wu,\ne,Ed Oh,"
    files = {f"{n}_assignsubmission_file/x.ipynb": term.work(n) for n in ("Team X_1", "Cy Ng_2")}
    files |= {"d.ipynb": term.work("By e-mail."), "Ed Oh_3_assignsubmission_file/x.ipynb": "{"}
    term.late(files, "--roster", term.sheet("roster.csv", roster))
    term.open().type("a", convex="4").type("d", convex="1").type("e", total="2").save()
    report = term.run("return", term.out)
    assert "not finished: c." in report and "did not come from the LMS: d." in report
    assert [name.split("_")[0] for name in returned(term, "moodle")] == ["Team X", "Ed Oh"]
    term.open().type("b", adjustment="-1").type("e", total="EX").save()
    assert "group's feedback differs: a, b." in term.run("return", term.out)
    assert sorted(p.name for p in term.out.glob("returned/*")) == ["a.html", "b.html", "d.html"]
