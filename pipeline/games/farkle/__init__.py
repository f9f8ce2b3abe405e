"""Games of the Farkle family: throw dice, set aside those that score, or bust."""
