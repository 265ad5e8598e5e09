"""What a discard gives away. The bots read these clues; the rules know nothing of them.

A player throws their highest card first. So whoever throws a 4, and keeps a card that they have
seen, probably keeps a 4 or less. A card's clue is the fewest points that have been thrown away
in preference to it, and `table.thrown` is what this turn's discard says so far.
"""

from gamelib.cambio.engine.dealer import State
from gamelib.cambio.engine.table import Action, Phase, Power, Step, Table, has_seen
from gamelib.cambio.engine.turns import play
from gamelib.kernel import compiled
from gamelib.kernel.cards import DECK_SIZE, rank

NO_CLUE = 99
SAYS_NOTHING = 10  # anyone would throw this many points, whatever they held


@compiled(inline=True)
def clear_clues(table: Table) -> None:
    for back in range(DECK_SIZE):
        table.clue[back] = NO_CLUE


@compiled(inline=True)
def play_with_clues(state: State, step: Step) -> None:
    """`play`, as watched by someone who takes notes."""
    table = state.table
    player, under_way = table.turn, table.phase != Phase.TURN
    if step[0] != Action.PASS:
        note_move(state, step)
    play(state, step)
    if under_way and (table.phase == Phase.TURN or table.phase == Phase.OVER):
        note_cards_kept(table, player)


@compiled(inline=True)
def note_move(state: State, step: Step) -> None:
    """Take note of a move that is about to be made. A card loses its clue as it leaves a hand."""
    table = state.table
    action, back, _ = step
    if action == Action.DISCARD:
        table.thrown = table.points[state.card[table.drawn]]
    elif action == Action.KEEP:
        chosen = has_seen(table, table.turn, back)
        table.thrown = table.points[state.card[back]] if chosen else NO_CLUE
        table.clue[back] = NO_CLUE
    elif action == Action.STICK and rank(state.card[back]) == rank(table.top):
        if table.actor == table.turn:
            table.thrown = NO_CLUE  # the discard was made for the stick, not for its points
        table.clue[back] = NO_CLUE
    elif action == Action.SWAP or (action == Action.LOOK and table.power == Power.PEEK):
        table.thrown = NO_CLUE  # the discard was chosen before this card was held, or known


@compiled(inline=True)
def note_cards_kept(table: Table, player: int) -> None:
    """A turn is over: its discard is a clue to each card that the player knows and holds."""
    if table.thrown < SAYS_NOTHING:
        for slot in range(table.size[player]):
            back = table.hand[player][slot]
            if has_seen(table, player, back):
                table.clue[back] = min(table.clue[back], table.thrown)
