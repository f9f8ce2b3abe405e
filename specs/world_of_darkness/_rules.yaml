title: Dice pools in both Worlds of Darkness
let:
  new_successes(size, again):
    about: Each 8, 9 or 10 is a success, and each die at or above `again` earns another
    value: (size)d10!>=(again)cs>=8
  old_net_successes(size, difficulty):
    about: Each die at or above the difficulty is a success, and each 1 cancels one
    value: (size)d10cs>=(difficulty)f1
