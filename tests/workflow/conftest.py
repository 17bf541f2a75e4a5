import os

import pytest
from filelock import FileLock

from tests.project import Project


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The default target, built once on the quick config for all workers. Not to be changed."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "built here"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            Project.fresh(folder).run()
    assert (folder / "results/report.html").exists()
    return Project(folder)


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "a copy")


@pytest.fixture
def fresh(tmp_path):
    return Project.fresh(tmp_path / "fresh")
