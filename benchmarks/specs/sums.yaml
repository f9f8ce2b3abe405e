title: Every total of 1..200 d6
vary: {dice: 1..size, total: dice..6*dice}
let: {size: 200, roll: (dice)d6}
columns: {p: P(roll == total)}
