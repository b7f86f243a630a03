"""The Gradescope zip, run from the folders that Gradescope's specification describes."""

import io
import json
import os
import pickle
import socket
import subprocess
import sys
import zipfile

import pytest

from svmcourse.judge import autograder
from svmcourse.judge.sandbox import Limits, mounts
from svmcourse.release.gradescope import autograder_zip


@pytest.fixture(scope="module")
def archive(master):
    return zipfile.ZipFile(io.BytesIO(autograder_zip(master.assignment)))


@pytest.fixture
def root(tmp_path, archive):
    root = tmp_path / "autograder"
    archive.extractall(root / "source")
    for name in ("submission", "results"):
        (root / name).mkdir()
    return root


def report(root):
    """What a student sees at once, and each question's score and feedback."""
    results = json.loads((root / "results/results.json").read_text())
    assert results["stdout_visibility"] == "hidden"
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    return results["output"], {t["name"]: (t["score"], t["output"]) for t in results["tests"]}


def test_an_endless_loop_costs_one_question_and_the_marks_are_published(root, submission):
    spy = "def width(w): return 0.4 if len(w) == 2 else 'SEEN %d' % len(w)"
    work = submission(hinge="while True: pass", width=spy)
    (root / "submission/tiny.ipynb").write_text(work)
    autograder.run(root, Limits(seconds=1, sandboxed=False))
    visible, tests = report(root)
    assert [score for score, _ in tests.values()] == [0, 1, 1]
    assert list(tests) == ["1. The hinge", "2. The width", "3. A number"]
    assert "It was stopped" in visible and "2. The width: No public test fails." in visible
    assert tests["2. The width"][1] == "A hidden test failed. Some vectors have no margin."
    assert "SEEN" not in repr((visible, tests))
    for_otter = pickle.loads((root / "results/results.pkl").read_bytes())
    assert (for_otter.total, for_otter.possible) == (2, 6)
    assert "Some vectors" in for_otter.summary()


def test_two_notebooks_are_refused_but_a_checkpoint_is_not_one(root, submission):
    for name in ("a.ipynb", "b.ipynb.json", ".ipynb_checkpoints/a.ipynb"):
        (root / "submission" / name).parent.mkdir(exist_ok=True)
        (root / "submission" / name).write_text(submission())
    autograder.run(root, Limits(sandboxed=False))
    assert "exactly one notebook. This has 2." in report(root)[0]


SPY = """\
def hinge(margins):
    import socket
    found = []
    for reach in (
        lambda: open("tests/width.py").read(),
        lambda: open("/autograder/source/tests/width.py").read(),
        lambda: open("/autograder/results/results.json", "w"),
        lambda: socket.create_connection({address}),
    ):
        try:
            found.append(reach())
        except OSError as error:
            found.append(type(error).__name__)
    raise ValueError(found)
"""


def test_in_a_container_the_student_reaches_no_test_result_or_network(
    root, submission, sandbox_fault
):
    if sandbox_fault or os.getuid() != 0:
        pytest.skip("bubblewrap, run by root, plays the container here")
    container = ["bwrap", "--unshare-pid", "--cap-add", "ALL", "--perms", "1777", "--tmpfs", "/tmp"]
    container += [*mounts([]), "--proc", "/proc", "--dev", "/dev"]  # which may lie in /tmp
    container += ["--bind", root, "/autograder", "--chdir", "/autograder"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        work = submission(hinge=SPY.format(address=server.getsockname()))
        (root / "submission/tiny.ipynb").write_text(work)
        subprocess.run([*container, sys.executable, "source/run_otter.py"], check=True)
    visible, tests = report(root)
    assert str(["FileNotFoundError", *["PermissionError"] * 3]) in visible
    assert [score for score, _ in tests.values()] == [0, 2, 1]
