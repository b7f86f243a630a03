"""Totals in the forms that Canvas and Moodle import.

Only finished students are listed: an import overwrites, and an empty cell would clear a mark.
"""

import re
from collections import Counter
from collections.abc import Callable

from svmcourse import storage
from svmcourse.errors import some
from svmcourse.inputs.roster import Student
from svmcourse.inputs.sheets import as_csv
from svmcourse.marks.columns import EXCUSED, TOTAL, show
from svmcourse.marks.folder import MarksFolder
from svmcourse.marks.gradebook import Entry
from svmcourse.marks.record import Kind
from svmcourse.marks.views import cells_of
from svmcourse.results import FINISHED

Totals = dict[Student, str]
Form = tuple[list[list[str]], list[str]]  # the rows, and what to tell the instructor


def canvas(totals: Totals, column: str, points: float) -> Form:
    """Canvas wants these five columns in this order, and finds a student by any of the ids."""
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column],
        ["Points Possible", "", "", "", "", show(points)],
        *(
            [s.name or s.id, s.lms_id, s.school_id, s.login or s.email, s.section, total]
            for s, total in totals.items()
        ),
    ]
    return rows, []


def moodle(totals: Totals, column: str, points: float) -> Form:
    """Moodle asks, at the import, which column identifies a student.

    A blank there aborts the import, or gives the mark to the student in the row above. So no
    column that some students have is written with a blank in it.
    """
    log = []
    if excused := [student.id for student, total in totals.items() if total == EXCUSED]:
        log.append(f"Moodle cannot import an excusal. Tick Excluded there for: {some(excused)}.")
    ids = {
        student: {
            "ID number": student.school_id,
            "Email address": student.email,
            "Username": student.login,
        }
        for student, total in totals.items()
        if total != EXCUSED
    }
    headings = ["ID number", "Email address", "Username"]
    filled = {heading: sum(bool(row[heading]) for row in ids.values()) for heading in headings}
    fullest = max(headings, key=filled.__getitem__)
    if lacking := [student.id for student, row in ids.items() if not row[fullest]]:
        log.append(f"Enter these in Moodle yourself, as they have no {fullest}: {some(lacking)}.")
    ids = {student: row for student, row in ids.items() if row[fullest]}
    if patchy := [h for h in headings if len({bool(row[h]) for row in ids.values()}) > 1]:
        log.append(f"Some students have no {' or '.join(patchy)}, so in Moodle map by {fullest}.")
    headings = [heading for heading in headings if heading not in patchy]
    rows = [[*(row[heading] for heading in headings), totals[s]] for s, row in ids.items()]
    return [[*headings, column], *rows], log


FORMS: dict[str, Callable[[Totals, str, float], Form]] = {"canvas": canvas, "moodle": moodle}


def lost_zeros(folder: MarksFolder, book: list[Entry]) -> list[str]:
    """Ids that an earlier roster or a file's name has with zeros in front, or that look short."""
    earlier = {s["school_id"] for event in folder.record.standing(Kind.ROSTER) for s in event.value}
    numbered = [entry for entry in book if re.fullmatch(r"[1-9]\d*", entry.student.school_id)]
    lengths = Counter(len(entry.student.school_id) for entry in numbered)
    usual = max(lengths, default=0)
    is_fixed_width = 2 * lengths[usual] >= len(numbered)
    padded = {number.lstrip("0"): number for number in earlier if number.startswith("0")}
    found = []
    for entry in numbered:
        number = entry.student.school_id
        in_name = re.search(rf"(?<!\d)0+{number}(?!\d)", " ".join(f.label for f in entry.files))
        if longer := padded.get(number) or (in_name and in_name[0]):
            found.append(f"{number} for {longer}")
        elif is_fixed_width and len(number) < usual:
            found.append(f"{number} for {number.zfill(usual)}")
    return found


def write_exports(folder: MarksFolder, book: list[Entry]) -> list[str]:
    """Returns a log."""
    finished = [entry for entry in book if entry.status in FINISHED]
    totals = {entry.student: cells_of(entry)[TOTAL] for entry in finished}
    exports = folder.record.latest(Kind.EXPORT)
    log = []
    for lms in sorted({event.key for event in folder.record.history(Kind.EXPORT)}):
        path = folder.root / f"{lms}.csv"
        if lms not in exports:  # its run was taken back, and it would go out of date
            path.unlink(missing_ok=True)
            continue
        rows, remarks = FORMS[lms](totals, exports[lms], folder.assignment.points)
        storage.write_whole(path, as_csv(rows).encode())
        log += [f"{path} is for those who are finished: {len(totals)} of {len(book)}.", *remarks]
    if exports and (short := lost_zeros(folder, book)):
        log.append(
            f"The roster seems to have lost leading zeros, and the export has its ids: "
            f"{some(short)}. If so, give --roster the file as it was downloaded."
        )
    return log
