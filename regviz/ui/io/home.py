"""The user's own folder: settings, the log, and unsaved work."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def home() -> Path:
    usual = (
        Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)) / "regviz"
    )
    folder = Path(os.environ.get("REGVIZ_HOME") or usual)
    # The app still runs from a read-only account; whatever then fails to be written says so.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
