"""The hidden side of a game, and the deal."""

from typing import Annotated

from gamelib.fish.engine.table import BySeat, Table
from gamelib.kernel import Record, Rng, Shape, below, compiled, seed, shuffle


class State(Record):
    table: Table
    hand: BySeat
    luck: BySeat  # seeds each player's own coin tosses and lapses of memory
    deck: Annotated[list[int], Shape(54)]
    rng: Rng


@compiled
def start(table: Table, turn: int) -> None:
    table.turn = turn
    table.live = (1 << table.cards) - 1
    for seat in range(table.players):
        table.size[seat] = table.cards // table.players
    table.score[0] = table.score[1] = 0
    table.moves = table.asks = table.quiet = 0
    table.needed_stalemate = False


@compiled
def deal(state: State, experiment: int, number: int) -> None:
    """Shuffle, deal, and draw lots for the first turn."""
    table = state.table
    seed(state.rng, experiment, number)
    for card in range(table.cards):
        state.deck[card] = card
    shuffle(state.rng, state.deck, table.cards)
    for seat in range(table.players):
        state.hand[seat] = 0
        state.luck[seat] = below(state.rng, 1 << 30)
    for position in range(table.cards):
        state.hand[position % table.players] |= 1 << state.deck[position]
    start(table, below(state.rng, table.players))
