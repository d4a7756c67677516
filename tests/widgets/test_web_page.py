"""Lesson 13's page: requests reach the app through the widget, and the app can't hang it."""

import socket

import pytest
from flask import Flask, redirect, session

from course_lib import PuzzleError
from course_lib.solutions.lesson13 import answer_text, create_app
from course_lib.widgets import web_page
from course_lib.widgets.web_page import SITE, picture, respond, serve, stop_serving

FORM = [["content-type", "application/x-www-form-urlencoded"]]


def faulty_app():
    app = Flask(__name__)
    app.secret_key = "test"

    @app.route("/")
    def endless():
        while True:
            pass

    @app.route("/error")
    def error():
        print("on my way")
        return str(1 / 0)

    @app.route("/count")
    def count():
        session["visits"] = session.get("visits", 0) + 1
        return redirect("/visits")

    @app.route("/visits")
    def visits():
        return str(session["visits"])

    return app


def test_a_form_is_answered_with_no_socket_and_nothing_is_logged(monkeypatch, capfd):
    monkeypatch.delattr(socket, "socket")
    response = respond(
        serve(create_app()).client, "POST", f"{SITE}/", FORM, b"puzzle=TO%2BGO%3DOUT"
    )
    assert (response.status, response.remark) == ("200 OK", "")
    assert b"21 + 81 = 102" in response.body
    assert capfd.readouterr() == ("", "")


def test_an_endless_route_is_stopped_and_the_app_goes_on(monkeypatch):
    monkeypatch.setattr(web_page, "SECONDS", 0.3)
    client = serve(faulty_app()).client
    assert "ran for too long" in respond(client, "GET", f"{SITE}/").remark
    assert respond(client, "GET", f"{SITE}/nothing").status == "404 NOT FOUND"


def test_an_error_is_shown_with_its_line_and_what_was_printed():
    response = respond(faulty_app().test_client(), "GET", f"{SITE}/error")
    assert response.status.startswith("500")
    for words in "ZeroDivisionError", "return str(1 / 0)", "It printed:\non my way":
        assert words in response.remark


def test_redirects_are_followed_and_cookies_are_kept():
    client = faulty_app().test_client()
    first, second = (respond(client, "GET", f"{SITE}/count") for _ in range(2))
    assert (first.body, second.body, second.url) == (b"1", b"2", f"{SITE}/visits")


def test_stop_serving_stops_every_page_and_start_brings_one_back():
    pages = serve(create_app()), serve(create_app())
    stop_serving()
    stop_serving()
    pages[0].starter.click()
    assert [page.browser.running for page in pages] == [True, False]


def test_serve_says_when_it_is_given_no_app():
    with pytest.raises(PuzzleError, match=r"serve\(create_app\(\)\)"):
        serve(create_app)


def test_the_still_shows_the_page():
    assert "Cryptarithm solver" in serve(create_app())._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize("kind", [str, web_page.Markup])
def test_a_page_cannot_leave_its_frame(kind):
    assert picture(kind('"></IFRAME><p>out</p>')).lower().count("</iframe") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [("A+" * 300 + "A=B", "longer than"), ("ABCDEF+GHIJ=K", "more letters"), ("A+=B", "missing")],
)
def test_text_that_is_no_sum_gets_its_cause(text, cause):
    assert cause in answer_text(text)
