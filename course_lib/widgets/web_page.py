"""Web pages in a notebook: a picture of some HTML, or a Flask app in a small browser.

No port is opened. The widget carries each request from the page to the app, and the response
back, so it works wherever the notebook does. Its other half is static/web_page.js.
"""

import io
import re
from typing import Any, NamedTuple

import ipywidgets as ui
from anywidget import AnyWidget
from flask import Flask, got_request_exception
from flask.testing import FlaskClient
from IPython.display import display
from markupsafe import Markup
from traitlets import Bool, Unicode

from course_lib.errors import PuzzleError
from course_lib.running.calls import call
from course_lib.widgets.app import App, bar, show
from course_lib.widgets.notes import SECONDS, trouble_in
from course_lib.widgets.scripts import script

__all__ = ["preview", "serve", "stop_serving"]

SITE = "http://app.invalid"  # a reserved name, so a request that the widget misses goes nowhere
FRAME = "width:100%;max-width:44em;border:1px solid #999;background:white"
HEIGHT = 200  # pixels
STOPPED = "The server is stopped. Press Start to use this page."

_pages: list["ServedApp"] = []


def preview(html: str, height: int = HEIGHT) -> None:
    """Show what a browser makes of some HTML. Its forms and scripts do nothing."""
    display({"text/html": picture(html, height), "text/plain": html}, raw=True)


def serve(app: Flask) -> "ServedApp":
    """Show the app's front page, with its forms and links working."""
    return ServedApp(app)


def stop_serving() -> None:
    """Stop every page that is running."""
    for page in _pages:
        page.switch(on=False)


def picture(html: str, height: int = HEIGHT) -> str:
    """A frame with the page in it. Viewers that remove frames show what stands inside instead."""
    plain = re.sub("<title>.*?</title>", "", html)
    if "iframe" in plain.lower():  # it could close our frame, and run loose in the notebook
        plain = ""
    frame = Markup(
        '<iframe title="A picture of the page" style="{0}" sandbox srcdoc="{1}" height={2}>'
        '<div style="{0};color:black;padding:8px">{3}</div></iframe>'
    )
    return str(frame.format(FRAME, str.__str__(html), height, Markup(plain)))


class Response(NamedTuple):
    status: str
    url: str  # where the redirects ended
    headers: list[tuple[str, str]]
    body: bytes
    remark: str = ""  # the app's error, and what it printed


def respond(
    client: FlaskClient, method: str, url: str, headers: Any = (), body: bytes = b""
) -> Response:
    """What the app answers, within a time limit. This never raises."""
    responses, errors = [], []

    def note_error(app: Flask, exception: Exception) -> None:
        errors.append(exception)

    def send(view: object) -> None:
        request: Any = {"method": method, "headers": list(map(tuple, headers)), "data": body}
        with got_request_exception.connected_to(note_error, client.application):
            got = client.open(url, follow_redirects=True, errors_stream=io.StringIO(), **request)
        responses.append(Response(got.status, got.request.url, list(got.headers), got.data))
        if errors:
            raise errors[0]  # Flask has made a page of it, which does not say what went wrong

    outcome = call(newest_view(client.application), seconds=SECONDS, use=send)
    printed = outcome.printed and f"It printed:\n{outcome.printed}"
    response = responses[0] if responses else Response("500 NO RESPONSE", url, [], b"")
    return response._replace(remark=f"{trouble_in(outcome)}\n{printed}".strip())


def newest_view(app: Flask) -> Any:
    """The function of the last route, by which `call` knows whose lines to name in an error."""
    views = [view for name, view in app.view_functions.items() if name != "static"]
    return views[-1] if views else print


class Browser(AnyWidget):
    """An address box and a sandboxed frame. Its messages are requests."""

    _esm = script("web_page.js")
    site = Unicode(SITE).tag(sync=True)
    running = Bool().tag(sync=True)


class ServedApp(App):
    def __init__(self, app: Flask) -> None:
        if not isinstance(app, Flask):
            raise PuzzleError(f"Give it a Flask app, as in serve(create_app()), not {app!r:.40}.")
        super().__init__()
        self.client, self.browser = app.test_client(), Browser()  # the client keeps the cookies
        self.first_page = respond(app.test_client(), "GET", f"{SITE}/").body
        self.browser.on_msg(self.answer)
        self.status = ui.Label().add_class("puzzle-status")
        self.starter = self.button("Start", "Answer requests again", lambda: self.switch(on=True))
        self.stopper = self.button("Stop", "Stop answering requests", lambda: self.switch(on=False))
        self.children = [bar(self.starter, self.stopper, self.status), self.browser, self.message]
        self.switch(on=True)
        _pages.append(self)

    def answer(self, _: Any, request: dict[str, Any], buffers: list[memoryview]) -> None:
        method, url, headers = request["method"], request["url"], request["headers"]
        response = respond(self.client, method, url, headers, bytes(buffers[0]))
        if request["opens"] or response.remark:
            self.say(response.remark, "hint")
        head = {"status": response.status, "url": response.url, "headers": response.headers}
        self.browser.send({"id": request["id"], **head}, [response.body])

    def switch(self, on: bool) -> None:
        show(self.starter, not on)
        show(self.stopper, on)
        self.browser.running = on
        self.status.value = "Python is answering this page." if on else STOPPED

    def still(self) -> dict[str, str]:
        return {"text/html": picture(self.first_page.decode(errors="replace"))}
