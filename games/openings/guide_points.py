"""What the guide teaches. Tests check each point's claims against the book.

A text's figures come from the book: {drop} is the line's last drop, {chances} what it leaves its
side and {answer} the best answer to it. {rival} is another drop in its place. `guide.py` has them
all.
"""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Claim(Enum):
    """A good drop is one that a review would not mark. An inner hole is not on the edge."""

    EVERY_FIRST_DROP_IS_GOOD = auto()
    RIVAL_IS_WORST = auto()
    RIVAL_IS_NEARLY_EQUAL = auto()
    RIVAL_HAS_TWICE_THE_GOOD_ANSWERS = auto()
    DROP_IS_CLEARLY_BEST = auto()
    WHITE_HAS_FEWER_GOOD_DROPS = auto()
    MARKS_COMPLETE_A_NET = auto()
    EVERY_DROP_IS_GOOD = auto()
    WHITES_BEST_SECOND_DROP_MOSTLY_KEEPS_TO_A_NET = auto()
    DROP_IS_A_MISTAKE = auto()  # As a review grades it, beside a rival that is good.
    DROP_TOUCHES_DIAGONALLY = auto()
    DIAGONAL_ANSWERS_TO_INNER_HOLES_ARE_MISTAKES = auto()
    DROP_IS_ON_THEIR_NET = auto()
    ONLY_RIVAL_KEEPS_TO_A_NET = auto()
    DROP_BLOCKS_MORE_ROWS = auto()


class Point(NamedTuple):
    title: "StrOrPromise"
    text: "StrOrPromise"
    line: str
    claims: tuple[Claim, ...]
    marks: str = ""  # The mark means "play here", so a worse rival gets none.
    rival: str = ""
    marks_good_answers: bool = False


POINTS = (
    Point(
        _("Black has a wide choice"),
        _(
            "The main line begins {main_line}, but no first drop is a mistake. "
            "{drop} gives Black {chances}%. A corner is worst, with {rival_chances}%."
        ),
        "b3",
        (Claim.EVERY_FIRST_DROP_IS_GOOD, Claim.RIVAL_IS_WORST),
        rival="a1",
    ),
    Point(
        _("Why c2 beats the centre"),
        _(
            "With best play they are nearly equal: {chances}% after {drop}, and {rival_chances}% "
            "after {rival}. But White has {rival_answers} good answers to {rival}. "
            "To {drop}, White has only what is marked."
        ),
        "c2",
        (Claim.RIVAL_IS_NEARLY_EQUAL, Claim.RIVAL_HAS_TWICE_THE_GOOD_ANSWERS),
        rival="c3",
        marks_good_answers=True,
    ),
    Point(
        _("White’s best answers"),
        _(
            "White has less choice. Answer b2 with {to_b2}, c2 with {to_c2}, b3 with {to_b3}, "
            "c3 with {to_c3}, and c1 with {to_c1}. "
            "On this board {drop} keeps {chances}%, and the next best {next_chances}%."
        ),
        "b2 c2",
        (Claim.WHITE_HAS_FEWER_GOOD_DROPS, Claim.DROP_IS_CLEARLY_BEST),
    ),
    Point(
        _("Ten pieces block every row"),
        _(
            "Fill every third diagonal, and your opponent has no three holes in line. "
            "We call that a net. The board has only six, and each takes ten of your twelve pieces."
        ),
        "c2",
        (Claim.MARKS_COMPLETE_A_NET,),
        marks="a1 d1 f2 b3 e3 a4 d4 c5 f5",
    ),
    Point(
        _("As White, keep to one net"),
        _(
            "In over three positions out of four, White’s best second drop shares a net with the "
            "first. Here every drop is good, and the rest of White’s net is marked."
        ),
        "b3 f3 b2 e4",
        (
            Claim.WHITES_BEST_SECOND_DROP_MOSTLY_KEEPS_TO_A_NET,
            Claim.EVERY_DROP_IS_GOOD,
            Claim.MARKS_COMPLETE_A_NET,
        ),
        marks="b1 e1 a2 d2 c3 b4 a5 d5",
    ),
    Point(
        _("Trap: the diagonal answer"),
        _(
            "If Black begins away from the edge, never answer diagonally next to that piece. "
            "After {drop}, Black plays {answer} and leaves you {chances}%. "
            "{rival} keeps {rival_chances}%."
        ),
        "c2 d3",
        (
            Claim.DIAGONAL_ANSWERS_TO_INNER_HOLES_ARE_MISTAKES,
            Claim.DROP_TOUCHES_DIAGONALLY,
            Claim.DROP_IS_A_MISTAKE,
        ),
        marks="c3",
        rival="c3",
    ),
    Point(
        _("Trap: only counting rows"),
        _(
            "{drop} blocks more rows than {rival}, and is still worse. "
            "It leaves {chances}%, and {rival} keeps {rival_chances}%."
        ),
        "b2 d3",
        (Claim.DROP_IS_A_MISTAKE, Claim.DROP_BLOCKS_MORE_ROWS),
        marks="c2",
        rival="c2",
    ),
    Point(
        _("Trap: leaving your net"),
        _(
            "{drop} spoils Black’s net, but then no net holds both White pieces. "
            "It leaves {chances}%, and {rival} keeps {rival_chances}%."
        ),
        "c2 c3 d4 e3",
        (Claim.DROP_IS_A_MISTAKE, Claim.DROP_IS_ON_THEIR_NET, Claim.ONLY_RIVAL_KEEPS_TO_A_NET),
        marks="b4",
        rival="b4",
    ),
)
