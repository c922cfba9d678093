"""Traces each file of a bundle to the package that it came from, and gathers that package's licence."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

_LICENCE_FILE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?!.*\.(RTF|DOCX|py|pyc)$)", re.IGNORECASE)

_QT = """Qt and Qt for Python are copyright The Qt Company Ltd. and others, and are used under the LGPL,
version 3, which builds on the GPL. Both follow. The libraries are unchanged, and are shared libraries in
the folders PySide6 and shiboken6, where you may replace them with your own builds. Their source is at
    https://download.qt.io/official_releases/qt/
    https://download.qt.io/official_releases/QtForPython/
Qt holds others' code, such as FreeType, HarfBuzz, PCRE2, libpng, libjpeg and, on Linux, ICU. It is based in
part on the work of the FreeType Team and of the Independent JPEG Group. Each part's notice is in that source,
and at https://doc.qt.io/qt-6/licenses-used-in-qt.html"""
_LATEX = """latex2mathml is by Ronie Martinez, under the MIT licence. Its unimathsymbols.txt is copyright 2011
Günter Milde, under the LaTeX Project Public License 1.3 or later, and is included whole, as latex2mathml
ships it."""
# Wheels that hold no licence text: their licence, a notice, and the standard texts that go with it.
_WITHOUT_TEXTS = {
    "PySide6_Essentials": ("LGPL-3.0", _QT, ["LGPL-3.0", "GPL-3.0", "FTL", "IJG", "Libpng", "ICU", "MIT"]),
    "shiboken6": ("LGPL-3.0", _QT, ["LGPL-3.0", "GPL-3.0"]),
    "latex2mathml": ("MIT, with data under LPPL-1.3c", _LATEX, ["MIT", "LPPL-1.3c"]),
}


@dataclass
class Part:
    name: str
    version: str
    licence: str
    texts: list[str]


def write_licences(sources: Iterable[Path], folder: Path, generated: Path) -> list[Path]:
    """One file for each part. About lists their first lines. ``generated`` holds PyInstaller's own output."""
    left = {each for each in sources if not each.is_relative_to(generated)}
    parts = [_wheel(metadata.distribution("pyinstaller"))]  # the program that starts Python is its work
    for finder in (_wheels, _conda_packages, _python, _debian_packages):
        for part, files in finder(left):
            left -= files
            parts.append(part)
    if left:
        sys.exit("No licence is known for:\n" + "\n".join(map(str, sorted(left))))
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for part in parts:
        if part.name == "regviz":
            continue
        if not part.texts:
            sys.exit(f"{part.name} comes with no licence text. Describe it in {__file__}.")
        heading = f"{part.name} {part.version}" + f": {part.licence}" * bool(part.licence)
        (folder / f"{part.name}.txt").write_text("\n\n".join([heading, *part.texts]), encoding="utf-8")
    return sorted(folder.iterdir())


Found = Iterator[tuple[Part, set[Path]]]


def _wheels(sources: set[Path]) -> Found:
    for each in metadata.distributions():
        if files := sources & {Path(file.locate()) for file in each.files or ()}:
            yield _wheel(each), files


def _wheel(wheel: metadata.Distribution) -> Part:
    if wheel.name in _WITHOUT_TEXTS:
        licence, notice, names = _WITHOUT_TEXTS[wheel.name]
        return Part(wheel.name, wheel.version, licence, [notice, *map(_standard_text, names)])
    about = wheel.metadata
    classes = [
        each.split(" :: ")[-1] for each in about.get_all("Classifier", []) if each.startswith("License")
    ]
    licence = about.get("License-Expression") or ", ".join(classes) or about.get("License", "").split("\n")[0]
    files = [each for each in wheel.files or () if _LICENCE_FILE.match(each.name) or "licenses" in each.parts]
    texts = _read(Path(each.locate()) for each in files)
    if wheel.name == "pyinstaller":
        licence = "its loader only, under GPL-2.0 with an exception for the programs that it bundles"
    if any("LGPL-2.1" in each for each in texts):  # numpy and scipy cite it for libquadmath
        texts.append(_standard_text("LGPL-2.1"))
    # A wheel written in Rust has its crates compiled in, and lists them.
    for listing in (each for each in wheel.files or () if each.name.endswith(".cyclonedx.json")):
        texts.append("Compiled into it:")
        for crate in json.loads(listing.read_text(encoding="utf-8"))["components"]:
            terms = ", ".join(each.get("expression", "") for each in crate.get("licenses", ()))
            texts.append(f"{crate['name']} {crate['version']}: {terms}. {crate.get('author', '')}")
        texts += map(_standard_text, ["Apache-2.0", "MIT", "BSD-3-Clause", "Zlib"])
    return Part(wheel.name, wheel.version, licence, texts)


def _conda_packages(sources: set[Path]) -> Found:
    prefix = Path(sys.base_prefix)
    for record in prefix.glob("conda-meta/*.json"):
        about = json.loads(record.read_text(encoding="utf-8"))
        if files := sources & {prefix / each for each in about["files"]}:
            texts = Path(about["extracted_package_dir"], "info", "licenses").rglob("*")
            texts = (each for each in texts if each.is_file() and each.suffix not in (".RTF", ".DOCX"))
            yield Part(about["name"], about["version"], about["license"], _read(texts)), files


def _python(sources: set[Path]) -> Found:
    library, prefix = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    own = library if prefix == Path("/usr") else prefix  # the rest of /usr is Debian's to name
    if files := {each for each in sources if each.is_relative_to(own) and "site-packages" not in each.parts}:
        texts = _read(each / "LICENSE.txt" for each in (library, prefix) if (each / "LICENSE.txt").exists())
        yield Part("python", platform.python_version(), "PSF-2.0", texts), files


def _debian_packages(sources: set[Path]) -> Found:
    for path in sorted(sources) if shutil.which("dpkg-query") else ():
        if owner := _dpkg("--search", f"*/{path.parent.name}/{path.name}").partition(": ")[0]:
            name = owner.partition(":")[0]
            texts = _read([Path("/usr/share/doc", name, "copyright")])
            cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", texts[0])))
            version = _dpkg("--show", "--showformat=${Version}", owner)
            yield Part(name, version, "", texts + _read(map(Path, cited))), {path}


def _dpkg(*arguments: str) -> str:
    return subprocess.run(["dpkg-query", *arguments], capture_output=True, text=True).stdout


def _standard_text(name: str) -> str:
    return _read([Path(metadata.distribution("spdx").locate_file(f"spdx/data/{name}.txt"))])[0]


def _read(paths: Iterable[Path]) -> list[str]:
    return [each.read_text(encoding="utf-8", errors="replace") for each in paths]
