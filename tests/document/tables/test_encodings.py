import pytest

from tests.document.tables.forms import BODY, CLEAN, CLEAN_POINTS
from tests.document.tables.reading import load, pairs


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(encoding, "€ 👩‍🔬 Lâmô") for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        ("utf-16-le", "y"),
        ("cp1252", "Größe in €"),
        ("cp1252", "Fläche bei 20 °C"),
        ("utf-16-be", "m²"),
    ],
)
def test_unicode_and_western_encodings_keep_their_names(encoding, name):
    data, _ = load(CLEAN.replace("y", name).encode(encoding))
    assert (pairs(data), data.x_names, data.y_name) == (CLEAN_POINTS, ("x",), name)


@pytest.mark.parametrize("encoding", ["cp1251", "gbk", "cp949", "koi8-r"])
def test_other_encodings_keep_their_numbers(encoding):
    assert pairs(load(CLEAN.replace("y", "Скорость").encode(encoding))[0]) == CLEAN_POINTS


@pytest.mark.parametrize("count", [1, 40, 2000])
@pytest.mark.parametrize(
    "name", ["Année", "Höhe", "Größe", "Température", "Año", "Précipitação", "Længde", "°C", "µm"]
)
def test_western_names_at_any_length(name, count):
    assert load((f"{name},Länge\n" + BODY * count).encode("cp1252"))[0].x_names == (name,)


@pytest.mark.parametrize(
    ("page", "name"), [("cp932", "強度"), ("cp936", "成绩"), ("cp950", "時間"), ("cp1251", "Часы")]
)
def test_other_code_pages_are_read_by_name_or_as_the_systems(page, name, monkeypatch):
    content = (f"{name},y\n" + BODY).encode(page)
    data, notes = load(content, encoding=page)
    assert (data.x_names, notes) == ((name,), "")
    monkeypatch.setattr("locale.getencoding", lambda: page)
    data, notes = load(content)
    assert (data.x_names, page in notes) == ((name,), True)
    assert load(content.decode(page))[0].x_names == (name,)
