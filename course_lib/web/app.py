"""The page that `course web` serves: type a puzzle of either kind and see its solutions."""

import re
import socket
from contextlib import suppress

from flask import Flask, Response, render_template, request
from werkzeug.serving import make_server

from course_lib import worm_eaten
from course_lib.cryptarithm.puzzle import Puzzle
from course_lib.cryptarithm.solver import survey
from course_lib.cryptarithm.summary import Summary, summarize
from course_lib.errors import PuzzleError

HOST = "127.0.0.1"
SECONDS = 5
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'"


def create_app(seconds: float = SECONDS) -> Flask:
    """The Flask app. It gives up on a puzzle after this many seconds."""
    app = Flask(__name__, static_folder=None)

    @app.get("/")
    def page() -> Response:
        form, summary, error = request.args, None, None
        if "puzzle" in form:
            try:
                options = form.get("base") or "10", "lone_zero" in form, form.get("exclude", "")
                summary = answer(form["puzzle"], *options, seconds)
            except PuzzleError as problem:
                error = str(problem)
        html = render_template("page.html", form=form, summary=summary, error=error)
        return Response(html, 400 if error else 200, {"Content-Security-Policy": POLICY})

    return app


def answer(text: str, base: str, lone_zero: bool, exclude: str, seconds: float) -> Summary:
    if not re.fullmatch("[0-9]{1,2}", base):
        raise PuzzleError("The base must be a whole number from 2 to 36.")
    try:
        puzzle = Puzzle(text, int(base), lone_zero)
    except PuzzleError:
        if not looks_worm_eaten(text):
            raise
        summary = summarize(worm_eaten.solutions(text, exclude, seconds))
        return summary if int(base) == 10 else summary.noting("Worm-eaten puzzles are in base 10.")
    summary = survey(puzzle, seconds, "tick that box under Options")
    return summary.noting("Only worm-eaten puzzles exclude digits.") if exclude.strip() else summary


def looks_worm_eaten(text: str) -> bool:
    """Several lines, with neither the = of an equation nor the + of a sum before the first rule."""
    top = re.split(r"[-_─━═=－]{2}[-_─━═=－ \t\r]*\n", text, maxsplit=1)[0]
    return len(text.strip().splitlines()) > 2 and not re.search("[+=＋＝]", top.rstrip(" +"))


def serve(port: int) -> None:
    """Serve the page to this computer alone, a thread for each request, until Ctrl+C."""
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        advice = "Another program may be using it: choose another with --port."
        raise SystemExit(f"Cannot serve on port {port} ({error}).\n{advice}") from None
    with listener, suppress(KeyboardInterrupt):
        server = make_server(HOST, port, create_app(), threaded=True, fd=listener.fileno())
        print(f"Open http://{HOST}:{server.port}/ in a browser. Ctrl+C stops it.", flush=True)
        server.serve_forever()
