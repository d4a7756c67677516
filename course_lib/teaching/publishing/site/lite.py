"""Have JupyterLite build the part of the site where lessons run."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path

from course_lib.errors import Refusal
from course_lib.teaching.publishing.site import wheels

HERE = Path(__file__).parent
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]


def build_lite(notebooks: Path, output: Path, pyodide: Path | None) -> None:
    """Without a `pyodide` folder, learners' browsers fetch Pyodide from its own host."""
    extensions = [*map(_installed, EXTENSIONS), HERE / "extension"]
    with TemporaryDirectory() as name:
        folder = shutil.copytree(HERE / "config", Path(name, "lite"))
        _set_up_kernel(folder / "jupyter-lite.json", wheels.write_wheels(folder / "wheels"))
        if pyodide:
            shutil.copytree(pyodide, folder / "static/pyodide")
        options = [f"--contents={notebooks}", f"--output-dir={output}"]
        options += [f"--LiteBuildConfig.federated_extensions={path}" for path in extensions]
        command = [sys.executable, "-m", "jupyterlite_core", "build", *options]
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if done.returncode:
            why = done.stdout.decode(errors="replace")[-2000:]
            raise Refusal(f"JupyterLite's build failed:\n{why}")
        shutil.move(folder / "wheels", output)


def _set_up_kernel(config: Path, first_wheels: list[str]) -> None:
    options = {
        "packages": ["micropip", "ipython", *first_wheels],
        "env": {"COURSE_HOME": "/drive", "PYTHONSTARTUP": wheels.STARTUP},
    }
    settings = json.loads(config.read_bytes())
    kernel = {f"{KERNEL}:kernel": {"loadPyodideOptions": options}}
    settings["jupyter-config-data"]["litePluginSettings"] = kernel
    config.write_text(json.dumps(settings))


def _installed(extension: str) -> Path:
    for folder in map(Path, jupyter_path("labextensions", extension)):
        if folder.is_dir():
            return folder
    raise Refusal(
        f"The site needs {extension}, which is not installed. In the course's folder, use "
        '`python3 run.py site`, or run `pip install ".[site]"` first.'
    )
