"""What `course site` writes and refuses. JupyterLite's own part is left to test_site.py."""

import socket

import pytest
from typer.testing import CliRunner

from course_lib.cli import app
from course_lib.errors import Refusal
from course_lib.teaching.publishing.site import lite, whole


def course(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture(autouse=True)
def lite_is_only_the_notebooks(monkeypatch):
    def build(notebooks, output, pyodide):
        whole.shutil.copytree(notebooks, output / "files")

    monkeypatch.setattr(whole, "build_lite", build)


def names(site):
    return sorted(path.name for path in site.rglob("*") if path.suffix in (".ipynb", ".html"))


def test_a_site_has_the_chosen_lessons_and_no_trace_of_earlier_ones(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    assert course("site", tmp_path, "--lesson", 1).exit_code == 0
    assert course("site", tmp_path, "--lesson", 3).exit_code == 0
    assert names(tmp_path) == ["03_clue_generation.html", "03_clue_generation.ipynb", "index.html"]
    assert "04_pictures" not in next(tmp_path.glob("solved/*/*.html")).read_text("utf-8")
    assert "Open 3 · " in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / "CNAME").read_text() == "mine"


def test_a_failed_build_leaves_the_old_site(tmp_path, monkeypatch):
    def build(*_):
        raise Refusal("No network.")

    course("site", tmp_path, "--lesson", 1)
    before = sorted(tmp_path.rglob("*"))
    monkeypatch.setattr(whole, "build_lite", build)
    assert "No network." in course("site", tmp_path, "--lesson", 0).output
    assert sorted(tmp_path.rglob("*")) == before


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "would be overwritten" in course("site", tmp_path).output
    assert (tmp_path / "index.html").read_text() == "mine"


def test_what_is_missing_is_named(tmp_path, monkeypatch):
    assert "no pyodide-lock.json" in course("site", tmp_path, "--pyodide", tmp_path).output
    monkeypatch.undo()
    monkeypatch.setattr(lite, "jupyter_path", lambda *_: [])
    assert "run.py site" in course("site", tmp_path).output


def test_a_busy_port_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = course("site", tmp_path, "--lesson", 0, "--serve", "--port", busy.getsockname()[1])
    assert "Choose another with --port" in result.output


def test_a_pack_is_published_without_its_answers(tmp_path):
    pack, site = tmp_path / "exam", tmp_path / "site"
    course("new-pack", pack)
    assert course("site", site, "--pack", pack).exit_code == 0
    [published] = site.rglob("*.ipynb")
    assert names(site) == sorted([published.name, "index.html"])
    assert f"?path={published.name}" in (site / "index.html").read_text("utf-8")
    assert course("init", tmp_path / "week", "--pack", pack, "--lesson", 0).exit_code == 0
    assert names(tmp_path / "week") == ["00_start_here.ipynb", published.name]
    assert (tmp_path / "week" / published.name).read_bytes() == published.read_bytes()
    assert "would publish its answers" in course("site", tmp_path, "--pack", pack).output
