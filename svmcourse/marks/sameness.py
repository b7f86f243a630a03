"""Whether a student's answer is still the one that was marked."""

import re
from dataclasses import asdict

from svmcourse import storage
from svmcourse.assignment import Question
from svmcourse.inputs.answers import written_answers
from svmcourse.inputs.notebooks import Cell, code_in
from svmcourse.inputs.submissions import File, notebooks
from svmcourse.marks.folder import MarksFolder
from svmcourse.marks.record import Kind

BLANK = storage.digest(b"[]")
CHECK = re.compile(r"""^grader\.check\(["'](.+?)["']\)""", re.MULTILINE)


def code_for(question: str, cells: list[Cell]) -> list[str]:
    """The code between the question's check and the one above, or all of it if there is none."""
    code = list(code_in(cells).values())
    start = 0
    for end, source in enumerate(code, 1):
        if checked := CHECK.findall(source):
            if question in checked and end - start > 1:
                return code[start:end]
            start = end
    return code


class Answers:
    """Reads both notebooks each time, so that a better reader never makes old marks lapse."""

    def __init__(self, folder: MarksFolder):
        self._folder, self._assignment = folder, folder.assignment
        self._read: dict[str, dict[str, str]] = {}
        self._from_format_1 = {
            file
            for event in folder.record.standing(Kind.FILES)
            if event.detail.get("format") == 1
            for file in event.work
        }

    def _has_new_attachment(self, marked: list[File], work: list[File]) -> bool:
        # Format 1 kept no attachments, so those beside its notebooks may have been there all along.
        if marked and set(marked) <= self._from_format_1 and notebooks(marked) == notebooks(work):
            return False
        return bool({f.attachment for f in work} - {f.attachment for f in marked} - {""})

    def of(self, digest: str) -> dict[str, str]:
        """A digest of each answer in this notebook."""
        if digest not in self._read:
            try:
                cells = self._folder.cells(digest)
            except ValueError:
                return {}
            found = {
                name: repr([asdict(c) | {"id": "", "source": c.source.split()} for c in answer])
                for name, answer in written_answers(self._assignment, cells).items()
            }
            for question in self._assignment.questions:
                code = "\n".join(code_for(question.name, cells)).splitlines()
                found.setdefault(question.name, repr([t.rstrip() for t in code if t.strip()]))
            self._read[digest] = {n: storage.digest(text.encode()) for n, text in found.items()}
        return self._read[digest]

    def are_same(self, question: Question, marked: list[File], work: list[File]) -> bool:
        if question.manual and self._has_new_attachment(marked, work):
            return False
        old, new = ({file.digest for file in notebooks(files)} for files in (marked, work))
        return old == new or (
            {self.of(digest).get(question.name, digest) for digest in old}
            == {self.of(digest).get(question.name, digest) for digest in new}
        )
