"""Marks one submission inside the container of Gradescope or of `otter grade`."""

import json
import pickle
from contextlib import closing
from pathlib import Path
from typing import Any

from otter.test_files import GradingResults
from otter.test_files.abstract_test import TestCaseResult

from svmcourse import storage
from svmcourse.assignment import Assignment, Question
from svmcourse.inputs.submissions import NOTEBOOK, is_clutter
from svmcourse.judge.judge import Judge
from svmcourse.judge.recognition import mark_notebook
from svmcourse.judge.sandbox import Limits, Sandbox
from svmcourse.results import QuestionResult, Result, Status

# Among the tests, because `otter grade` copies that folder and few others.
STORED_RELEASE = "tests/release.json"
UNMARKED = QuestionResult(0.0, ["The notebook could not be marked."], False)


def notebooks_in(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and NOTEBOOK.search(path.name)
        and not is_clutter(path.relative_to(folder).as_posix())
    ]


def mark_folder(judge: Judge, folder: Path) -> tuple[Result, Result]:
    """What the public tests alone find, and the marks.

    Students see the first at once and may submit again, so it comes from a run of its own
    that meets no hidden test. Even a crash could otherwise tell them about a hidden input.
    """
    paths = notebooks_in(folder)
    if len(paths) != 1:
        status = Status.DUPLICATE if paths else Status.MISSING
        refusal = Result(status, note=f"Hand in exactly one notebook. This has {len(paths)}.")
        return refusal, refusal
    content = paths[0].read_bytes()
    public = mark_notebook(judge, content, public_only=True)
    return public, mark_notebook(judge, content) if public.questions else public


def first_look(judge: Judge, public: Result) -> str:
    lines = [public.note, *public.cell_errors[:20]]
    for question in judge.questions if public.questions else []:
        verdict = " ".join(public.questions[question.name].messages) or "No public test fails."
        lines.append(f"{judge.assignment.title(question)}: {verdict}")
    lines.append("Your marks, which come from the hidden tests, appear when grades are published.")
    return "\n".join(filter(None, lines))


def feedback(result: Result, question: Question) -> str:
    found = result.questions.get(question.name, UNMARKED)
    hidden = [f"A hidden test failed. {sentence}" for sentence in found.advice]
    late = ["Your code ran out of time."] if found.timed_out else []
    return "\n".join(filter(None, [result.note, *found.messages, *late, *hidden]))


def for_gradescope(judge: Judge, public: Result, result: Result) -> dict[str, Any]:
    tests = [
        {
            "name": judge.assignment.title(question),
            "score": result.questions.get(question.name, UNMARKED).points,
            "max_score": question.points,
            "output": feedback(result, question),
            "visibility": "after_published",
        }
        for question in judge.questions
    ]
    return {"output": first_look(judge, public), "stdout_visibility": "hidden", "tests": tests}


def for_otter(judge: Judge, result: Result) -> GradingResults:
    for question in judge.questions:
        tests = judge.tests[question.name]
        points = result.questions.get(question.name, UNMARKED).points
        tests.update_score(points)
        verdict = feedback(result, question), points >= question.points
        tests.test_case_results = [TestCaseResult(tests.test_cases[0], *verdict)]
    return GradingResults(list(judge.tests.values()))


def run(root: Path, limits: Limits) -> None:
    """`root` holds the unpacked zip in source/, and the folders submission/ and results/."""
    root.chmod(0o700)  # the student's code runs as another user
    assignment = storage.load(root / "source" / STORED_RELEASE, Assignment.from_json)
    with closing(Sandbox(assignment.preload, limits)) as sandbox:
        judge = Judge(assignment, sandbox)
        judge.check_solution()
        public, result = mark_folder(judge, root / "submission")
    print(result.note, *result.remarks, sep="\n")  # only the instructor sees this
    (root / "results/results.json").write_text(json.dumps(for_gradescope(judge, public, result)))
    (root / "results/results.pkl").write_bytes(pickle.dumps(for_otter(judge, result)))
