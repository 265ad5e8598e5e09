"""Whole games between built-in players, compiled from the deal to the last set."""

from typing import Annotated

from gamelib.experiments.tally import WIN
from gamelib.fish.bits import has
from gamelib.fish.engine import (
    ASK,
    DECLARE,
    Action,
    Board,
    Table,
    deal,
    must_declare,
    play,
    team_size,
)
from gamelib.fish.mind import Mind, observe, sit_down
from gamelib.fish.rules import MOST_PLAYERS
from gamelib.fish.strategies.player import Bot, interrupt, move
from gamelib.kernel import Record, Shape, compiled

BySide = Annotated[list[int], Shape(2)]


class Counts(Record):
    stalemates: int
    sets: BySide
    asks: BySide
    hits: BySide
    trolls: BySide
    free: BySide  # declarations made by choice
    free_right: BySide
    forced: BySide
    forced_right: BySide


class Arena(Record):
    table: Table
    minds: Annotated[list[Mind], Shape(MOST_PLAYERS)]
    bots: Annotated[list[Bot], Shape(2)]  # one a side
    action: Action
    counts: Counts


@compiled
def play_deals(
    arena: Arena, seed: int, first_deal: int, deals: int, sheet: list[list[int]]
) -> None:
    """Play each deal twice. Side 0 has the even seats in rotation 0, and the odd ones in 1."""
    board = arena.table.board
    for row in range(deals):
        for rotation in range(2):
            begin(arena, seed, first_deal + row, rotation)
            while board.live:
                next_move(arena, rotation)
                settle(arena, rotation)
            count_game(arena.counts, board, rotation, sheet[row])


@compiled
def begin(arena: Arena, seed: int, number: int, rotation: int) -> None:
    table = arena.table
    deal(table, seed, number)
    for seat in range(table.board.players):
        memory = arena.bots[(seat + rotation) % 2].habits.memory
        sit_down(arena.minds[seat], table.board, seat, table.hand[seat], memory, table.luck[seat])


@compiled
def settle(arena: Arena, rotation: int) -> None:
    """Play the chosen move, count it, and let everyone see."""
    table, action = arena.table, arena.action
    hand = table.hand[action.seat]
    forced = is_forced(table.board, action.seat, hand)
    play(table, action)
    count_move(arena.counts, action, (action.seat + rotation) % 2, hand, forced)
    for seat in range(table.board.players):
        observe(arena.minds[seat], action)


@compiled
def next_move(arena: Arena, rotation: int) -> None:
    board, action = arena.table.board, arena.action
    for step in range(1 if board.declare_on_turn_only else board.players):
        seat = (board.turn + step) % board.players
        if interrupt(arena.bots[(seat + rotation) % 2], board, arena.minds[seat], action):
            return
    move(arena.bots[(board.turn + rotation) % 2], board, arena.minds[board.turn], action)


@compiled(inline=True)
def is_forced(board: Board, seat: int, hand: int) -> bool:
    """Whether the rules leave this player, or their team, nothing to do but declare."""
    alone = team_size(board, 1 - seat % 2) == 0
    return alone or (seat == board.turn and must_declare(board, hand))


@compiled
def count_move(counts: Counts, action: Action, side: int, hand: int, forced: bool) -> None:
    if action.kind == ASK:
        counts.asks[side] += 1
        counts.hits[side] += action.success
        counts.trolls[side] += has(hand, action.card)
    elif action.kind == DECLARE and forced:
        counts.forced[side] += 1
        counts.forced_right[side] += action.success
    elif action.kind == DECLARE:
        counts.free[side] += 1
        counts.free_right[side] += action.success


@compiled
def count_game(counts: Counts, board: Board, rotation: int, points: list[int]) -> None:
    counts.stalemates += board.needed_stalemate
    for side in range(2):
        ours, theirs = board.score[(side + rotation) % 2], board.score[1 - (side + rotation) % 2]
        counts.sets[side] += ours
        points[side] += WIN if ours > theirs else WIN // 2 if ours == theirs else 0
