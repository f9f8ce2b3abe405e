title: The measure that an OpenD6 spell value stands for
about: The table that uses this file supplies `value`.
let:
  step_of(v): pick(v % 5 + 1, 1, 1.5, 2.5, 3.5 if v < 5 else 4, 5 if v < 5 else 6)
  step: step_of(value)
  amount: step * 10 ^ (value // 5)
  # From a million up, the book writes a word for each three zeros.
  thousands: 0 if value < 30 else min(value // 15, 6)
  word: pick(thousands + 1, '', '', ' million', ' billion', ' trillion', ' quadrillion', ' quintillion')
  figure: amount / 1000 ^ thousands
  tenths: floor(figure * 10) % 10
  written: text(floor(figure)) + ('.' + text(tenths) if tenths > 0 else '') + word
