"""Rolls expressions by applying the rules to random dice, apart from the exact engine."""
