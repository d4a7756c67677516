"""Web pages in a notebook: a picture of some HTML, or a Flask app on a server of its own."""

import re
from threading import Thread
from typing import Any

import ipywidgets as ui
from flask import Flask
from IPython.display import display
from markupsafe import Markup
from werkzeug.serving import WSGIRequestHandler, make_server

from course_lib.widgets.app import App, bar, show

__all__ = ["preview", "serve", "stop_serving"]

HOST = "127.0.0.1"  # only this computer can reach it
FRAME = "width:100%;max-width:44em;border:1px solid #999;background:white"
HEIGHT = 200  # pixels

_running: list["Server"] = []  # one at most, so that running a cell again leaves none behind


def preview(html: str, height: int = HEIGHT) -> None:
    """Show what a browser makes of some HTML. Its forms and scripts do nothing."""
    display({"text/html": picture(html, height), "text/plain": html}, raw=True)


def serve(app: Flask) -> "Server":
    """Start a server for the app, in place of any earlier one, and show its page."""
    return Server(app)


def stop_serving() -> None:
    """Stop the server, if one is running, and give its port back."""
    while _running:
        _running.pop().stop()


def picture(html: str, height: int = HEIGHT) -> Markup:
    """A frame with the page in it. Viewers that remove frames show what stands inside instead."""
    plain = re.sub("<title>.*?</title>", "", html)
    if "iframe" in plain.lower():  # it could close our frame, and run loose in the notebook
        plain = ""
    return Markup(
        '<iframe title="A picture of the page" style="{0}" sandbox srcdoc="{1}" height={2}>'
        '<div style="{0};color:black;padding:8px">{3}</div></iframe>'
    ).format(FRAME, str(html), height, Markup(plain))


class QuietHandler(WSGIRequestHandler):
    def log_request(self, *details: Any, **more: Any) -> None:
        """A line for each request would land under whichever cell ran last."""


class Server(App):
    def __init__(self, app: Flask) -> None:
        super().__init__()
        self.app, self.first_page = app, app.test_client().get("/", follow_redirects=True).text
        self.status, self.frame = ui.HTML(), ui.HTML()
        self.starter = self.button("Start", "Start the server", self.start)
        self.stopper = self.button("Stop", "Stop the server", stop_serving)
        self.children = [bar(self.starter, self.stopper, self.status), self.frame, self.message]
        self.start()

    def start(self) -> None:
        stop_serving()
        # Port 0 asks the system for any port that is free.
        self.server = make_server(HOST, 0, self.app, threaded=True, request_handler=QuietHandler)
        self.thread = Thread(target=self.server.serve_forever, args=[0.05], daemon=True)
        self.thread.start()
        _running.append(self)
        self.url = f"http://{HOST}:{self.server.port}/"
        link = Markup('Running at <a href="{0}" target="_blank"><u>{0}</u></a>')
        live = Markup('<iframe title="The running page" style="{}" height={} src="{}"></iframe>')
        self.present(True, link.format(self.url), live.format(FRAME, HEIGHT, self.url))

    def stop(self) -> None:
        self.server.shutdown()
        self.thread.join()  # its last act is to close the port
        faded = Markup('<div inert style="opacity:.4">{}</div>').format(picture(self.first_page))
        self.present(False, "The server is stopped. Press <b>Start</b> to use this page.", faded)

    def present(self, running: bool, status: str, frame: str) -> None:
        show(self.starter, not running)
        show(self.stopper, running)
        self.status.value, self.frame.value = status, frame

    def still(self) -> dict[str, str]:
        return {"text/html": picture(self.first_page)}
