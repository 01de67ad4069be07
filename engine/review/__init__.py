"""Game review. Only `searches` imports the compiled engine, so the site may import the rest."""

from engine.review.explaining import explain
from engine.review.grading import (
    Grade,
    Mistake,
    find_mistakes,
    is_good_enough,
    side_ahead,
    turning_point,
)
from engine.review.opinion import Assessment, Opinion
from engine.review.reasons import Cause, Explanation

__all__ = [
    "Assessment",
    "Cause",
    "Explanation",
    "Grade",
    "Mistake",
    "Opinion",
    "explain",
    "find_mistakes",
    "is_good_enough",
    "side_ahead",
    "turning_point",
]
