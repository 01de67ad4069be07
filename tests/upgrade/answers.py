"""What a site tells its players of their data, asked alike of a release and of this checkout."""

import json
import re

from django_htmx.http import HTMX_STOP_POLLING

from tests.harness.markup import parse, review_notes, turning_point


def _read(person, path):
    answer = person.get(path)
    assert answer.status == 200, f"{path}: {answer.text}"
    return answer.text


def states(person, games):
    return {name: json.loads(_read(person, f"/g/{id}/state.json")) for name, id in games.items()}


def records(person, games):
    return {name: _read(person, f"/g/{id}/record.txt") for name, id in games.items()}


def listed(person, games):
    page = _read(person, "/games")
    return sorted(name for name, id in games.items() if f'"/g/{id}' in page)


def review(person, game):
    """The engine's findings without their wording, or None while they are incomplete."""
    version = person.state(game)["version"]
    progress = person.post(f"/g/{game}/review/progress", version=version)
    if progress.status != HTMX_STOP_POLLING:
        return None
    _, *curve, _ = parse(progress).select_one(".for-black")["points"].split()
    return {
        "chances": [1 - float(point.split(",")[1]) / 100 for point in curve],
        "grades": [note.get("data-grade") for note in review_notes(progress)],
        "turning point": turning_point(progress),
    }


def learning(person):
    lessons, puzzles = _read(person, "/learn"), _read(person, "/puzzles/capture")
    tokens = re.findall(r'class="token (tried|solved|flawless)" href="/puzzles/(\w+)', puzzles)
    return {
        "next lesson": re.search(r'href="([^"]+)"[^>]*>\s*Continue the lessons', lessons)[1],
        "puzzles": {puzzle: standing for standing, puzzle in tokens},
    }


def tournaments(person, ids):
    return {name: json.loads(_read(person, f"/t/{id}/state.json")) for name, id in ids.items()}


def everything(people, games, tournament_ids):
    owner = people["owner"]
    return {
        "states": {name: states(person, games) for name, person in people.items()},
        "listed": {name: listed(person, games) for name, person in people.items()},
        "records": records(owner, games),
        "review": review(owner, games["imported"]),
        "learning": learning(owner),
        "tournaments": {name: tournaments(each, tournament_ids) for name, each in people.items()},
        "push": {name: json.loads(_read(each, "/devices/push")) for name, each in people.items()},
    }
