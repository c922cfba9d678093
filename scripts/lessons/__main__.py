from regviz.document.document import Document
from regviz.document.io.storage import save
from regviz.resources import RESOURCES
from regviz.support.tasks import finish
from scripts.lessons import (
    bias_variance,
    cross_validation,
    descent,
    learning_rate,
    outliers,
    overfitting,
    quantiles,
    scoring,
)

LESSONS = {
    "descent": descent,
    "learning-rate": learning_rate,
    "outliers": outliers,
    "quantiles": quantiles,
    "scoring": scoring,
    "overfitting": overfitting,
    "bias-variance": bias_variance,
    "cross-validation": cross_validation,
}

for number, (name, lesson) in enumerate(LESSONS.items(), 1):
    path = RESOURCES / "lessons" / f"{number}-{name}.regviz"
    finish(save(Document(tuple(lesson.scenes()), title=lesson.TITLE), path))
    print(path.name)
