"""Put scores into a gradebook. Where there is doubt about a person, nothing is written."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from course_lib.teaching.gradebooks.gradebook_file import Gradebook, Row, number_in
from course_lib.teaching.grading.batch import Result, full_marks
from course_lib.teaching.grading.grader import lesson_named
from course_lib.teaching.submissions.notebook_file import Unreadable
from course_lib.teaching.submissions.students import Student

_ASSIGNMENT = re.compile(r"(.*?)\s*[(（]\d+[)）]")  # how Canvas heads an assignment's column


def named_column(book: Gradebook, title: str) -> int:
    titles = [_words(_ASSIGNMENT.sub(r"\1", heading)) for heading in book.header]
    for headings in (list(map(_words, book.header)), titles):
        if headings.count(_words(title)) == 1:
            return headings.index(_words(title))
    raise Unreadable(f"no single column is called {title}. It has: {', '.join(book.header)}")


def fill(
    book: Gradebook, results: Sequence[Result], lessons: Sequence[str], column: int | None
) -> list[str]:
    """Fill in the lessons, or else those that were evidently set. Return what to tell the user."""
    by_student: dict[Student, list[Result]] = defaultdict(list)
    for result in results:
        by_student[result.submission.student].append(result)
    rows, told = _match(book, list(by_student)), []
    lessons = lessons or _lessons_set(results)
    for place, maximum, counted in _targets(book, lessons, column):
        out_of = sum(map(full_marks, counted))
        scaled = f", scaled from {out_of} to {maximum:g}" if maximum and maximum != out_of else ""
        told.append(f"Column “{book.header[place]}” has {' + '.join(counted)}{scaled}.")
        scores = {student.name: _total(by_student[student], counted) for student in rows}
        for student, row in rows.items():
            if (score := scores[student.name]) is not None:
                row[place] = _as_cell(score * (maximum or out_of) / out_of, book)
        told += _listed("No score, so left as it was", [n for n in scores if scores[n] is None])
    other = {result.submission.lesson for result in results if result.attempted} - set(lessons)
    absent = [row for _, row in book.people() if not any(row is r for r in rows.values())]
    return [
        *told,
        *_listed("Lessons left out (choose with --lesson)", sorted(other)),
        *_listed("Unmatched submissions", [s.name for s in by_student if s not in rows]),
        *_listed("Unmatched gradebook rows", [book.name_in(row) for row in absent]),
    ]


def _listed(title: str, names: list[str]) -> list[str]:
    return [f"{title}: {'; '.join(names)}."] if names else []


def _lessons_set(results: Sequence[Result]) -> list[str]:
    """One student's wrong or extra notebook must not change what the others are marked out of."""
    counted = [r for r in results if r.attempted] or [r for r in results if r.marks]
    counts = Counter(result.submission.lesson for result in counted)
    return sorted(lesson for lesson in counts if 2 * counts[lesson] >= max(counts.values()))


def _total(own: list[Result], lessons: Sequence[str]) -> int | None:
    """None if nothing was handed in, or if a file that could not be graded may belong to it."""
    scores = {result.submission.lesson: result.score for result in own}
    found = [scores[lesson] for lesson in lessons if lesson in scores]
    if not found or None in found or ("" in scores and len(found) < len(lessons)):
        return None
    return sum(filter(None, found))


def _as_cell(score: float, book: Gradebook) -> str:
    commas = any(re.fullmatch(r"\d+,\d\d", cell) for row in book.body[:5] for cell in row)
    return f"{round(score, 2):g}".replace(".", "," if commas else ".")


def _targets(
    book: Gradebook, lessons: Sequence[str], column: int | None
) -> Iterator[tuple[int, float | None, Sequence[str]]]:
    """Each column to fill, the most that it may hold, and the lessons that add up to it."""
    possible = book.points_possible()
    if lessons and not book.is_canvas:
        place, maximum = book.moodle_columns()
        most = None if maximum is None else number_in(book.people()[0][1][maximum])
        yield place if column is None else column, most, lessons
    elif lessons and column is not None:
        yield column, number_in(possible[column]) if possible else None, lessons
    else:
        for lesson in lessons:
            found = _canvas_column(book, lesson, is_alone=len(lessons) == 1)
            place = book.add_column(lesson) if found is None else found
            if possible and found is None:
                possible[place] = str(full_marks(lesson))
            yield place, number_in(possible[place]) if possible else None, [lesson]


def _canvas_column(book: Gradebook, lesson: str, is_alone: bool) -> int | None:
    """The assignment that is named after the lesson, or else the only one, if it is empty."""
    headings = enumerate(map(str.strip, book.header))
    titles = {n: _words(h) for n, h in headings if _ASSIGNMENT.fullmatch(h) or h == lesson}
    numbered = rf"lesson 0?{int(lesson[:2])}"
    for name in (_words(lesson[3:]), _words(lesson_named(lesson).title), numbered):
        named = [n for n, title in titles.items() if re.search(rf"\b{name}\b", title)]
        if len(named) == 1:
            return named[0]
    empty = [n for n in titles if not any(row[n].strip() for _, row in book.people())]
    return empty[0] if is_alone and len(empty) == len(titles) == 1 else None


def _match(book: Gradebook, students: list[Student]) -> dict[Student, Row]:
    """By number, or else by a name, login or address that fits one row and one student only."""
    people = dict(book.people())
    ids = Counter(student.id for student in students)
    numbers = {s: s.id for s in students if s.id in people and ids[s.id] == 1}
    owners: dict[str, set[str]] = defaultdict(set)
    logins = [book.column(title) for title in ("sis user id", "sis login id", "id number")]
    for number, row in people.items():
        known = [row[n] for n in logins if n] + [cell for cell in row if "@" in cell]
        for name in [number, book.name_in(row), *known, *(k.partition("@")[0] for k in known)]:
            for key in _name_keys(name):
                owners[key].add(number)
    # A Canvas number is for life, so a stranger's is no match. Moodle's change with the assignment.
    rest = [s for s in students if s not in numbers and not (s.id and book.is_canvas)]
    fits = {s: {number for key in _name_keys(s.name) for number in owners[key]} for s in rest}
    claims = Counter([*numbers.values(), *(number for found in fits.values() for number in found)])
    numbers |= {s: min(found) for s, found in fits.items() if [claims[n] for n in found] == [1]}
    return {student: people[numbers[student]] for student in students if student in numbers}


def _name_keys(name: str) -> set[str]:
    """'Núñez, José', 'jose_nunez' and 'nunezjose' all have a key in common."""
    words = _words(name).split()
    return {"".join(words[n:] + words[:n]) for n in range(len(words))}


def _words(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))
