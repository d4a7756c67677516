"""Whose a file is by its path alone, where no system has named it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import PurePath

from course_lib.teaching.notebooks.handouts import handouts
from course_lib.teaching.roster import Roster, Student, letters, spelling, words
from course_lib.teaching.submissions.download import Parts
from course_lib.teaching.submissions.work import Work

_ENDING = re.compile(r"(\.(ipynb|json|txt|zip|py|html?|pdf|docx?|rar|7z|tar|gz))+$", re.IGNORECASE)
_COPY = re.compile(r"(_final| ?\(\d\)|-Copy\d+)+$", re.IGNORECASE)
_SECTION = re.compile(r"(section|lab|period)([ _-]?\d\w*|[ _-]\w{1,3})", re.IGNORECASE)
_NOBODY = re.compile(r"\d_(primers|beginner|intermediate|advanced)|submission_\d+|Untitled\d*")


def name_in(part: str) -> str:
    """'ada' from 'ada_01_check_row (1).ipynb', and '' from '01_check_row.ipynb'."""
    lessons = "|".join(map(re.escape, handouts()))
    stem = re.sub(rf"(?i)(?<![^\W_])({lessons})(?![^\W_])", "", _ENDING.sub("", part))
    name = _COPY.sub("", stem).strip(" _-.")
    return "" if _NOBODY.fullmatch(name) else name


def enrol(works: list[Work], root: Parts, roster: Roster, source: str) -> None:
    """With no roster, each file or folder is a student, unless it may hold several."""
    entries = {work: _own_entry(work.path, root) for work in works}
    notebooks = [work for work in works if not work.is_aside]
    is_alone = len({work.path for work in notebooks}) == 1 and root
    if is_alone or not any(entries[work].name for work in notebooks):  # the folder has the name
        top = root[:1] if name_in("".join(root[:1])) else ()
        owner = Student(name_in("".join(top) or source))
        entries |= {work: owner for work in works if work.path[: len(top)] == top}
    piles = defaultdict(list)
    for work, entry in entries.items():
        piles[spelling(entry.name), entry.section].append(work)
    crowded = {work for pile in piles.values() if is_crowded(pile) for work in pile}
    # If most folders are sections, 'Friday/bo.ipynb' may as well be Bo's as Friday's.
    has_sections = 2 * len(crowded.intersection(notebooks)) > len(notebooks)
    for (name, _), pile in piles.items():
        inside = [part for work in pile for part in work.path[len(root) + 1 :]]
        is_doubtful = pile[0] in crowded or (has_sections and any(map(name_in, inside)))
        for work in (work for work in pile if not work.is_told):
            if is_doubtful:
                work.doubt = "Its folder or its name may be that of several students."
            elif name:
                work.students = [roster.add(entries[pile[0]])]


def _own_entry(path: Parts, root: Parts) -> Student:
    sections = [part for part in path[: len(root) + 1][: len(path) - 1] if _SECTION.fullmatch(part)]
    below = path[len(root) :] if path[: len(root)] == root else path
    is_in_section = below[0] in sections
    return Student(name_in(below[is_in_section]), section="".join(sections[-1:]))


def is_crowded(works: Iterable[Work]) -> bool:
    """Are there two people's notebooks? The handout, and copies that lie beside it, are one's."""
    answered = defaultdict(list)
    for work in works:
        is_renamed = work.lesson and not work.is_aside and work.path[-1] != f"{work.lesson}.ipynb"
        if work.has_answers or is_renamed:
            answered[work.lesson].append(work.path)

    def are_copies(paths: list[Parts], lesson: str) -> bool:
        folders, stems = {path[:-1] for path in paths}, [PurePath(path[-1]).stem for path in paths]
        is_named_alike = lesson in stems and all(stem.startswith(lesson) for stem in stems)
        return len(folders) == 1 and () not in folders and is_named_alike

    return any(len(paths) > 1 and not are_copies(paths, name) for name, paths in answered.items())


def look_up(works: list[Work], root: Parts, roster: Roster) -> None:
    """As for a notebook that came by mail. It displaces none that came through the system."""
    taken = {(one, work.lesson) for work in works for one in work.students if work.has_answers}
    names = {name_in(part) for work in works for part in work.path}
    uses = Counter(word for name in names for word in set(words(name)))
    listed = {word for student in roster.students for word in words(f"{student.name} {student.id}")}
    labels = {word for word in uses if uses[word] > 1} - listed  # such as 'homework'
    for work in (work for work in works if not work.sender.people):
        found = _listed_in(work.path, root, roster, labels)
        whom = " or ".join(sorted(map(roster.label, found)))
        if len(found) > 1:
            work.doubt = f"It may be from {whom}."
        elif work.has_answers and (*found, work.lesson) in taken:
            work.doubt = f"{whom} has a notebook in the download too."
        else:
            work.students = [*found]


def _listed_in(path: Parts, root: Parts, roster: Roster, labels: set[str]) -> set[Student]:
    """Those whom the path may mean. A section's folder rules out the others."""
    named: list[set[Student]] = []
    for depth, name in enumerate(map(name_in, path)):
        fields = _fields(name, labels)
        whole = roster.called(name) if fields or depth == len(root) else set()
        named += filter(None, [whole or set().union(*map(roster.called, fields))])
    found = set.intersection(*named) or set.union(*named) if named else set()
    sections = {student.section for student in roster.students}
    above = {one for one in sections for folder in path[:-1] if _is_section(folder, one)}
    return {student for student in found if student.section in above} if above else found


def _fields(name: str, labels: set[str]) -> list[str]:
    """'hw1' and 'ada king' from 'hw1_2026_ada_king'. 'ada_king_smith' may be another person."""
    pieces = re.split("_| - ", name)
    runs = groupby(pieces, lambda piece: piece.isalpha() and letters(piece) not in labels)
    fields = [one for is_name, run in runs for one in ([" ".join(run)] if is_name else run)]
    return [one for one in fields if not re.fullmatch(r"\d{,4}", one)]  # that may be anything


def _is_section(folder: str, section: str) -> bool:
    """Is the folder 'Section A' for the section 'A', or for 'CS 101 Section A'?"""
    own, listed = words(folder), words(section)
    is_label = bool(_SECTION.fullmatch(folder)) and listed == own[1:]
    return bool(listed) and (is_label or listed[-len(own) :] == own)
