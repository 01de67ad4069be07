"""Rule sets: a preset followed by any switches, such as `niger,no-return=on`."""

from dataclasses import astuple, dataclass, field
from functools import lru_cache

from engine.rules.errors import NotationError, quoted

MAX_LENGTH = 300

# In the order of the fields of `Rules`.
SWITCHES: dict[str, tuple[str, ...]] = {
    "drop-rows": ("forbidden", "ignored", "capture"),
    "long-rows": ("forbidden", "ignored"),
    "safe-rows": ("on", "off"),
    "no-return": ("off", "on"),
    "take-from": ("anywhere", "rim", "inner"),
    "blocked": ("loses", "draws"),
}


@dataclass(frozen=True)
class Rules:
    """A rule set. Each field holds one switch's value as text, and the defaults are `niger`."""

    drop_rows: str = "forbidden"
    long_rows: str = "forbidden"
    safe_rows: str = "on"
    no_return: str = "off"
    take_from: str = "anywhere"
    blocked: str = "loses"
    # The preset that the parsed text began with. It names the rules and does not affect play.
    preset: str = field(default="niger", compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        for switch, value in self.switches().items():
            if value not in SWITCHES[switch]:
                choices = ", ".join(SWITCHES[switch])
                raise NotationError(f"{switch} cannot be {quoted(value)}; choose from {choices}")

    @staticmethod
    @lru_cache(maxsize=512)
    def parse(text: str) -> "Rules":
        if len(text) > MAX_LENGTH:
            raise NotationError(f"a rule set is at most {MAX_LENGTH} characters long")
        preset, *changes = (part.strip() for part in text.lower().split(","))
        if preset not in PRESETS:
            raise NotationError(f"unknown rules {quoted(preset)}; choose from {', '.join(PRESETS)}")
        switches = PRESETS[preset].switches()
        for change in changes:
            switch, _, value = (part.strip() for part in change.partition("="))
            if switch not in SWITCHES:
                choices = ", ".join(SWITCHES)
                raise NotationError(f"unknown switch {quoted(switch)}; choose from {choices}")
            switches[switch] = value
        return Rules(*switches.values(), preset=preset)

    def switches(self) -> dict[str, str]:
        return dict(zip(SWITCHES, astuple(self), strict=False))

    def changes_from(self, other: "Rules") -> dict[str, str]:
        theirs = other.switches()
        return {name: value for name, value in self.switches().items() if value != theirs[name]}

    def nearest_preset(self) -> str:
        return min(PRESETS, key=lambda name: len(self.changes_from(PRESETS[name])))

    def chosen_preset(self) -> str:
        """Return the preset that the player started from, unless the rules now equal another."""
        # The first release stored every rule set as `niger` plus switches, whatever was chosen.
        if self.preset == "niger" or self in PRESETS.values():
            return self.nearest_preset()
        return self.preset

    def as_chosen(self, *, in_full: bool = False) -> str:
        """Return the rules as text that starts with the chosen preset.

        `str()` starts with the nearest preset instead, so that equal rules get equal text.
        """
        preset = self.chosen_preset()
        return _written(preset, self.switches() if in_full else self.changes_from(PRESETS[preset]))

    def in_full(self) -> str:
        """Spell out every switch, so that a stored game does not depend on a preset's meaning."""
        return _written("niger", self.switches())

    def __str__(self) -> str:
        return _shortest_form(self)


@lru_cache(maxsize=256)
def _shortest_form(rules: Rules) -> str:
    preset = rules.nearest_preset()
    return _written(preset, rules.changes_from(PRESETS[preset]))


def _written(preset: str, switches: dict[str, str]) -> str:
    return ",".join([preset, *(f"{name}={value}" for name, value in switches.items())])


NIGER = Rules()
PRESETS = {
    "niger": NIGER,
    "classic": Rules(drop_rows="ignored"),
    "open": Rules(drop_rows="ignored", long_rows="ignored", safe_rows="off"),
}
