from dataclasses import replace

from regviz.document.edits import view_edits


def test_zoom_holds_its_centre_and_stops_at_the_limit_of_the_floats(scene):
    scene = replace(scene, axes=(0, 10, 0, 20))
    assert view_edits.zoomed(scene, 0.5, (2, 20)).axes == (1, 6, 10, 20)
    assert view_edits.zoomed(scene, 1e-20, (2, 2)).axes == scene.axes
    assert view_edits.panned(scene, 1e30, 0).axes == scene.axes


def test_plots_swap_close_and_belong_to_their_workspace(scene):
    swapped = view_edits.set_plot(scene, 0, "history")
    assert swapped.side_plots == ("history", "surface")
    assert view_edits.set_plot(swapped, 0, None).side_plots == ("surface",)
    assert replace(swapped, workspace="losses").side_plots == ("loss", "pull")


def test_folds_go_round(scene):
    assert view_edits.stepped_fold(scene, -1).study.fold == 9
    assert view_edits.stepped_fold(view_edits.stepped_fold(scene, -1), 1).study.fold == 0
