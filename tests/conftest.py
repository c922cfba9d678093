import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import ThreadpoolController

from tests.core.shortcuts import shortcuts

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("regviz", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("regviz")


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks through all of pandas, scikit-learn and statsmodels


@pytest.fixture(scope="session")
def thread_pools():
    return ThreadpoolController()


@pytest.fixture(scope="module", autouse=True)
def one_thread(request, thread_pools):
    """BLAS threads only spin on products this small. The window sets its own limit, and is tested for it."""
    if request.path.is_relative_to(Path(__file__).parent / "ui"):
        yield
        return
    with thread_pools.limit(limits=1), pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENBLAS_NUM_THREADS", "1")  # for subprocesses
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder that holds reference/ and tables/, which belong to others and are read in place."""
    folder = os.environ.get("REGVIZ_REFERENCE_DATA")
    if not folder:
        pytest.skip("REGVIZ_REFERENCE_DATA does not name the folder of reference data")
    return Path(folder).resolve()  # some tests change directory


@pytest.fixture(scope="session")
def hard_cases():
    text = (Path(__file__).parent / "hard-cases.json").read_text(encoding="utf-8")
    return {case["id"]: case for case in json.loads(text)["cases"]}


@pytest.fixture(scope="module", params=["one by one", "at once"])
def either_way(request):
    """Studies of any size, by the textbook loops and then by their shortcuts."""
    with shortcuts(request.param == "at once"):
        yield
