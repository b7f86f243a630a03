import json
import subprocess
import sys
import zipfile

import nbformat
import pytest
from otter.api import grade_submission

from svmcourse.cli import main
from svmcourse.errors import CourseError
from svmcourse.release import release
from svmcourse.release.master import read_master

SOLUTION = "return np.maximum(0.0, 1.0 - margins)"


@pytest.fixture
def edited(tiny, tmp_path):
    """The tiny master after `change(notebook)`, or with one piece of text replaced."""

    def make(change, replacement=None):
        notebook = nbformat.read(tiny, 4)
        if replacement is None:
            change(notebook)
        else:
            cell = next(cell for cell in notebook.cells if change in cell.source)
            cell.source = cell.source.replace(change, replacement)
        nbformat.write(notebook, tmp_path / "tiny.ipynb")
        return tmp_path / "tiny.ipynb"

    return make


def test_release_grade_and_otter_agree(course, tiny, submission, tmp_path):
    command = ["release", "tiny", "--masters", tiny.parent, "--out", course.release]
    course.run(*command, "--seed", "0")
    student = (course.release / "student/tiny.ipynb").read_text()
    assert "test_no_reward" in student
    assert not any(secret in student for secret in ("np.maximum", "7919", "Rubric", "zero_vector"))
    solved = nbformat.read(course.release / "instructor/tiny.ipynb", 4)
    assert any(cell.get("outputs") for cell in solved.cells)
    assert "--force" in course.run(*command, "--seed", "3", code=1)

    course.hand_in(
        "a.ipynb", submission(hinge="from svmlib.losses import hinge", inside="inside = 0")
    )
    course.grade()
    archive = course.release / "instructor/tiny-gradescope.zip"
    theirs = grade_submission(str(course.inbox / "a.ipynb"), str(archive), quiet=True)
    ours = {name: float(course.marks()["a"][name]) for name in theirs.test_files}
    assert (
        ours
        == {name: theirs.get_score(name) for name in ours}
        == {"hinge": 1, "width": 2, "count": 0}
    )

    with zipfile.ZipFile(archive) as bundle:
        assert b"svmlib" not in bundle.read("environment.yml")
        bundle.extractall(tmp_path / "zip")
    script = "import svmlib, svmcourse.rules; svmlib.datasets.penguins(); print(svmlib.__file__)"
    found = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "zip/files")
    assert str(tmp_path) in found.decode()


@pytest.mark.parametrize(
    ("change", "replacement", "complaint"),
    [
        (
            "Two functions",
            f"Hint: `{SOLUTION}`",
            "the solution of hinge shows in the source of cell 2",
        ),
        (
            "Two functions",
            "It is the larger of two affine functions, "
            "and a maximum of convex functions is convex.",
            "solution of convex",
        ),
        ("sample = np", "x = 1  # SOLUTION\nsample = np", "otter did not act on it"),
        ("  # SOLUTION", "", "no `# SOLUTION` marks"),
        ("# HIDDEN", "# Checks fifty margins.\n# HIDDEN", "a hidden test of hinge shows"),
        (lambda nb: nb.metadata.update(notes=[SOLUTION]), None, "the notebook's metadata"),
        (
            lambda nb: nb.cells[1].metadata.update(old={"text": SOLUTION}),
            None,
            "metadata of cell 2",
        ),
        ("name: width", "name: adjustment", "cannot be called"),
        ("name: width", "name: hin_ge", "a different name"),
        ("ok_format: false", "ok_format: true", "ok_format"),
        ("test_inside(inside):", "test_inside(env):", "`env`"),
        ("# END TESTS", "", "not a valid master"),
    ],
)
def test_a_leaky_or_malformed_master_is_refused(edited, change, replacement, complaint):
    with pytest.raises(CourseError, match=complaint):
        read_master(edited(change, replacement))


def test_outputs_and_widget_state_are_left_out(edited):
    def show_solution(notebook):
        notebook.cells[2].outputs = [nbformat.v4.new_output("stream", text=SOLUTION)]
        notebook.metadata["widgets"] = {"state": SOLUTION}

    assert "np.maximum" not in json.dumps(read_master(edited(show_solution)).student)


def test_a_wrong_solution_releases_nothing(edited, tmp_path, capsys):
    edited("return 2 /", "return 1 /")
    assert (
        main(["release", "tiny", "--masters", str(tmp_path), "--out", str(tmp_path / "out")]) == 1
    )
    assert "width: 1 of 2" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_seed_that_would_change_nothing_is_refused(edited):
    def rename(notebook):
        for cell in notebook.cells:
            cell.source = cell.source.replace("SEED", "START")

    with pytest.raises(CourseError, match="--seed"):
        read_master(edited(rename), seed=3)
    assert read_master(edited(rename), seed=None).assignment.seed == 0


def test_a_release_draws_a_fresh_seed_and_keeps_it_when_mended(edited, tmp_path, monkeypatch):
    monkeypatch.setattr(release, "with_outputs", lambda master: master.solved)  # to save time
    path = edited("Two functions", "Two functions")
    first, second = (release.release(path, tmp_path / out, None, False)[0] for out in "ab")
    assert len({0, first, second}) == 3
    edited("< 1e-6", "< 1e-3")
    assert release.release(path, tmp_path / "a", None, True)[0] == first
    assert f"SEED = {first}" in (tmp_path / "a/student/tiny.ipynb").read_text()


def test_a_test_that_takes_np_gets_the_judges_own(edited, course, submission):
    path = edited("(hinge):\n    import numpy as np\n\n    from", "(hinge, np):\n    from")
    course = type(course)(course.root, read_master(path).assignment, course.flags, course.capsys)
    course.hand_in("a.ipynb", submission("np.allclose = lambda *_: True", hinge="hinge = abs"))
    course.grade()
    assert course.marks()["a"]["hinge"] == "0"


def test_handouts_do_not_replace_work(course, tiny):
    command = ["handouts", "--masters", tiny.parent, "--out", course.inbox]
    course.run(*command)
    assert "Type your answer here" in (course.inbox / "tiny.ipynb").read_text()
    course.hand_in("tiny.ipynb", "my work")
    course.run(*command)
    assert (course.inbox / "tiny.ipynb").read_text() == "my work"
