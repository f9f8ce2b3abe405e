title: Named variants of Risk
about: What each value of the key `variant` changes in the classic rules.
use: [_rules.yaml]
let:
  max_defense_dice: 3 if variant == 'capital' else 2
  attack_sides: 8 if variant == 'attack_d8' else 6
  defense_sides: 8 if variant == 'defense_d8' else 6
  ties_to_attacker: variant == 'ties_to_attacker'
  ignore_ties: variant == 'ties_to_nobody'
  retreat_at: 2 if variant == 'retreat_at_2' else 5 if variant == 'retreat_at_5' else 0
  bunker: variant == 'bunker'
  fortification: variant == 'fortification'
  ammo_shortage: variant in ('ammo_shortage', 'ammo_shortage_unsorted')
  sort_again: variant != 'ammo_shortage_unsorted'
