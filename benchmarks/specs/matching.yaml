title: Largest matching set in 100d10
vary: {matching: outcomes(largest)}
let: {size: 100, largest: largest_set((size)d10)}
columns: {p: P(largest == matching)}
