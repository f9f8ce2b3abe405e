"""The dice language: parse, check and evaluate expressions."""
