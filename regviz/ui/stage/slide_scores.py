"""The score table, which in Present keeps to the scores that the scene is about."""

import re
from dataclasses import replace

from regviz.ui.drawing import Picture
from regviz.ui.drawing.table import Table
from regviz.ui.views.scores import Scores

# By their columns' titles. Any other column always stays.
_MENTIONS = {
    "MSE": r"\bMSE\b|\{mse",
    "RMSE": r"\bRMSE\b|\{rmse",
    "MAE": r"\bMAE\b|\{mae",
    "R²": r"R²|R\^2|\{r2",
    "adj. R²": r"(?i)\badj(\.|usted)\W+R(²|\^2)|\{adjusted-r2",
    "MBE": r"\bMBE\b",
}
_USUAL = {"MSE", "R²"}


class SlideScores(Scores):
    def showing(self, table: Table, note: str = "", progress: float | None = None) -> Picture:
        if self.context.theme.is_slide:
            narration = self.context.scene.narration
            table = _keeping_to(table, f"{narration.title} {narration.caption} {narration.answer}")
        return super().showing(table, note, progress)


def _keeping_to(table: Table, words: str) -> Table:
    named = {title for title, mention in _MENTIONS.items() if re.search(mention, words)}
    if not _MENTIONS.keys() >= set(table.header[table.text_columns :]):
        named.add("MSE")  # to set against the test MSE
    named = named or _USUAL

    def kept(cells: tuple[str, ...]) -> tuple[str, ...]:
        titled = zip(table.header, cells, strict=False)
        return tuple(cell for title, cell in titled if title in named or title not in _MENTIONS)

    rows = tuple(replace(row, cells=kept(row.cells)) for row in table.rows)
    return replace(table, header=kept(table.header), rows=rows, tips=kept(table.tips))
