about: >-
  Character generation in Classic Traveller, Book 1. "1981" is The Traveller Book (1982) with its
  published erratum. No rulebook was checked: the tables are model-transcribed from the generators
  philoserf/ctchargen (1977), jamtur01/traveller_character_generator and
  pgorman/travellercharactergenerator. Where those disagree, the majority is followed.

# To add a career, copy one under `services`. List it under `draft` only if it takes draftees.
# A throw is two dice: `8+, +1 if INT 8+` needs 8 or more, and adds 1 when INT is 8 or more.

editions:
  # The extra mustering-out rolls are for rank 0, 1, 2 and so on.
  1977: {allows_injury: false, muster_rolls_by_rank: [0, 1, 1, 2, 2, 2, 2]}
  1981: {allows_injury: true, muster_rolls_by_rank: [0, 1, 1, 2, 2, 3, 3]}
default_edition: 1981

starting_age: 18
term_years: 4
injury_years: 2           # The part of a term that an injured character serves.
most_terms: 7             # After this, only a forced reenlistment keeps a character in.
forced_reenlistment: 12
draft: [navy, marines, army, scouts, merchants, other]    # One for each face of the die.

skill_table_needs:
  advanced_education: EDU 8+

cascades:                 # A character who gains one of these chooses a kind at once.
  Blade Combat: [Dagger, Blade, Foil, Sword, Cutlass, Broadsword, Bayonet, Spear, Halberd, Pike,
                 Cudgel]
  Gun Combat: [Body Pistol, Auto Pistol, Revolver, Carbine, Rifle, Auto Rifle, Shotgun, SMG,
               Laser Carbine, Laser Rifle]
  Vehicle: [Grav Vehicle, Tracked Vehicle, Wheeled Vehicle, Helicopter, Propeller Aircraft,
            Jet Aircraft, Small Watercraft, Large Watercraft, Hovercraft, Submersible]

aging:                    # From the end of this term on: the loss, and the throw that avoids it.
  4: [-1 STR unless 8+, -1 DEX unless 7+, -1 END unless 8+]
  8: [-1 STR unless 9+, -1 DEX unless 8+, -1 END unless 9+]
  12: [-2 STR unless 9+, -2 DEX unless 9+, -2 END unless 9+, -1 INT unless 9+]
crisis_save: 8            # At 0, throw this to recover to 1, or die. Assumed: no DM applies.

mustering_out:
  most_cash_rolls: 3
  cash_dm_skill: Gambling
  benefit_dm_rank: 5
  once_only: [TAS, Scout Ship]
  weapons: {Blade: Blade Combat, Gun: Gun Combat}
pension: {from_terms: 5, credits: 4000, per_further_term: 2000}
noble_titles: {11: Knight, 12: Baron, 13: Marquis, 14: Count, 15: Duke}

services:
  navy:
    title: Navy
    enlist: 8+, +1 if INT 8+, +2 if EDU 9+
    survival: 5+, +2 if INT 7+
    commission: 10+, +1 if SOC 9+
    promotion: 8+, +1 if EDU 8+
    reenlist: 6+
    ranks: [Ensign, Lieutenant, Lt Cmdr, Commander, Captain, Admiral]
    automatic: {5: [+1 SOC], 6: [+1 SOC]}    # By rank; 0 is on joining.
    skills:
      personal: [+1 STR, +1 DEX, +1 END, +1 INT, +1 EDU, +1 SOC]
      service: [Ship's Boat, Vacc Suit, Forward Observer, Gunnery, Blade Combat, Gun Combat]
      advanced: [Vacc Suit, Mechanical, Electronic, Engineering, Gunnery, Jack-of-all-Trades]
      advanced_education: [Medical, Navigation, Engineering, Computer, Pilot, Admin]
    cash: [1000, 5000, 5000, 10000, 20000, 50000, 50000]
    benefits: [Low Passage, +1 INT, +2 EDU, Blade, TAS, High Passage, +2 SOC]
    pension: true
    editions:
      1977:
        skills:
          personal: [+1 STR, +1 DEX, +1 END, +1 SOC, +1 INT, +1 EDU]
          service: [Ship's Boat, Vacc Suit, Forward Observer, Blade Combat, Gun Combat, Gunnery]

  marines:
    title: Marines
    enlist: 9+, +1 if INT 8+, +2 if STR 8+
    survival: 6+, +2 if END 8+
    commission: 9+, +1 if EDU 7+
    promotion: 9+, +1 if SOC 8+
    reenlist: 6+
    ranks: [Lieutenant, Captain, Force Cmdr, Lt Colonel, Colonel, Brigadier]
    automatic: {0: [Cutlass], 1: [Revolver]}
    skills:
      personal: [+1 STR, +1 DEX, +1 END, Gambling, Brawling, Blade Combat]
      service: [Vehicle, Vacc Suit, Blade Combat, Gun Combat, Blade Combat, Gun Combat]
      advanced: [Vehicle, Mechanical, Electronic, Tactics, Blade Combat, Gun Combat]
      advanced_education: [Medical, Tactics, Tactics, Computer, Leader, Admin]
    cash: [2000, 5000, 5000, 10000, 20000, 30000, 40000]
    benefits: [Low Passage, +2 INT, +1 EDU, Blade, TAS, High Passage, +2 SOC]
    pension: true
    editions:
      1977:
        skills:
          service: [ATV, Vacc Suit, Blade Combat, Blade Combat, Gun Combat, Gun Combat]
          advanced: [ATV, Mechanical, Electronic, Tactics, Blade Combat, Gun Combat]

  army:
    title: Army
    enlist: 5+, +1 if DEX 6+, +2 if END 5+
    survival: 5+, +2 if EDU 6+
    commission: 5+, +1 if END 7+
    promotion: 6+, +1 if EDU 7+
    reenlist: 7+
    ranks: [Lieutenant, Captain, Major, Lt Colonel, Colonel, General]
    automatic: {0: [Rifle], 1: [SMG]}
    skills:
      personal: [+1 STR, +1 DEX, +1 END, Gambling, +1 EDU, Brawling]
      service: [Vehicle, Air/Raft, Gun Combat, Forward Observer, Blade Combat, Gun Combat]
      advanced: [Vehicle, Mechanical, Electronic, Tactics, Blade Combat, Gun Combat]
      advanced_education: [Medical, Tactics, Tactics, Computer, Leader, Admin]
    cash: [2000, 5000, 10000, 10000, 10000, 20000, 30000]
    benefits: [Low Passage, +1 INT, +2 EDU, Gun, High Passage, Middle Passage, +1 SOC]
    pension: true
    editions:
      1977:
        skills:
          personal: [+1 STR, +1 DEX, +1 END, Gambling, Brawling, +1 EDU]
          service: [ATV, Air/Raft, Forward Observer, Blade Combat, Gun Combat, Gun Combat]
          advanced: [ATV, Mechanical, Electronic, Tactics, Blade Combat, Gun Combat]

  scouts:
    title: Scouts
    enlist: 7+, +1 if INT 6+, +2 if STR 8+
    survival: 7+, +2 if END 9+
    reenlist: 3+
    automatic: {0: [Pilot]}
    later_term_skills: 2
    skills:
      personal: [+1 STR, +1 DEX, +1 END, +1 INT, +1 EDU, Gun Combat]
      service: [Vehicle, Vacc Suit, Mechanical, Navigation, Electronic, Jack-of-all-Trades]
      advanced: [Vehicle, Mechanical, Electronic, Jack-of-all-Trades, Gunnery, Medical]
      advanced_education: [Medical, Navigation, Engineering, Computer, Pilot, Jack-of-all-Trades]
    cash: [20000, 20000, 30000, 30000, 50000, 50000, 50000]
    benefits: [Low Passage, +2 INT, +2 EDU, Blade, Gun, Scout Ship, none]
    pension: false
    editions:
      1977:
        later_term_skills: 1
        skills:
          personal: [+1 STR, +1 DEX, +1 END, Gun Combat, +1 INT, +1 EDU]
          service: [Air/Raft, Vacc Suit, Navigation, Mechanical, Electronic, Jack-of-all-Trades]
          advanced: [Air/Raft, Mechanical, Electronic, Jack-of-all-Trades, Gunnery, Medical]

  merchants:
    title: Merchants
    enlist: 7+, +1 if STR 7+, +2 if INT 6+
    survival: 5+, +2 if INT 7+
    commission: 4+, +1 if INT 6+
    promotion: 10+, +1 if INT 9+
    reenlist: 4+
    ranks: [4th Officer, 3rd Officer, 2nd Officer, 1st Officer, Captain]
    automatic: {4: [Pilot]}
    skills:
      personal: [+1 STR, +1 DEX, +1 END, +1 STR, Blade Combat, Bribery]
      service: [Vehicle, Vacc Suit, Jack-of-all-Trades, Steward, Electronic, Gun Combat]
      advanced: [Streetwise, Mechanical, Electronic, Navigation, Gunnery, Medical]
      advanced_education: [Medical, Navigation, Engineering, Computer, Pilot, Admin]
    cash: [1000, 5000, 10000, 20000, 20000, 40000, 40000]
    benefits: [Low Passage, +1 INT, +1 EDU, Gun, Blade, Low Passage, Free Trader]
    pension: true
    editions:
      1977:
        skills:
          service: [Steward, Vacc Suit, +1 STR, Gun Combat, Electronic, Jack-of-all-Trades]

  other:
    title: Other
    enlist: 3+
    survival: 5+, +2 if INT 9+
    reenlist: 5+
    skills:
      personal: [+1 STR, +1 DEX, +1 END, Blade Combat, Brawling, -1 SOC]
      service: [Vehicle, Gambling, Brawling, Bribery, Blade Combat, Gun Combat]
      advanced: [Streetwise, Mechanical, Electronic, Gambling, Brawling, Forgery]
      advanced_education: [Medical, Forgery, Electronic, Computer, Streetwise, Jack-of-all-Trades]
    cash: [1000, 5000, 10000, 10000, 10000, 50000, 100000]
    benefits: [Low Passage, +1 INT, +1 EDU, Gun, High Passage, none, none]
    pension: false
    editions:
      1977:
        skills:
          service: [Forgery, Gambling, Brawling, Blade Combat, Gun Combat, Bribery]
