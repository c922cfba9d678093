"""The columns' names, which of them become x and y, and groups."""

import pytest

from regviz.core.data import NO_GROUP
from regviz.document.tables import to_data
from regviz.support.errors import InputError
from tests.document.tables.forms import BODY, each, lines
from tests.document.tables.reading import load, read


@pytest.mark.parametrize(
    ("text", "names", "count"),
    [
        ("1,2\n3,4\n", ["Column 1", "Column 2"], 2),
        ("Title\nNA,2\n3,4\n5,6\n", ["Column 1", "Column 2"], 3),
        (",220.0\n1,2\n3,4\n", ["Column 1", "220.0"], 2),
        ("time,220\n1,2\n3,4\n", ["time", "220"], 2),
        ("land,2019,2020\nA,1,2\nB,3,4\n", ["land", "2019", "2020"], 2),
        ("x,x\n1,2\n", ["x", "x (2)"], 1),
        ("x,x,x (2),x\n1,2,3,4\n2,5,7,1\n", ["x", "x (3)", "x (2)", "x (4)"], 2),
        (",Column 1,y\n1,2,3\n4,5,7\n", ["Column 1 (2)", "Column 1", "y"], 2),
        ("t (s) h (m)\n1 2\n3 4\n", ["t (s)", "h (m)"], 2),
        ('<b>x</b>,=1+1,"""); print("\n1,2,3\n', ["<b>x</b>", "=1+1", '"); print('], 1),
    ],
)
def test_each_column_gets_a_name_of_its_own(text, names, count):
    table = read(text)
    assert ([column.name for column in table.columns], table.row_count) == (names, count)


def test_choosing_columns():
    table = read("name,Size,3,kind\na,1,5,1\nb,2,6,1\nc,3,8,2\nd,4,9,2\n")
    assert (table.numeric, table.groupable, table.preview[0]) == ((1, 2, 3), (0, 3), ("a", "1", "5", "1"))
    assert [table.find(name) for name in ("size", "3", "4")] == [1, 2, 3]
    data = to_data(table, [3, 1], 2).data
    assert (data.predictor_names, data.x[2].tolist()) == (("kind", "Size"), [2, 3])
    with pytest.raises(InputError, match="columns are “name”, “Size”"):
        table.find("5")
    with pytest.raises(InputError, match="“name” holds text such as “a”"):
        to_data(table, [1], 0)


def test_groups_keep_their_spelling_and_near_twins_get_a_note():
    data, notes = load("x,y,g\n1,1,Zürich\nNA,2,gone\n3,3, Zu\u0308rich \n4,4,\n5,5,007\n6,6,ZÜRICH\n", "g")
    assert (data.group_labels, data.group_name) == (("Zürich", "007", "ZÜRICH"), "g")
    assert data.groups.tolist() == [0, 0, NO_GROUP, 1, 2]
    assert "in no group: line 5" in notes
    assert "“Zürich” and “ZÜRICH”" in notes


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("day,a,b\n" + each("{2},{0},{1}"), ("day", "a")),
        ("X,Y,Z\n" + each("{2},{0},{1}"), ("X", "Y")),
        ("ID,a\n" + each("{2},{0}"), ("ID", "a")),
        ("NO,a,b\n" + each("{2}.5,{0},{1}"), ("NO", "a")),
        ("Number of rooms,a,b\n" + each("{2},{0},{1}"), ("Number of rooms", "a")),
        (",a,b\n" + each("201{2},{0},{1}"), ("Column 1", "a")),
        ("date,time,a\n" + each("2024-01-1{2},9:0{2},{0}"), ("date", "a")),
        ("date,time,a\n" + each("2024-01-15,9:0{2},{0}"), ("time", "a")),
        ("smoker_yes,ill_yes_cured_no,a\n" + each("{0},{1},{2}"), ("smoker_yes", "ill_yes_cured_no")),
        ("Load,Length,\n(N),left,right\n" + each("{0},{1},2"), ("Load (N)", "Length left")),
        ("STAMP,RECORD,T\nTS,RN,Deg C\n,,Avg\n" + each("2024-01-1{2},{2},{0}"), ("STAMP", "T")),
        ("Land,2010,2005\n" + each("L{2},{0},{1}"), ("2010", "2005")),
        ("2019,2020\n" + BODY, ("2019", "2020")),
        ("Land,1/22/20,1/23/20\n" + each("L{2},{0},{1}"), ("1/22/20", "1/23/20")),
        (",People,\nLand,2000,2010\n" + each("L{2},{0},{1}"), ("2000", "2010")),
        (",Before,,After,\nwho,kg,cm,kg,cm\n" + each("p{2},{0},{1},2,3"), ("Before kg", "Before cm")),
        ("Load,Length,\n,left,right\n" + each("{0},{1},2"), ("Load", "Length left")),
        (",2019,,2020,\nLand,men,all,men,all\n" + each("p{2},{0},{1},2,3"), ("2019 men", "2019 all")),
    ],
)
def test_the_names_of_x_and_y(text, names):
    data, _ = load(text)
    assert (*data.x_names, data.y_name, len(data)) == (*names, 5)


def test_text_columns_keep_every_cell():
    names = [f"pupil {i}" for i in range(3000)]
    found = read(lines([["who", "x", "y"], *([name, i % 7, i] for i, name in enumerate(names))]))
    assert found.columns[0].text.split("\n") == names
