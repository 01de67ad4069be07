"""The picture that a chat app shows with a game's link."""

import io
import math
from functools import lru_cache

from PIL import Image, ImageDraw

from engine.rules import Side
from engine.rules.geometry import HEIGHT, RANKS_FROM_TOP, WIDTH
from engine.rules.notation import read_position

SIZE = (1200, 630)

_SMOOTHING = 2  # Pillow draws jagged edges, so draw large and scale down.
_CELL = 106 * _SMOOTHING
_MARGIN = 22 * _SMOOTHING


@lru_cache(maxsize=64)
def draw_preview(position_text: str) -> bytes:
    position = read_position(position_text)
    image = Image.new("RGB", (SIZE[0] * _SMOOTHING, SIZE[1] * _SMOOTHING), "#1f2a5c")
    draw = ImageDraw.Draw(image)
    left, top = (image.width - WIDTH * _CELL) / 2, (image.height - HEIGHT * _CELL) / 2
    sand = (
        left - _MARGIN,
        top - _MARGIN,
        image.width - left + _MARGIN,
        image.height - top + _MARGIN,
    )
    draw.rounded_rectangle(sand, _MARGIN * 1.5, "#e0b679")
    for row, rank in enumerate(RANKS_FROM_TOP):
        for column, hole in enumerate(rank):
            x, y = left + (column + 0.5) * _CELL, top + (row + 0.5) * _CELL
            draw.circle((x, y), _CELL * 0.44, "#96662f")
            draw.circle((x, y + _CELL * 0.025), _CELL * 0.415, "#b98a4e")
            if position.owner(hole) is Side.BLACK:
                draw.circle((x, y), _CELL * 0.33, "#2b170c")
                draw.circle((x - _CELL * 0.11, y - _CELL * 0.13), _CELL * 0.07, "#84532f")
            elif position.owner(hole) is Side.WHITE:
                draw.polygon(_pebble(x, y), "#f6f2e6", "#6f6450", _SMOOTHING * 2)
    png = io.BytesIO()
    image.reduce(_SMOOTHING).save(png, "PNG")
    return png.getvalue()


def _pebble(x: float, y: float) -> list[tuple[float, float]]:
    """Five rounded corners, like the stone on the page."""
    angles = (math.tau * step / 60 for step in range(60))
    radii = ((angle, _CELL * (0.33 + 0.018 * math.cos(5 * angle))) for angle in angles)
    return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle, radius in radii]
