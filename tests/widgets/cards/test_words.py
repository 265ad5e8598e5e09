from gamelib.widgets.cards.words import to_you


def test_the_log_is_told_to_the_reader():
    told = {
        "You keeps it as their card 2 and discards": "You keep it as your card 2 and discard",
        "Best swaps their card 1 with You’s card 3.": "Best swaps their card 1 with your card 3.",
        "You wrongly sticks their card 1, 4♦.": "You wrongly stick your card 1, 4♦.",
        "You does not swap. Best takes their turn.": "You do not swap. Best takes their turn.",
        "Pike asks You. So You has it. You goes": "Pike asks you. So you have it. You go",
        "You has no cards, and hands the turn on.": "You have no cards, and hand the turn on.",
    }
    assert {line: to_you(line) for line in told} == told
