"""The Python packages that the site carries, because Pyodide lacks them or has older ones."""

import hashlib
import json
import subprocess
import sys
import zipfile
from importlib import metadata
from pathlib import Path

import course_lib
from course_lib.teaching.publishing.lesson_files import PublishingError

# Pure Python, so copied from this installation: a widget's Python then matches its JavaScript.
AT_START = ["anywidget", "comm", "ipywidgets", "markupsafe", "psygnal", "typing-extensions"]
ON_IMPORT = [
    "blinker",
    "charset-normalizer",
    "click",
    "flask",
    "itsdangerous",
    "jinja2",
    "werkzeug",
]
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
STARTUP = "/lib/python3.14/site-packages/course_startup.py"
# The kernel's own address is extensions/@jupyterlite/pyodide-kernel-extension/static/.
_FROM_THE_KERNEL = "../../../../wheels/"


def write_wheels(folder: Path) -> list[str]:
    """Fill the site's `wheels` folder, and return the addresses of those to load at the start."""
    folder.mkdir()
    later = [(name, name, _repack(name, folder)) for name in ON_IMPORT]
    later.append(("python-sat", "pysat", download("python-sat>=1.9.dev3", folder)))
    index = [
        {"package": package, "module": module, "address": _FROM_THE_KERNEL + wheel.name}
        for package, module, wheel in later
    ]
    first = [_course_wheel(folder, json.dumps(index)), *(_repack(n, folder) for n in AT_START)]
    return [_FROM_THE_KERNEL + wheel.name for wheel in first]


def download(requirement: str, folder: Path) -> Path:
    """Have pip fetch a package's wheel for Pyodide."""
    before = set(folder.iterdir())
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *PLATFORM]
    done = subprocess.run([*pip, "-d", folder, requirement], capture_output=True)
    if done.returncode:
        why = done.stderr.decode(errors="replace")
        raise PublishingError(f"pip could not fetch {requirement} for the browser:\n{why}")
    return (set(folder.iterdir()) - before).pop()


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


def _course_wheel(folder: Path, index: str) -> Path:
    """What lessons use of `course_lib`. Its version is a hash, so no browser keeps a stale one."""
    package = Path(course_lib.__file__).parent
    unwanted = {"__pycache__", "cli", "notebooks", "teaching"}
    files = {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for path in sorted(package.rglob("*"))
        if path.is_file() and not unwanted & set(path.relative_to(package).parts)
    }
    files["course_on_import.py"] = Path(__file__).with_name("on_import.py").read_bytes()
    files["course_on_import.json"] = index.encode()
    files["course_startup.py"] = (
        b"__import__('course_on_import').start()  # leaves no name behind\n"
    )
    version = f"0.{int(hashlib.sha256(b''.join(files.values())).hexdigest()[:8], 16)}"
    about = f"Metadata-Version: 2.1\nName: puzzle-course\nVersion: {version}\n"
    files[f"puzzle_course-{version}.dist-info/METADATA"] = about.encode()
    return _write_wheel(folder, "puzzle_course", version, files)


def _write_wheel(folder: Path, name: str, version: str, files: dict[str, bytes]) -> Path:
    path = folder / f"{name}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for file, content in files.items():
            wheel.writestr(file, content)
    return path
