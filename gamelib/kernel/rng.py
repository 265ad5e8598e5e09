"""Random numbers that are the same compiled, uncompiled and in the browser.

The generator is Chris Doty-Humphrey's SFC64. Masking each result to 64 bits costs nothing
compiled, and makes Python's unbounded integers wrap as the machine's do.
"""

from typing import Annotated

from gamelib.kernel.compiling import compiled
from gamelib.kernel.records import Record, Shape

Word = Annotated[int, Shape(dtype="u8")]
MASK = 2**64 - 1
GOLDEN_RATIO = 0x9E3779B97F4A7C15


class Rng(Record):
    """One stream of random numbers. Call `seed` before drawing from it."""

    a: Word
    b: Word
    c: Word
    counter: Word


@compiled(inline=True)
def next_word(rng: Rng) -> int:
    """Sixty-four random bits."""
    b, c = rng.b, rng.c
    word = (rng.a + b + rng.counter) & MASK
    rng.a = b ^ (b >> 11)
    rng.b = (c + (c << 3)) & MASK
    rng.c = ((c << 24 | c >> 40) + word) & MASK
    rng.counter += 1
    return word


@compiled
def seed(rng: Rng, a: int, b: int) -> None:
    """Start the stream named by two 64-bit integers, such as an experiment's seed and a deal."""
    rng.a, rng.b, rng.c, rng.counter = a & MASK, b & MASK, GOLDEN_RATIO, 1
    for _ in range(18):  # until neighbouring seeds have nothing in common
        next_word(rng)


@compiled(inline=True)
def below(rng: Rng, n: int) -> int:
    """One of 0 to n - 1, for n under 2**31. Each chance is within 2**-32 of 1/n."""
    return (next_word(rng) >> 32) * n >> 32


@compiled(inline=True)
def uniform(rng: Rng) -> float:
    """A number from 0 up to, but never, 1."""
    return (next_word(rng) >> 11) / 9007199254740992.0


@compiled
def shuffle(rng: Rng, cards: list[int], count: int) -> None:
    """Shuffle the first `count` cards in place."""
    for last in range(count - 1, 0, -1):
        other = below(rng, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
