import os
from pathlib import Path

import pytest

# Tests run side by side, and a job has one thread too.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def reference(pytestconfig):
    """The folder of public data and expected scores, which is not part of the repository."""
    folder = Path(
        os.environ.get("FOLDFLIP_REFERENCE_DATA", pytestconfig.rootpath.parent / "shared")
    ).resolve()
    if not (folder / "data").is_dir():
        pytest.skip(f"no reference data in {folder}: set FOLDFLIP_REFERENCE_DATA")
    return folder


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def with_reference_data(here, reference):
    """A working directory in which the bundled studies find their files."""
    (here / "data").symlink_to(reference / "data" / "reference")
    return here


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has all that the tests need, so there a skip would only hide something."""
    report = yield
    if report.skipped and os.environ.get("FOLDFLIP_NO_SKIPS"):
        report.outcome = "failed"
    return report
