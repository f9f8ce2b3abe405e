title: The house edge on the line bets in craps
about: >-
  Pass and don't pass pay even money. Don't pass wins when pass loses, except that a come-out 12 is
  a stand-off, which still counts as a bet. Once a point is set, the player stakes a further
  multiple of the bet as odds, which pay fairly. On don't pass that multiple is the amount laid,
  not the amount to be won.
use: [_rules.yaml]
vary:
  bet:
    about: The line bet
    values: [pass, dont_pass]
  odds:
    about: The stake on the odds, as a multiple of the line bet
    values: [0, 1, 2, 3, 4, 5, 10, 20, 100]
let:
  odds_stake: odds if point_set else 0
  fair_price: ways(7) / ways(line.come_out)
  stake: 1 + odds_stake
  pass_gain: 1 + odds_stake * fair_price if passes else -stake
  dont_pass_gain: 0 if line.come_out == 12 else -stake if passes else 1 + odds_stake / fair_price
columns:
  mean_stake:
    about: Mean total stake, for a line bet of 1
    value: mean(stake)
  mean_loss:
    about: Mean loss, for a line bet of 1
    value: -mean(pass_gain if bet == 'pass' else dont_pass_gain)
  house_edge:
    about: The mean loss as a share of the mean total stake
    value: mean_loss / mean_stake
expect:
  - source: casino-dealers-craps
    rows:
      - {bet: pass, odds: 0, house_edge: 1.41%}
      - {bet: pass, odds: 1, house_edge: 0.848%}
      - {bet: pass, odds: 2, house_edge: 0.606%}
      - {bet: pass, odds: 3, house_edge: 0.471%}
      - {bet: dont_pass, odds: 0, house_edge: 1.36%}
