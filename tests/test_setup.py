"""From a clone or a wheel to a running course."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
import tomllib
import urllib.request
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from packaging.requirements import Requirement
from typer.testing import CliRunner

import run
from course_lib.cli import app
from course_lib.exercises import lessons
from course_lib.teaching.notebooks.reading import BROWSER_PYTHON
from course_lib.teaching.publishing import build

ROOT = Path(__file__).parent.parent


def course(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_conda_environment_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    *from_conda, from_pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    listed = {name.replace("-base", "") for name in from_conda + from_pip["pip"]}
    assert listed == {
        *project["dependencies"],
        f"python{project['requires-python']}",
        "pip",
        "-e .",
    }


def test_init_adds_only_what_is_missing(tmp_path):
    assert course("init", tmp_path).exit_code == 0
    first, second, *_ = (tmp_path / f"{lesson.path}.ipynb" for lesson in lessons())
    first.write_text("my work")
    second.unlink()
    assert "1 added" in course("init", tmp_path).output
    assert first.read_text() == "my work"
    assert second.exists()
    assert not (tmp_path / "solutions").exists()


def test_init_explains_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "taken").touch()
    result = course("init", tmp_path / "taken")
    assert result.exit_code == 1
    assert f"Can't use {tmp_path / 'taken'}" in result.output


def test_build_check_notices_drift(monkeypatch):
    assert course("build", "--check").exit_code == 0
    monkeypatch.setattr(build, "plain_source", lambda function: "changed = True")
    result = course("build", "--check", "01")
    assert result.exit_code == 1
    assert "01_check_row" in result.output


def test_an_interrupted_install_is_done_again(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    modules, interrupt = [], [True]

    def fake(command, **_):
        modules.append(command[2])
        run.PYTHON.touch()
        if command[2] == "pip" and interrupt and interrupt.pop():
            raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "run", fake)
    with pytest.raises(SystemExit, match="try again"):
        run.install(".")
    for target in ".", ".", ".[site]", ".", ".[test]", ".[site]", ".":
        run.install(target)
    assert modules == ["venv", "pip", "venv", "pip", "pip", "pip"]


@pytest.mark.parametrize(("length", "advice"), [(90, "try again"), (100, "Move the folder")])
def test_a_path_too_long_for_windows_is_named(monkeypatch, length, advice):
    monkeypatch.setattr(run, "ROOT", Path("x" * length))
    monkeypatch.setattr(run, "sys", SimpleNamespace(platform="win32"))
    assert advice in run.remedy()


def test_output_in_an_old_encoding_crashes_no_command(tmp_path):
    course("new-pack", tmp_path / "exam")
    for arguments in ["init", "王小明", "--lesson", "0"], ["verify-pack", "exam"]:
        command = [sys.executable, "-m", "course_lib", *arguments]
        windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
        assert subprocess.check_output(command, cwd=tmp_path, env=windows)
    assert (tmp_path / "王小明/00_start_here.ipynb").exists()


def test_the_workflow_leaves_out_no_python():
    workflow = yaml.safe_load((ROOT / ".github/workflows/tests.yml").read_bytes())
    matrix = workflow["jobs"]["test"]["strategy"]["matrix"]
    versions = {*matrix["python"], *(job["python"] for job in matrix["include"])}
    assert versions == {f"3.{minor}" for minor in range(11, BROWSER_PYTHON[1] + 1)}


def test_a_long_install_shows_that_it_is_alive(capsys):
    answers = iter([False, False, True])
    run.tell_time(SimpleNamespace(wait=lambda seconds: next(answers)))
    assert capsys.readouterr().out.count("Still installing") == 2


def test_an_editable_install_works_whatever_the_folder_is_called(tmp_path):
    clone = tmp_path / "José's 王小明"
    (clone / "course_lib").mkdir(parents=True)
    (clone / "notebooks").mkdir()
    (clone / "course_lib/__init__.py").write_text("print('found')")
    for name in "pyproject.toml", "hatch_build.py", "README.md":
        shutil.copy(ROOT / name, clone)
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel:editable", "-d", tmp_path]
    subprocess.run(command, cwd=clone, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    [file] = tmp_path.glob("installed/*.pth")
    assert file.read_bytes().isascii()  # so it reads the same in every locale
    script = "import site; site.addsitedir('installed'); import course_lib"
    assert b"found" in subprocess.check_output([sys.executable, "-S", "-c", script], cwd=tmp_path)


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [("win32", "ARM64", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_python_sat_is_left_out_where_it_has_no_wheel(system, machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    [sat] = [Requirement(text) for text in project["dependencies"] if "python-sat" in text]
    assert sat.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == wanted


def test_course_starts_from_a_wheel(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    for file in (ROOT / "course_lib").rglob("*.*"):
        if "__pycache__" not in file.parts:
            assert (tmp_path / "site" / file.relative_to(ROOT)).exists()
    (tmp_path / "site/course_lib/notebooks/only_in_the_wheel.txt").touch()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    private = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], str(tmp_path / "j"))
    options = ["--no-browser", "--port", str(port), "--IdentityProvider.token=t"]
    server = subprocess.Popen(
        [sys.executable, "-m", "course_lib", "start", *options],
        cwd=tmp_path,
        env=os.environ | private | {"PYTHONPATH": str(tmp_path / "site")},
    )
    try:
        listing = json.load(fetch(f"http://127.0.0.1:{port}/api/contents?token=t"))
        assert "only_in_the_wheel.txt" in [entry["name"] for entry in listing["content"]]
        assert "00_start_here.ipynb" in fetch(f"http://127.0.0.1:{port}/?token=t").url
    finally:
        server.terminate()
        server.wait()


def fetch(url):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(300):
        try:
            return opener.open(url, timeout=30)
        except OSError:
            time.sleep(0.2)
    raise AssertionError(f"no answer from {url}")
