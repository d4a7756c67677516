"""Tell from a file's path whose it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from course_lib.teaching.submissions.notebook_file import handouts
from course_lib.teaching.submissions.uploads import Parts

_CANVAS = re.compile(r"(.*?)(_LATE|_late)?_([1-9]\d*)_([1-9]\d*)_.+")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_BLACKBOARD = re.compile(r"(.+_.+?)_attempt_(\d{4}(?:-\d\d){5}).*")
_EXTENSION = re.compile(r"(\.(ipynb|json|txt|zip|py|html?|pdf|docx?|rar|7z|tar|gz))+$", re.I)
_COPY_MARK = re.compile(r"^Copy of |( ?\(\d\)|-Copy\d+| - Copy| copy( \d+)?|[ _-]v\d+)+$")
_NOBODY = re.compile(
    r"|(re)?submissions?|submitted|students?|class|late|work|notebooks?|answers?|solutions?"
    r"|old|new|draft|final|v\d+|[123]_(beginner|intermediate|advanced)"
    r"|(lesson|week|hw|homework|assignment|section|untitled)([ _-]?\d+|[ _-]\w)?",
    re.IGNORECASE,
)


class Student(NamedTuple):
    name: str
    id: str = ""  # in Canvas or Moodle


class Sender(NamedTuple):
    student: Student
    version: int = 0  # higher for a later upload, where the path tells
    late: bool = False


def shared_start(paths: Iterable[Parts]) -> Parts:
    return tuple(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, zip(*paths)))


def is_from_lms(path: Parts) -> bool:
    return any(lms.fullmatch(part) for lms in (_MOODLE, _BLACKBOARD, _CANVAS) for part in path)


def senders(paths: Sequence[Parts], root: Parts) -> dict[Parts, Sender]:
    """Who sent each file of a class that is in the folder `root`. No two get the same name."""
    found = {path: _from_lms(path) or _from_names(path, root) for path in paths}
    found |= _from_blackboard(paths)
    uses = Counter(student.name for student in {sender.student for sender in found.values()})
    for path, sender in found.items():
        name, number = sender.student
        if number and uses[name] > 1:
            found[path] = sender._replace(student=Student(f"{name} ({number})", number))
    return found


def _from_lms(path: Parts) -> Sender | None:
    for part in path:
        if found := _MOODLE.fullmatch(part):
            return Sender(Student(*found.groups()))
        # Small numbers may be a student's own, as in 'try_1_2_final'.
        if (sender := _from_canvas(part)) and min(int(sender.student.id), sender.version) > 99:
            return sender
    return None


def _from_canvas(part: str) -> Sender | None:
    found = _CANVAS.fullmatch(part)
    if not found or part[found.start(4) :].startswith(tuple(handouts())):
        return None
    name, late, number, attachment = found.groups()
    return Sender(Student(name or number, number), int(attachment), bool(late))


def _from_names(path: Parts, root: Parts) -> Sender:
    """The first part below the root that names someone, or else the last one above."""
    depth = len(shared_start([path[:-1], root]))
    for part in (*path[depth:], *reversed(path[:depth])):
        if sender := _from_canvas(part):
            return sender
        if not _NOBODY.fullmatch(name := _name_in(part)):
            return Sender(Student(name))
    return Sender(Student(_EXTENSION.sub("", path[depth]) or "/".join(path)))


def _name_in(part: str) -> str:
    """'ada' from 'ada_01_check_row (1).ipynb'."""
    lesson = "|".join([*handouts(), r"(?<![a-z])(lesson|hw)[ _-]?\d+"])
    name = _COPY_MARK.sub("", _EXTENSION.sub("", part))
    return re.sub(rf"[ _.-]*({lesson})[ _.-]*", " ", name, flags=re.IGNORECASE).strip()


def _from_blackboard(paths: Sequence[Parts]) -> dict[Parts, Sender]:
    """It joins assignment and username with '_', which both may contain. The first is shared."""
    downloads: dict[Parts, dict[Parts, tuple[Parts, int]]] = defaultdict(dict)
    for path in paths:
        for depth, found in enumerate(map(_BLACKBOARD.fullmatch, path)):
            if found:
                words, time = tuple(found[1].split("_")), int(found[2].replace("-", ""))
                downloads[(*path[:depth], words[0])][path] = words, time
                break
    sent_by = {}
    for files in downloads.values():
        title = shared_start(words[:-1] for words, _ in files.values())
        for path, (words, time) in files.items():
            sent_by[path] = Sender(Student("_".join(words[len(title) :])), time)
    return sent_by
