"""Rule cases: legal moves, endings and perft counts."""

import csv
import json
from pathlib import Path

HERE = Path(__file__).parent

MOVES = [json.loads(line) for line in (HERE / "moves.jsonl").read_text().splitlines()]
ENDINGS = [json.loads(line) for line in (HERE / "endings.jsonl").read_text().splitlines()]
PERFT = [
    (row["rules"], row["position"], int(row["depth"]), int(row["count"]))
    for row in csv.DictReader((HERE / "perft.tsv").read_text().splitlines(), delimiter="\t")
]
