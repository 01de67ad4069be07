"""Checks a record's result and reason against each other and against the final position."""

import re

from engine.records.errors import Problem, RecordError
from engine.records.fragments import Tag
from engine.records.movetext import ResultToken
from engine.records.record import UNFINISHED
from engine.records.text import normalise
from engine.rules import Outcome, Reason

_WINS = ("black", "white")
# 1-0 is a win for White in chess, but for the first player, here Black, in other games.
_SCORES = ("1-0", "0-1")
_RESULTS = {
    "black": re.compile(r"b|black( wins| won)?|white resign(s|ed)|noirs?|ba[ƙk]i"),
    "white": re.compile(r"w|white( wins| won)?|black resign(s|ed)|blancs?|fari"),
    "draw": re.compile(r"drawn?|nulle|canjaras|=|(1/2|½|0[.,]5)( ?[-:] ?(1/2|½|0[.,]5))?"),
    "1-0": re.compile(r"1 ?[-:] ?0"),
    "0-1": re.compile(r"0 ?[-:] ?1"),
    UNFINISHED: re.compile(r"[*?-]?"),
}
_OTHER_REASON_NAMES = {
    "resign": Reason.RESIGNATION,
    "resigns": Reason.RESIGNATION,
    "resigned": Reason.RESIGNATION,
    "agreed": Reason.AGREEMENT,
    "timeout": Reason.TIME,
    "aborted": Reason.ABANDONED,
}
_RESULTS_OFF_THE_BOARD = {
    Reason.RESIGNATION: _WINS,
    Reason.AGREEMENT: ("draw",),
    Reason.TIME: (*_WINS, "draw"),
    Reason.ABANDONED: (*_WINS, "draw"),
}


def read_ending(
    outcome: Outcome | None, claims: list[ResultToken], reason_tag: Tag | None
) -> tuple[str, str]:
    """Return the result and the reason. `claims` are the Result tag and results after the moves."""
    result = _resolve_result(outcome, claims)
    reasons = [(claim, Reason.RESIGNATION) for claim in claims if "resign" in normalise(claim.text)]
    if reason_tag:
        reasons.append((ResultToken(reason_tag.line, reason_tag.value), _read_reason(reason_tag)))
    if outcome:
        for claim, reason in reasons:
            if reason is not outcome.reason:
                raise _mismatch(claim, result, _describe_outcome(outcome))
        return result, outcome.reason.value
    for claim, reason in reasons:
        if reason not in _RESULTS_OFF_THE_BOARD:
            raise _mismatch(claim, UNFINISHED, "the moves stop before the game is over")
        if result not in (UNFINISHED, *_RESULTS_OFF_THE_BOARD[reason]):
            raise _mismatch(claim, result, f"the result is given as {result}")
        if reason is not reasons[0][1]:
            raise _mismatch(claim, result, f"the reason is also given as {reasons[0][1]}")
    return result, reasons[0][1].value if reasons else ""


def _resolve_result(outcome: Outcome | None, claims: list[ResultToken]) -> str:
    result = outcome.result if outcome else UNFINISHED
    score = None
    # Check scores such as 1-0 last, once another claim or the board has named the winner.
    read = sorted(((_read_result(c), c) for c in claims), key=lambda pair: pair[0] in _SCORES)
    for claimed, claim in read:
        if claimed in _SCORES:
            if result == UNFINISHED or score not in (None, claimed):
                raise RecordError(Problem.AMBIGUOUS_RESULT, *claim)
            score, fits = claimed, result in _WINS
        else:
            result = claimed if result == UNFINISHED else result
            fits = claimed in (result, UNFINISHED)
        if not fits:
            detail = (
                _describe_outcome(outcome) if outcome else f"the result is also given as {result}"
            )
            raise _mismatch(claim, result, detail)
    return result


def _read_result(claim: ResultToken) -> str:
    text = normalise(claim.text)
    for result, pattern in _RESULTS.items():
        if pattern.fullmatch(text):
            return result
    raise RecordError(Problem.BAD_RESULT, *claim)


def _read_reason(tag: Tag) -> Reason:
    name = re.sub(r"[ _-]+", "-", normalise(tag.value))
    try:
        return _OTHER_REASON_NAMES.get(name) or Reason(name)
    except ValueError:
        raise RecordError(Problem.BAD_REASON, tag.line, tag.value, ", ".join(Reason)) from None


def _describe_outcome(outcome: Outcome) -> str:
    return f"the moves give the result {outcome.result}, for the reason {outcome.reason}"


def _mismatch(claim: ResultToken, result: str, detail: str) -> RecordError:
    return RecordError(Problem.WRONG_RESULT, *claim, expected=result, detail=detail)
