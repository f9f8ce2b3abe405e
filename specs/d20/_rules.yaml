title: The d20 roll
let:
  natural:
    about: The die that counts, before the modifier
    value: 2d20kh1 if roll == 'advantage' else 2d20kl1 if roll == 'disadvantage' else d20
