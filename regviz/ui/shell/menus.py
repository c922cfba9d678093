"""The menu bar, as data."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication, QKeySequence

from regviz.document.edits import data_edits
from regviz.document.edits.model_edits import remove_model, toggle_answers, toggle_visible
from regviz.document.edits.view_edits import set_plot
from regviz.document.layers import WORKSPACES
from regviz.ui.panels import clicker, scene_menus
from regviz.ui.panels.top_bar import go_to_workspace
from regviz.ui.panels.transport import playing, step_fold
from regviz.ui.panels.widgets import menu_text
from regviz.ui.shell.label_field import LabelField
from regviz.ui.shell.workbench import Workbench, show_once
from regviz.ui.state.commands import Command, Item, Submenu, key_text, with_keys
from regviz.ui.views import VIEWS, view_type

Key = QKeySequence.StandardKey


def _for_each_plot(window: Workbench, act: Callable[[str | None], None]) -> list[Item]:
    plots = {None: "The whole workspace", "canvas": "The canvas"}
    plots |= {name: view_type(name).title for name in window.context.scene.side_plots if name in VIEWS}
    return [Command(menu_text(title), partial(act, name)) for name, title in plots.items()]


def _guarded(window: Workbench, doing: str, act: Callable[[], object]) -> Callable[[], object]:
    """For what writes every scene: it waits to hear whether the changes made in Present are kept."""
    return partial(window.presenting.keeping.once_answered, doing, act)


def _file(window: Workbench) -> list[Item]:
    files, exports = window.files, window.exports

    def recent() -> list[Item]:
        found: list[Item] = [
            Command(menu_text(path.name), partial(files.open, path)) for path in files.recent()
        ]
        return found or [Command("Nothing yet", files.ask_open, is_possible=lambda: False)]

    def unsaved() -> list[Item]:
        editor = window.context.editor
        found: list[Item] = [
            Command(
                menu_text(state.origin.name),
                partial(editor.return_to, state.origin),
                detail=f"(n = {len(state.document.scene.data):,})",
            )
            for state in editor.history.unsaved
            if state is not editor.state
        ]
        return found or [Command("None in other documents", files.ask_open, is_possible=lambda: False)]

    return [
        Command("&New", window.start_afresh, (Key.New,)),
        Command("&Open…", files.ask_open, (Key.Open,), "A table or a regviz document."),
        Submenu("Open &recent", recent),
        Submenu("&Unsaved work", unsaved),
        None,
        Command("&Save", _guarded(window, "saving", window.saving.save), (Key.Save,)),
        Command("Save &as…", _guarded(window, "saving", window.saving.save_as), ("Ctrl+Shift+S",)),
        None,
        Submenu("Export a &picture", partial(_for_each_plot, window, exports.ask_picture)),
        Command("Export the descent as a &GIF…", exports.ask_animation),
        Command(
            "Export every scene as a &handout…",
            _guarded(window, "exporting", exports.ask_handout),
            tip="A PDF, with the answers.",
        ),
        Command(
            "Export every scene as a &worksheet…",
            _guarded(window, "exporting", partial(exports.ask_handout, answers=False)),
            tip="A PDF, with room to write in place of the answers.",
        ),
        Command("Export points and residuals as &CSV…", exports.ask_points),
        Command(
            "Export as P&ython…",
            exports.ask_script,
            (),
            "A script that repeats the selected fit and descent.",
        ),
        None,
        Command("&Quit", window.close, ("Ctrl+Q",)),
    ]


def _edit(window: Workbench) -> list[Item]:
    context, exports = window.context, window.exports
    editor, history = context.editor, context.editor.history

    def mute() -> None:
        row = context.selection.row
        if row is None:
            window.notice.warn("Point at a point, or choose one, and then mute it.")
        else:
            editor.edit("mute or unmute a point", partial(data_edits.toggle_muted, row=row))

    undone = menu_text(history.present.label) if history.past else ""
    redone = menu_text(history.future[-1].label) if history.future else ""
    return [
        Command("&Undo", editor.undo, (Key.Undo,), detail=undone, is_possible=lambda: bool(history.past)),
        Command(
            "&Redo",
            editor.redo,
            ("Ctrl+Shift+Z", Key.Redo),
            detail=redone,
            is_possible=lambda: bool(history.future),
        ),
        None,
        Command(
            "&Paste a table", lambda: window.files.take(QGuiApplication.clipboard().mimeData()), (Key.Paste,)
        ),
        Command("Copy the &workspace as a picture", partial(exports.copy_picture, None), ("Ctrl+Shift+C",)),
        Submenu("&Copy a picture of", partial(_for_each_plot, window, exports.copy_picture)),
        Command("Copy the &equation", partial(exports.copy_equation, as_latex=False)),
        Command("Copy the equation as &LaTeX", partial(exports.copy_equation, as_latex=True)),
        None,
        Command(
            "&Mute or unmute the point", mute, ("M",), "It stays on the canvas but takes no part in the fit."
        ),
        Command(
            "Pin a label or an &arrow",
            lambda: LabelField.of(window.stage.canvas.plot).add(),
            ("Ctrl+T",),
            "To the chosen point, or the place under the pointer. It is saved with the scene.",
        ),
    ]


def _data(window: Workbench) -> list[Item]:
    context = window.context
    return [
        Submenu("Data &set", partial(scene_menus.data_sets, context)),
        *scene_menus.sampling(context),
        Submenu("&Test points", partial(scene_menus.test_points, context)),
        Submenu("&Predictors", partial(scene_menus.predictors, context)),
        scene_menus.editing(
            context,
            "Table of points",
            partial(set_plot, slot=0, name="points"),
            "See and type every value.",
            "T",
        ),
        Command("Choose &columns…", window.files.choose_columns, (), "From the table that was last opened."),
    ]


def _models(window: Workbench) -> list[Item]:
    context, playback = window.context, window.context.playback

    def step(offset: int) -> None:
        if context.scene.shows("folds"):
            step_fold(context, offset)
        elif context.scene.shows("descent"):
            playback.step_by(offset)

    return [
        *scene_menus.comparisons(context),
        None,
        scene_menus.editing(
            context, "Hide or show the selected model", lambda s: toggle_visible(s, s.selected)
        ),
        scene_menus.editing(context, "Remove the selected model", lambda s: remove_model(s, s.selected)),
        None,
        Command("&Play or pause\tSpace", window.play_or_pause),
        Command("Next step or fold", partial(step, 1), ("S", ".")),
        Command("Previous step or fold", partial(step, -1), ("Shift+S", ",")),
        *playing(playback),
    ]


def _view(window: Workbench) -> list[Item]:
    context, stage = window.context, window.stage

    def workspace(number: int, name: str) -> Command:
        go = partial(go_to_workspace, context, name)
        return Command(
            menu_text(WORKSPACES[name].title),
            go,
            (str(number),),
            is_on=lambda: context.scene.workspace == name,
        )

    return [
        *(workspace(number, name) for number, name in enumerate(WORKSPACES, 1)),
        None,
        scene_menus.editing(
            context,
            "Hide or reveal the fits and the descent",
            toggle_answers,
            "While the class guesses.",
            "E",
        ),
        scene_menus.layer_switch(context, "plots", "H"),
        Submenu("&Show", partial(scene_menus.layers, context)),
        *window.framing(),
        Command("Fill the screen with a plot", lambda: stage.toggle_grown(stage.attended), ("Z",)),
        None,
        Command("&Present", partial(window.presenting.start, 0), ("F5",), "From the first scene."),
        Command("Present from &this scene", window.presenting.start, ("Shift+F5",)),
        Command("&Dark theme", window.looks.toggle_dark, ("Ctrl+D",), is_on=lambda: context.theme.is_dark),
        Command(
            "M&otion",
            window.looks.toggle_motion,
            tip="Plots glide when the scene, the data set or the workspace changes.",
            is_on=lambda: window.looks.motion.is_on,
        ),
        Command("&Larger text", partial(window.looks.resize_text, 1), (Key.ZoomIn, "Ctrl+=")),
        Command("S&maller text", partial(window.looks.resize_text, -1), (Key.ZoomOut,)),
    ]


def _lessons(window: Workbench) -> list[Item]:
    forward, back = (partial(turn, window.context) for turn in (clicker.forward, clicker.back))
    return [
        Command("Lesson &gallery…", window.show_gallery, ("Ctrl+L",), "To give, or to read alone."),
        Submenu("&Set-ups", window.set_ups),
        None,
        Command(
            "&Next scene, or the answer",
            forward,
            ("PgDown",),
            "Outside a lesson: the next step, fold or reveal.",
        ),
        Command("&Previous scene", back, ("PgUp",)),
        None,
        *window.scene_commands.items(),
    ]


def _in_present(window: Workbench) -> list[Item]:
    """These have keys and buttons, but no menu: Present hides the menus."""
    presenting = window.presenting
    return [
        Command("In Present: laser pointer", partial(presenting.take, "laser"), ("L",)),
        Command("In Present: pen", partial(presenting.take, "pen"), ("W",)),
        Command("In Present: erase the ink", presenting.glass.erase, ("X",)),
        Command("In Present: blank the screen", presenting.blank, ("B",)),
    ]


def _help(window: Workbench) -> list[Item]:
    def show_glossary() -> None:
        from regviz.ui.panels.dialogs.glossary import Glossary

        show_once(Glossary(window, window.context.theme))

    def show_shortcuts() -> None:
        from regviz.ui.panels.dialogs.help import shortcut_sheet

        keyed = [(key_text(each.shortcuts[0]), each.name) for each in with_keys(every_item(window))]
        show_once(shortcut_sheet(window, window.context.theme, [*keyed, ("Space", "Play or pause")]))

    def show_about() -> None:
        from regviz.ui.panels.dialogs.help import about_box

        show_once(about_box(window, window.context.theme))

    return [
        Command("&Keyboard shortcuts", show_shortcuts, ("F1",)),
        Command("&Glossary", show_glossary),
        Command("&About regviz", show_about),
    ]


MENUS = {
    "&File": _file,
    "&Edit": _edit,
    "&Data": _data,
    "&Models": _models,
    "&View": _view,
    "&Lessons": _lessons,
    "&Help": _help,
}


def every_item(window: Workbench) -> list[Item]:
    return [item for items in (*MENUS.values(), _in_present) for item in items(window)]
