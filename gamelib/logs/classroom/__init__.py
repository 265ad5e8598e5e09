"""Who chose what in each round of any small game, from the record that a class kept."""
