"""Whole files, against the fits recorded for them."""

import json
from pathlib import Path

import numpy as np
import pytest

from regviz.cli import main
from regviz.document.tables import ReadOptions, read_table, to_data
from regviz.support.tasks import finish


def test_published_files(shared):
    for case in json.loads((shared / "tables/expected.json").read_text(encoding="utf-8"))["files"]:
        table = finish(
            read_table(shared / "tables" / case["file"], ReadOptions(encoding=case.get("encoding")))
        )
        data = to_data(table, [case["x"] - 1], case["y"] - 1).data
        assert (len(data), data.y_name) == (case["n"], case["y_name"] or "Column 2"), case["file"]
        assert np.polyfit(data.x[:, 0], data.y, 1)[::-1] == pytest.approx(case["coefficients"], rel=1e-9)


FOLDER = Path(__file__).parents[1] / "untidy"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))["files"]


@pytest.mark.parametrize("name", CASES)
def test_the_command_line_reads_each_sample(name, capsys):
    case = CASES[name]
    status = main(["fit", str(FOLDER / name), *case["args"], "--json"])
    out, err = capsys.readouterr()
    if case.get("refused"):
        assert (status, out, "only one column" in err) == (2, "", True)
        return
    assert status == 0
    fit = json.loads(out)
    (x,), y = fit["x"], fit["y"]
    assert (fit["n"], x, y) == (case["n"], case.get("x", x), case.get("y", y))
    assert fit["coefficients"] == pytest.approx(case["coefficients"], rel=1e-9)
    if "never_says" in case:
        assert case["never_says"].lower() not in f"{x} {y} {err}".lower()
