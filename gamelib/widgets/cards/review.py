"""A review of any card game, in sentences and as a table."""

from gamelib.cards.review import Review, Verdict
from gamelib.prose import count
from gamelib.widgets.cards.pictures import note_html
from gamelib.widgets.kit import table

MOST_SLIPS = 8


def summary(review: Review) -> str:
    if not review.finished:
        return "The coach has not finished going over your decisions, so it has no verdict yet."
    slips = review.slips
    costliest = f" The costliest was “{slips[0].played}”." if slips else ""
    return (
        f"Decisions reviewed: {count(len(review.verdicts))}. The coach faults "
        f"{len(slips) or 'none'}.{costliest} It judges by what you knew at the time."
    )


def judgement(verdict: Verdict) -> str:
    if verdict.is_slip:
        return f"Better: {verdict.better}. Cost: {verdict.price}."
    return f"Perhaps better: {verdict.better}." if verdict.better else "The coach agrees."


def verdicts_html(review: Review, *, in_full: bool = False) -> str:
    """The costliest slips, or `in_full` every slip and doubt, and what a cost means."""
    verdicts = review.slips + review.doubts if in_full else review.slips[:MOST_SLIPS]
    rows = [(each.when, each.played, each.better, each.price or "unclear") for each in verdicts]
    listing = table(("When", "You chose", "Better", "Cost"), rows) if rows else ""
    return f'<div class="pc-verdicts">{listing}</div>{note_html(review.method)}'
