"""Put the site together in a folder, and serve it."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from course_lib.errors import Refusal
from course_lib.teaching.publishing.site.lite import build_lite
from course_lib.teaching.publishing.site.pages import write_pages

PARTS = ["index.html", "lite", "solved"]
MARK = ".course-site"  # a file that says that the parts are ours to replace


def write_site(site: Path, notebooks: Path, pyodide: Path | None) -> None:
    """Publish the handout in `notebooks`. An earlier site is replaced once the new one is built."""
    if pyodide and not (pyodide / "pyodide-lock.json").is_file():
        raise Refusal(f"{pyodide} is not a Pyodide folder: it has no pyodide-lock.json.")
    for part in PARTS:
        if (site / part).exists() and not (site / MARK).exists():
            raise Refusal(f"{site / part} would be overwritten. Name another folder.")
    site.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=site, prefix=".") as name:
        draft = Path(name).resolve()
        build_lite(notebooks, draft / "lite", pyodide)
        write_pages(notebooks, draft)
        (site / MARK).touch()
        (site / ".nojekyll").touch()  # or else GitHub Pages may leave out names that start with _
        for part in PARTS:
            if (site / part).exists():
                shutil.move(site / part, draft / f"old {part}")
            if (draft / part).exists():
                shutil.move(draft / part, site / part)


class _Handler(SimpleHTTPRequestHandler):
    # A browser won't run a script of the wrong type, and Windows may call these plain text.
    extensions_map = dict.fromkeys([".js", ".mjs"], "text/javascript")

    def log_message(self, *_: object) -> None:
        """A visit is hundreds of requests, so none is printed."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # with the usual 5, a browser's burst of requests stalls


def server(site: Path, port: int) -> ThreadingHTTPServer:
    return _Server(("127.0.0.1", port), partial(_Handler, directory=site))
