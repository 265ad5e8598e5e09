"""What the three tests found, in words and tables."""

from collections.abc import Sequence

from gamelib.experiments import Estimate
from gamelib.logs.play import LEVEL, TESTS, Play, fails, pooled
from gamelib.matrix.typeset import Html, as_text, html_table
from gamelib.prose import count, decimal, interval, listed, percent, plural, several

FEW = 50  # Rounds, in which even a 70% habit often passes.


def p_text(p: float | None) -> str:
    if p is None:
        return "–"
    return "<0.001" if p < 0.001 else decimal(p, 3 if p < 0.1 else 2)


def p_words(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p_text(p)}"


def spread(estimate: Estimate) -> str:
    return f"{percent(estimate)} ({interval(estimate.low, estimate.high, 0)})"


def verdict(play: Play) -> str:
    rounds = len(play.rounds)
    opening = f"{play.name}, {several(rounds, 'round')}:"
    if failed := [t.lower() for t, p in zip(TESTS, play.p_values, strict=True) if fails(p)]:
        return f"{opening} the {plural('test', len(failed))} of {listed(failed)} failed."
    caution = " So few rounds can hide a lot." if rounds < FEW else ""
    return f"{opening} no test failed.{caution}"


def frequencies(play: Play) -> str:
    gap = decimal(100 * abs(play.chose.share - play.ideal), 1)
    return (
        f"{play.actions[0]} in {spread(play.share)} of rounds. That is {gap} points from the "
        f"equilibrium’s {percent(play.ideal)}."
    )


def payoffs(play: Play) -> str:
    if play.wins is None:
        return "This needs both choices to be tried, and a result for every round."
    rates = [
        f"{action.lower()} won {spread(Estimate.proportion(*wins))}"
        for action, wins in zip(play.actions, play.wins, strict=True)
    ]
    if play.payoff_p is None:
        return f"The equilibrium does not mix here, so the two need not tie: {listed(rates)}."
    words = f"{listed(rates).capitalize()}."
    if fails(play.payoff_p):
        words += " The opponent’s mix left one choice better than the other."
    return words


def pattern(play: Play) -> str:
    if play.pattern_p is None:
        return "With no switch of choice, there is no order to test."
    made, usual = play.switched.successes, play.expected_switches
    words = f"Switches: {count(made)}, where a shuffle would make about {count(usual)}."
    if fails(2 * play.switch_p):
        words += f" That is too {'many' if made > usual else 'few'}."
    if fails(2 * play.reply_p):
        theirs = play.game.actions[1 - play.player]
        after = (
            f"{percent(chose.share)} after their {theirs[last].lower()}"
            for last, chose in play.replies.items()
        )
        words += (
            f" The choice follows the opponent’s last: {play.actions[0].lower()} {listed(after)}."
        )
    return words


def exploitation(play: Play) -> str:
    counter = play.game.actions[1 - play.player][play.counters(play.chose.share)[0]].lower()
    words = f"The equilibrium wins {percent(play.value)} of rounds against the best opponent."
    if play.chose.share != play.ideal:
        words += f" One who always chose {counter} would hold this mix to {spread(play.guarantee)}."
    spotted = play.against_spotter
    words += f" Against the pattern-spotter, the same choices would win {spread(spotted)}."
    if spotted.high < play.value or fails(play.frequency_p) or fails(play.pattern_p):
        return words
    return f"{words} No loss is clear of luck."


def findings(play: Play) -> str:
    told = zip(TESTS, play.p_values, (frequencies, payoffs, pattern), strict=True)
    parts = []
    for test, p, words in told:
        mark = "not tested" if p is None else f"{'failed' if fails(p) else 'passed'} ({p_words(p)})"
        colour = "gl-muted" if p is None else "p1" if fails(p) else "p2"
        heading = f'<b>{test}</b> <b class="{colour}">{as_text(mark)}</b>'
        parts.append(f"<p>{heading}<br>{as_text(words(play))}</p>")
    return "".join([*parts, f"<p><b>How to beat it</b><br>{as_text(exploitation(play))}</p>"])


def sides(plays: Sequence[Play]) -> list[Play]:
    """Everyone who played each side, as one player."""
    teams = [[play for play in plays if play.player == player] for player in (0, 1)]
    return [pooled(team, f"All {team[0].role.lower()}s") for team in teams if len(team) > 1]


def class_table(plays: Sequence[Play]) -> str:
    def cell(p: float | None) -> Html | str:
        return Html(f"{as_text(p_text(p))} ✗", 'class="log-fails"') if fails(p) else p_text(p)

    def player(play: Play) -> Html:
        read = f"{play.role.lower()}, {several(len(play.rounds), 'round')}"
        return Html(f"{as_text(play.name)}<br><small>{as_text(read)}</small>")

    rows = ([player(play), *map(cell, play.p_values)] for play in plays)
    key = f'<p class="gl-muted">Each number is a p-value, and ✗ marks {LEVEL} or less.</p>'
    return html_table([["Player", *TESTS]], rows, "gl-table log-table") + key


def class_verdict(plays: Sequence[Play]) -> str:
    made = [p for play in plays for p in play.p_values if p is not None]
    return (
        f"{len(plays)} players failed {sum(map(fails, made))} of {len(made)} tests. Perfect "
        f"players would fail up to {decimal(LEVEL * len(made), 1)} on average, by luck."
    )
