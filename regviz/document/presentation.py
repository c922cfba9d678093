"""What was changed in front of a class, until the lecturer has said whether to keep it."""

from dataclasses import dataclass, replace

from regviz.document.document import Document, differs, worded_as
from regviz.document.scene import Scene


@dataclass(eq=False)
class Presentation:
    """Meanwhile a document's ``originals`` are its scenes as Present found them.

    Those keep step as scenes are added and moved, so a scene is known here by its original's ``id``.
    """

    before: Document
    revision: object  # of that document
    resets: dict[int, tuple[Scene, Scene]]  # each such original, and the one whose place it took
    left: dict[int, Scene] | None = None  # the changed scenes, as they were when Present ended
    is_settled: bool = False

    def changes(self, document: Document) -> list[int]:
        """The places of the scenes in question."""
        return [
            index
            for index, (original, scene) in enumerate(zip(document.originals, document.scenes, strict=True))
            if (self.left is None or id(original) in self.left) and differs(original, scene)
        ]

    def leave(self, document: Document) -> None:
        self.left = {id(document.originals[i]): document.scenes[i] for i in self.changes(document)}

    def has_later_changes(self, document: Document) -> bool:
        """Whether a scene in question was changed again after Present."""
        left, originals = self.left, document.originals
        return left is not None and any(
            differs(left[id(originals[i])], document.scenes[i]) for i in self.changes(document)
        )

    def put_back(self, document: Document) -> Document:
        scenes = list(document.scenes)
        for index in self.changes(document):
            scenes[index] = worded_as(scenes[index], document.originals[index])
        return replace(document, scenes=tuple(scenes))

    def released(self, document: Document) -> Document:
        """Each scene resets to what it did before Present."""
        originals = (self.resets.get(id(each), (each, each))[1] for each in document.originals)
        return replace(document, originals=tuple(originals))

    def is_as_before(self, document: Document) -> bool:
        before = self.before
        return document.at(0) == before.at(0) and not any(map(differs, before.scenes, document.scenes))


def begin_presentation(
    document: Document, revision: object, earlier: Presentation | None
) -> tuple[Document, Presentation]:
    """Changes from an earlier time in Present that are still in question stay so."""
    in_question = earlier.changes(document) if earlier else []
    resets = (earlier.released(document) if earlier else document).originals
    originals = tuple(
        document.originals[index] if index in in_question else scene
        for index, scene in enumerate(document.scenes)
    )
    before = (earlier.before, earlier.revision) if earlier else (document, revision)
    presentation = Presentation(*before, {id(pair[0]): pair for pair in zip(originals, resets, strict=True)})
    return replace(document, originals=originals), presentation
