"""Going over a game. Only `thinking` needs the search, so the site may import all the rest."""

from engine.review.explaining import Cause, Explanation, explain
from engine.review.grading import Grade, Mistake, find_mistakes, is_good_enough, turning_point
from engine.review.opinion import Assessment, Opinion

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
    "turning_point",
]
