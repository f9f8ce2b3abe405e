title: Rolls in D&D 5e
dice:
  # The d20 that counts, before any modifier.
  test_die: 2d20kh1 if mode == 'advantage' else 2d20kl1 if mode == 'disadvantage' else d20
