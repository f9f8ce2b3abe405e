title: The d20 roll
let:
  natural:
    about: The die that counts, before the modifier
    value: 2d20kh1 if mode == 'advantage' else 2d20kl1 if mode == 'disadvantage' else d20
