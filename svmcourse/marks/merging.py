"""Merges markers' sheets. A sheet may correct itself, and may not overrule anybody else."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from svmcourse.errors import CourseError, some
from svmcourse.inputs.roster import DESCRIBING, IDENTIFYING
from svmcourse.inputs.sheets import fold, not_read
from svmcourse.inputs.submissions import notebooks
from svmcourse.marks.columns import ADJUSTMENT, TOTAL
from svmcourse.marks.gradebook import Gradebook
from svmcourse.marks.meaning import Meaning
from svmcourse.marks.record import Kind, Run
from svmcourse.marks.rows import MarkRow, SheetReader

Cell = tuple[str, str]  # a student and a column


def by_name(name: str) -> str:
    """The key of a sheet merged in format 1, which kept no path. The next of that name takes it."""
    return f"*/{name}"


@dataclass
class MarkerSheet:
    path: Path
    key: str  # its place as seen from the marks folder, so that both may move together
    columns: list[str]
    before: dict[Cell, str]  # what it gave when it was last merged
    students: set[str] = field(default_factory=set)  # who have a row in it
    gives: dict[Cell, str] = field(default_factory=dict)
    rows: dict[Cell, MarkRow] = field(default_factory=dict)  # for every cell that is filled

    def gone(self) -> list[Cell]:
        """The marks that it gave, and no longer holds."""
        return [
            cell
            for cell, text in self.before.items()
            if cell[1] in self.columns
            and cell not in self.gives
            and not (
                cell in self.rows and not without(self.rows[cell].shown.get(cell[1], ""), text)
            )
        ]

    def is_corrected(self) -> bool:
        """As opposed to another batch of marks that was saved under the same name."""
        gone = sorted(self.before[cell] for cell in self.gone())
        new = sorted(text for cell, text in self.gives.items() if cell not in self.before)
        has_moved = new == gone
        has_survivors = any(cell in self.rows for cell in self.before)
        keeps_the_rows = all(student in self.students for student, _ in self.gone())
        return has_moved or (has_survivors and keeps_the_rows)


class Merge:
    def __init__(self, book: Gradebook, run: Run, meaning: Meaning):
        self.book, self.run, self.reader = book, run, SheetReader(book)
        self.meaning = meaning
        self.columns = self.reader.columns
        self.claims: dict[str, dict[Cell, str]] = {
            key: {(student, column): text for student, column, text in cells}
            for key, cells in run.record.latest(Kind.SHEET).items()
        }
        self.log: list[str] = []

    def of(self, paths: Sequence[Path], encoding: str) -> list[str]:
        """Returns a log."""
        earlier = dict(self.claims)
        sheets = [self._read(path, encoding) for path in {p.resolve(): p for p in paths}.values()]
        self.claims |= {sheet.key: sheet.gives for sheet in sheets}
        for sheet in sheets:
            self._withdraw(sheet)
            self.book.read_marks()
        for sheet in sheets:
            for cell, text in sheet.gives.items():
                if text != sheet.before.get(cell):
                    self._give(sheet, cell, text)
            self.book.read_marks()
        for key, gives in self.claims.items():
            if gives != earlier.get(key, {}):
                self.run.add(Kind.SHEET, key, [[*cell, text] for cell, text in gives.items()])
        return self.log

    def _read(self, path: Path, encoding: str) -> MarkerSheet:
        rows, table = self.reader.read(path, encoding)
        names = {heading: self.columns.name(heading) for heading in table.headings}
        wanted = [*self.columns.questions, ADJUSTMENT, *self.columns.comments]
        columns = [column for column in wanted if column in names.values()]
        if not columns:
            questions = ", ".join(self.columns.questions)
            raise CourseError(f"{path} has no column named after a question: {questions}.")
        key = os.path.relpath(path.resolve(), self.book.folder.root.resolve())
        before = self.claims.get(key, {})
        if key not in self.claims and self.claims.get(by_name(path.name)):
            before, self.claims[by_name(path.name)] = self.claims[by_name(path.name)], {}
        sheet = MarkerSheet(path, key, columns, before)
        for row in rows:
            for student in self.book.heirs(row.student, row.work):
                sheet.students.add(student)
                for column in filter(row.cells.get, columns):
                    self._read_cell(sheet, row, (student, column))
        self.log.append(
            f"{path}: students with marks: {len({student for student, _ in sheet.gives})}."
        )
        expected = (*IDENTIFYING, *DESCRIBING)
        unread = [h for h, n in names.items() if n == TOTAL or not (n or fold(h) in expected)]
        self.log += not_read(path, unread + table.skipped)
        return sheet

    def _read_cell(self, sheet: MarkerSheet, row: MarkRow, cell: Cell) -> None:
        student, column = cell
        text, shown = row.cells[column], row.shown.get(column, "")
        sheet.rows[cell] = row
        question = self.book.questions.get(column)
        # A copy of marks.csv repeats marks that are not its marker's, and may be out of date.
        if row.revision:
            if self.columns.is_same(column, text, shown) and sheet.before.get(cell) != shown:
                return
        elif (
            ("status" in row.cells or (question and not question.manual))
            and cell not in sheet.before
            and self.reader.ever_shown(row.student, column, text)
        ):
            if not self.columns.is_same(column, text, shown):
                self.log.append(
                    f"{row.place}: {text} for {column} is from an earlier marks.csv, so {student} "
                    f"keeps {shown or 'no mark'}. If you mean it, type it into marks.csv."
                )
            return
        text = self.columns.parse(column, text, row.place)
        if sheet.gives.setdefault(cell, text) != text:
            raise CourseError(f"{row.place} gives {student} a second mark for {column}.")

    def _backers(self, cell: Cell, text: str, but: MarkerSheet) -> list[str]:
        """The other sheets that give this mark."""
        return [
            os.path.normpath(self.book.folder.root / key)
            for key, gives in self.claims.items()
            if key != but.key and gives.get(cell) == text
        ]

    def _withdraw(self, sheet: MarkerSheet) -> None:
        kept = []
        emptied = self.meaning.emptied
        is_corrected = sheet.is_corrected() or emptied == "remove"
        for cell in sheet.gone():
            text = sheet.before[cell]
            for event in self.book.entered_for_any_work(*cell):
                rest = without(text, event.value)
                if rest == event.value or self._backers(cell, text, sheet):
                    continue
                if is_corrected:
                    self.run.mark(*cell, rest, event.work, str(sheet.path))
                else:
                    kept.append(" ".join(cell))
        if kept and not emptied:
            raise CourseError(
                f"{sheet.path} lacks marks that it gave before: {some(kept)}. Either "
                "they were taken out on purpose, or this is another batch under the same name. "
                "Nothing was merged. To take them back, add --emptied remove. To keep them, add "
                "--emptied keep."
            )
        if kept:
            self.log.append(f"{sheet.path} counts as a new sheet, and these stay: {some(kept)}.")

    def _give(self, sheet: MarkerSheet, cell: Cell, text: str) -> None:
        (student, column), row = cell, sheet.rows[cell]
        event = self.book.entered(student, column, row.work)
        current, source = (event.value, event.source) if event else ("", "")
        seen = [sheet.before.get(cell, ""), row.shown.get(column, "") if row.revision else ""]
        if text == current:
            return
        if column in self.columns.comments:
            # Comments do not compete: each marker's is added to the others'.
            others = without(text, without(seen[1], without(seen[0], current)))
            self.run.mark(*cell, f"{others}\n{text}".strip(), row.work, row.place)
            return
        backers = self._backers(cell, current, sheet)
        if current and (backers or current not in seen):
            source = backers[0] if backers and source.startswith(str(sheet.path)) else source
            raise CourseError(
                f"{row.place} gives {student} {text} for {column}, but {current} was entered by "
                f"hand before ({source}). Nothing was merged. Make them agree, or empty that cell "
                f"in {self.book.folder.sheet}."
            )
        if not row.revision and self.book.entry(student).outdated.get(column) == float(text):
            self.log.append(
                f"{row.place}: {text} for {column} is the mark of {student}'s earlier answer. "
                "If the new answer earns the same, type it into marks.csv."
            )
            return
        if not row.revision and not current and self._has_had_another_answer(cell, row):
            self.log.append(
                f"{row.place}: {student} has handed in more than one answer to {column}. "
                f"The {text} goes to the latest: check that it is the one that was marked."
            )
        self.run.mark(*cell, text, row.work, row.place)

    def _has_had_another_answer(self, cell: Cell, row: MarkRow) -> bool:
        question, latest = self.book.questions.get(cell[1]), notebooks(row.work)
        return question is not None and not all(
            self.book.answers.are_same(question, [file], latest)
            for file in notebooks(self.book.handins.ever.get(cell[0], []))
        )


def without(text: str, cell: str) -> str:
    """What is left of a cell without these lines. Several markers' comments share one cell."""
    return "\n".join(line for line in cell.splitlines() if line not in text.splitlines())
