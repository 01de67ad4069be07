import gzip

import numpy as np
import pytest
from click.testing import CliRunner

from engine.cli import train
from engine.lab.calibration import fit_scale
from engine.lab.training import run
from engine.lab.training.layout import CHAMPION_MATRIX, FIXED_ONE
from engine.lab.training.model import Model
from engine.lab.training.run import Plan, Run
from engine.lab.training.selfplay import Effort, play_examples
from engine.rules import Game, Geometry
from engine.search.searcher import Limits, Search, SearchOptions
from engine.search.weights import SHIPPED, network_of, read_weights, shipped_weights, write_weights

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch):
    sizes = {"SHARD_SIZE": 100, "ROUND_SIZE": 800, "BATCH_SIZE": 256, "BATCHES": 4}
    for name, size in (sizes | {"CHECKPOINT_ROUNDS": 2}).items():
        monkeypatch.setattr(run, name, size)


def trained(plan, checkpoint, threads):
    training = Run(plan, checkpoint)
    return len(list(training.rounds(threads))), training.model.quantised().tobytes()


def test_an_interrupted_run_ends_with_the_same_weights_on_any_number_of_threads(tmp_path):
    plan = Plan(seed=1, rounds=5)
    _, straight = trained(plan, tmp_path / "straight", threads=1)
    rounds = Run(plan, tmp_path / "broken").rounds(threads=2)
    for _ in range(3):
        next(rounds)
    rounds.close()
    assert trained(plan, tmp_path / "broken", threads=2) == (3, straight)
    assert trained(Plan(seed=2, rounds=5), tmp_path / "other", threads=1)[1] != straight


def test_train_writes_weights_and_clears_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "REPLAY_ROUNDS", 1)
    arguments = ["--rounds", "1", "--board", "6x6", "--out", str(tmp_path / "new.npy")]
    assert CliRunner().invoke(train, arguments).exit_code == 0
    weights = read_weights(tmp_path / "new.npy")
    assert weights["rows"].any() and network_of(weights) == "6x6"
    assert not (weights["rows"] % 2).any()
    assert [path.name for path in tmp_path.iterdir()] == ["new.npy"]


def test_train_writes_champions_network_on_its_board_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(run, "REPLAY_ROUNDS", 1)
    arguments = ["--rounds", "2", "--champion", "--out", str(tmp_path / "new.npy")]
    assert "for the 6x5 board" in CliRunner().invoke(train, [*arguments, "--board", "6x6"]).output
    assert CliRunner().invoke(train, arguments).exit_code == 0
    assert network_of(read_weights(tmp_path / "new.npy")) == "champion"


def test_a_foreign_or_damaged_checkpoint_is_refused_and_kept(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    Run(Plan(1, 5), checkpoint).save()
    with pytest.raises(ValueError, match="--seed 1 --rounds 5"):
        Run(Plan(2, 5), checkpoint)
    with pytest.raises(ValueError, match="--board 6x5"):
        Run(Plan(1, 5, Geometry.SIX_BY_SIX), checkpoint)
    with pytest.raises(ValueError, match="--board 6x5"):
        Run(Plan(1, 5, "champion"), checkpoint)
    checkpoint.write_text("notes")
    with pytest.raises(ValueError, match="damaged or from another version; delete it"):
        Run(Plan(1, 5), checkpoint)
    assert checkpoint.read_text() == "notes"


@pytest.mark.parametrize("network", SHIPPED)
def test_learning_predicts_positions_that_it_has_not_seen(network):
    examples = play_examples(
        network, shipped_weights(network), Effort(depth=1), size=60_000, seed=1
    )
    unseen, model, rng = examples[55_000:], Model(network, 1), np.random.default_rng(1)
    for picks in rng.integers(55_000, size=(150, 1024)):
        model.learn(examples[picks], rate=0.003)
    assert model.learn(unseen, rate=0) < 0.6 * np.var(unseen[:, -1] / FIXED_ONE)


def test_large_rows_of_champions_network_are_not_clipped():
    model, game = Model("champion", 1), Game.from_text(moves=["c2", "c3", "d3"])

    def scores():
        moves, weights = dict.fromkeys(game.legal_moves, 0), model.quantised()
        search = Search(game, moves, Limits(depth=1), SearchOptions(), weights=weights)
        return {line.moves[0]: line.score for line in next(search.deepen(lines=len(moves)))}

    rows, dense, _ = np.split(
        model.memory[0], [CHAMPION_MATRIX.dense_rows, CHAMPION_MATRIX.bias_row], axis=1
    )
    rows *= 16
    small = scores()
    rows *= 16
    dense /= 16
    assert max(small.values()) - min(small.values()) > 20
    assert scores() == pytest.approx(small, abs=5)


@pytest.mark.parametrize("board", Geometry)
def test_weights_survive_a_round_trip_and_stay_small(tmp_path, board):
    write_weights(tmp_path / "copy", shipped_weights(board))
    assert read_weights(tmp_path / "copy").tobytes() == shipped_weights(board).tobytes()
    assert len(gzip.compress(SHIPPED[board].read_bytes(), 6)) < 1_500_000


def test_calibration_recovers_a_known_scale():
    assert fit_scale((s, 1 / (1 + np.exp(-s / 75))) for s in range(-300, 300, 10)) == 75
