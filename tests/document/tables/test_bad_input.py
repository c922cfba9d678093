import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regviz.document.tables import read_table, reader
from regviz.document.tables import source as limits
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.document.tables.forms import BODY, CLEAN, SAME_AS_CLEAN, SAME_POINTS, UNNAMED, column
from tests.document.tables.reading import load, pairs, read


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b" \r\n,,\n", "empty"),
        (bytes(range(256)) * 4, "not a table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89", "not a table"),
        (b'{"x": [1, 2, 3],\n "y": [4, 5, 6]}', "not a table"),
        (b"a,b\nc,d\n", "no numbers"),
        (b"x\n1\n2\n", "only one column of numbers, “x”"),
        (b"x,m\n1,5 kg\n2,7 kg\n", "“m” holds text such as “5 kg”"),
        (b"x,y\n1,5,2,5\n2,5,3,5\n", "Line 2 has 4 cells but the header has 2"),
        (b"x,y\n1,\n,2\n", "No row has a number in every chosen column"),
        (b"1," * 6000, "5,000 columns"),
        (b"1" * 1_100_000, "characters a line"),
    ],
    ids=range(12),
)
def test_what_is_no_table_gets_a_clear_message(content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    (tmp_path / "big.csv").write_text(CLEAN * 1000)
    monkeypatch.setattr(reader, "MAX_BYTES", 10_000)
    for name, message in {"absent.csv": "no file", "": "Cannot read", "big.csv": "10,000 bytes"}.items():
        with pytest.raises(InputError, match=message):
            finish(read_table(tmp_path / name))


def test_limits_on_rows_and_groups(monkeypatch):
    text = column(range(2000), ",")
    with pytest.raises(InputError, match="too many for groups"):
        load(text, "v")
    monkeypatch.setattr(limits, "MAX_ROWS", 1999)
    with pytest.raises(InputError, match="1,999 rows"):
        read(text)


PIECES = [*'\n\r\t ,;|"#%.-/:e()$\0−\x85', "9", "1.234", "1e999", "01/02/03", "Total", "NA", "Q9 2020"]


@settings(max_examples=500)
@given(
    st.sampled_from([text for text in SAME_AS_CLEAN.values() if len(text) < 200]),
    st.lists(
        st.tuples(
            st.integers(0, 60), st.integers(0, 9), st.sampled_from(PIECES).map(str.encode) | st.binary()
        ),
        max_size=6,
    ),
)
def test_mutated_text_raises_only_input_errors(text, edits):
    content = bytearray(text.encode())
    for start, length, new in edits:
        content[start : start + length] = new
    try:
        data, _ = load(bytes(content), "1")
    except InputError as error:
        assert "\n" not in str(error)  # noqa: PT017
    else:
        assert np.isfinite(pairs(data)).all()


@settings(max_examples=400)
@given(
    st.sampled_from([*SAME_POINTS.values(), *UNNAMED.values()]),
    st.lists(
        st.tuples(
            st.integers(0, 150), st.integers(0, 30), st.sampled_from([*PIECES, "Mean", "2001", "9:30"])
        ),
        max_size=4,
    ),
    st.sampled_from([None, None, "none", 1, 2, 7]),
    st.sampled_from([None, None, True, False]),
)
def test_mutated_tables_raise_only_input_errors_under_any_option(text, edits, header, transpose):
    for start, length, new in edits:
        text = text[:start] + new + text[start + length :]
    with contextlib.suppress(InputError):
        assert np.isfinite(pairs(load(text, header=header, transpose=transpose)[0])).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"header": 0}, "from 1"),
        ({"header": 99}, "line 99"),
        ({"header": 99, "transpose": True}, "line 99"),
        ({"header": 5}, "no numbers below its header on line 5"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "hex"}, "no encoding"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        load(BODY, **options)
