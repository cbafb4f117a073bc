"""Tiers and proofs, held against a SAT solver. POSITIONS=20000 makes it a long check."""

import collections
import os

import numpy as np
from support.positions import positions
from support.sat import KINDS, Oracle

POSITIONS = int(os.environ.get("POSITIONS", "500"))


def check_proof(oracle, proof, cell, tiers, truth):
    oracle.check(proof)
    assert (proof[-1].cell, proof[-1].is_mine) == (cell, truth[cell])
    assert max(KINDS.index(step.kind) + 1 for step in proof) == tiers[cell]
    assert all(tiers[step.cell] <= tiers[cell] for step in proof)


def test_tiers_agree_and_every_step_follows_and_is_needed():
    rng, seen = np.random.default_rng(0), collections.Counter()
    for position in positions(POSITIONS, seed=1):
        oracle = Oracle(position)
        tiers, truth = oracle.tiers()
        assert position.tiers().tolist() == tiers.tolist(), position

        safe = [cell for cell in truth if not truth[cell]]
        proof = position.explain()
        assert bool(proof) == bool(safe)
        if proof:
            check_proof(oracle, proof, proof[-1].cell, tiers, truth)
            assert not proof[-1].is_mine
            assert tiers[proof[-1].cell] == min(tiers[cell] for cell in safe)

        for tier in np.unique(tiers).tolist():
            cell = tuple(rng.choice(np.argwhere(tiers == tier)).tolist())
            if tier:
                check_proof(oracle, position.explain(cell), cell, tiers, truth)
            else:
                assert position.explain(cell) == ()
            seen[tier] += 1
    print(sorted(seen.items()))
    assert min(seen[tier] for tier in range(5)) >= 20


def test_proofs_for_a_player_build_on_right_flags_alone():
    rng = np.random.default_rng(2)
    for position in positions(POSITIONS // 2, seed=3):
        oracle, hidden = Oracle(position), position.counts < 0
        truth = oracle.certain(total=True)
        flags = hidden & (
            rng.random(hidden.shape) < np.where(position.probabilities() == 1, 0.7, 0.1)
        )
        right = [cell for cell in truth if truth[cell] and flags[cell]]

        proof = position.explain(near=tuple(map(rng.integers, hidden.shape)), flags=flags)
        assert bool(proof) == (not all(truth.values()))
        assert not proof or not proof[-1].is_mine
        assert not {step.cell for step in proof} & set(right)
        oracle.check(proof, given=[(cell, True) for cell in right])

        for cell in list(truth)[:: 1 + len(truth) // 3]:
            proof = position.explain(cell, flags=flags)
            assert proof[-1].cell == cell
            assert not {step.cell for step in proof[:-1]} & set(right)
            known = [(other, True) for other in right if other != cell]
            for step in proof:
                assert oracle.follows(
                    step.cell, step.is_mine, known, step.because, step.kind == "total"
                )
                known.append((step.cell, step.is_mine))
