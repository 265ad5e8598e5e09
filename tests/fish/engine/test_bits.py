import random

from gamelib.fish.engine import bits


def group(places):
    return sum(1 << place for place in set(places))


def test_each_trick_agrees_with_lists():
    rng = random.Random(1)
    for _ in range(300):
        places = sorted(rng.sample(range(54), rng.randint(1, 54)))
        cards, sets = group(places), [place // 6 for place in places]
        assert (bits.count(cards), bits.first(cards)) == (len(places), places[0])
        assert bits.only_first(cards) == group(places[:1])
        assert bits.without_first(cards) == group(places[1:])
        assert bits.nth(cards, len(places) - 1) == places[-1]
        assert bits.marks(cards) == group(6 * which for which in sets)
        assert bits.sets_touched(cards) == group(p for p in range(54) if p // 6 in sets)
        assert bits.alone_in_their_sets(cards) == group(
            p for p in places if sets.count(p // 6) == 1
        )
