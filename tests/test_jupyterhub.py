"""On a hub, each user's JupyterLab is under a base URL, and no other port can be reached."""

import pytest
from playwright.sync_api import expect

from course_lib.teaching.publishing.lesson_files import copy_lessons
from tests.lab import PATIENCE, Lab

pytestmark = pytest.mark.browser
expect.set_options(timeout=PATIENCE * 1000)

PAGE = """
from course_lib.solutions.lesson13 import create_app
from course_lib.widgets.web_page import serve
serve(create_app())
"""


class UsersLab(Lab):
    def _command(self):
        return [*super()._command(), "--ServerApp.base_url=/user/ada/"]


def test_a_check_and_the_web_page_work_under_a_base_url(chromium, tmp_path):
    copy_lessons(tmp_path)
    with UsersLab(tmp_path, chromium) as lab:
        notebook, requests = lab.open("00_start_here.ipynb"), []
        notebook.page.on("request", lambda request: requests.append(request.url))
        answer = "from course_lib import check\ndef check_row(row): return []\ncheck(check_row)"
        expect(notebook.run(1, answer)).to_contain_text("Not yet")
        page = notebook.run(1, PAGE).frame_locator("iframe")
        page.get_by_role("textbox").fill("TO + GO = OUT")
        page.get_by_role("button", name="Solve").click()
        expect(page.get_by_text("21 + 81 = 102")).to_be_visible()
        notebook.close()
    assert lab.url.endswith("/user/ada/")
    assert [url for url in requests if url.startswith("http") and lab.url not in url] == []
