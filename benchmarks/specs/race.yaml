title: Snakes and ladders, mean turns
let:
  size: 100
  jump(s): >-
    38 if s == 1 else 14 if s == 4 else 31 if s == 9 else 6 if s == 16 else 42 if s == 21
    else 84 if s == 28 else 44 if s == 36 else 26 if s == 47 else 11 if s == 49
    else 67 if s == 51 else 53 if s == 56 else 19 if s == 62 else 60 if s == 64
    else 91 if s == 71 else 100 if s == 80 else 24 if s == 87 else 73 if s == 93
    else 75 if s == 95 else 78 if s == 98 else s
  race:
    start: {square: 0}
    let: {step: d6}
    next: {square: jump(square + step) if square + step <= size else square}
    until: square >= size
columns: {turns: mean(race.steps)}
