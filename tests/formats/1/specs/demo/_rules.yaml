dice:
  symbols: [blank, hit, hit hit]
  cards: {deck: {1: 4, 10: 16}}
let:
  hits(n): count((n)d6!, >=5)
