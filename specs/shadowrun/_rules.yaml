title: Dice pools in Shadowrun
let:
  hits_in(roll):
    about: Each 5 or 6 is a hit
    value: count(roll, >=5)
  hits_rerolling_misses(size):
    about: Each die that misses is rolled again, once
    value: (size)d6ro<=4cs>=5
