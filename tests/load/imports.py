"""What the most awkward records cost to import, beside an ordinary one."""

import http.client
import sqlite3
from contextlib import closing
from urllib.parse import urlencode

from engine.records import MAX_RECORD_BYTES
from tests.harness.client import Person
from tests.harness.processes import Site
from tests.load.meter import cpu_seconds, judge, note
from tests.load.scripts import long_game

ROUNDS = 8
# What comes first, what is repeated, and what comes last.
SHAPES = {
    "`#a` lines": ("", "#a\n", "1. c3"),
    "titles, as many as are read": ("", "a title of thirty letters or so\n", "1. c3"),
    "blank lines": ("c3", " \n", "d3"),
    "moves": ("", "c3 ", ""),
    "results": ("c3 ", "*", ""),
    "annotations": ("c3", "!? ", ""),
    "tags": ("", '[a "b"c"]', "c3"),
    "open brackets": ("", "[", ""),
    "empty comments": ("c3", "{}", ""),
    "comments, then an illegal move": ("", "{}", "c3 c3"),
    "a comment in Arabic": ("c3 {", "دارا", "}"),
    "a comment of control characters": ("c3 {", "\x7f", "}"),
    "a comment with tabs": ("c3 {", "columns\t", "}"),
    "a name of accents": ('[Black "a', "\u0301\u0316", '"] c3'),
}
STORED = """
    SELECT length(CAST(record || comments || skipped || changed_names AS BLOB))
    FROM games_source WHERE game_id = ?
"""


def filled(first, repeated, last, size=MAX_RECORD_BYTES):
    room = size - len((first + last).encode())
    return first + repeated * (room // len(repeated.encode())) + last


def ordinary():
    pairs = zip(*[iter(long_game(0, 120))] * 2, strict=True)
    moves = (f"{n}. {black} {white}" for n, (black, white) in enumerate(pairs, start=1))
    return '[Black "Aïcha"]\n[White "Musa"]\n\n{A game from the club.}\n' + "\n".join(moves)


async def imports(folder):
    """The server's CPU for one import, and the text that it keeps."""
    with Site(folder, DARA_RATE_LIMITS="0") as site:
        me = Person(site.wait_for_engine())
        me.new_game("local")
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(map("=".join, me.cookies.items())),
            "X-CSRFToken": me.cookies["csrftoken"],
        }

        def cost(text, rounds=ROUNDS):
            body, before = urlencode({"record": text}), cpu_seconds(site)
            for _ in range(rounds):
                with closing(http.client.HTTPConnection("127.0.0.1", site.port)) as connection:
                    connection.request("POST", "/import", body, headers)
                    answer = connection.getresponse()
                    answer.read()
            assert answer.status in (302, 413, 422), answer.status
            return (cpu_seconds(site) - before) / rounds, answer

        def stored(answer):
            with closing(sqlite3.connect(folder / "data/dara.sqlite3")) as database:
                game = answer.getheader("Location").split("/")[2]
                return database.execute(STORED, [game]).fetchone()[0]

        cost(ordinary())  # The first ones load code and templates.
        usual, answer = cost(ordinary(), 10 * ROUNDS)
        sent = len(ordinary().encode())
        note("an ordinary game", f"{1000 * usual:.0f} ms; {sent} B sent, {stored(answer)} B kept")
        growths, multiples = [], []
        for name, shape in SHAPES.items():
            quarter, _ = cost(filled(*shape, MAX_RECORD_BYTES // 4))
            whole, answer = cost(filled(*shape))
            kept = stored(answer) if answer.status == 302 else 0
            growths.append(whole / quarter)
            multiples.append(kept / MAX_RECORD_BYTES)
            outcome = f"{kept / 1024:.0f} KB kept" if kept else f"refused ({answer.status})"
            note(f"256 KB: {name}", f"{whole / usual:.1f}× the ordinary CPU; {outcome}")
    note("most CPU for four times the size", f"{max(growths):.1f}×  (4× is linear, 16× quadratic)")
    judge("most kept, against what was sent", max(multiples), 3.1, "×")
