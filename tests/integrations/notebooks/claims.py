"""What the lessons' prose says, each with code that holds it to its word.

The code runs in the lesson's kernel, straight after the first code cell that follows the words.
There, `labels(_)` gives the percentages drawn on the picture which that cell showed.
"""

HELPERS = """
import re

def labels(picture):
    heat = re.search(r'font-size="10.5".*?</g>', picture)[0]
    return re.findall(r">([^<>]+)</text>", heat)

def provably_safe(position):
    return np.argwhere((position.probabilities() == 0) & (position.counts < 0))
"""

CHALLENGE = "You have not seen its mines, and it can be won without a guess"
NO_SCORES = "the picture leaves it out, and shows just what the rules settle"
# These claims must also hold once a pupil has changed the lesson.
AFTER_ANY_ATTEMPT = {CHALLENGE, NO_SCORES}

CLAIMS = {
    "1_layers_and_flood_fill": {
        "The layers are live": "assert _.tolist() == [[0, 2]]",
        "it is the count of the mines among the cell's neighbours": """
            for r, c in np.argwhere(field.revealed):
                assert sum(mines[cell] for cell in neighbours(field, r, c)) == field.counts[r, c]
        """,
        "the same click on the same board opens one cell": """
            assert dry.revealed.sum() == 1 and np.array_equal(dry.peek_mines(), mines)
        """,
        "see the order in which the cells opened": "assert len(dry.moves) == field.revealed.sum()",
    },
    "2_from_deduction_to_probability": {
        "marks the numbers that it rests on": "assert len(field.position.hint().because) == 1",
        "No number here settles anything alone. Find a safe cell": """
            assert 1 not in wall.tiers() and wall.hint().probability == 0
        """,
        "Nothing can be proved here. Yet the hidden cells are not equally risky": """
            assert not puzzle.tiers().any() and len(set(puzzle.probabilities()[counts == H])) > 1
        """,
        "the 1 and the 3 have to share one, and every cell away from them is safe": """
            away = np.ones((5, 5), bool)
            away[:3, :3] = away[1:4, 1:4] = False
            for layout in layouts_that_fit(sparse):
                assert layout[1:3, 1:3].sum() == 1 and not layout[away].any()
        """,
        "What do you expect with twelve?": "assert ms.Position(counts, mines=12).count_layouts()",
        "until no cell is provably safe. Far too many layouts fit to list": """
            assert not field.done and not len(provably_safe(position))
            assert position.count_layouts() > 10**9
        """,
        "offers a guess": """
            assert 0 < guess.probability < 1 and '"#ms-hint-guess"' in _
        """,
    },
    "3_writing_an_agent": {
        "Here are a thousand, after a click in the middle of each": """
            assert batch.revealed[:, 4, 4].sum() == len(batch) == 1000
        """,
        NO_SCORES: """
            assert set(labels(_)) == {"0", "100"}
            known = np.isfinite(settled) & (batch.counts[0] < 0)
            assert np.array_equal(settled[known], batch[0].position.probabilities()[known])
        """,
        "holds the first hundred losses": "assert len(losses) == 100",
        "the solver shows what the agent could have known": """
            assert missed.probability == 0 and not missed.is_mine
        """,
        CHALLENGE: """
            assert chosen.seed not in [game.seed for game in examples]
            game = challenge.copy()
            game.reveal(*np.argwhere(game.peek_mines())[0])
            display.widget(game)._handle_custom_msg({"do": "retry"}, [])
            assert np.array_equal(game.counts, chosen.counts) and game.revealed.any()
            while not game.done:
                game.reveal(*provably_safe(game.position)[0])
            assert game.status is ms.Status.WON
        """,
    },
    "4_from_constraints_to_sat": {
        "no single number shows a safe cell, but two together do": """
            assert min(position.tiers()[tuple(cell)] for cell in provably_safe(position)) == 2
        """,
        "last the mine total, which is over every hidden cell": """
            assert (len(total[0]), total[1]) == ((position.counts < 0).sum(), 10)
        """,
        "more unknowns than independent rows": "assert np.linalg.matrix_rank(A) < len(columns)",
        "shows 100 for a mine and 0 for a safe cell": 'assert set(labels(_)) == {"0", "100"}',
        "it finds mines but no safe cell": 'assert set(labels(_)) == {"100"}',
        "finds the safe cell that the matrix missed": 'assert "0" in labels(_)',
        "The last puzzle has no safe cell": "assert not len(provably_safe(last))",
    },
}
