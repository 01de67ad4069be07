"""All that a device needs to referee and draw a game, as data in one language."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse

from engine.levels import LEVELS
from engine.rules import PRESETS, START, SWITCHES, Rules
from games import wording
from games.offline import versions
from games.offline.levels import ON_A_DEVICE
from games.offline.words import words
from games.presenters import house_rules, markup
from games.presenters.messages import game_messages
from games.presenters.status import advice_for

_STATIC = Path(settings.ASSETS_DIR, "static")
_FILES = (
    *(f"dist/{name}.css" for name in ("site", "pages", "game", "dark", "offline")),
    *(f"dist/{name}.js" for name in ("site", "setup")),
    *(f"dist/{name}.js" for name in ("offline", "offline-theme", "engine-worker")),
    "js/old-browser.js",
    "django_htmx/htmx-2.min.js",
)


def present_offline_data() -> dict[str, Any]:
    images = [f"images/{image.name}" for image in sorted(_STATIC.glob("images/icon*.svg"))]
    pages = [reverse(f"offline-{name}") for name in ("home", "game", "rules", "away")]
    pages += [reverse("offline-setup", args=[kind]) for kind in ("computer", "local")]
    return {
        "stamp": versions.stamp(),
        "files": [*pages, *map(static, (*_FILES, *images))],
        "worker": static("dist/engine-worker.js"),
        "builds": {build: static(f"wasm/{build}.wasm") for build in ("plain", "simd")},
        "kernel": json.loads((_STATIC / "wasm" / "kernel.json").read_bytes()),
        "weights": reverse("offline-weights", args=[versions.weights_name()]),
        "levels": {name: asdict(LEVELS[name]) | {"name": name} for name in (*ON_A_DEVICE, "hint")},
        "ladder": [
            {"name": name, "label": str(label), "emblem": markup.render("emblem", level=name)}
            for name, label in wording.LEVELS.items()
        ],
        "unlocksAll": bool(settings.DARA_UNLOCK_ALL),
        "start": str(START),
        "presets": {
            name: {"label": str(house_rules.PRESET_NAMES[name]), "switches": rules.switches()}
            for name, rules in PRESETS.items()
        },
        "switches": {
            f"{name}={value}": str(house_rules.SWITCH_VALUES[name][value])
            for name, values in SWITCHES.items()
            for value in values
        },
        "advice": _advice(),
        "words": words(),
    }


def _advice() -> dict[str, dict[str, str]]:
    """Sentences that hang on the rules. The first whose switch is in force is the one."""

    def under(switch: str) -> Rules:
        return Rules.parse(f"niger,{switch}")

    for_victims = ("take-from=rim", "take-from=inner", "safe-rows=on", "safe-rows=off")
    for_drops = (f"drop-rows={value}" for value in SWITCHES["drop-rows"])
    return {
        "choose-victim": {
            each: game_messages(under(each))["choose-victim"] for each in for_victims
        },
        "advice-drop": {each: advice_for(START, under(each)) for each in for_drops},
    }
