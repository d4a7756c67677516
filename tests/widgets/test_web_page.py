"""Lesson 13's server: it starts, answers, is replaced, and leaves nothing behind."""

from urllib.request import ProxyHandler, build_opener

import pytest

from course_lib.solutions.lesson13 import answer_text, create_app
from course_lib.widgets.web_page import picture, serve, stop_serving


@pytest.fixture(autouse=True)
def no_server_left():
    yield
    stop_serving()


def fetch(page, data=None):
    with build_opener(ProxyHandler({})).open(page.url, data, timeout=30) as response:
        return response.read().decode()


def is_stopped(page):
    return page.server.socket.fileno() == -1 and not page.thread.is_alive()


def test_the_page_answers_on_loopback_and_logs_nothing(capfd, caplog):
    page = serve(create_app())
    assert page.server.socket.getsockname()[0] == "127.0.0.1"
    assert "21 + 81 = 102" in fetch(page, b"puzzle=TO%2BGO%3DOUT")
    assert not capfd.readouterr().err and not caplog.records


def test_a_second_server_replaces_the_first():
    first, second = serve(create_app()), serve(create_app())
    assert is_stopped(first)
    assert "<form" in fetch(second)


def test_start_brings_a_stopped_page_back():
    page = serve(create_app())
    stop_serving()
    stop_serving()
    assert is_stopped(page)
    page.starter.click()
    assert "<form" in fetch(page)
    page.stopper.click()
    assert is_stopped(page)


def test_the_still_shows_the_page_and_no_address():
    still = serve(create_app())._repr_mimebundle_()["text/html"]
    assert "Cryptarithm solver" in still and "127.0.0.1" not in still


def test_a_page_cannot_leave_its_frame():
    assert picture("</IFRAME><p>out</p>").lower().count("</iframe") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [("A+" * 300 + "A=B", "longer than"), ("ABCDEF+GHIJ=K", "more letters"), ("A+=B", "missing")],
)
def test_text_that_is_no_sum_gets_its_cause(text, cause):
    assert cause in answer_text(text)
