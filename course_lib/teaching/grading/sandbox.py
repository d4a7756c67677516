"""Start a worker with as little access as this system allows."""

import compileall
import os
import shutil
import site
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

PACKAGE = Path(__file__).resolve().parents[2]
_PYTHON = Path(sys.executable).resolve()  # a link on the way to it may be hidden in the sandbox
_SITES = [*map(os.path.realpath, [*site.getsitepackages(), site.getusersitepackages()])]
_SERVE = "from course_lib.teaching.grading.worker import serve; serve()"


def protection() -> str:
    limits = "a process of its own, a scratch folder, a clean environment, time and memory limits"
    if has_bubblewrap():
        return f"bubblewrap (no network, none of your files), {limits}."
    return f"{limits}. NO SANDBOX: students' code can reach your files and the network."


def how_to_get_it() -> str:
    """Why there is no sandbox, and the remedy."""
    if sys.platform != "linux":
        return "The sandbox is bubblewrap, which needs Linux: use a virtual machine, or WSL 2."
    state = "Install it with `sudo apt install bubblewrap`, or the like."
    if shutil.which("bwrap"):
        state = f"It is installed, but fails, as it does in most containers: {_start_error()}."
    return (
        f"The sandbox is bubblewrap. {state} On Ubuntu 24.04, allow it with\n"
        "  sudo apt install apparmor-profiles\n"
        "  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/\n"
        "  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"
    )


@cache
def has_bubblewrap() -> bool:
    """Does it work here? Some containers and systems forbid what it needs."""
    compileall.compile_dir(PACKAGE, quiet=2)  # a sandbox can't save what it compiles
    return bool(shutil.which("bwrap")) and not _start_error()


def _start_error() -> str:
    """The last thing that a sandboxed worker says if it can't start, or ''."""
    with TemporaryDirectory(prefix="course-") as scratch:
        command, options = launch(scratch, wrapped=True)
        ended = subprocess.run(command, input=b"", stderr=subprocess.PIPE, **options)
    said = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return (said or f"exit status {ended.returncode}") if ended.returncode else ""


def launch(scratch: str, wrapped: bool, user: int = 0) -> tuple[list[str], dict[str, Any]]:
    """The command that starts a worker, and its options. Only root can have it run as a `user`."""
    home = "/scratch" if wrapped else scratch
    libraries = [path for path in map(os.path.realpath, sys.path) if path in _SITES]
    environment = {
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "COURSE_HOME"], home),
        **dict.fromkeys(["PYTHONUTF8", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1"),
        **{name: os.environ[name] for name in {"SYSTEMROOT", "LD_LIBRARY_PATH"} & {*os.environ}},
        "PATH": os.defpath,
        "PYTHONPATH": os.pathsep.join([str(PACKAGE.parent), *libraries]),
        "PYTHONHASHSEED": "0",
        "PIP_TARGET": home,
        "PIP_NO_INDEX": "1",
        "MALLOC_ARENA_MAX": "2",
        "MPLBACKEND": "agg",
    }
    options = {"cwd": scratch, "env": environment, "start_new_session": True}
    options["creationflags"] = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    python = [*_bubblewrap(scratch), str(_PYTHON)] if wrapped else [sys.executable]
    if user:
        shutil.chown(scratch, user, user)
        options |= {"user": user, "group": user, "extra_groups": []}
        # Our Python may be in root's home. The system's, if it has this version, is open to all.
        python = [shutil.which(f"python3.{sys.version_info.minor}", path=os.defpath) or python[0]]
    return [*python, "-P", "-c", _SERVE], options


def visible_paths() -> list[str]:
    """The programs and libraries, which are all that can be read under bubblewrap."""
    roots = ["/", "/usr", "/usr/local", sys.base_prefix, sys.prefix, str(_PYTHON.parents[1])]
    parts = "bin", "lib", "lib64", "pyvenv.cfg"
    paths = [str(Path(root, part)) for root in roots for part in parts]
    paths += ["/etc/ld.so.cache", "/etc/alternatives", *_SITES, str(PACKAGE)]
    return list(dict.fromkeys(paths))


def _bubblewrap(scratch: str) -> list[str]:
    binds = [word for path in visible_paths() for word in ("--ro-bind-try", path, path)]
    return [
        *(str(shutil.which("bwrap")), "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"),
        *(*binds, "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"),
        *("--bind", scratch, "/scratch", "--chdir", "/scratch", "--remount-ro", "/"),
    ]
