"""Each student's own work with the feedback in place, and the zips that an LMS takes back."""

import json
from collections.abc import Iterator
from typing import Any

from svmcourse import storage
from svmcourse.errors import some
from svmcourse.inputs.answers import feedback_id, is_feedback, placed
from svmcourse.marking import feedback
from svmcourse.marking.pages import file_name, render, replace_pages
from svmcourse.marking.rubric import Item, rubrics_of
from svmcourse.marks.gradebook import Entry, Gradebook
from svmcourse.results import Status

FOLDER = "returned"
LMS_NAMES = {"canvas": "Canvas", "moodle": "Moodle"}


class Annotated:
    """Made from the student's notebook and their entry, and from nothing of the solved one."""

    def __init__(self, book: Gradebook, entry: Entry, rubrics: dict[str, list[Item]]):
        self.assignment = assignment = book.assignment
        self.original: dict[str, Any] = {"cells": [], "metadata": {}}
        self.cells = book.folder.cells(entry.digest) if entry.is_readable else []
        if self.cells:
            self.original = json.loads(book.folder.notebook_path(entry.digest).read_bytes())
        ends = {name: at for at, (_, name, _) in enumerate(placed(assignment, self.cells))}
        # Each note follows its question's last cell, or the summary if that cell cannot be found.
        notes = {-1: [feedback.summary(assignment, entry)]}
        for question in assignment.questions:
            note = feedback.note(assignment, entry, question, rubrics.get(question.name, []))
            notes.setdefault(ends.get(question.name, -1), []).append(note)
        self.parts: list[int | str] = [*notes[-1]]  # a cell's position, or a note
        for at, cell in enumerate(self.cells):
            self.parts += [*([] if is_feedback(cell) else [at]), *notes.get(at, [])]

    def page(self) -> bytes:
        cells = [part if isinstance(part, str) else self.cells[part] for part in self.parts]
        return render("notebook.html", assignment=self.assignment, cells=cells)

    def notebook(self) -> bytes:
        notebook = {"nbformat": 4, "nbformat_minor": 5, **self.original}

        def new_cell(text: str) -> dict[str, Any]:
            quoted = "\n".join(f"> {line}" for line in text.splitlines())
            # The summary has a table, which nbconvert would not show in a quotation.
            source = text if text == self.parts[0] else quoted
            has_ids = notebook["nbformat_minor"] not in range(5)
            identity = {"id": feedback_id(source)} if has_ids else {}
            return {"cell_type": "markdown", **identity, "metadata": {}, "source": source}

        cells = [new_cell(p) if isinstance(p, str) else notebook["cells"][p] for p in self.parts]
        return json.dumps(notebook | {"cells": cells}, indent=1).encode()

    def as_file(self, lms: str, name: str) -> bytes:
        """Canvas shows the file under the name that the student uploaded, so it keeps that type."""
        if lms == "moodle":
            return self.page()
        if name.lower().endswith(".zip"):
            return storage.zipped({f"{self.assignment.name}-feedback.ipynb": self.notebook()})
        return self.notebook()


def address_of(book: Gradebook, entry: Entry) -> tuple[str, str] | None:
    """The LMS, and the name in its zip. Work sent by e-mail goes back under an earlier name."""
    files = [*entry.files, *reversed(book.handins.ever.get(entry.student.id, []))]
    return next(filter(None, (book.handins.senders.of(file).address for file in files)), None)


def write_returns(book: Gradebook) -> Iterator[str]:
    """Yields a log."""
    folder, rubrics, entries = book.folder.root / FOLDER, rubrics_of(book.folder), book.entries()
    pages: dict[str, bytes] = {}
    addressed: dict[tuple[str, str], dict[str, bytes]] = {}
    for entry in entries:
        if entry.status is Status.COMPLETE and entry.files:
            work = Annotated(book, entry, rubrics)
            pages[entry.student.id] = work.page()
            if address := address_of(book, entry):
                addressed.setdefault(address, {})[entry.student.id] = work.as_file(*address)
    replace_pages(folder, {file_name(student): page for student, page in pages.items()})
    yield f"{folder} has a page for each student who is fully marked: {len(pages)}."
    # A group's file reaches every member, so it must hold no member's own mark or comment.
    shared = {a: files for a, files in addressed.items() if len(set(files.values())) == 1}
    for lms, title in LMS_NAMES.items():
        path = folder / f"{lms}.zip"
        if files := {name: min(f.values()) for (to, name), f in shared.items() if to == lms}:
            storage.write_whole(path, storage.zipped(files))
            yield f"Upload {path} to the assignment in {title}. Files in it: {len(files)}."
        else:
            path.unlink(missing_ok=True)
    sent = {student for files in shared.values() for student in files}
    divided = {student for files in addressed.values() for student in files} - sent
    unfinished = [e for e in entries if e.files and e.status is not Status.EXCUSED]
    unnamed = pages.keys() - sent - divided if addressed else set()
    for students, reason in [
        ({e.student.id for e in unfinished} - pages.keys(), "Left out, as they are not finished"),
        (divided, "Send these their pages yourself, as their group's feedback differs"),
        (unnamed, "Send these their pages yourself, as their files did not come from the LMS"),
        (sent & book.handins.lent_by.keys(), "Reached only if the LMS has them in the group"),
    ]:
        if students:
            yield f"{reason}: {some(sorted(students), most=len(students))}."
