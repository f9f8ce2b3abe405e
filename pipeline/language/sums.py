"""Sums of tallies whose distribution follows from that of one die, with no joint pass."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pipeline.exact import die as dies
from pipeline.exact import laws
from pipeline.exact.keep import ranked_total
from pipeline.exact.laws import Law
from pipeline.language.pools import filtered
from pipeline.language.terms import Term, independent_groups

Pairs = Sequence[tuple[Any, Term]]


def scored_dice(pairs: Pairs) -> list[tuple[Any, Law]] | None:
    """If each die adds to the sum on its own: each independent term's count and scored die."""
    rules: dict[Term, list[dies.Rule]] = {}
    for factor, leaf in pairs:
        if leaf.op != "tally":
            return None
        for part, tests in filtered(leaf.args[0]):
            values = (*part.args[1:], *(value for _, value in tests))
            if part.op != "dice" or any(type(value) is Term for value in values):
                return None
            rules.setdefault(part, []).append((factor, tests, leaf.data))
    if len(independent_groups(list(rules))) < len(rules):
        return None
    return [(part.args[0], dies.scored(part.args[1], tuple(its))) for part, its in rules.items()]


def law_of_sum(pairs: Pairs, law_of: Callable[[Any], Law]) -> Law | None:
    dice = scored_dice(pairs)
    if dice is None:
        return _by_rank(pairs)
    return laws.add_all(
        [
            laws.compound(law_of(count), die) if type(count) is Term else laws.power(die, count)
            for count, die in dice
        ]
    )


def _by_rank(pairs: Pairs) -> Law | None:
    """Totals of ranks in one pool, such as `p - highest(p)`, that leave one run of ranks."""
    changes: dict[int, Any] = {}
    pools = set()
    for factor, leaf in pairs:
        if leaf.op != "tally" or leaf.data != "total":
            return None
        pool = leaf.args[0]
        pool, skip, take = pool.args if pool.op == "ranks" else (pool, 0, pool.args[0])
        if pool.op != "dice" or any(type(value) is Term for value in (*pool.args, skip, take)):
            return None
        pools.add(pool)
        changes[skip] = changes.get(skip, 0) + factor
        changes[skip + take] = changes.get(skip + take, 0) - factor
    edges = sorted(rank for rank, change in changes.items() if change)
    if len(pools) > 1 or len(edges) != 2:
        return None
    count, die = pools.pop().args
    return ranked_total(die, count, edges[0], edges[1] - edges[0]).affine(changes[edges[0]], 0)
