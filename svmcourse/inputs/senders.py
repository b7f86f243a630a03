"""Works out whose a submitted file is, from its name and the roster."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from svmcourse.inputs.roster import Directory, Student, only, spans
from svmcourse.inputs.sheets import fold
from svmcourse.inputs.submissions import NOTEBOOK, File

# lastfirst_LATE_1234_56789_their-file: a user's number, then the upload's. For group work the name
# is the group's, and the user is any one member.
CANVAS = re.compile(r"(?P<name>.*?)_(?P<late>LATE_|late_)?(?P<number>\d+)_(?:\d+_.+|text|link)")
# LATE_anon_Zz3xZ_56789_their-file: the only number is the upload's.
ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon_[^\W_]{5})_(?:\d+_.+|text|link)")
# First Last_1234_assignsubmission_file, which is a folder or the start of a file's name. The number
# is the group's, or the student's in this assignment alone.
MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>\d+)_assignsubmission_.*")
MOODLE_FEEDBACK = "{}_assignsubmission_file/feedback.html"


@dataclass(frozen=True)
class Sender:
    name: str  # what the work is listed as if it is nobody's on the roster
    key: str  # equal for two files of one sender
    students: frozenset[str] = frozenset()  # on the roster: one, or a whole group
    is_late: bool = False
    other_name: str = ""  # Canvas's name for the sender, if the roster has no such person or group
    address: tuple[str, str] | None = None  # the LMS, and the name by which it takes feedback back


def stem_of(path: PurePosixPath) -> str:
    return NOTEBOOK.sub("", path.name) if NOTEBOOK.search(path.name) else path.stem


def without_copy_number(stem: str) -> str:
    return re.sub(r"( ?\(\d+\)|-Copy\d+| copy)$", "", stem.strip())


def one(student: str | None) -> frozenset[str]:
    return frozenset([student] if student else [])


class Senders:
    def __init__(self, roster: Sequence[Student], assignment: str, files: Iterable[File]):
        self.directory, self.assignment = Directory(roster), assignment
        paths = [PurePosixPath(file.label) for file in files if file.digest]
        # A notebook that still has the assignment's name lies in a folder named for its student.
        self._own_folders = {
            path.parent
            for path in paths
            if path.parent.name and without_copy_number(stem_of(path)) == assignment
        }
        self._found: dict[str, Sender] = {}

    def of(self, file: File) -> Sender:
        if file.label not in self._found:
            sender = self._read(PurePosixPath(file.label), bool(file.digest))
            listed = self.directory.files
            if claimed := listed.get(sender.name.casefold()) or listed.get(sender.key.casefold()):
                sender = replace(sender, students=frozenset(claimed), other_name="")
            self._found[file.label] = sender
        return self._found[file.label]

    def _read(self, path: PurePosixPath, is_notebook: bool) -> Sender:
        """The parts of a name that the student chose count last, or not at all in a download."""
        stem = stem_of(path)
        anonymous = ANONYMOUS.fullmatch(stem)
        canvas = CANVAS.fullmatch(stem)
        if canvas and self._is_students_own(canvas["name"]):
            canvas = None
        # A Canvas name ends in the student's own words, which could imitate Moodle's.
        for part in path.parent.parts if canvas or anonymous else path.parts:
            if moodle := MOODLE.fullmatch(part):
                name = f"{moodle['name']}_{moodle['number']}"
                students = self._in_moodle(moodle["name"], moodle["number"])
                return Sender(
                    name, name, students, address=("moodle", MOODLE_FEEDBACK.format(name))
                )
        holds_notebook = NOTEBOOK.search(path.name) or path.suffix.lower() == ".zip"
        address = ("canvas", path.name) if holds_notebook else None
        if anonymous:
            name = anonymous["name"]
            return Sender(name, name, is_late=bool(anonymous["late"]), address=address)
        if canvas:
            return replace(self._in_canvas(stem, canvas), address=address)
        folder, original = path.parent.name, without_copy_number(stem)
        if path.parent in self._own_folders and (original == self.assignment or not is_notebook):
            students = self._named(folder) or self._named(stem)
            return Sender(folder, folder.casefold(), students)
        students = one(self.directory.by_id(folder)) or self._named(stem)
        students = students or one(self.directory.by_name(folder))
        return Sender(stem.strip(), original.casefold(), students)

    def _is_students_own(self, name: str) -> bool:
        """As in 00123_hinge_loss_2027_01_15, whose date only looks like Canvas's numbers."""
        first, _, rest = name.partition("_")
        is_id = bool(rest and any(map(str.isdigit, first)) and self.directory.by_id(first))
        return is_id or f"_{self.assignment}_" in f"_{name}_"

    def _group(self, name: str) -> frozenset[str]:
        return frozenset(self.directory.groups.get(fold(name), ()))

    def _named(self, stem: str) -> frozenset[str]:
        if student := self.directory.by_stem(stem):
            return one(student)
        # A group called 3 or B could be any part of a file's name, so it must be all of it.
        names = [stem, *(span for span in spans(stem) if len(span) >= 3 and not span.isdigit())]
        groups = {self._group(name) for name in names} - {frozenset()}
        return groups.pop() if len(groups) == 1 else frozenset()

    def _in_moodle(self, name: str, number: str) -> frozenset[str]:
        """The number counts only where the name agrees, since it may be a group's."""
        directory = self.directory
        namesakes = directory.names.get(fold(name), set())
        return self._group(name) or one(
            only(namesakes)
            or only(namesakes & directory.participant_numbers.get(number, set()))
            or only(directory.participants.get(fold(name + number)))  # marked anonymously
        )

    def _in_canvas(self, stem: str, match: re.Match[str]) -> Sender:
        directory = self.directory
        readings = [(match["name"], match["number"], bool(match["late"]))]
        # In team_1_901_5_x the name may be team or team_1.
        later = CANVAS.fullmatch(stem[match.start("number") :])
        if later and later["name"] == match["number"]:
            readings.append((f"{match['name']}_{later['name']}", later["number"], False))
        for name, number, is_late in readings:
            user, group = directory.lms_ids.get(number, set()), self._group(name)
            namesakes = directory.names.get(fold(name), set())
            if not directory.lms_ids:
                students = group or one(only(namesakes))
            elif user & group:
                students = group
            elif user:
                students = one(only(user if len(readings) == 1 else user & namesakes))
            else:  # a student who was added to Canvas's roster by hand has no number
                students = one(only(namesakes)) - set().union(*directory.lms_ids.values())
            if students:
                other_name = "" if students <= namesakes | group else name
                return Sender(stem, f"{name}_{number}", students, is_late, other_name)
        name, number, is_late = readings[0]
        return Sender(stem, f"{name}_{number}", is_late=is_late)
