import os
from concurrent.futures import wait
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # there, Qt's offscreen platform looks for fonts only in one folder
    os.environ["QT_QPA_FONTDIR"] = str(Path(__file__).parent.parent / "assets" / "fonts")
os.environ["LANGUAGE"] = "en"
# Compiled policies are kept between test runs; their folder's name changes with the source.
os.environ["LEVERLAB_CACHE"] = str(Path(__file__).parent.parent / ".pytest_cache" / "kernels")

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=5000, deadline=None, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--actions", type=int, default=600, help="how much the random user does")
    parser.addoption("--user-seed", type=int, default=1, help="which random user")


def pytest_xdist_setupnodes():
    """Before the tests are shared out among processes, each of which would compile the same code."""
    wait(every_kernel())


def every_kernel():
    from engine.native.store import KERNELS
    from engine.policies import POLICIES

    return KERNELS.request_all(POLICIES.values())


@pytest.fixture(scope="session", autouse=True)
def compile_in_the_background():
    every_kernel()


@pytest.fixture(autouse=True)
def as_at_launch():
    """English, and only the built-in policies."""
    from engine.policies import POLICIES
    from engine.text import set_language

    yield
    set_language("en")
    for policy in [policy for policy in POLICIES.values() if policy.origin]:
        del POLICIES[policy.id]


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LEVERLAB_DATA", str(tmp_path / "data"))
    return tmp_path / "data"
