"""Read the names that Canvas, Moodle, Blackboard, D2L and Gradescope give to a download's files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import takewhile
from typing import NamedTuple

import yaml

from course_lib.errors import Refusal
from course_lib.teaching.notebooks.handouts import handouts
from course_lib.teaching.roster import CANVAS, MOODLE, Roster, Student
from course_lib.teaching.submissions.download import GRADESCOPE_LIST, Parts

_CANVAS = re.compile(r"(.*?)(_?LATE|_late)?_([1-9]\d*)_(?:([1-9]\d*)_(.+\..+)|(?:text|link)\.html)")
_CANVAS_ANONYMOUS = re.compile(r"(LATE_)?(anon_[^\W_]{5})_(?:(\d+)_(.+)|(?:text|link)\.html)")
_CANVAS_QUIZ = re.compile(r"(.*?)([1-9]\d*)_question_\d+_(\d+)_(.+)")
_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_[^_]*_?(.*)")
# Blackboard's word 'attempt' is translated. What has no ending is a folder, such as the class's.
_BLACKBOARD = re.compile(r"(.+?_.+?)_[^\W\d_][^_]*_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_D2L = re.compile(r"(\d+)-\d+ - (.+?) ?- ([^-]*\d{4},? \d\d?_?\d\d(?: [AP]M)?)(?: - (.+)|\D*)")


class Sender(NamedTuple):
    """All that a system says of a file."""

    people: tuple[Student, ...]  # several for a team in Gradescope
    version: int = 0  # higher for a later upload
    file_name: str = ""  # as the student had it, where the system has put something before it
    reply_name: str = ""  # what the system's bulk upload wants the feedback to be called
    is_late: bool = False


NO_SENDER = Sender(())
Senders = dict[Parts, Sender]  # by the path of the file or folder that the system has named


def senders_of(files: Mapping[Parts, bytes], root: Parts, roster: Roster) -> Senders:
    """By the scheme that fits most of the download. `root` holds the whole class."""
    paths = list(files)
    schemes = _moodle, _d2l, partial(_blackboard, _assignment(paths)), _gradescope(files).get
    readings = [_read(paths, scheme) for scheme in schemes]
    return max([*readings, _read_canvas(paths, root, roster)], key=len)


def entry_of(path: Parts, entries: Iterable[Parts]) -> Parts:
    """The file itself, or the nearest folder above it, that is among the entries."""
    return next((path[:n] for n in range(len(path), 0, -1) if path[:n] in entries), ())


def shared_start(paths: Iterable[Parts]) -> Parts:
    return tuple(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*paths)))


def _read(paths: Sequence[Parts], scheme: Callable[[str], Sender | None]) -> Senders:
    found: Senders = {}
    for path in paths:
        named = [(path[:n], one) for n, part in enumerate(path, 1) if (one := scheme(part))]
        found.update(named[:1])
    return found


def _read_canvas(paths: Sequence[Parts], root: Parts, roster: Roster) -> Senders:
    """People write such names too, as in 'cs_101_2026_ada.ipynb'. But their numbers are no ids."""
    found = _read(paths, _canvas)
    names = Counter(student.id for student in {one.people[0] for one in found.values()})
    uploads = Counter((one.people, one.version) for one in found.values())
    found = {
        path: one
        for path, one in found.items()
        if names[one.people[0].id] == uploads[one.people, one.version] == 1
        and (len(path) <= len(root) + 1 or one.version > 99)  # or else it is in a student's folder
    }
    people = [one.people[0] for path, one in found.items() if path[-1].endswith(".ipynb")]
    others = {
        p[: len(root) + 1] for p in paths if p[-1].endswith(".ipynb") and not entry_of(p, found)
    }
    is_one_name = len({one.name for one in people}) == 1 and len(set(people)) < len(people)
    is_listed = any(roster.alike(one.name) & roster.called(one.id) for one in people)
    return found if is_listed or (len(found) >= len(others) and not is_one_name) else {}


def _canvas(part: str) -> Sender | None:
    """'kingada_LATE_101_9001_x.ipynb', 'anon_aB3dE_9001_x.ipynb', or the file of a quiz."""
    if found := _CANVAS_QUIZ.fullmatch(part):  # a quiz has no bulk upload of feedback
        name, id_, upload, file_name = found.groups()
        return Sender((Student(name.strip("_") or id_, id_, CANVAS),), int(upload), file_name)
    if found := _CANVAS_ANONYMOUS.fullmatch(part):
        late, name, upload, file_name = found.groups("")
        id_ = name
    elif (found := _CANVAS.fullmatch(part)) and found[1] == found[1].lower():
        name, late, id_, upload, file_name = found.groups("")
    else:
        return None
    if f"{upload}_{file_name}".startswith(tuple(handouts())):  # 'student_2_10_nonogram_solver'
        return None
    reply_name = f"{part.removesuffix(file_name)}feedback.html" if upload else ""
    student = Student(name or id_, id_, CANVAS)
    return Sender((student,), int(upload or 0), file_name, reply_name, bool(late))


def _moodle(part: str) -> Sender | None:
    """'Ada King_11_assignsubmission_file'. A team has its group's number, or none."""
    if not (found := _MOODLE.fullmatch(part)):
        return None
    name, number, file_name = found.groups("")
    # Moodle takes the second of the fields between '_' for the number, and older ones want five.
    reply_name = f"{name.replace('_', ' ')}_{number}_assignsubmission_file_/feedback.html"
    student = Student(name, system=MOODLE, number=number)
    return Sender((student,), 0, file_name, reply_name if number else "")


def _d2l(part: str) -> Sender | None:
    """'123-456 - Ada King - Mar 1, 2026 915 AM', which comes once for each attempt."""
    if not (found := _D2L.fullmatch(part)):
        return None
    id_, name, date, file_name = found.groups("")
    time = datetime.min  # in another language, the files' own times must decide
    with suppress(ValueError):
        time = datetime.strptime(re.sub(r"_?(\d\d [AP]M)", r":\1", date), "%b %d, %Y %I:%M %p")
    return Sender((Student(name, id_, "D2L"),), int(f"{time:%Y%m%d%H%M}"), file_name)


def _assignment(paths: Sequence[Parts]) -> Parts:
    """Blackboard joins it to the username with '_', which both may hold. But all files share it."""
    named = filter(None, (_BLACKBOARD.fullmatch(part) for path in paths for part in path))
    return shared_start(tuple(found[1].split("_")[:-1]) for found in named)


def _blackboard(assignment: Parts, part: str) -> Sender | None:
    if not (found := _BLACKBOARD.fullmatch(part)):
        return None
    username, time = found[1].split("_", len(assignment))[-1], int(found[2].replace("-", ""))
    return Sender((Student(username, username, "Blackboard"),), time, found[3] or "")


def _gradescope(files: Mapping[Parts, bytes]) -> dict[str, Sender]:
    """For each folder such as 'submission_200000', its students in the list beside it."""
    found = {}
    for data in (files[path] for path in files if path[-1] == GRADESCOPE_LIST):
        try:  # this loader makes only text, lists and dictionaries
            for folder, facts in yaml.load(data or b"{}", yaml.BaseLoader).items():
                rows = [defaultdict(str, one) for one in facts[":submitters"]]
                team = (Student(r[":name"], r[":sid"], "Gradescope", "", r[":email"]) for r in rows)
                found[folder] = Sender(tuple(team))
        except (yaml.YAMLError, LookupError, TypeError, ValueError, AttributeError):
            raise Refusal(f"{GRADESCOPE_LIST} is damaged. Export the submissions again") from None
    return found
