"""Games that the engine referees, entered as someone at the table would enter them."""

import random
from dataclasses import replace

import pytest

from gamelib.fish import Ask, Asked, Declare, Declared, Fish, Passed, Rules, certain, entered
from gamelib.fish.notation import read_entries
from gamelib.fish.sets import SET_NAMES, SETS
from gamelib.kernel.cards import short_name
from gamelib.widgets.fish.words import NAMES
from gamelib.widgets.fish_adviser import FishAdviser

TABLES = {
    "standard": Rules(),
    "trolling": Rules(trolling=True),
    "48 cards": Rules(cards=48),
    "on turn only": Rules(declare_on_turn_only=True),
    "void": Rules(misplaced_is_void=True),
    "all at once": Rules(
        trolling=True, cards=48, players=8, declare_on_turn_only=True, misplaced_is_void=True
    ),
}


def careless_move(game, rng):
    """Peeks often, so that games are short, and declares with a mistake or too soon."""
    holder = {card: seat for seat, hand in enumerate(game.hands) for card in hand}
    moves, sets = game.legal_moves(), game.view().sets
    seat = game.turn if game.rules.declare_on_turn_only else rng.randrange(game.players)
    team = range(seat % 2, game.players, 2)
    held = [which for which in sets if all(holder[card] in team for card in SETS[which])]
    if isinstance(moves[0], Declare) or rng.random() < (0.6 if held else 0.02):
        which = rng.choice(held or sets)
        claim = [holder[card] if holder[card] in team else seat for card in SETS[which]]
        if rng.random() < 0.4:
            claim[rng.randrange(6)] = rng.choice(team)
        return Declare(which, claim, seat)
    hits = [move for move in moves if isinstance(move, Ask) and holder[move.card] == move.target]
    return rng.choice(hits if hits and rng.random() < 0.6 else moves)


def played(rules, seed):
    """The game, and the true hands and score after each move."""
    game, rng, truths = Fish(rules, seed), random.Random(seed), []
    while not game.over:
        game.play(careless_move(game, rng))
        truths.append((game.hands, game.score))
    return game, truths


def typed(card, rng):
    rank, suit = short_name(card)[:-1], "CDHS"[card % 4]
    return short_name(card) if card >= 52 else rng.choice([rank + suit, suit + rank])


def jotted(event, rng):
    who = NAMES[event.seat]
    if isinstance(event, Passed):
        return rng.choice(["", f"{who} passes to {NAMES[event.target]}"])
    if isinstance(event, Asked):
        return f"{who} {NAMES[event.target]} {typed(event.card, rng)} {['no', 'yes'][event.hit]}"
    said, true = (" ".join(NAMES[seat] for seat in six) for six in (event.claimed, event.holders))
    rest = f"{said} right" if event.right else f"{rng.choice([said, ''])} wrong, really {true}"
    return f"{who} declares {SET_NAMES[event.set]}: {rest}".lower()


def kind(event, hands):
    if isinstance(event, Declared):
        teams = {seat % 2 for seat in (event.seat, *event.holders)}
        return "right" if event.right else "misplaced" if len(teams) == 1 else "wrong"
    if isinstance(event, Passed):
        return "pass"
    return "troll" if not event.hit and event.card in hands[event.seat] else "ask"


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_a_jotted_game_has_the_true_score_and_never_rules_out_the_truth(rules):
    met = set()
    for seed in range(6):
        (game, truths), rng = played(rules, seed), random.Random(seed)
        hand, lines = " ".join(typed(card, rng) for card in game.deal.hands[0]), []
        for event, (hands, score) in zip(game.history, truths, strict=True):
            met.add(kind(event, hands))
            lines.append(jotted(event, rng))
            if isinstance(event, Declared) or rng.random() < 0.05:
                entries = read_entries("\n".join(lines), NAMES[: rules.players])
                view = entered(hand, entries, rules=rules)
                assert (view.score, view.sizes) == (score, tuple(map(len, hands)))
                possible = certain(view)
                assert all(s in possible[card] for s, held in enumerate(hands) for card in held)
    assert met >= {"ask", "pass", "right", "misplaced", "wrong"}
    assert ("troll" in met) == rules.trolling


@pytest.mark.parametrize("rules", [Rules(), replace(TABLES["all at once"], players=6)])
def test_a_tapped_game_comes_out_right_though_nobody_said_that_they_troll(rules, tap_in):
    game, truths = played(rules, seed=1)
    adviser = FishAdviser()
    adviser.house.table.value = (rules.players, rules.cards)
    for name, switch in adviser.house.switches.items():
        switch.value = getattr(replace(rules, trolling=False), name)
    adviser.dealt.value = " ".join(map(short_name, game.deal.hands[0]))
    for event, (hands, score) in zip(game.history, truths, strict=True):
        if isinstance(event, Passed):
            continue
        tap_in(adviser, event)
        if "cannot be right" in adviser.message:
            adviser.notice.buttons["Allow trolling"].click()
        assert (adviser.view.score, adviser.view.sizes) == (score, tuple(map(len, hands)))
        if adviser.house.rules == rules:
            assert all(adviser.beliefs[card][s] for s, held in enumerate(hands) for card in held)
    assert adviser.house.rules == rules
    assert adviser.message.endswith(f"over. Sets: your team {score[0]}, theirs {score[1]}.")
