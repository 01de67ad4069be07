"""The trainer's exported C functions. Fractions are passed as multiples of 1 / FIXED_ONE."""

from engine.lab.training.kernel.games import Session, play_game
from engine.lab.training.kernel.learning import learn_batch
from engine.lab.training.layout import EXAMPLE_WORDS, FIXED_ONE, LONGEST_GAME
from engine.search.kernel.jit import State, exported, words_at


@exported
def self_play(state: State, session: Session, examples: int, wanted: int) -> int:
    """Fill `examples` with `wanted` labelled positions, and return the number of games played."""
    size = games = 0
    while size < wanted:
        # Clear the table: each game may have different rules, and its keys do not include them.
        table = words_at(state.table)
        for index in range(2 * state.table_mask + 2):
            table[index] = 0
        room = min(wanted - size, LONGEST_GAME)
        size += play_game(state, session, examples + 8 * EXAMPLE_WORDS * size, room)
        games += 1
    return games


@exported
def learn(state: State, model: int, examples: int, size: int, rate: int) -> int:
    return int(FIXED_ONE * learn_batch(state, model, examples, size, rate / FIXED_ONE))
