"""A verdict in words: what it is, the evidence for it, and what to try."""

from collections.abc import Sequence
from dataclasses import dataclass

from regviz.core.validation.verdicts import Candidate, Evidence, Judgement, Verdict
from regviz.support.numbers import number_text

_TITLES = {
    Verdict.UNDERFIT: "Underfitting",
    Verdict.OVERFIT: "Overfitting",
    Verdict.GOOD: "About right",
    Verdict.UNCLEAR: "Cannot tell",
}
_MOST_NAMED = 3


@dataclass(frozen=True)
class Wording:
    verdict: Verdict
    title: str
    evidence: str
    remedy: str


def verdict_wording(judgement: Judgement, names: Sequence[str]) -> Wording:
    """``names`` are the predictors'."""
    return Wording(
        judgement.verdict, _TITLES[judgement.verdict], _evidence(judgement, names), _remedy(judgement)
    )


def _evidence(judgement: Judgement, names: Sequence[str]) -> str:
    subject, rival = judgement.subject, judgement.rival
    own, other = (
        number_text(c.true_error if judgement.by_truth else c.validation, 3) for c in (subject, rival)
    )
    score = (
        f"By the true curve, its error on new points is {own}"
        if judgement.by_truth
        else f"Its validation error is {own}"
    )
    beside = "" if rival is subject else f", against {other} {_difference(rival, subject, names)}"
    match judgement.evidence:
        case Evidence.THROUGH_EVERY_POINT:
            return "It passes through every point, noise and all."
        case Evidence.NO_SCORE:
            return "There are too few points to validate it beside other models."
        case Evidence.FAR_ABOVE_TRAINING:
            return (
                f"{score}{beside}. That is over twice its training error of {number_text(subject.train, 3)}."
            )
        case Evidence.NEAR_THE_BEST if rival is subject:
            return f"{score}, the lowest of the models tried."
        case Evidence.NEAR_THE_BEST:
            return f"{score}, close to the best: {other} {_difference(rival, subject, names)}."
        case Evidence.WITHIN_CHANCE:
            return f"{score}{beside}, but that gap could be chance."
        case Evidence.RIVAL_LEADS:
            return f"{score}{beside}."


def _difference(rival: Candidate, subject: Candidate, names: Sequence[str]) -> str:
    if not rival.terms:
        return "for a flat line"
    parts = [f"at degree {rival.degree}"] * (rival.is_curved and rival.degree != subject.degree)
    parts += [f"at λ = {number_text(rival.lam, 3)}"] * (rival.lam != subject.lam)
    if rival.terms < subject.terms and all(len(term) > 1 for term in subject.terms - rival.terms):
        parts.append("without the interaction")
    elif rival.terms != subject.terms and subject.degree:
        kept = [names[term[0]] for term in sorted(rival.terms) if len(term) == 1]
        parts.append(
            f"with only {', '.join(kept) if len(kept) <= _MOST_NAMED else f'{len(kept)} predictors'}"
        )
    return " and ".join(parts)


def _remedy(judgement: Judgement) -> str:
    subject, rival = judgement.subject, judgement.rival
    match judgement.verdict:
        case Verdict.GOOD:
            return "Keep it. Any test set is for one last look."
        case Verdict.UNCLEAR:
            return "More points would settle it."
        case Verdict.UNDERFIT:
            return "Raise the degree." if rival.degree > subject.degree else "Lower λ."
        case Verdict.OVERFIT if rival.terms and rival.terms < subject.terms:
            return "Use fewer terms, raise λ, or add points."
        case Verdict.OVERFIT:
            return "Lower the degree, raise λ, or add points."
