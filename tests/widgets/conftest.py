import pytest

from tests.lab import Lab


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    """One JupyterLab for all the widgets' browser tests."""
    with Lab(tmp_path_factory.mktemp("course"), chromium) as lab:
        yield lab
