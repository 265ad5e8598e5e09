import pytest

from gamelib.fish import Asked
from gamelib.fish.sets import set_of


@pytest.fixture
def tap_in():
    """Enters an ask or a declaration through the forms."""

    def enter(adviser, event):
        if isinstance(event, Asked):
            form = adviser.ask
            form.asker.value = event.seat
            form.target.value = event.target
            form.group.value = set_of(event.card)
            form.card.value = event.card
            (adviser.hit if event.hit else adviser.miss).click()
        else:
            form = adviser.declaration
            form.declarer.value = event.seat
            form.group.value = event.set
            for choice, seat in zip(form.claimed, event.claimed, strict=True):
                choice.value = seat
            form.right.value = event.right
            if not event.right:
                for choice, seat in zip(form.holders, event.holders, strict=True):
                    choice.value = seat
            form.enter.click()
        assert adviser.failure is None

    return enter
