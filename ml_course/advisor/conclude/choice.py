"""Choose the advice, and the best model."""

from typing import NamedTuple

from helpers.diagnostics.remedies import REMEDIES
from helpers.diagnostics.verdict import ENOUGH_ROWS, FEW_ROWS
from ml_course.advisor.conclude.outcomes import Outcomes
from ml_course.advisor.conclude.results import BOOSTING
from ml_course.advisor.trials.gains import MIN_GAIN, Z90

CLEARLY = 0.05  # "clearly more" is at least five points more of today's error
SHOWN = 1  # standard errors by which a change must gain, before `fit` makes it
HEAD_START = 0.02  # one of the six remedies is simpler than what else was tried


class Choice(NamedTuple):
    """The names are those of `Outcomes`."""

    ranked: list[str]  # those of the six remedies that have a gain, best first
    advice: str | None = None
    best: str | None = None
    together: bool = False
    family_is_limit: bool = False


def choose(outcomes: Outcomes, rows: int, flawless: bool) -> Choice:
    """`rows` is how many examples the validation error is worth."""
    changes = {name: outcomes.best(name).change for name in outcomes.ways}
    changes |= {"more_rows": outcomes.more_rows} if outcomes.more_rows else {}
    ranked = sorted(
        (name for name in REMEDIES if name in changes),
        key=lambda name: (max(changes[name].discounted_gain, MIN_GAIN), changes[name].gain()),
        reverse=True,
    )
    if rows < FEW_ROWS or flawless:
        return Choice(ranked)

    helps = [name for name in changes if changes[name].discounted_gain > MIN_GAIN]
    singles = [name for name in ranked if name != "more_rows"]
    runnable = [*singles[:1], *(name for name in changes if name not in REMEDIES)]
    best = min(
        (name for name in runnable if name in helps and changes[name].gain(SHOWN) > 0),
        key=lambda name: changes[name].log_ratio - HEAD_START * (name in REMEDIES),
        default=None,
    )
    rivals = [name for name in outcomes.ways if name != BOOSTING]
    boosts = best == BOOSTING and rows >= ENOUGH_ROWS
    return Choice(
        ranked,
        advice=ranked[0] if ranked and ranked[0] in helps else None,
        best=best,
        together="two_steps" in helps and _clearly_beats(outcomes, "two_steps", singles, z=1),
        family_is_limit=boosts and _clearly_beats(outcomes, BOOSTING, rivals, Z90),
    )


def _clearly_beats(outcomes: Outcomes, name: str, rivals: list[str], z: float) -> bool:
    """It must win row by row against each way to carry out the rivals, and by CLEARLY."""
    own, ways = outcomes.best(name), [*outcomes.ways[each] for each in rivals]
    rival = min([outcomes.now, *(way.trial for way in ways)], key=lambda trial: trial.validation)
    lead = own.change.gain() - max([0, *(way.change.gain() for way in ways)])
    wins = outcomes.paired.compare(own.trial.losses, rival.losses).gain(z) > 0
    return wins and lead >= CLEARLY and own.change.gain(Z90) > 0
