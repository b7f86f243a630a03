import pytest

from svmcourse.errors import CourseError
from svmcourse.inputs.roster import Student, read_roster
from svmcourse.inputs.senders import Senders
from svmcourse.inputs.submissions import File

CLEAN = 'id,name\n00123,"Étudiant, Un"\n00456,Student Two\n'
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (77)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"One, Student",901,00123,s1,A,
"Two, Student",902,,s2,A,
"Student, Test",999,,abc,A,
"""
WORKSHEET = """Identifier,Full name,Email address,Group,Grade
Participant 11,Student One,a@example.edu,,
Participant 12,Student One,b@example.edu,Group A,
Participant 13,Student Two,c@example.edu,Group A,
"""
TEAMS = """Student,ID,Section,Group,File
"One, Student",1,A,,anon_Zz3xZ
"Two, Student",902,A,Team_1,
"Three, Student",903,A,Team_1,
"""


@pytest.fixture
def roster(tmp_path):
    def read(text, saved_as="utf-8", read_as="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(saved_as))
        return read_roster(tmp_path / "roster.csv", read_as)[0]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\nID;Name\n00123;Étudiant, Un\n00456;Student Two",
        "Student;\n;\nid;name;;\n\n00123;Étudiant, Un;;\n;;;\n00456;Student Two;;\n",
        "Class list, autumn\n\n" + CLEAN,
        'name\tStudent ID\nE\u0301tudiant, Un\t\'00123\n Student Two \t="00456"\n',
    ],
)
def test_a_spreadsheets_habits_change_nothing(roster, text):
    assert [(s.id, s.name) for s in roster(text)] == [
        ("00123", "Étudiant, Un"),
        ("00456", "Student Two"),
    ]


def test_another_encoding_must_be_named(roster):
    with pytest.raises(CourseError, match="--encoding cp1252"):
        roster(CLEAN, "cp1252")
    assert roster(CLEAN, "cp1252", "cp1252") == roster(CLEAN, "utf-16", "utf-16") == roster(CLEAN)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1,a\n2,b", "no header row"),
        ("Vorname,Nachname,ID-Nummer\na,b,1", "another language, retype"),
        ("id,name\n", "no students"),
        ("id,name\n012,a\n12,b", "line 3: the id 12 is on the roster twice"),
        ("id,name\n1.2E+11,a", "rounded an id"),
        ("id,name\n,a", "line 2 has no student id"),
        ("id,name,ID\n1,a,2", "two columns"),
        ('id,name\n1,"a\n2,b\n', "line 2: a cell under name"),
        ('id,notes\n1,"a\n2,b\n', "line 2.*quote left open"),
    ],
)
def test_an_unclear_roster_names_the_cause(roster, text, complaint):
    with pytest.raises(CourseError, match=complaint):
        roster(text)


def test_the_exports_of_canvas_and_moodle_are_rosters(roster):
    assert roster(CANVAS) == [
        Student("00123", "One, Student", "", "s1", "00123", "901", "A"),
        Student("902", "Two, Student", "", "s2", "", "902", "A"),
    ]
    split = CANVAS.replace("Student,ID", "LastName,FirstName,ID").replace(",,,,,", ",,,,,,")
    split = split.replace('"', "").replace("Student, Test", "Student,Test")
    assert roster(split) == [
        Student("00123", "Student One", "", "s1", "00123", "901", "A"),
        Student("902", "Student Two", "", "s2", "", "902", "A"),
    ]
    moodle = '"First name","Last name","ID number","Email address"\nStudent,One,,s1@example.edu'
    assert roster(moodle) == [Student("s1@example.edu", "Student One", "s1@example.edu")]


@pytest.mark.parametrize(
    ("text", "label", "student"),
    [
        (CLEAN, "123.ipynb", "00123"),
        (CLEAN, "week1/tiny-00123 (1).ipynb", "00123"),
        (CLEAN, "00456/00123.ipynb", "00456"),
        (CLEAN, "Student Two/Copy of tiny.ipynb", "00456"),
        (CLEAN, "00123_00456.ipynb", "00123_00456"),
        (CLEAN, "Un Etudiant_7_assignsubmission_file/00456.ipynb", "00123"),
        (CLEAN, "Student Two_8_assignsubmission_file_tiny.ipynb", "00456"),
        (CLEAN, "twostudent_5_6_00123.ipynb", "00456"),
        (
            CLEAN + "00789,Student Two",
            "Student Two_8_assignsubmission_file/a.ipynb",
            "Student Two_8",
        ),
        (CANVAS, "onestudent_LATE_901_5_902.ipynb", "00123"),
        (CANVAS, "onestudent_901_5_x_902_assignsubmission_file.ipynb", "00123"),
        (CANVAS, "onestudent_777_5_a.ipynb", "onestudent_777_5_a"),
        (CANVAS, "hw_901.ipynb", "hw_901"),
        (CANVAS, "anon_Zz3xZ_902_tiny.ipynb", "anon_Zz3xZ"),
        (CANVAS, "LATE_anon_12345_902_3_tiny.ipynb", "anon_12345"),
        (CANVAS, "one_under_student_901_5_tiny.ipynb", "00123"),
        (CANVAS, "team_901_902_5_tiny.ipynb", "team_901_902_5_tiny"),
        (CANVAS, "onestudent_901_5_902_tiny.ipynb.json", "00123"),
        (CANVAS, "onestudent_901_text.html", "00123"),
        (CANVAS, "Group A_901_assignsubmission_file/tiny.ipynb", "Group A_901"),
        (CANVAS, "902_hw_901_15_final.ipynb", "902"),
        (CANVAS, "my_tiny_901_15_902.ipynb", "902"),
        (CLEAN, "tiny_00123_2_final.ipynb", "00123"),
        (WORKSHEET, "Group A_11_assignsubmission_file/tiny.ipynb", "b@example.edu c@example.edu"),
        (WORKSHEET, "Group Z_11_assignsubmission_file/tiny.ipynb", "Group Z_11"),
        (WORKSHEET, "Student One_12_assignsubmission_file/tiny.ipynb", "b@example.edu"),
        (WORKSHEET, "Student One_13_assignsubmission_file/tiny.ipynb", "Student One_13"),
        (WORKSHEET, "Student Two_11_assignsubmission_file/tiny.ipynb", "c@example.edu"),
        (WORKSHEET, "Participant_11_assignsubmission_file/tiny.ipynb", "a@example.edu"),
        (TEAMS, "team_1_902_5_tiny.ipynb", "902 903"),
        (TEAMS, "team_1_LATE_903_5_tiny.ipynb", "902 903"),
        (TEAMS, "tiny - Team_1.ipynb", "902 903"),
        (TEAMS, "anon_Zz3xZ_902_tiny.ipynb", "1"),
    ],
)
def test_whose_file_it_is(roster, text, label, student):
    file = File(label, "digest")
    sender = Senders(roster(text), "tiny", [file]).of(file)
    assert (" ".join(sorted(sender.students)) or sender.name) == student


def test_without_a_roster_a_senders_files_stay_together():
    labels = ["one_901_5_a.ipynb", "one_LATE_901_6_b.ipynb", "s3/tiny.ipynb", "s4/tiny.ipynb"]
    files = [*(File(label, "digest") for label in labels), File("s4/proof.pdf")]
    senders = list(map(Senders([], "tiny", files).of, files))
    assert [sender.key for sender in senders] == ["one_901", "one_901", "s3", "s4", "s4"]
    assert [sender.is_late for sender in senders] == [False, True, False, False, False]


def test_ids_saved_as_numbers_and_unread_columns(tmp_path):
    (tmp_path / "roster.csv").write_text("id,Tutor\n5000.0,a\n5001.0,b\nTotal,2\n")
    students, log = read_roster(tmp_path / "roster.csv")
    assert [(s.id, s.school_id) for s in students] == [("5000", "5000"), ("5001", "5001")]
    assert "Not read: Tutor." in log[0]
