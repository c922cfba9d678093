"""The scene that most tests start from."""

from regviz.core.data import Data
from regviz.core.model import Model
from regviz.document.datasets import DATA_SETS
from regviz.document.scene import Entry, Scene


def plain_scene():
    """MSE and MAE on a line with outliers."""
    models = (Entry(Model("mse"), colour=0), Entry(Model("mae"), colour=1))
    return DATA_SETS["Line with outliers"](Scene(Data.of([], []), models))
