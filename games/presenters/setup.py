"""The choices of the new-game form, with what was last chosen marked."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.rules import NIGER, PRESETS, NotationError, Rules
from games.models import Kind
from games.players.ladder import LevelRecord
from games.presenters import house_rules

CLOCKS = ("3+2", "5+3", "10+5", "15+10", "30+20")
DAYS = (1, 3, 7)
MATCHES = (3, 5, 10)


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    chosen: bool
    note: str = ""


@dataclass(frozen=True)
class Switch:
    name: str
    label: str
    options: list[Option]


@dataclass(frozen=True)
class RulesForm:
    presets: list[Option]
    switches: list[Switch]
    has_changes: bool


@dataclass(frozen=True)
class SetupForm:
    level_records: list[LevelRecord]
    level: str
    colours: list[Option]
    clocks: list[Option]
    matches: list[Option]
    rules: RulesForm
    nickname: str
    position: str


def present_setup(
    kind: str, chosen: Mapping[str, str], level_records: list[LevelRecord]
) -> SetupForm:
    open_levels = [record.level for record in level_records if record.is_open]
    colours = {"black": _("Black"), "white": _("White"), "random": _("Random")}
    if kind == Kind.COMPUTER:
        colours = {"": _("Alternate"), **colours}
    clocks = {"": _("No clock"), **{clock: clock for clock in CLOCKS}}
    if kind == Kind.FRIEND:
        clocks |= {
            f"{n}d": ngettext("{count} day", "{count} days", n).format(count=n) for n in DAYS
        }
    matches = {
        "": _("One game"),
        **{str(n): _("Match to {count}").format(count=n) for n in MATCHES},
    }
    return SetupForm(
        level_records=level_records,
        level=chosen["opponent"] if chosen["opponent"] in open_levels else open_levels[-1],
        colours=options(colours, chosen.get("colour"), "" if "" in colours else "random"),
        clocks=options(clocks, chosen.get("clock"), ""),
        matches=options(matches, chosen.get("match"), ""),
        rules=present_rules_form(chosen),
        nickname=chosen["nickname"],
        position=chosen.get("position", ""),
    )


def present_rules_form(chosen: Mapping[str, str]) -> RulesForm:
    try:
        rules = Rules.parse(chosen.get("rules", ""))
    except NotationError:
        rules = NIGER
    preset = rules.chosen_preset()
    changes = rules.changes_from(PRESETS[preset])
    changes |= {name: chosen[name] for name in house_rules.SWITCH_NAMES if chosen.get(name)}
    presets = [
        Option(name, str(label), name == preset, str(house_rules.PRESET_SUMMARIES[name]))
        for name, label in house_rules.PRESET_NAMES.items()
    ]
    switches = []
    for name, label in house_rules.SWITCH_NAMES.items():
        values = {"": _("As in the rules above"), **house_rules.SWITCH_VALUES[name]}
        switches.append(Switch(name, str(label), options(values, changes.get(name), "")))
    return RulesForm(presets, switches, bool(changes))


def options(labels: Mapping[str, object], chosen: str | None, default: str) -> list[Option]:
    chosen = chosen if chosen in labels else default
    return [Option(value, str(label), value == chosen) for value, label in labels.items()]
