"""Games with symbols in their payoffs: regimes, and the algebraic numbers that bound them."""
