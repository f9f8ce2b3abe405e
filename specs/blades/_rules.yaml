title: Rolls in Blades in the Dark
let:
  roll: (dice)d6
  result:
    about: The highest die, or the lower of two dice when the pool is empty
    value: highest(roll) if dice > 0 else lowest(2d6)
  critical:
    about: Two or more dice of the pool show 6
    value: count(roll, ==6) >= 2
