"""Solve the one-set duel of Fish: who wins, how often to troll, and how to reply."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from gamelib.prose import percent

TITLES = {"opening": "Opening question", "reply": "Reply to an opening miss"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--cards", type=int, default=6, metavar="N", help="cards in the set, 2 to 6 (default: 6)")
    add(
        "--trolling",
        type=str.lower,
        choices=("none", "both", "first", "second"),
        default="both",
        help="who may ask for a card that they hold (default: both)",
    )
    add(
        "--deal",
        type=str.lower,
        choices=("independent", "real"),
        default="independent",
        help="deal each card independently (the default), or nine each from 54",
    )
    add("--ranges", action="store_true", help="give each rate's range over all equilibria")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    from gamelib.fish.duel import Duel

    duel = Duel(args.cards, args.trolling, args.deal)
    solution = duel.solve()
    report = {
        "value": round(solution.value, 12),
        "exploitability": float(duel.tree.exploitability(*solution.strategies)),
        **asdict(duel),
        "nodes": duel.tree.size.nodes,
    }
    for seat, key in enumerate(TITLES):
        strategy = solution.strategies[seat]
        report[key] = duel.first_ranges(seat) if args.ranges else duel.first_mixes(seat, strategy)
    note = "" if args.ranges else "\n\nThis is one equilibrium: --ranges covers them all."
    print(json.dumps(report) if args.json else describe(report) + note)


def describe(report: dict[str, Any]) -> str:
    from gamelib.plots.duel import MOVES

    lines = [
        "Duel of {cards} cards, {deal} deal, trolling: {trolling}".format_map(report),
        "The first player wins with probability {value:.9f}".format_map(report),
        "Exploitability {exploitability:.1e}, on a tree of {nodes:,} nodes".format_map(report),
    ]
    for key, title in TITLES.items():
        if mixes := report[key]:
            moves = [move for move in MOVES if any(move in mix for mix in mixes.values())]
            lines += ["", title, "cards held" + "".join(f"{MOVES[move]:>16}" for move in moves)]
            for hand, mix in mixes.items():
                cells = "".join(f"{rate(mix.get(move, 0)):>16}" for move in moves)
                lines.append(f"{hand:>10}{cells}")
    return "\n".join(lines)


def rate(share: float | tuple[float, float]) -> str:
    """A rate, or a range of them, which is written once if its ends agree."""
    ends = share if isinstance(share, tuple) else (share,)
    return " to ".join(dict.fromkeys(percent(end, 1) for end in ends))
