"""Rows from CSV and other text."""

import csv
import locale
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from regviz.document.tables.cells import COMMENT, form_of, is_comment, value_count
from regviz.document.tables.source import (
    MAX_LINE_LENGTH,
    SAMPLE_ROWS,
    SPACES,
    Block,
    Row,
    Source,
    check_limit,
)
from regviz.document.tables.wording import quoted
from regviz.support.arrays import Array
from regviz.support.errors import InputError

if TYPE_CHECKING:
    from _csv import Reader

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_SAMPLE_LENGTH = 4096
_BLOCK_LENGTH = 64_000
_LONGEST_CELL_LINES = 100
_MOST_COMMENT_LINES = 50_000
_LINE_END = re.compile(r"\r\n?|\n")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|table|\?xml)|%PDF|\{\\rtf|\[?\s*\{\s*")', re.IGNORECASE)
_PAIR = re.compile(
    r"(?:\b([A-Z]\d*) ?[:=]? ?)?[(\[{] *+([^()\[\]{}]{1,200}?[,;|\s][^()\[\]{}]{1,200}+)[)\]}]"
)
_PAIRS = re.compile(rf"(?:\w+ ?=|\d+[.)] )?[-•\s\"(\[{{]*?(?:(?>{_PAIR.pattern})[\s\",;.]*+)++[\s)\]}},;]*")
_LIST = re.compile(
    r"^\s*+([^\W\d][^,;:=<\t]{0,40}?) *(?:[:=]|<-) *(?:[\w.]*\()?[\[{]?"
    r"((?:[-+−\d.,eE]++[;\s]*+){3,}+)[)\]};\s]*$"
)
_QUOTED_FIRST = re.compile(r'"\d+",(?:.*,)?[-\d.]')
_NOT_A_TABLE = "This is not a table: it is neither text in columns nor an xlsx, xls or ods workbook."
# The rarer in ordinary text, the earlier.
DELIMITERS = ("\t", ";", "|", ",", SPACES)
_WORD = re.compile(
    r"""  "([^"]*)" | (
    (?: ^ (?: \#+ | %+ | // ) [ ]* )?                                 # a comment mark is no cell of its own
    (?: \d\d? [ ] [A-Z][a-z]{2,8} [ ] \d{4} (?!\S)                    # 5 Jan 2024
      | [A-Z][a-z]{2,8} [ ] \d\d? , [ ] \d{4} (?!\S)                  # Jan 5, 2024
      | [(\[] \S*
      | [^ \t]+ (?: [ ] [(\[] [^\d)\]]{1,20} [)\]] )? )               # time (s)
    (?: (?<=\d) [ ] (?: [%€℃℉] | °[CF] | [AP]M ) (?!\S) )? )          # 12 %
    """,
    re.VERBOSE,
)
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_SCORED_LINES = 100


def decode(content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a note if its names may be wrong."""
    from chardet import detect
    from chardet.registry import lookup_encoding

    # A table has too few words to tell code pages apart, so like a spreadsheet we offer only the system's.
    page = locale.getencoding()
    page = "Windows-1252" if lookup_encoding(page) in (None, "cp1252", *_UNICODE) else page
    used = encoding
    if used is None:
        found = detect(
            content, include_encodings=[*_UNICODE, page], no_match_encoding=page, max_bytes=len(content) + 1
        )
        used = found["encoding"] or "utf-8"  # None is its answer to stray NULs
    try:
        text = content.decode(used, errors="replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding {quoted(used)}. Try one such as utf-8, cp1251, gbk or big5."
        ) from None
    if "\ufffd" in text:
        return text, [f"Some of the text is not {used}. If names look wrong, choose another encoding."]
    is_assumed = encoding is None and lookup_encoding(used) not in _UNICODE
    return text, [f"Read the text as {page}. If names look wrong, choose another encoding."] * is_assumed


def _as_plain_table(text: str) -> str:
    """Pairs typed as (2, 51), and lists typed as x = [2, 4, 5], as the lines of a plain table."""
    sample = text[: found.end()] if (found := _LINE_END.search(text, _SAMPLE_LENGTH)) else text
    check_limit(len(sample) - _SAMPLE_LENGTH - len("\r\n"), MAX_LINE_LENGTH, "characters a line")
    if all(line.startswith(("## ", "#> ")) for line in _lines(sample) if line):  # from R Markdown
        return re.sub(r"(?m)^#[#>] ", "", text)
    lines = [line for line in _lines(sample) if re.search(r"\d", line) and not COMMENT.match(line)]
    if 2 * sum(bool(_LIST.fullmatch(line)) for line in lines) > max(2, len(lines)):
        return "\n".join(_LIST.sub(lambda found: _as_line(*found.groups()), line) for line in _lines(text))
    are_negatives = len(lines) > 1 and re.search(r'\d,\d+\)(?:[;\t]|",")\(', lines[-1])  # as (1,234) is -1234
    if are_negatives or 2 * sum(bool(_PAIRS.fullmatch(line)) for line in lines) <= len(lines):
        return text
    return "\n".join(
        "\n".join(_as_line(*found) for found in _PAIR.findall(line)) if _PAIRS.fullmatch(line) else line
        for line in _lines(text)
    )


def _as_line(name: str, cells: str) -> str:
    return f"{name}{next((mark for mark in DELIMITERS if mark in cells), SPACES)}{cells}" if name else cells


class TextSource(Source):
    def __init__(self, text: str, first_line: int) -> None:
        start = text[:_SAMPLE_LENGTH]
        if _MARKUP.match(start) or len(_CONTROL.findall(start)) > 1 + len(start) / 100:
            raise InputError(_NOT_A_TABLE)
        self._text = text = _as_plain_table(text)
        ends = chain([0], (found.end() for found in _LINE_END.finditer(text)))
        self._position = next(islice(ends, first_line - 1, None), len(text))
        self.notes = []
        lines = self._first_lines()
        self._next_line = len(lines) + first_line
        self._splitter = Splitter.of(lines)
        self.delimiter = self._splitter.delimiter
        self.head = Block(*self._splitter.split(lines, first_line), self._position / max(1, len(text)))
        self.quotes_first_cells = 2 * sum(bool(_QUOTED_FIRST.match(line)) for line in lines) >= len(lines)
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
                top = list(map(str, numbers[0].tolist()))
                yield Block(range(first, self._next_line), [top], share, numbers)

    def _first_lines(self) -> list[str]:
        """Any opening comments and then a sample of rows, fewer of them where they are long."""
        lines: list[str] = []
        rows = 0
        while self._position < len(self._text) and len(lines) < _MOST_COMMENT_LINES:
            lines += (more := _lines(self._take(_SAMPLE_LENGTH)))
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
    lines = text.removesuffix("\n").split("\n")
    if not lines[0].strip():  # numpy warns when it finds no data
        return None
    try:
        numbers = np.loadtxt(
            lines, delimiter=None if delimiter == SPACES else delimiter, comments=None, ndmin=2
        )
    except ValueError:
        return None
    return numbers if numbers.shape == (len(lines), width) and np.isfinite(numbers).all() else None


@dataclass(frozen=True)
class Splitter:
    delimiter: str
    width: int = 0  # of text in columns, where a cell may have single spaces in it

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Splitter":
        """The first delimiter that finds about as many rows of numbers as any other."""
        numbered = [line for line in lines if re.search(r"\d", line)]
        sample = ([line for line in numbered if not is_comment([line])] or numbered)[-_SCORED_LINES:]
        text = "".join(sample)
        scores = {
            mark: sum(map(_score, cls(mark).split(sample, 1)[1])) for mark in DELIMITERS if mark in text
        }
        if "," in scores and SPACES in scores and _has_commas_inside_numbers(sample):
            scores[","] = 0
        best = max(scores.values(), default=0)
        delimiter = next((mark for mark, score in scores.items() if score and 2 * score >= best), ",")
        if delimiter != SPACES and not (delimiter == "\t" and _is_aligned_by_tabs(lines)):
            return cls(delimiter)
        ways = [row for line in sample for row in (_words(line), _WIDE_GAP.split(line.strip()))]
        widths = Counter(len(row) for row in ways if len(row) > 1 and value_count(row))
        return cls(SPACES, max(widths, key=widths.__getitem__, default=0))

    def split(self, lines: Sequence[str], first: int) -> tuple[Sequence[int], Sequence[Row]]:
        """The rows, and the line that each starts on when the lines count from ``first``."""
        numbers = range(first, first + len(lines))
        if self.delimiter == SPACES:
            return numbers, [self._columns(line) for line in lines]
        try:
            rows = list(self._reader(lines))
            if len(rows) == len(lines):
                return numbers, rows
        except csv.Error:
            pass
        starts, rows, start = [], [], 0
        while start < len(lines):
            row, length = self._record(lines, start)
            starts.append(first + start)
            rows.append(row)
            start += length
        return starts, rows

    def _reader(self, lines: Iterable[str], *, strict: bool = True) -> "Reader":
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)

    def _columns(self, line: str) -> Row:
        words = _words(line)
        if len(words) != self.width and len(cells := _WIDE_GAP.split(line.strip())) == self.width:
            return cells
        return words

    def _record(self, lines: Sequence[str], start: int) -> tuple[list[str], int]:
        """One row and its number of lines. A stray quote must not swallow the rows below it."""
        line = lines[start]
        rest = (f"{lines[i]}\n" for i in range(start, len(lines)))
        reader = self._reader(rest)
        try:
            row, gaps = next(reader), line.count(self.delimiter)
            below = lines[start + 1 : start + reader.line_num]
            alike = (other.split(self.delimiter) for other in below if other.count(self.delimiter) == gaps)
            if not any(map(value_count, alike)):
                return row, reader.line_num
        except csv.Error:
            pass
        try:
            if line.count('"') % 2 == 0:
                return next(self._reader([line], strict=False)), 1
        except csv.Error:  # a cell past the csv module's length limit
            pass
        return line.split(self.delimiter), 1


def _words(line: str) -> list[str]:
    return [inside or word for inside, word in _WORD.findall(line.strip()) if word != "|"]


def _has_commas_inside_numbers(lines: Sequence[str]) -> bool:
    """As in “1,5 2,5”."""
    rows = [_words(line) for line in lines if re.search(r"[\d%€]\s+[-+−]?\d", line)]
    cells = [cell for row in rows if value_count(row) >= 2 for cell in row if "," in cell]
    return 4 * len(cells) > len(lines) and all(map(form_of, cells))


def _is_aligned_by_tabs(lines: Sequence[str]) -> bool:
    """Typed with as many tabs as it takes, so that two in a row are not an empty cell."""
    rows = [line.split("\t") for line in lines if "\t" in line and line.strip()]
    filled = {sum(bool(cell.strip()) for cell in row) for row in rows}
    return len(filled) == 1 and len(set(map(len, rows))) > 1 and any("\t\t" in line for line in lines)


def _score(row: Row) -> float:
    count = value_count(row)
    return 1 if count >= 2 else 0.1 * (count == 1 and sum(bool(cell.strip()) for cell in row) >= 2)
