"""The names of points."""

from regviz.document.edits import data_edits
from regviz.document.names import default_names, named
from regviz.document.tables import read_table, to_data
from regviz.support.tasks import finish
from tests.document.examples import scene_on
from tests.scenes import plain_scene


def test_names_stay_with_their_points():
    scene = data_edits.add_point(data_edits.remove_point(scene_on("Animals' brains"), 0), 1, 1)
    assert [scene.data.name_of(row) for row in (0, 26, 27)] == ["Cow", "Pig", ""]
    assert plain_scene().data.name_of(0) == ""


def test_names_skip_the_rows_that_are_left_out():
    table = finish(read_table(b'who,x,y\nAda,1,2\nBo,,3\n"Cy\nDee",2,5\n,3,1\nEd,4,4\n'))
    assert named(to_data(table, [1], 2), table, default_names(table)).data.point_names == (
        "Ada",
        "Cy Dee",
        "",
        "Ed",
    )
