"""What Windows asks of files. Names follow its rules everywhere, since files travel."""

import re
import sys

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICE = re.compile(r"CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(COM|LPT)[0-9¹²³]", re.IGNORECASE)
_MOST_BYTES = 200  # of the usual 255, leaving room for a suffix


def file_stem(title: str) -> str:
    """A name to offer for a file. It has no dot, or a dialog would take it to have its suffix already."""
    words = _FORBIDDEN.sub(" ", title.replace(": ", " - ").replace(".", " ")).split()
    stem = " ".join(words).encode(errors="ignore")[:_MOST_BYTES].decode(errors="ignore").strip()
    return f"{stem} file" if _DEVICE.fullmatch(stem) else stem or "Untitled"


def why_refused(error: Exception) -> str:
    """Windows says only that access is denied when another program has the file open."""
    cause = str(getattr(error, "strerror", None) or error)
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return f"{cause}. If it is open in another program, close it there and try again"
    return cause
