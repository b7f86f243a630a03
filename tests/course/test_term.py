"""A whole term with nothing stood in for: release, work, grading, marking, return and export."""

import csv
import io
import json
import zipfile

import nbclient
import nbformat
import pytest

from svmcourse.storage import zipped
from tools.marking_server import marking, press

RIGHT = {
    "def hinge": "def hinge(margins): return np.clip(1 - margins, 0, None)",
    "def width": "def width(w): return 2 / float(np.sqrt(np.dot(w, w))) if any(w) else int('')",
    "inside =": "inside = sum(m for m in sample if m < 1)",
}
NO_ZERO_CASE = {"def width": "def width(w): return 2 / np.sqrt(np.dot(w, w))"}
# Name: the code, the proof, and the marks for hinge, width, count and convex.
CLASS = {
    "Ada": (RIGHT, "Both pieces are affine, says the aardvark.", [3, 2, 1, 4]),
    "Bo": (RIGHT | NO_ZERO_CASE, "Two pieces, says the badger.", [3, 1, 1, 1.5]),
    "Cy": (RIGHT | {"inside =": "inside = 1e9"}, "A maximum, says the cheetah.", [3, 2, 0, 2.5]),
    "Di": ({}, "", [0, 0, 0, 0]),
    "Ed": (RIGHT, "", [3, 2, 1, 0]),
}
SECRETS = ["7919", "test_random_margins", "test_zero_vector", "test_inside", "has no band"]
SECRETS += ["larger of two affine", "np.maximum(0.0", "w is zero", "sample[sample"]


def worked(handout, name):
    code, proof, _ = CLASS[name]
    notebook = nbformat.read(handout, 4)
    for cell in notebook.cells:
        if proof and cell.source.startswith("**Answer"):
            cell.source = f"**Answer (convex).** {proof}"
        for start, source in code.items():
            if cell.source.startswith(start):
                cell.source = f"{source}  # by {name}."
    if name == "Ada":  # she runs her checks, in a folder that holds no notebook at all
        nbclient.execute(notebook, cwd=str(handout.parents[2]), kernel_name="python3")
        assert "2. The width: passes its check" in notebook.cells[-1].outputs[0].text
    return nbformat.writes(notebook).encode()


def test_a_term(course, tiny, browser):
    release = course.release = course.root / "term"
    course.run("release", "tiny", "--masters", tiny.parent, "--out", release)
    labels = {n: f"{n.lower()}_{90 + i}_{700 + i}_Untitled3.ipynb" for i, n in enumerate(CLASS)}
    download = course.root / "submissions.zip"
    handout = release / "student/tiny.ipynb"
    download.write_bytes(zipped({label: worked(handout, n) for n, label in labels.items()}))
    rows = [f"{name},{90 + i},0010{i},{name},A" for i, name in enumerate([*CLASS, "Flo"])]
    header = "Student,ID,SIS User ID,SIS Login ID,Section"
    course.grade(
        "--roster", course.sheet("roster.csv", "\n".join([header, *rows])), source=download
    )

    with marking(course.out) as (address, _), browser.new_page() as page:
        page.goto(address)
        assert "1 × Some vectors have no margin." in page.inner_text("table")
        page.get_by_role("link", name="4. A proof").click()
        page.get_by_text("2 blank answers").wait_for()
        press(page, "0", "Space")
        keys = {"aardvark": ["f"], "badger": ["1", "c", *"Go on.", "Enter"], "cheetah": ["2"]}
        for _ in range(3):
            press(page, *next(k for who, k in keys.items() if who in page.inner_text("#answer")))
            press(page, "Space")
        for item, points in ((1, "1.5"), (2, "2.5")):
            page.get_by_label(f"Edit item {item}").click()
            press(page, "Control+a", *points, "Enter")
    found = [
        [row[q] for q in ("hinge", "width", "count", "convex")] for row in course.marks().values()
    ]
    assert found == [*([f"{m:g}" for m in marks] for _, _, marks in CLASS.values()), [""] * 4]

    course.type_in("00105", total="0")
    course.update("--export", "canvas")
    exported = list(csv.reader(io.StringIO((course.out / "canvas.csv").read_text())))[2:]
    totals = {name: sum(marks) for name, (_, _, marks) in CLASS.items()}
    assert {row[0]: float(row[-1]) for row in exported} == pytest.approx(totals | {"Flo": 0})

    course.run("return", course.out)
    with zipfile.ZipFile(course.out / "returned/canvas.zip") as archive:
        assert archive.namelist() == list(labels.values())
        notebooks = {name: archive.read(label).decode() for name, label in labels.items()}
    assert all(secret in (release / "instructor/release.json").read_text() for secret in SECRETS)
    for number, (name, (_, proof, marks)) in enumerate(CLASS.items()):
        nbformat.validate(json.loads(notebooks[name]))
        others = [text for n, (_, p, _) in CLASS.items() if n != name for text in (p, f"by {n}.")]
        for text in (notebooks[name], (course.out / f"returned/0010{number}.html").read_text()):
            assert f"Feedback: {totals[name]:g} of 10 points" in text
            assert text.index(proof) < text.index(f"Feedback on 4. A proof: {marks[3]:g} / 4")
            assert ("Go on." in text) == (name == "Bo")
            assert [secret for secret in [*SECRETS, *others] if secret and secret in text] == []
    assert "_set_up" not in (course.out / "returned/00100.html").read_text()
    assert "**+1.5** the two affine pieces" in notebooks["Bo"]
    assert "*Not earned (2.5):* the maximum" in notebooks["Bo"]
