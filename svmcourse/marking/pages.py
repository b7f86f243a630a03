"""Each student's feedback, and each written question's answers, as HTML."""

import re
from pathlib import Path

from jinja2 import Environment, PackageLoader

from svmcourse import storage
from svmcourse.assignment import SET_UP_ID
from svmcourse.inputs.answers import written_answers
from svmcourse.marking.feedback import points_for, remarks, signed
from svmcourse.marking.rubric import rubrics_of
from svmcourse.marking.typesetting import readable, typeset
from svmcourse.marks.columns import show
from svmcourse.marks.folder import MarksFolder
from svmcourse.marks.gradebook import Entry

TEMPLATES = Environment(
    loader=PackageLoader("svmcourse.marking"), autoescape=True, trim_blocks=True
)
TEMPLATES.filters.update(mark=show, signed=signed, readable=readable, typeset=typeset)
TEMPLATES.globals.update(points_for=points_for, remarks=remarks, SET_UP_ID=SET_UP_ID)


def file_name(student: str) -> str:
    safe = re.sub(r"[^\w .@-]|^[.-]", "_", student)[:50]
    return (
        f"{safe}.html" if safe == student else f"{safe}-{storage.digest(student.encode())[:8]}.html"
    )


def replace_pages(folder: Path, pages: dict[str, bytes]) -> None:
    for stale in folder.glob("*.html"):
        if stale.name not in pages:
            stale.unlink()
    for name, page in pages.items():
        storage.write_whole(folder / name, page)


def render(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(template).render(values).encode(errors="replace")


def write_feedback(folder: MarksFolder, book: list[Entry]) -> None:
    values = {"assignment": folder.assignment, "rubrics": rubrics_of(folder)}
    pages = {file_name(e.student.id): render("feedback.html", entry=e, **values) for e in book}
    replace_pages(folder.root / "feedback", pages)


def write_answers(folder: MarksFolder, book: list[Entry]) -> None:
    assignment = folder.assignment
    found = [
        (e, written_answers(assignment, folder.cells(e.digest))) for e in book if e.is_readable
    ]
    pages = {
        f"{question.name}.html": render(
            "written.html",
            assignment=assignment,
            question=question,
            answers=[(entry, answers[question.name]) for entry, answers in found],
        )
        for question in assignment.questions
        if question.manual
    }
    replace_pages(folder.root / "written", pages)
