"""The Python packages that the site carries, because Pyodide lacks them or has older ones."""

import hashlib
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

from course_lib.errors import Refusal

# Pure Python, so copied from this installation: a widget's Python then matches its JavaScript.
AT_START = ["anywidget", "comm", "ipywidgets", "markupsafe", "psygnal", "typing-extensions"]
ON_IMPORT = ["blinker", "click", "flask", "itsdangerous", "jinja2", "werkzeug"]
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
STARTUP = "/lib/python3.14/site-packages/course_startup.py"
_STARTER = "course_lib.teaching.publishing.site.kernel.startup"
# The kernel's own address is extensions/@jupyterlite/pyodide-kernel-extension/static/.
_FROM_THE_KERNEL = "../../../../wheels/"


def write_wheels(folder: Path) -> list[str]:
    """Fill the site's `wheels` folder, and return the addresses of those to load at the start."""
    folder.mkdir()
    later = {name: _repack(name, folder) for name in ON_IMPORT}
    later["pysat"] = _download("python-sat>=1.9.dev3", folder)
    index = {module: _FROM_THE_KERNEL + wheel.name for module, wheel in later.items()}
    first = [_course_wheel(folder, index), *(_repack(name, folder) for name in AT_START)]
    # The kernel insists on a jedi, but the real one slows every start, and IPython can do without.
    first.append(_write_wheel(folder, "jedi", "0", {}))
    return [_FROM_THE_KERNEL + wheel.name for wheel in first]


def _download(requirement: str, folder: Path) -> Path:
    """Have pip fetch the one wheel that is compiled for Pyodide."""
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *PLATFORM]
    done = subprocess.run([*pip, "-d", folder, requirement], capture_output=True)
    if done.returncode:
        why = done.stderr.decode(errors="replace")
        raise Refusal(f"pip could not fetch {requirement} for the browser:\n{why}")
    return next(folder.glob("*wasm32.whl"))


def _repack(name: str, folder: Path) -> Path:
    """An installed package as a wheel, without what is compiled or is for JupyterLab."""
    installed = metadata.distribution(name)
    files = {
        file.as_posix(): file.read_binary()
        for file in installed.files or []
        if file.suffix not in (".pyc", ".so", ".pyd", ".map")
        and not {"..", "tests", "labextension", "nbextension"} & set(file.parts)
    }
    return _write_wheel(folder, name.replace("-", "_"), installed.version, files)


def _course_wheel(folder: Path, index: dict[str, str]) -> Path:
    """What lessons use of `course_lib`. Its version is a hash, so no browser keeps a stale one."""
    package, publishing = Path(__file__).parents[3], Path(__file__).parents[1]
    unwanted = {"__pycache__", "cli", "notebooks", "teaching"}
    paths = [p for p in package.rglob("*") if not unwanted & set(p.relative_to(package).parts)]
    paths += [*publishing.glob("*.*"), *publishing.glob("site/kernel/*.*")]
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(filter(Path.is_file, paths))
    }
    # Unlike an import statement, this leaves no name in the learner's notebook.
    files["course_startup.py"] = f"__import__('{_STARTER}', fromlist='*').start({index})".encode()
    version = f"0.{int(hashlib.sha256(b''.join(files.values())).hexdigest()[:8], 16)}"
    return _write_wheel(folder, "puzzle_course", version, files)


def _write_wheel(folder: Path, name: str, version: str, files: dict[str, bytes]) -> Path:
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        if not any(file.endswith("/METADATA") for file in files):
            about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
            wheel.writestr(f"{name}-{version}.dist-info/METADATA", about)
        for file, content in files.items():
            wheel.writestr(file, content)
    return path
