"""Takes in what was typed into marks.csv, or into a marks.xlsx saved from it.

A cell is an edit if it differs from the revision that its row names, and from what was last found
in that cell of that revision. So an old copy, however often it is saved, changes only what its
owner has newly typed.
"""

from pathlib import Path

from svmcourse import storage
from svmcourse.errors import CourseError, some
from svmcourse.inputs.sheets import OTHER_WORKBOOKS, fold, not_read
from svmcourse.marks import totals
from svmcourse.marks.columns import ADJUSTMENT, DERIVED, EXCUSED, ROUNDING, TOTAL, number_in
from svmcourse.marks.folder import MarksFolder
from svmcourse.marks.gradebook import Gradebook
from svmcourse.marks.meaning import NOT_GIVEN, Meaning
from svmcourse.marks.record import Event, Kind, Run
from svmcourse.marks.rows import MarkRow, SheetReader
from svmcourse.marks.saves import Edit, OpenCopy
from svmcourse.marks.views import latest_view
from svmcourse.results import Status


def adopt_edits(
    folder: MarksFolder,
    encoding: str,
    meaning: Meaning = NOT_GIVEN,
    already_read: bytes | None = None,
) -> list[str]:
    """Returns a log. Edits are a run of their own, so that undoing a `grade` keeps them."""
    run, view = Run(folder.record, "edits to marks.csv"), latest_view(folder.record)
    if view is None:
        return []
    workbook = folder.sheet.with_suffix(".xlsx")
    saved = [path for path in (folder.sheet, workbook) if path.exists()]
    log = []
    for path in sorted(saved, key=lambda path: path.stat().st_mtime):
        content = path.read_bytes()
        if path == workbook:
            # It is never rewritten, so it would otherwise bring back whatever `undo` took away.
            digest = storage.digest(content)
            if any(event.key == digest for event in folder.record.history(Kind.SAVE)):
                continue
            run.add(Kind.SAVE, digest)
            log.append(f"{path} is read as a save of marks.csv. Only marks.csv is kept up to date.")
        if content not in (view.as_file(), already_read):
            log += Save(Gradebook(folder), run, path, encoding, meaning).adopt()
    lookalikes = [f"marks{suffix}" for suffix in (".csv", ".xlsx", ".xlsm", *OTHER_WORKBOOKS)]
    unread = [
        path
        for path in sorted(folder.root.iterdir())
        if path.name.lower() in lookalikes and not any(map(path.samefile, saved))
    ]
    return log + [f"{path} is not read. Save it as marks.csv or marks.xlsx." for path in unread]


class Save:
    """One saved copy of marks.csv."""

    def __init__(self, book: Gradebook, run: Run, path: Path, encoding: str, meaning: Meaning):
        self.book, self.run, self.path, self.meaning = book, run, path, meaning
        self.reader = SheetReader(book)
        self.columns = self.reader.columns
        self.rows, self.sheet = self.reader.read(path, encoding)
        # "Save as" carries edits from one file to the other, so each knows the other's too.
        events = sorted(run.record.standing(Kind.EDIT), key=lambda e: e.source == path.name)
        self.found = {(event.student, event.key): event for event in events}
        self.held: set[Edit] = set()
        self.lacking: dict[Edit, MarkRow] = {}
        self.log: list[str] = []
        self.in_doubt: list[str] = []
        self.sums: list[MarkRow] = []  # whose empty total was filled with the sum of too few marks

    def adopt(self) -> list[str]:
        students: set[str] = set()
        own_columns: dict[str, None] = {}
        for row in self.rows:
            if row.student in students:
                raise CourseError(f"{row.place} is a second row for {row.student}.")
            students.add(row.student)
            edits = self._edits(row)
            for column, text in edits.items():
                if column != TOTAL:
                    self._enter(row, column, text)
                if not self.columns.name(column):
                    own_columns[column] = None
            if TOTAL in edits:
                self._enter_total(row, edits)
        self._settle_lacking()
        self._settle_sums()
        if own_columns:
            self.log.append(
                f"{self.path}: kept, but neither counted nor shown to students, as no question has "
                f"that name: {some(list(own_columns))}."
            )
        if self.in_doubt:
            self.log.append(
                f"{self.path} was an older copy, or had lost its column `revision`. These stay as "
                f"they were: {some(self.in_doubt)}. To change one, open marks.csv afresh."
            )
        return self.log + not_read(self.path, self.sheet.skipped)

    def _differs(self, row: MarkRow, column: str) -> bool:
        shown = row.shown.get(column, "")
        return not self.columns.is_same(column, row.cells.get(column, shown), shown)

    def _edits(self, row: MarkRow) -> dict[str, str]:
        cells = {column: text for column, text in row.cells.items() if column not in DERIVED}
        if cells.get(TOTAL, "").startswith("="):
            del cells[TOTAL]  # a formula that was saved without its result
        if self._differs(row, "status") and fold(row.cells["status"]) == Status.EXCUSED:
            cells[TOTAL] = EXCUSED
        edits = {}
        for column, text in cells.items():
            key = f"{row.revision} {column}"
            found = self.found.get((row.student, key))
            if self.columns.is_same(column, text, row.shown.get(column, "")):
                if row.revision and found and self._still_counts(row, column, found):
                    self.lacking[Edit(row.student, row.revision, column, found.value)] = row
            elif not row.revision and self.reader.ever_shown(row.student, column, text):
                self._doubt(row, column, text)
            else:
                text = self.columns.parse(column, text, row.place)
                if row.revision and not (column == TOTAL and self._is_mere_sum(row)):
                    self.held.add(Edit(row.student, row.revision, column, text))
                if not found or text != found.value:
                    edits[column] = text
                    self._note(row, column, text)
        return edits

    def _note(self, row: MarkRow, column: str, text: str) -> None:
        key = f"{row.revision} {column}"
        self.run.add(Kind.EDIT, key, text, student=row.student, source=self.path.name)

    def _entered(self, row: MarkRow, column: str) -> Event | None:
        return self.book.entered(self.book.heirs(row.student, row.work)[0], column, row.work)

    def _still_counts(self, row: MarkRow, column: str, edit: Event) -> bool:
        if self.columns.is_same(column, edit.value, row.shown.get(column, "")):
            return False
        event = self._entered(row, column)
        if column == TOTAL and not event:
            event = self._entered(row, ADJUSTMENT)
            return event is not None and event.run == edit.run and "total" in event.detail
        return event.run == edit.run if event else not edit.value

    def _settle_lacking(self) -> None:
        """Cells that are back as their revision showed them, though a save had changed them."""
        copy = OpenCopy(self.run, self.held)
        doubtful = copy.may_have_emptied(self.lacking)
        if doubtful and not self.meaning.emptied:
            marks = [f"{e.student} {e.column} {e.text or 'emptied'}" for e in doubtful]
            raise CourseError(
                f"{self.path} lacks what an earlier save held: {some(marks)}. Either that was "
                "taken out on purpose, or this is a copy from before it went in. Nothing was "
                f"changed. To take it back, run: svm-course update {self.book.folder.root} "
                "--emptied remove. To keep it, give --emptied keep."
            )
        # What a known copy never held is a colleague's, whatever the instructor says of the rest.
        emptied = set(doubtful) if doubtful or copy.name else set(self.lacking)
        removed = emptied if self.meaning.emptied == "remove" else set()
        for edit, row in self.lacking.items():
            if edit in removed:
                self._put_back(row, edit.column)
            elif edit.column != TOTAL or not self._differs(row, ADJUSTMENT):
                self.in_doubt.append(f"{edit.student} {edit.column} {edit.text}".strip())
        copy.remember(is_another=bool(doubtful) and not removed)

    def _put_back(self, row: MarkRow, column: str) -> None:
        """Enter again what the revision showed, which may have been nothing entered by hand."""
        self._note(row, column, row.shown.get(column, ""))
        edit = self._entered(row, column)
        columns = [column]
        if column == TOTAL and not edit and not self._differs(row, ADJUSTMENT):
            columns = [TOTAL, ADJUSTMENT]  # that total was recorded as an adjustment
        for name in columns:
            earlier = self.book.entered(row.student, name, row.work, as_of=row.last_run)
            text, detail = (earlier.value, earlier.detail) if earlier else ("", {})
            self.run.mark(row.student, name, text, row.work, row.place, **detail)

    def _doubt(self, row: MarkRow, column: str, text: str) -> None:
        current = self.reader.latest.cells.get(row.student, {}).get(column, "")
        if not self.columns.is_same(column, text, current):
            self.in_doubt.append(f"{row.student} {column} {current}".strip())

    def _enter(self, row: MarkRow, column: str, text: str) -> None:
        for student in self.book.heirs(row.student, row.work):
            earlier = self.book.entered(student, column, row.work)
            if earlier and not text:
                self.log.append(f"{student}, {column}: you took back {earlier.value}.")
            elif earlier and earlier.value not in (text, row.shown.get(column)) and column != TOTAL:
                self.log.append(
                    f"{student}, {column}: {text} replaces {earlier.value}, which was entered "
                    f"after this copy was opened ({earlier.source})."
                )
        self.run.mark(row.student, column, text, row.work, row.place)

    def _marks(self, row: MarkRow) -> totals.Marks:
        cells = row.shown | row.cells
        found = {c: number_in(cells.get(c, "")) for c in [*self.columns.questions, ADJUSTMENT]}
        return {column: mark for column, mark in found.items() if mark is not None}

    def _adds_up(self, row: MarkRow) -> bool:
        total, marks = number_in(row.cells.get(TOTAL, "")), self._marks(row)
        sums = [sum(marks.values()) - left_out for left_out in (0, marks.get(ADJUSTMENT, 0))]
        return total is not None and any(abs(total - s) < 3 * ROUNDING for s in sums)

    def _is_mere_sum(self, row: MarkRow) -> bool:
        """A total that says no more than its row does."""
        is_full = self._marks(row).keys() >= self.columns.questions.keys()
        return self._adds_up(row) and (bool(row.shown.get(TOTAL)) or is_full)

    def _are_sums_a_formula(self) -> bool:
        """=SUM() filled down the totals gives 0 beside an empty row, just as the instructor may."""
        if self.meaning.zeros:
            return self.meaning.zeros == "formula"
        had_total = [row for row in self.rows if row.shown.get(TOTAL)]
        is_updated = any(self._differs(row, TOTAL) and self._adds_up(row) for row in had_total)
        is_filled = all(self._adds_up(row) for row in self.rows if not row.shown.get(TOTAL))
        if is_updated and is_filled:
            return True
        # A formula would have moved the total of any row whose marks were changed.
        is_behind = any(
            self._marks(row) and not self._differs(row, TOTAL) and not self._adds_up(row)
            for row in had_total
        )
        is_one_absentee = [row.shown.get("status") for row in self.sums] == [Status.MISSING]
        if not is_updated and (is_behind or not is_filled or is_one_absentee):
            return False
        totals = [f"{row.student} {row.cells[TOTAL]}" for row in self.sums]
        raise CourseError(
            f"{self.path} gives totals to students who lack marks: {some(totals)}. Either they "
            "were typed, or =SUM() added up empty cells. Nothing was changed. To give these "
            f"totals, run: svm-course update {self.book.folder.root} --zeros typed. To leave them "
            "out, give --zeros formula."
        )

    def _settle_sums(self) -> None:
        if self.sums and self._are_sums_a_formula():
            self.log.append(
                f"{self.path}: the totals look like =SUM(), so these students, who lack marks, get "
                f"none: {some([row.student for row in self.sums])}. To give one, open marks.csv "
                "afresh and type it."
            )
            return
        for row in self.sums:
            self._type_total(row, float(self.columns.parse(TOTAL, row.cells[TOTAL], row.place)))

    def _type_total(self, row: MarkRow, total: float) -> None:
        marks, questions = self._marks(row), self.columns.questions
        totals.enter_total(self.run, row.student, total, marks, questions, row.work, row.place)

    def _enter_total(self, row: MarkRow, edits: dict[str, str]) -> None:
        text = edits[TOTAL]
        if text in ("", EXCUSED):
            self._enter(row, TOTAL, text)
            adjusted = self.book.entered(row.student, ADJUSTMENT, row.work)
            if not text and adjusted and "total" in adjusted.detail and ADJUSTMENT not in edits:
                self._enter(row, ADJUSTMENT, "")  # it came from the total that is now emptied
        elif self._is_mere_sum(row):
            if any(self.book.entered(row.student, c, row.work) for c in (TOTAL, ADJUSTMENT)):
                self.log.append(
                    f"{row.student}: a total that only adds up the marks changes nothing. To "
                    "take back an adjustment or a typed total, empty its cell."
                )
        elif self._adds_up(row):
            self.sums.append(row)
        elif edits.get(ADJUSTMENT):
            raise CourseError(
                f"{row.place}: the marks and the adjustment do not add up to {text}. "
                "Type an adjustment or a total, and leave the other as it was."
            )
        else:
            self._type_total(row, float(text))
