"""The trainer's C functions. Fractions cross as multiples of 1 / CERTAIN."""

from engine.lab.training.kernel.games import Session, play_game
from engine.lab.training.kernel.learning import learn_batch
from engine.lab.training.layout import CERTAIN, EXAMPLE_WORDS, LONGEST_GAME
from engine.search.kernel.jit import State, exported, words_at


@exported
def self_play(state: State, session: Session, examples: int, wanted: int) -> int:
    """Fills `examples` with `wanted` labelled positions, and returns the number of games."""
    size = games = 0
    while size < wanted:
        # Each game may have other rules, which the table's keys leave out.
        table = words_at(state.table)
        for index in range(2 * state.table_mask + 2):
            table[index] = 0
        room = min(wanted - size, LONGEST_GAME)
        size += play_game(state, session, examples + 8 * EXAMPLE_WORDS * size, room)
        games += 1
    return games


@exported
def learn(state: State, model: int, examples: int, size: int, rate: int) -> int:
    return int(CERTAIN * learn_batch(state, model, examples, size, rate / CERTAIN))
