"""House rules drawn at random."""

from bot.rules import VARIANTS, house, house_rules


def random_rules(random, most_lower=9):
    base = random.choice([each for each in VARIANTS.values() if not each.large])
    had = {row.id for row in base.rows if not row.upper}
    possible = [row.id for row in house.lower_rows(base) if row.id != "five_of_a_kind"]
    rows = set(random.sample(possible, random.randint(1, most_lower)))
    further = random.choice([0, 50, 200])
    rows = {"yahtzee", *sorted(rows)[1:]} if further else rows
    return house_rules(
        base.id,
        bonus=random.randint(0, 200),
        bonus_from=random.randint(1, 105),
        points={row: random.randint(1, 200) for row in sorted(rows) if random.random() < 0.5},
        add=rows - had,
        drop=had - rows,
        joker_bonus=further,
        forced=random.random() < 0.4,
    )
