title: Pushed dice in Year Zero games
let:
  pushed(n):
    about: A pool in which each die that is not a 6 is rerolled once
    value: (n)d6ro<=5
  pushed_ones_locked(n):
    about: A pool in which each die that is neither a 1 nor a 6 is rerolled once
    value: (n)d6ro2ro3ro4ro5
