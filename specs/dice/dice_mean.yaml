title: The mean and variance of a handful of dice
about: Roll fair dice of one size, and add them up.
vary:
  sides:
    about: The number of sides on each die
    values: [4, 6, 8, 10, 12, 20]
  dice:
    about: How many dice are rolled
    values: 1..10
let:
  roll: (dice)d(sides)
columns:
  mean:
    about: The average total
    value: mean(roll)
  variance:
    about: The average squared distance of the total from its mean
    value: variance(roll)
