"""The rules of Fish in motion. The `Board` is what everyone sees; the `Table` adds the hands."""

from typing import Annotated

from gamelib.fish.bits import has, sets_touched, whole_set
from gamelib.fish.rules import ASK_LIMIT, MOST_PLAYERS, QUIET_LIMIT, Rules
from gamelib.kernel import Record, Rng, Shape, below, compiled, seed, shuffle

ASK, DECLARE, PASS = range(3)
NOBODY = -1

BySeat = Annotated[list[int], Shape(MOST_PLAYERS)]


class Action(Record):
    """A move and, once it is played, what everyone saw come of it."""

    kind: int
    seat: int
    target: int  # who is asked, or who is handed the turn
    card: int
    set: int
    claimed: Annotated[list[int], Shape(6)]  # a declaration's seat for each card of the set
    holders: Annotated[list[int], Shape(6)]  # and where the cards turned out to be
    success: bool  # a hit, or a right declaration


class Board(Record):
    players: int
    cards: int
    trolling: bool
    declare_on_turn_only: bool
    misplaced_is_void: bool
    turn: int
    live: int  # the cards of the sets not yet declared
    size: BySeat
    score: Annotated[list[int], Shape(2)]
    moves: int
    asks: int
    quiet: int  # asks since the last hit or declaration
    needed_stalemate: bool


class Table(Record):
    board: Board
    hand: BySeat
    luck: BySeat  # seeds each player's own coin tosses and lapses of memory
    deck: Annotated[list[int], Shape(54)]
    rng: Rng


def adopt(board: Board, rules: Rules) -> None:
    for name, value in vars(rules).items():
        setattr(board, name, value)


@compiled
def start(board: Board, turn: int) -> None:
    board.turn = turn
    board.live = (1 << board.cards) - 1
    for seat in range(board.players):
        board.size[seat] = board.cards // board.players
    board.score[0] = board.score[1] = 0
    board.moves = board.asks = board.quiet = 0
    board.needed_stalemate = False


@compiled
def deal(table: Table, experiment: int, number: int) -> None:
    """Shuffle, deal, and draw lots for the first turn."""
    board = table.board
    seed(table.rng, experiment, number)
    for card in range(board.cards):
        table.deck[card] = card
    shuffle(table.rng, table.deck, board.cards)
    for seat in range(board.players):
        table.hand[seat] = 0
        table.luck[seat] = below(table.rng, 1 << 30)
    for position in range(board.cards):
        table.hand[position % board.players] |= 1 << table.deck[position]
    start(board, below(table.rng, board.players))


@compiled(inline=True)
def team_size(board: Board, team: int) -> int:
    """How many cards a team holds."""
    cards = 0
    for seat in range(team, board.players, 2):
        cards += board.size[seat]
    return cards


@compiled(inline=True)
def askable(board: Board, hand: int) -> int:
    """The cards that the holder of this hand may ask for."""
    cards = sets_touched(hand)
    return cards if board.trolling else cards & ~hand


@compiled(inline=True)
def in_stalemate(board: Board) -> bool:
    return board.quiet >= QUIET_LIMIT or board.asks >= ASK_LIMIT


@compiled(inline=True)
def must_declare(board: Board, hand: int) -> bool:
    """Whether the player on turn, who holds this hand, has no move but to declare."""
    alone = team_size(board, 1 - board.turn % 2) == 0
    return hand != 0 and (alone or askable(board, hand) == 0 or in_stalemate(board))


@compiled
def play(table: Table, action: Action) -> None:
    """Make a legal move, and write its outcome into `action`."""
    if action.kind == ASK:
        action.success = has(table.hand[action.target], action.card)
        if action.success:
            table.hand[action.target] ^= 1 << action.card
            table.hand[action.seat] ^= 1 << action.card
    elif action.kind == DECLARE:
        for seat in range(table.board.players):
            for index in range(6):
                if has(table.hand[seat], 6 * action.set + index):
                    action.holders[index] = seat
            table.hand[seat] &= ~whole_set(action.set)
        action.success = True
        for index in range(6):
            if action.holders[index] != action.claimed[index]:
                action.success = False
    advance(table.board, action)


@compiled
def advance(board: Board, action: Action) -> None:
    """Bring the board up to date with a move whose outcome is known."""
    board.moves += 1
    if action.kind == PASS:
        board.turn = action.target
    elif action.kind == ASK:
        board.asks += 1
        if action.success:
            board.size[action.seat] += 1
            board.size[action.target] -= 1
            board.turn, board.quiet = action.seat, 0
        else:
            board.turn = action.target
            board.quiet += 1
        if in_stalemate(board):
            board.needed_stalemate = True
    else:
        team = scorer(board, action)
        if team != NOBODY:
            board.score[team] += 1
        for index in range(6):
            board.size[action.holders[index]] -= 1
        board.live &= ~whole_set(action.set)
        board.quiet = 0
        if board.live and team_size(board, board.turn % 2) == 0:
            while board.size[board.turn] == 0:
                board.turn = (board.turn + 1) % board.players


@compiled
def scorer(board: Board, declaration: Action) -> int:
    """The team that scores a declared set, or NOBODY."""
    team = declaration.seat % 2
    if declaration.success:
        return team
    for index in range(6):
        if declaration.holders[index] % 2 != team:
            return 1 - team
    return NOBODY if board.misplaced_is_void else 1 - team
