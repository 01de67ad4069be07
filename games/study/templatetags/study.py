"""Tags that draw moves and marks over the board, in SVG whose unit is one hole."""

import json
import math
from typing import Any

from django import template

from engine.rules import Move
from engine.rules.geometry import HEIGHT, HOLE_NAMED, WIDTH

register = template.Library()


@register.inclusion_tag("study/partials/advice.html")
def advice(text: str, kind: str = "advice") -> dict[str, object]:
    """Draw a move on the board. With the kind "slip", it is drawn as a mistake."""
    origin, target, victim = (None if hole is None else _centre(hole) for hole in Move.parse(text))
    context: dict[str, object] = {"move": text, "origin": origin, "target": target}
    if origin and target:
        context["angle"] = math.degrees(math.atan2(target[1] - origin[1], target[0] - origin[0]))
    return {**context, "victim": victim, "kind": kind}


@register.inclusion_tag("study/partials/badge.html")
def badge(text: str, mark: str, grade: str) -> dict[str, object]:
    """Draw a mark such as "?" on the corner of the move's target hole."""
    target = Move.parse(text).target
    return {"target": target is not None and _centre(target), "mark": mark, "grade": grade}


@register.inclusion_tag("study/partials/concerns.html")
def concerns(row: list[str], key: list[str]) -> dict[str, object]:
    """Frame the holes of an explanation: its `row`, and the highlighted `key` holes."""
    return {"holes": [(name, _centre(HOLE_NAMED[name]), name in key) for name in row + key]}


@register.inclusion_tag("study/partials/heat.html")
def heat(worths: list[dict[str, Any]]) -> dict[str, object]:
    return {"holes": [(each, _centre(HOLE_NAMED[each["name"]])) for each in worths]}


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


def _centre(hole: int) -> tuple[float, float]:
    rank, file = divmod(hole, WIDTH)
    return file + 0.5, HEIGHT - rank - 0.5
