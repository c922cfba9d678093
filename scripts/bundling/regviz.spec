# -*- mode: python -*-
"""One folder that holds regviz and all that it needs, from the installed wheel, on any system."""

import re
import sys
from pathlib import Path

from PIL import ImageQt
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from regviz.resources import RESOURCES
from regviz.version import VERSION

sys.path.append(SPECPATH)
from licences import write_licences

if RESOURCES.parent.name != "regviz" or not (RESOURCES / "__init__.py").exists():
    sys.exit("Bundles are built from an installed wheel, and this regviz is a checkout.")
OUT = Path(DISTPATH)
OUT.mkdir(parents=True, exist_ok=True)

UNUSED_MODULES = [
    "readline",  # GPL
    *("ssl", "_ssl", "_hashlib", "tkinter", "curses", "sqlite3", "setuptools"),
    *("PySide6.QtNetwork", "PySide6.QtTest", "PySide6.QtUiTools"),
    *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk"),
    *("scipy.integrate", "scipy.interpolate", "scipy.optimize", "scipy.spatial", "scipy.stats"),
]
UNUSED_FILES = re.compile(
    r"Qt6?(Network|Qml|Quick|Pdf|EglFS|EglFs|VirtualKeyboard)|opengl32sw|/translations/"
    r"|/plugins/(generic|egldevice|networkinformation|tls)"
    r"|/plugins/.*q(gtk3|vnc|eglfs|linuxfb|minimal|vkkhr|direct2d|tvirtualkeyboard|pdf|icns|tga|tiff|wbmp)"
    # Windows 10 has its own. These would be Wine's stand-ins, or copies that hide the real ones.
    r"|(^|/)(ucrtbase|api-ms-win-.*|icu.*|mscms|bcryptprimitives)\.dll$"
)
# A Linux desktop may lack these. Its graphics, fonts and C++ runtime must be its own, to suit its drivers.
SYSTEM_LIBRARIES = [
    *(
        f"libxcb-{each}.*"
        for each in ("cursor", "icccm", "image", "keysyms", "render-util", "shape", "util", "xkb")
    ),
    *("libxkbcommon*", "libffi.*", "libbz2.*", "liblzma.*", "libexpat.*"),
]


def used(files):
    return [each for each in files if not UNUSED_FILES.search(Path(each[0]).as_posix())]


def make_icon():
    reader = QImageReader(str(RESOURCES / "icons" / "regviz.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    path = OUT / ("regviz.icns" if sys.platform == "darwin" else "regviz.ico")
    ImageQt.fromqimage(reader.read()).save(path)
    return str(path)


def write_installer_contents(folder):
    """The uninstaller names each file, so that it can remove nothing of the user's."""
    lines = [f"!define VERSION {VERSION}", "!macro RemoveOwnFiles"]
    for path in sorted(folder.rglob("*"), reverse=True):
        lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{path.relative_to(folder)}"')
    (OUT / "contents.nsh").write_text("\n".join([*lines, "!macroend\n"]), encoding="utf-8-sig")


found = Analysis(
    ["start.py"],
    hiddenimports=[*collect_submodules("regviz"), *collect_submodules("chardet")],
    datas=[
        *collect_data_files("regviz"),
        *collect_data_files("chardet"),
        *collect_data_files("latex2mathml"),
        *copy_metadata("latex2mathml"),  # it reads its own version as it loads
    ],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    found.exclude_system_libraries(SYSTEM_LIBRARIES)
files = used(found.binaries + found.datas)
sources = [Path(source) for _, source, kind in files + found.pure if kind != "SYMLINK" and source != "-"]
for path in write_licences(sources, Path(workpath) / "licences", Path(workpath)):
    files.append((f"regviz/resources/licences/{path.name}", str(path), "DATA"))

# Each program, and whether it has a console. Linux makes no such difference.
consoles = {"regviz": True} if sys.platform == "linux" else {"regviz-window": False, "regviz": True}
icon = None if sys.platform == "linux" else make_icon()
modules = PYZ(found.pure)
programs = [
    EXE(
        modules,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
        upx=False,
        argv_emulation=not console,
    )  # a Mac hands over a double-clicked file as an event
    for name, console in consoles.items()
]
folder = COLLECT(*programs, files, name="regviz", upx=False)

if sys.platform == "win32":
    write_installer_contents(OUT / "regviz")
if sys.platform == "darwin":
    document = {
        "CFBundleTypeName": "regviz document",
        "CFBundleTypeExtensions": ["regviz"],
        "CFBundleTypeRole": "Editor",
    }
    plist = {
        "CFBundleExecutable": "regviz-window",
        "LSBackgroundOnly": False,
        "CFBundleDocumentTypes": [document],
    }
    BUNDLE(folder, name="regviz.app", icon=icon, version=VERSION, info_plist=plist)
