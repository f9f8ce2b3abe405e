title: Risk rounds, up to 10 against 10 dice
vary: {a: 1..size, b: 1..size, lost: "0..min(a, b)"}
let: {size: 10}
columns: {p: "P(wins((a)d6, (b)d6) == lost)"}
