"""Have JupyterLite build the part of the site where lessons run."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path

from course_lib.teaching.publishing.lesson_files import PublishingError
from course_lib.teaching.publishing.site import wheels

EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
DOWNLOAD_BUTTON = {
    "name": "download",
    "command": "docmanager:download",
    "label": "Saved in this browser only: download a copy",
    "caption": "Your work is lost if this browser's data is cleared. Download it to keep it.",
    "rank": 50,
}
SETTINGS = {
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    "@jupyterlab/notebook-extension:panel": {"toolbar": [DOWNLOAD_BUTTON]},
    "@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True},
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
}


def build_lite(notebooks: Path, output: Path, pyodide: Path | None) -> None:
    """Without a `pyodide` folder, learners' browsers fetch Pyodide from its own host."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        first = wheels.write_wheels(folder / "wheels")
        (folder / "jupyter-lite.json").write_text(json.dumps(_site_settings(first)))
        (folder / "jupyter_lite_config.json").write_text(json.dumps(_build_settings(notebooks)))
        if pyodide:
            shutil.copytree(pyodide, folder / "static/pyodide")
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(output)]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode:
            why = done.stdout.decode(errors="replace")[-2000:]
            raise PublishingError(f"JupyterLite's build failed:\n{why}")
        shutil.move(folder / "wheels", output)


def _site_settings(first_wheels: list[str]) -> dict[str, object]:
    options = {
        "packages": ["micropip", "ipython", "jedi", *first_wheels],
        "env": {"COURSE_HOME": "/drive", "PYTHONSTARTUP": wheels.STARTUP},
    }
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"loadPyodideOptions": options}}
    settings = {
        "appName": "Puzzle Course",
        "exposeAppInBrowser": True,  # as `window.jupyterapp`, for tests and benchmarks
        "litePluginSettings": kernel,
        "settingsOverrides": SETTINGS,
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}


def _build_settings(notebooks: Path) -> dict[str, object]:
    settings = {
        "apps": ["lab"],
        "contents": [str(notebooks)],
        "federated_extensions": [_extension(name) for name in EXTENSIONS],
        "ignore_sys_prefix": ["federated_extensions"],  # and no others that are installed here
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    return {"LiteBuildConfig": settings}


def _extension(name: str) -> str:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return folder
    raise PublishingError(f"The JupyterLab extension {name} is not installed.")
