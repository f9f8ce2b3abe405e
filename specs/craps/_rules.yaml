title: The line bets in craps
let:
  # The first throw, the come-out, wins on 7 or 11 and loses on 2, 3 or 12. Any other total
  # becomes the point, which must come again before a 7.
  line:
    start: {come_out: 0, result: "'open'"}
    let:
      throw: 2d6
      won: throw == come_out if come_out else throw in (7, 11)
      lost: throw == 7 if come_out else throw in (2, 3, 12)
    next:
      come_out: come_out if come_out else throw
      result: "'win' if won else 'loss' if lost else 'open'"
    until: result != 'open'
  passes: line.result == 'win'
  is_point(number): number in (4, 5, 6, 8, 9, 10)
  point_set: is_point(line.come_out)
  ways(number):
    about: How many of the 36 throws make this total
    value: 6 - abs(number - 7)
