#
# One file is one table, named after the file. Copy this one to start your own.
title: Hitting a target with a pool of dice
about: Roll some six-sided dice, and add up the best two. The attack hits if that reaches the target.

# The keys. The table has a row for each combination of their values.
vary:
  dice: 2..4
  target: [7, 9, 11]

# A name stands for one roll, which is the same wherever the name appears.
let:
  roll: (dice)d6kh2

# The values, each an exact fraction. Try an expression with `pipeline odds '3d6kh2 >= 9'`.
columns:
  p_hit:
    about: Chance that the attack hits
    value: P(roll >= target)
  mean_roll:
    about: The average total
    value: mean(roll)

# Figures that a book prints. The build fails if one disagrees with the computed value.
# These are only an example: put your game's figures in the file, and name their source here.
expect:
  - source: Example figures, not from a publication
    file: attack_published.csv
