"""List the files in a folder or a zip, and in the zips inside it. Nothing is ever unpacked."""

import io
import os
import re
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from course_lib.errors import Refusal
from course_lib.storage import text_of

MB = 1_000_000
MAX_FILE = 100 * MB
MAX_CLASS_ZIP = 5000 * MB  # unpacked
MAX_STUDENT_ZIP = 500 * MB  # unpacked, with all the zips inside it
MAX_MODULE = 1 * MB
MAX_DEPTH = 4
GRADESCOPE_LIST = "submission_metadata.yml"
_ENTRY_SIZE = MB // 20  # added for each file in a zip, so that their number is limited too
_CLUTTER = re.compile(
    r"\..*|__MACOSX|__pycache__|site-packages|.*-checkpoint\.ipynb|Thumbs\.db|old_editions"
)
_NOTEBOOK_START = re.compile(rb'"(cells|nbformat|worksheets)"\s*:|^\W*"metadata"')

Parts = tuple[str, ...]  # a path, in which a zip counts as a folder
Opener = Callable[[], IO[bytes]]


class File(NamedTuple):
    path: Parts
    modified: float = 0
    data: bytes = b""  # only of a notebook, a module or Gradescope's list of students
    problem: str = ""
    is_notebook: bool = False  # by its name or its first bytes


def files_in(source: Path, skip: Path | None = None) -> Iterator[File]:
    """Everything in `source`, a folder or a file, except the folder `skip`."""
    if source.is_dir():
        return _in_folder(source, (), skip and skip.resolve())
    if source.suffix.lower() == ".zip":
        return _in_zip(source, (), MAX_CLASS_ZIP)
    return _contents(File((source.name,), source.stat().st_mtime), partial(io.FileIO, source))


def _in_folder(folder: Path, path: Parts, skip: Path | None) -> Iterator[File]:
    try:
        entries = sorted(one for one in folder.iterdir() if not _CLUTTER.fullmatch(one.name))
    except OSError as error:
        yield File((*path, ""), problem=f"the folder can't be read ({error.strerror})")
        return
    if path and not entries:
        yield File((*path, ""))
    for entry in entries:
        inner = (*path, *_parts(text_of(os.fsencode(entry.name), "utf-8", "replace")))
        if entry.is_symlink():  # it could lead to another student's work
            yield File(inner, problem="it is a link, and links are not followed")
        elif entry.is_file():
            yield from _contents(File(inner, entry.stat().st_mtime), partial(io.FileIO, entry))
        elif entry.is_dir() and entry.resolve() != skip:
            yield from _in_folder(entry, inner, skip)


def _contents(file: File, open_it: Opener, room: int = MAX_STUDENT_ZIP) -> Iterator[File]:
    """The file with its content, or the files in it, or what is wrong with it."""
    name = file.path[-1].lower()
    try:
        with open_it() as stream:
            data = stream.read(200)
            start = data.replace(b"\0", b"")  # so that UTF-16 is recognised too
            is_notebook = name.endswith(".ipynb") or bool(_NOTEBOOK_START.search(start))
            is_wanted = is_notebook or name.endswith((".zip", ".py", GRADESCOPE_LIST))
            data = data + stream.read(MAX_FILE) if is_wanted else b""
        if len(data) > MAX_FILE:
            raise Refusal(f"the file is over {MAX_FILE // MB} MB")
        if name.endswith(".zip") and not is_notebook:
            yield from _in_zip(io.BytesIO(data), file.path, room)
        elif not (name.endswith(".py") and len(data) > MAX_MODULE):
            yield file._replace(data=data, is_notebook=is_notebook)
    except Refusal as error:
        yield file._replace(problem=str(error))
    except Exception as error:  # damaged zips raise many kinds
        yield file._replace(problem=f"the file can't be read ({error})")


def _in_zip(source: Path | IO[bytes], path: Parts, room: int) -> Iterator[File]:
    """What room a student's zip leaves is shared among the zips inside it."""
    if sum(part.lower().endswith(".zip") for part in path) > MAX_DEPTH:
        raise Refusal(f"zips are nested more than {MAX_DEPTH} deep")
    try:
        archive = ZipFile(source)
    except (BadZipFile, ValueError, NotImplementedError):
        raise Refusal("the zip is damaged or incomplete") from None
    with archive:
        named = [(_parts(_name_of(one)), one) for one in archive.infolist() if not one.is_dir()]
        members = [(p, m) for p, m in named if p and not any(map(_CLUTTER.fullmatch, p))]
        room -= sum(min(member.file_size, MAX_FILE) + _ENTRY_SIZE for _, member in members)
        if room < 0:
            raise Refusal("the zip holds too much, or too many files")
        if path and not members:
            raise Refusal("the zip is empty")
        zips = sum(parts[-1].lower().endswith(".zip") for parts, _ in members)
        share = room // max(zips, 1) if path else MAX_STUDENT_ZIP
        for parts, member in members:
            file = File((*path, *parts), time.mktime((*member.date_time, 0, 0, -1)))
            yield from _contents(file, partial(_open_member, archive, member), share)


def _open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Refusal("the zip needs a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others are unpacked without limit
        raise Refusal("the zip has an unusual compression: unpack it, and grade the folder")
    return archive.open(member)


def _name_of(member: ZipInfo) -> str:
    if not member.flag_bits & 0x800:  # many programs write names in UTF-8 without saying so
        with suppress(UnicodeError):
            return text_of(member.filename.encode("cp437"), "utf-8")
    return member.filename


def _parts(name: str) -> Parts:
    """With each accented letter as one character, which macOS writes as two."""
    parts = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    return tuple(part for part in parts if part.strip("."))
