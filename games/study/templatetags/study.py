"""Moves drawn over the board, in SVG whose unit is one hole."""

import json
import math

from django import template

from engine.rules import Move
from engine.rules.geometry import HEIGHT, WIDTH

register = template.Library()


@register.inclusion_tag("study/partials/advice.html")
def advice(text: str) -> dict[str, object]:
    origin, target, victim = (None if hole is None else _centre(hole) for hole in Move.parse(text))
    context: dict[str, object] = {"move": text, "origin": origin, "target": target}
    if origin and target:
        context["angle"] = math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0]))
    return {**context, "victim": victim}


@register.inclusion_tag("study/partials/badge.html")
def badge(text: str, mark: str, grade: str) -> dict[str, object]:
    """A mark such as "?" on the corner of the hole where the move landed."""
    target = Move.parse(text).target
    return {"target": target is not None and _centre(target), "mark": mark, "grade": grade}


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


def _centre(hole: int) -> tuple[float, float]:
    rank, file = divmod(hole, WIDTH)
    return file + 0.5, HEIGHT - rank - 0.5
