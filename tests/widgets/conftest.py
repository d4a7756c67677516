import pytest

from tests.lab import Lab
from tests.widgets.shown import Shown

IMPORTS = "from course_lib import nonogram, widgets\n"


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    """One JupyterLab for all the widgets' browser tests."""
    with Lab(tmp_path_factory.mktemp("course"), chromium) as lab:
        yield lab


@pytest.fixture(scope="session")
def notebook(lab):
    notebook = lab.new("", "'second'", "'third'", has_touch=True)
    yield notebook
    notebook.close()


@pytest.fixture
def show(notebook):
    """Runs `w = <expression>` in the first cell, and returns what appears."""
    errors = []

    def show(expression, before=""):
        return Shown(notebook, notebook.run(0, f"{IMPORTS}{before}\nw = {expression}\nw"))

    def record(error):
        if "Failed to initialize model" not in error.message:  # a slow start, which we survive
            errors.append(error.stack)

    notebook.page.on("pageerror", record)
    yield show
    notebook.page.remove_listener("pageerror", record)
    assert not errors, errors
