title: The rules of combat in Risk
about: >-
  `attackers` leaves out the army that stays behind: a territory with 11 armies attacks with 10.
let:
  # The classic game. Change one line, or use --set, for a house rule.
  max_attack_dice: {value: 3, about: The most dice that the attacker may roll}
  max_defense_dice: {value: 2, about: The most dice that the defender may roll}
  attack_sides: {value: 6, about: The sides on each attack die}
  defense_sides: {value: 6, about: The sides on each defense die}
  ties_to_attacker: {value: false, about: Whether a tie costs the defender and not the attacker}
  ignore_ties: {value: false, about: Whether a tie costs neither side}
  retreat_at: {value: 0, about: The attack is called off at this many attackers or fewer}
  goal_defenders: {value: 0, about: The attack succeeds at this many defenders or fewer}

  # Risk Legacy.
  bunker: {value: false, about: Adds 1 to the highest defense die}
  ammo_shortage: {value: false, about: Takes 1 from the highest defense die}
  fortification: {value: false, about: Adds 1 to every defense die}
  sort_again: {value: true, about: Whether the defense dice are sorted again once modified}

  # A battle is fought in rounds. Each side rolls a die for each army, up to its limit.
  battle(attacking, defending):
    start: {a: attacking, b: defending}         # the attackers and defenders left
    let:
      attack: attack_roll(min(a, max_attack_dice))
      defense: defense_roll(min(b, max_defense_dice))
    next:
      a: a - attacker_losses(attack, defense)
      b: b - defender_losses(attack, defense)
    until: a <= retreat_at or b <= goal_defenders
  won(fight): fight.b <= goal_defenders and fight.a > retreat_at

  attack_roll(n): (n)d(attack_sides)
  defense_roll(n): repeat(n, on_die(d(defense_sides) + 1)) if fortification else (n)d(defense_sides)

  # The dice are sorted and paired off, highest against highest. Spare dice do nothing.
  # In each pair the lower die loses one army, and the tie rule settles the equal pairs.
  attacker_losses(attack, defense): >-
    lower_pairs(attack, defense)
    + (0 if ignore_ties or ties_to_attacker else tied_pairs(attack, defense))
  defender_losses(attack, defense): >-
    higher_pairs(attack, defense)
    + (tied_pairs(attack, defense) if ties_to_attacker and not ignore_ties else 0)

  # The pairs in which the attack die is higher, equal and lower. Only an ammo shortage can put
  # the defense dice out of order. If they stay so, the top pair is compared apart from the rest.
  in_order: sort_again or not ammo_shortage
  higher_pairs(attack, defense): >-
    wins(attack, modified(defense)) if in_order
    else (highest(attack) > top_die(defense)) + wins(rest(attack), rest(defense))
  tied_pairs(attack, defense): >-
    ties(attack, modified(defense)) if in_order
    else (highest(attack) == top_die(defense)) + ties(rest(attack), rest(defense))
  lower_pairs(attack, defense): >-
    min(size(attack), size(defense)) - higher_pairs(attack, defense) - tied_pairs(attack, defense)

  # A bunker or an ammo shortage changes the highest defense die, within the die's faces.
  modified(defense): pool(top_die(defense), rest(defense)) if bunker or ammo_shortage else defense
  top_die(defense): on_die(highest(defense) + bunker - ammo_shortage)
  rest(roll): lowest(roll, size(roll) - 1)
  on_die(result): max(1, min(result, defense_sides))
