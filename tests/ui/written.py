"""Reading back the files that the window and `regviz render` write."""

import re
import zlib
from xml.etree import ElementTree

from regviz.document.io import storage
from regviz.support.tasks import finish
from tests.ui.driver import spare_copies, wait_until

_POINTS_A_MM = 72 / 25.4


def document_in(path):
    return finish(storage.load(path))


def scene_in(path):
    return document_in(path).scene


def wait_for_copies(app, *sizes):
    """Until the copies on disk are of documents with these numbers of points."""
    wait_until(
        lambda: (
            app.context.is_settled
            and sorted(len(scene_in(each).data) for each in spare_copies()) == sorted(sizes)
        )
    )


def svg_texts(path):
    """Of a true vector picture."""
    root = ElementTree.parse(path).getroot()
    assert not root.findall(".//{*}image")
    assert len(root.findall(".//{*}path")) > 3
    return [each.text for each in root.findall(".//{*}text")]


def pdf_pages(path):
    """How many, of a true vector document."""
    content = path.read_bytes()
    assert not re.search(rb"/Subtype\s*/Image", content)
    assert b"/Font" in content
    return len(re.findall(rb"/Type\s*/Page\b", content))


def pdf_letters(path):
    """Every character in the text layer, from its fonts' maps to Unicode."""
    maps = b"".join(each for each in _streams(path) if b"beginbfrange" in each).decode()
    lists = re.findall(r"\[(.*?)\]", maps)
    found = {int(code, 16) for each in lists for code in re.findall(r"<(\w{4})>", each)}
    for first, last, code in re.findall(r"(?m)^<(\w{4})> <(\w{4})> <(\w{4})>", maps):
        found.update(range(int(code, 16), int(code, 16) + int(last, 16) - int(first, 16) + 1))
    return set(map(chr, found))


def pdf_drawing(path):
    found = [zlib.decompress(each) for each in _streams(path) if each.startswith(b"x")]
    assert found
    return found


def pdf_papers(path):
    """Each page's size in millimetres."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    return [tuple(round(float(side) / _POINTS_A_MM) for side in box) for box in boxes]


def _streams(path):
    return re.findall(rb"stream\n(.*?)endstream", path.read_bytes(), re.DOTALL)
