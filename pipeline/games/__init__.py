"""Solvers for the games that cannot be written in the dice language."""
