from decimal import Context


def written(number, figures):
    """A fraction rounded to so many significant figures, as a decimal and as a percentage."""
    rounded = Context(prec=figures).divide(number.numerator, number.denominator)
    return [f"{rounded:f}", f"{rounded.scaleb(2):f}%"]
