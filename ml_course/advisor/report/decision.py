"""Say what to try next. Each sentence is chosen by the numbers that stand beside it."""

from helpers.diagnostics.remedies import AGAINST_VARIANCE, REMEDIES
from ml_course.advisor.conclude.results import BOOSTING, DUMMY, Diagnosis, Remedy, is_flawless

LABELS = REMEDIES | {DUMMY: "a dummy model", "log_target": "log of the target"}
WITHOUT_LAMBDA = {
    "less_regularization": "less regularization",
    "more_regularization": "more regularization",
}


def label(remedy: Remedy) -> str:
    labels = LABELS if "λ" in remedy.setting else LABELS | WITHOUT_LAMBDA
    return labels.get(remedy.name, remedy.name)


def first_choice(diagnosis: Diagnosis) -> Remedy | None:
    """The best model, unless the advice promises more: more examples, or a less certain change."""
    best, top = diagnosis.best, diagnosis.remedies[0]
    if diagnosis.advice and (not best or (top.gain or 0) >= (best.gain or 0)):
        return top
    return best


def decision(diagnosis: Diagnosis) -> str:
    choice, best = first_choice(diagnosis), diagnosis.best
    if not choice:
        return _no_choice(diagnosis)
    does = "should remove" if choice.forecast else "removes"
    words = [f"{_named(choice)}. That {does} about {choice.gain:.0%} of the validation error."]
    if (choice.low or 0) < 0:
        words.append("The gain is likely, but not certain.")
    if best and best is not choice:
        when = "Until you have them" if choice.forecast else "For a surer gain"
        words.append(f"{when}, try {_named(best)}, which removes about {best.gain:.0%}.")
    advised = diagnosis.remedies[0] if diagnosis.advice else None
    if not advised:
        words.append("None of the six remedies is shown to help by itself.")
    elif advised is not choice:
        words.append(
            f"Of the six remedies, the best choice gains {advised.gain:.0%}: {_named(advised)}."
        )
    if diagnosis.family_is_limit:
        words.append("Boosting gains clearly more than any change to this model.")
    return " ".join(words)


def explanation(diagnosis: Diagnosis) -> str:
    """Give the reason for the verdict, and why advice for the other fault can still be right."""
    verdict, advice, words = diagnosis.verdict, diagnosis.advice, [diagnosis.reason]
    if verdict in ("bias", "fine") and advice in AGAINST_VARIANCE:
        gap, gain = 1 - diagnosis.train / diagnosis.validation, diagnosis.remedies[0].gain or 0
        if advice == "more_rows" and gain > gap / 2:
            words.append("More examples still help, because they weaken the effect of the penalty.")
        else:
            words.append(
                f"A remedy for variance still helps, because the gap between the two errors is "
                f"{gap:.0%} of the validation error."
            )
    elif verdict in ("variance", "fine") and advice and advice not in AGAINST_VARIANCE:
        words.append("A remedy for bias still helps, because the model misses part of the pattern.")
    if verdict in ("variance", "both") and any(each.kind == "time" for each in diagnosis.findings):
        words.append("The gap may be drift: later rows differ. Look for columns that explain it.")
    if verdict in ("bias", "both") and first_choice(diagnosis):
        words.append("More features may help too, but only you can find them.")
    return " ".join(words)


def _no_choice(diagnosis: Diagnosis) -> str:
    if is_flawless(diagnosis.metrics) and diagnosis.verdict == "fine":
        return "nothing. The model makes no mistake, so a remedy could only make it more confident."
    if diagnosis.verdict == "unsure":
        return "get more examples. With so few, the gains below cannot be trusted."
    if diagnosis.verdict in ("variance", "both"):
        return "no remedy is shown to help. The gains below are too small or too uncertain."
    return (
        "nothing that was tried is shown to help. If the error is too high, more features are what "
        "is left: lesson 07 shows how to look for them."
    )


def _named(remedy: Remedy) -> str:
    if remedy.name == BOOSTING:
        return BOOSTING
    if remedy.name in ("log_target", "scaling"):
        return remedy.setting
    return f"{label(remedy)} ({remedy.setting})"
