"""Winning chances as text. Only a proven result is shown as 0% or 100%."""

from django.utils.translation import gettext as _

from engine.review import Mistake, Opinion
from engine.rules import Side
from games import wording


def percent(chances: float, *, proven: bool = False) -> int:
    return round(chances * 100) if proven else min(max(round(chances * 100), 1), 99)


def describe_chances(opinion: Opinion) -> str:
    for side in Side:
        if opinion.is_won_by(side):
            sentence = _("{side} can force a win.") if opinion.line else _("{side} wins")
            if opinion.win_in:
                sentence = _("{side} wins in {moves}.")
            return sentence.format(side=wording.SIDES[side], moves=opinion.win_in)
    if opinion.proven:
        return _("Draw")
    black = percent(opinion.chances)
    return _("Chances: Black {black}%, White {white}%.").format(black=black, white=100 - black)


def chances_around(mistake: Mistake, after: Opinion) -> dict[str, int]:
    return {
        "before": percent(mistake.before, proven=mistake.better.proven and mistake.before == 1),
        "after": percent(after.chances_for(mistake.side), proven=after.proven),
    }
