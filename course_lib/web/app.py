"""The page that `course web` serves: type a puzzle of either kind and see its solutions."""

import socket
from collections.abc import Mapping
from contextlib import suppress

from flask import Flask, Response, render_template, request
from werkzeug.serving import make_server

from course_lib.errors import PuzzleError
from course_lib.web import examples
from course_lib.web.answers import Options, answer

HOST = "127.0.0.1"
SECONDS = 5
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'"


def create_app(seconds: float = SECONDS) -> Flask:
    """The Flask app. It gives up on a puzzle after this many seconds."""
    app = Flask(__name__, static_folder=None)

    @app.get("/")
    def page() -> Response:
        puzzle, result, error = request.args.get("puzzle"), None, None
        options = chosen_options(request.args)
        if puzzle is not None:
            try:
                result = answer(puzzle, options, seconds)
            except PuzzleError as problem:
                error = str(problem)
        html = render_template(
            "page.html",
            puzzle=puzzle or "",
            options=options,
            answer=result,
            error=error,
            examples=examples,
        )
        return Response(html, 400 if error else 200, {"Content-Security-Policy": POLICY})

    return app


def chosen_options(form: Mapping[str, str]) -> Options:
    """The form's options, less those set by an example that has since been typed over."""
    options = Options(form.get("base") or "10", "lone_zero" in form, form.get("exclude", ""))
    example = examples.NAMED.get(form.get("example", ""))
    if example is None or example == examples.find(form.get("puzzle", "")):
        return options
    base = "10" if options.base == example.options.base else options.base
    exclude = "" if options.exclude == example.options.exclude else options.exclude
    return Options(base, options.lone_zero, exclude)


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
