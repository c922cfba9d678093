"""Rows from CSV and other text."""

import re
from collections.abc import Iterator

import numpy as np

from regviz.document.tables.blocks import Block
from regviz.document.tables.layout import COMMENT, SAMPLE_ROWS, SPACES
from regviz.document.tables.limits import MAX_COLUMNS, MAX_LINE_LENGTH, check_limit
from regviz.document.tables.splitting import Splitter
from regviz.support.arrays import Array
from regviz.support.errors import InputError

# A table has too few words to tell more code pages apart: each one added garbles more Western names.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "shift_jis"]
_BLOCK_LENGTH = 64_000
_LONGEST_CELL_LINES = 100
_MOST_COMMENT_LINES = 50_000
_LINE_END = re.compile(r"\r\n?|\n")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|table|\?xml)|%PDF|\{\\rtf|\[?\s*\{\s*")', re.IGNORECASE)
_NOT_A_TABLE = "This is not a table: it is neither text in columns nor an xlsx, xls or ods workbook."


def decode(content: bytes) -> str:
    from chardet import detect

    encoding = detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    return content.decode(encoding or "utf-8", errors="replace")  # None is its answer to stray NULs


class TextSource:
    def __init__(self, text: str) -> None:
        start = text[:4096]
        if _MARKUP.match(start) or len(_CONTROL.findall(start)) > 1 + len(start) / 100:
            raise InputError(_NOT_A_TABLE)
        self._text = text
        self._position = 0
        lines = self._first_lines()
        self._next_line = len(lines) + 1
        self._splitter = Splitter.of(lines)
        self.delimiter = self._splitter.delimiter
        self.head = Block(*self._splitter.split(lines, 1), self._position / max(1, len(text)))
        check_limit(max(map(len, self.head.rows), default=0), MAX_COLUMNS, "columns")
        self._block_length = max(_BLOCK_LENGTH, 200 * self._position // self._next_line)

    def rest(self, width: int, *, has_points: bool) -> Iterator[Block]:
        while self._position < len(self._text):
            text, first = self._take(self._block_length), self._next_line
            share = self._position / len(self._text)
            numbers = _plain_numbers(text, self.delimiter, width) if has_points or "." not in text else None
            if numbers is None:
                lines = _lines(text)
                self._next_line += len(lines)
                yield Block(*self._splitter.split(lines, first), share)
            else:
                self._next_line += len(numbers)
                yield Block(range(first, self._next_line), (), share, numbers)

    def _first_lines(self) -> list[str]:
        """Any opening comments and then a sample of rows, fewer of them where they are long."""
        lines: list[str] = []
        rows = 0
        while self._position < len(self._text) and len(lines) < _MOST_COMMENT_LINES:
            lines += (more := _lines(self._take(4096)))
            rows += sum(bool(line) and not COMMENT.match(line) for line in more)
            if rows >= (SAMPLE_ROWS if self._position < _BLOCK_LENGTH else SAMPLE_ROWS // 5):
                break
        return lines

    def _take(self, length: int) -> str:
        """The next whole lines, about ``length`` characters of them, not cut inside a quoted cell."""
        start, end = self._position, self._line_end(self._position + length)
        text = self._text[start:end]
        if '"' in text and text.count('"') % 2:
            further = end
            for _ in range(_LONGEST_CELL_LINES):
                further = self._line_end(further)
                if self._text.count('"', end, further) % 2:
                    text, end = self._text[start:further], further
                    break
        self._position = end
        return text

    def _line_end(self, position: int) -> int:
        found = _LINE_END.search(self._text, position, position + MAX_LINE_LENGTH + 2)
        end = found.end() if found else len(self._text)
        check_limit(end - position, MAX_LINE_LENGTH, "characters a line")
        return end


def _lines(text: str) -> list[str]:
    text = text.replace("\0", "").replace("\x1a", "")  # loggers pad with NULs; DOS ends a file with ^Z
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _plain_numbers(text: str, delimiter: str, width: int) -> Array | None:
    """The text as a matrix, if each line is ``width`` finite numbers and nothing else."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    if not lines[0].strip():  # numpy warns when it finds no data
        return None
    try:
        numbers = np.loadtxt(
            lines, delimiter=None if delimiter == SPACES else delimiter, comments=None, ndmin=2
        )
    except ValueError:
        return None
    return numbers if numbers.shape == (len(lines), width) and np.isfinite(numbers).all() else None
