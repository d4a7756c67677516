import linecache
from itertools import count

_numbers = count()


def cell(source, names=None):
    """Run source as a notebook would, and return its variables."""
    file = f"<cell {next(_numbers)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    names = {"__name__": "__main__"} if names is None else names
    exec(compile(source, file, "exec"), names)
    return names
