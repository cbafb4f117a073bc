"""Saved games and pickles.

The files in fixtures/ were written by the release that introduced each format. Every later release
must open them, so they are never written again: a new version gets new files.
"""

import copy
import json
import os
import pickle
import re
import stat

import gymnasium as gym
import minesweeper as ms
import numpy as np
import pytest
from support.helpers import describe, describe_batch, fixed, picture, run_python
from support.paths import FIXTURES

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def seeded_game():
    field = ms.Minefield(6, 8, 9, seed=2026)
    field.reveal(2, 3)
    for cell in np.argwhere(field.peek_mines())[:5]:
        field.flag(*cell)
    field.unflag(*cell)
    for cell in np.argwhere(field.counts > 0):
        field.chord(*cell)
    return field


def fixed_game():
    field = fixed("..* ... *..", revealed=np.eye(3, dtype=bool), flood=False)
    field.flag(2, 0)
    field.reveal(0, 2)
    return field


def played_batch():
    options = {"rows": 5, "cols": 14, "mines": 12, "first_click": "safe", "max_steps": 9}
    batch = ms.MinefieldBatch(6, seed=1, rewards={"safe": 0.25}, **options)
    for action in 0, 33, 69:
        batch.step([action] * 6)
    return batch


def played_envs():
    envs = ms.MinesweeperEnv(mask_in_info=True), ms.MinesweeperVectorEnv(2, encoding="onehot")
    for env, action in zip(envs, (40, [40, 0]), strict=True):
        env.reset(seed=1)
        env.step(action)
    return envs


def plain_values():
    return list(ms.Status), ms.Move("flag", 1, 2), ms.Metrics(3, 2, 1), ms.Rewards(win=2.0)


def positions():
    return ms.Position([[-1] * 4] * 3, 2, first_click="opening"), ms.Position([[1, -1]], 1)


def unpickle(name):
    return pickle.loads((FIXTURES / name).read_bytes())


def test_version_1_games_open_whole():
    field = ms.load(FIXTURES / "seeded-v1.json")
    assert {move.kind for move in field.moves} == {"reveal", "flag", "unflag", "chord"}
    assert describe(field) == describe(unpickle("field-v1.pickle")) == describe(seeded_game())
    field = ms.load(FIXTURES / "fixed-v1.json")
    assert describe(field) == describe(fixed_game())
    field.reset()
    assert picture(field) == "0.. .2. ..0"


def test_version_1_pickles_open_whole():
    assert describe_batch(unpickle("batch-v1.pickle")) == describe_batch(played_batch())
    assert unpickle("values-v1.pickle") == plain_values()
    for old, new, action in zip(
        unpickle("envs-v1.pickle"), played_envs(), (3, [3, 80]), strict=True
    ):
        np.testing.assert_equal(old.step(action), new.step(action))
        np.testing.assert_equal(old.reset(), new.reset())


def test_version_1_positions_and_evaluations_open_whole():
    assert unpickle("positions-v1.pickle") == positions()
    result = unpickle("evaluation-v1.pickle")
    assert type(result) is ms.Evaluation
    assert str(result).splitlines() == [
        "win rate  75.00% (95% interval 30.06% to 95.44%)",
        "games     4, seed 1: 3 won, 0 stalled",
        "losses    1 forced, 0 avoidable",
        "rules     4x4/4, first_click=safe, start=(0, 0), flood=True, no_guess=False",
    ]
    assert [game.status for game in result.lost_games] == [ms.Status.LOST] * (4 - result.wins)


def test_a_version_1_no_guess_game_is_played_on_its_stored_layout():
    text = (FIXTURES / "no-guess-v1.json").read_text()
    field, stored = ms.loads(text), json.loads(text)
    assert field.no_guess
    assert stored["rules"]["no_guess"] is True
    assert field.dumps("text").split() == stored["layout"]
    assert str(field).split() == stored["board"]
    # Another release's board for a seed need not be this one's.
    assert ms.loads(json.dumps(stored | {"seed": 5})).dumps("text").split() == stored["layout"]
    needs_a_guess = {"layout": ["....*", "....."], "board": ["0001.", "0001."]}
    needs_a_guess["rules"] = stored["rules"] | {"rows": 2, "cols": 5, "mines": 1}
    with pytest.raises(ms.FormatError, match="not a no-guess board"):
        ms.loads(json.dumps(stored | needs_a_guess | {"moves": [["reveal", 0, 0]]}))


@pytest.mark.parametrize("make", [seeded_game, fixed_game, lambda: ms.Minefield(seed=2**63 - 1)])
@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        lambda field: pickle.loads(pickle.dumps(field, 0)),
        lambda field: ms.loads(json.dumps(json.loads(field.dumps()), sort_keys=True)),
        lambda field: ms.loads(field.dumps().replace("\n", "\r\n").encode("utf-8-sig")),
        lambda field: ms.loads(bytearray(field.dumps().encode("utf-16"))),
    ],
)
def test_a_duplicate_is_whole_and_independent(make, duplicate):
    field = make()
    twin = duplicate(field)
    assert describe(twin) == describe(field)
    while twin.undo():
        assert len(twin.moves) == len(field.moves) - 1
        field.undo()
        assert describe(twin) == describe(field)
    field.reset()
    twin.reset()
    assert describe(twin) == describe(field)


def test_every_cut_is_refused():
    text = seeded_game().dumps().rstrip()
    for length in range(1, len(text)):
        with pytest.raises(ms.FormatError, match=r"cut short.* line \d+"):
            ms.loads(text[:length])


@pytest.mark.parametrize(
    ("make", "edit", "cause"),
    [
        (seeded_game, lambda game: game.update(version=99, new=1), "upgrade minesweeper-rs"),
        (seeded_game, lambda game: game.update(format="chess"), '"format" is "chess"'),
        (seeded_game, lambda game: game.update(seed="5"), "move"),
        (seeded_game, lambda game: game.update(seed="-5"), '"seed": seed must be'),
        (seeded_game, lambda game: game.update(seed=None), 'needs a "layout" and a "start"'),
        (seeded_game, lambda game: game.update(layout=None), "the mines are laid"),
        (seeded_game, lambda game: game.update(moves=[]), "no move has laid the mines"),
        (seeded_game, lambda game: game.update(extra=1), "unknown field `extra`"),
        (seeded_game, lambda game: game.pop("start"), "missing field `start`"),
        (seeded_game, lambda game: game["rules"].update(rows=10**9), '"rules": rows must be'),
        (seeded_game, lambda game: game["rules"].update(cols=9), "row 0 has 8 cells"),
        (seeded_game, lambda game: game["layout"].pop(), '"layout": it has 5 rows'),
        (seeded_game, lambda game: game["layout"].reverse(), "the seed and the first reveal"),
        (seeded_game, lambda game: game["moves"].pop(), "but the moves make it"),
        (seeded_game, lambda game: game["moves"].insert(1, ["reveal", 2, 3]), "changes nothing"),
        (seeded_game, lambda game: game["moves"].insert(1, ["flag", 6, 0]), "move 2 (flag 6 0)"),
        (seeded_game, lambda game: game["moves"].append(["dig", 0, 0]), "unknown variant `dig`"),
        (fixed_game, lambda game: game["moves"].append(["flag", 0, 1]), "after the end"),
        (fixed_game, lambda game: game["rules"].update(mines=3), "2 mines where 3 belong"),
        (fixed_game, lambda game: game["rules"].update(first_click="safe"), 'must be "any"'),
        (fixed_game, lambda game: game.update(start=["ooo"] * 3), "(0, 2) is a mine"),
        (fixed_game, lambda game: game.update(start=["..!"] * 3), "gone off"),
        (fixed_game, lambda game: game.update(layout=["é.."] * 3), "(0, 0) is 'é'"),
    ],
)
def test_an_edit_is_refused_with_its_cause(make, edit, cause):
    game = json.loads(make().dumps())
    edit(game)
    with pytest.raises(ms.FormatError, match=re.escape(cause)):
        ms.loads(json.dumps(game))


@pytest.mark.parametrize("text", ["two\nlines\x1b[2J", "long" * 1000], ids=["controls", "long"])
@pytest.mark.parametrize("key", ["format", "seed", None])
def test_an_error_is_one_short_line_whatever_it_repeats(key, text):
    with pytest.raises(ms.FormatError, match=r"two|long") as caught:
        ms.loads(json.dumps(json.loads(seeded_game().dumps()) | {key or text: text}))
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    "data", ["[]", "[" * 100_000, "\ud800", b"\xff\xfe{", bytes(range(256))], ids=range(5)
)
def test_other_data_is_refused(data):
    with pytest.raises(ms.FormatError):
        ms.loads(data)


@pytest.mark.parametrize("make", [played_batch, lambda: chosen_games()[0]])
def test_a_damaged_batch_pickle_is_refused_or_still_plays(make):
    load, (stored,) = make().__reduce__()
    with pytest.raises(ms.FormatError, match="upgrade"):
        load(stored.replace(b'"version":3', b'"version":99'))
    for index in range(len(stored)):
        with pytest.raises(ms.FormatError):
            load(stored[:index])
        try:
            batch = load(stored[:index] + bytes([stored[index] ^ 0x81]) + stored[index + 1 :])
        except ms.FormatError:
            continue
        batch.step([7] * len(batch))
        assert not (batch.peek_mines() & batch.revealed).any()


def started_games():
    options = ms.Options(6, 7, (6, 9), start="random", rewards={"safe": 0.5})
    form = {"actions": "cell", "encoding": "onehot", "dtype": "uint8", "channels_last": True}
    env, envs = ms.MinesweeperEnv(**form, **options), ms.MinesweeperVectorEnv(2, **form, **options)
    env.reset(seed=1), envs.reset(seed=1)
    environment = ms.Environment(options)
    environment.reset(1)
    return options, env, envs, environment


def test_the_pickles_of_games_with_a_start_go_on_as_the_originals_do():
    """They hold version 4 of the single environment, and version 2 of the vector one."""
    stored = pickle.loads((FIXTURES / "started-v4.pickle").read_bytes())

    def future(options, env, envs, environment):
        steps = env.step((5, 6))[:4], env.reset()[:1], envs.step([(5, 6)] * 2)[:4]
        steps += envs.reset()[:1], environment.step(41), environment.reset()
        return repr(options), [
            (np.asarray(part).dtype, np.asarray(part).tolist()) for step in steps for part in step
        ]

    assert future(*stored) == future(*started_games())


def test_a_later_environment_pickle_is_refused():
    with pytest.raises(ms.FormatError, match="upgrade"):
        ms.MinesweeperEnv().__setstate__((99, {}))


def test_saving_and_its_errors(tmp_path):
    field, path = seeded_game(), tmp_path / "gäme.JSON"
    field.save(path)
    field.save(str(tmp_path / "plain"), format="json")
    assert describe(ms.load(path)) == describe(ms.load(tmp_path / "plain")) == describe(field)
    with pytest.raises(ValueError, match=r"end it in \.json"):
        field.save(tmp_path / "game.sav")
    for use in field.save, ms.load:
        with pytest.raises(FileNotFoundError, match="nowhere"):
            use(tmp_path / "nowhere" / "game.json")
    (tmp_path / "folder.json").mkdir()
    with pytest.raises(OSError, match=r"folder\.json"):
        field.save(tmp_path / "folder.json")
    assert len(list(tmp_path.iterdir())) == 3
    path.write_text("{")
    with pytest.raises(ms.FormatError, match=r"gäme\.JSON: .* cut short"):
        ms.load(path)


@posix_only
def test_a_giant_file_is_refused_unread(tmp_path):
    (path := tmp_path / "sparse.json").touch()
    os.truncate(path, 2**30 + 1)
    with pytest.raises(ms.FormatError, match="at most 1073741824 bytes"):
        ms.load(path)


@posix_only
def test_a_failed_save_leaves_the_old_file(tmp_path):
    seeded_game().save(path := tmp_path / "game.json")
    error = run_python(f"""
        import resource, minesweeper as ms
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
        try:
            ms.Minefield(100, 100).save({str(path)!r})
        except OSError as error:
            print(error.strerror)
    """)
    assert error == "File too large"
    assert describe(ms.load(path)) == describe(seeded_game())
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_a_save_follows_links_and_keeps_permissions(tmp_path):
    path, link = tmp_path / "game.json", tmp_path / "link.json"
    path.touch()
    path.chmod(0o640)
    link.symlink_to(path)
    fixed_game().save(link)
    assert describe(ms.load(path)) == describe(fixed_game())
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def chosen_games():
    """A batch and an environment whose every kind of game needs version 2."""
    pool = [fixed("..* ... *.."), fixed("... ... .**", revealed=np.eye(3, k=1, dtype=bool))]
    options = {"rows": 3, "cols": 3, "first_click": "safe", "rewards": {"blunder": -2, "risk": -1}}
    batch = ms.MinefieldBatch(8, mines=(1, 4), seed=2, **options)
    env = ms.MinesweeperEnv(mines=(1, 4), **options)
    env.reset(seed=2)
    env.step(4)
    batch.step([4] * 8)
    for each in batch, env:
        each.configure(pool=pool)
    batch.step(range(8))
    return batch, env


@pytest.mark.parametrize("version", [2, 3])
def test_pickles_of_chosen_games_open_whole(version):
    old_batch, old_env = unpickle(f"chosen-games-v{version}.pickle")
    batch, env = chosen_games()
    assert len(batch.finished()[0]) > 0
    for action in range(9):
        assert describe_batch(old_batch) == describe_batch(batch)
        np.testing.assert_equal(old_batch.step([action] * 8), batch.step([action] * 8))
    np.testing.assert_equal(old_env.step(0), env.step(0))
    np.testing.assert_equal(old_env.reset(), env.reset())


def test_version_2_pickles_keep_the_rules_that_overrode_their_pools():
    """The fixture has what its release did next with the environment and the batch."""
    (puzzles, env, batch), expected = unpickle("overruled-pools-v2.pickle")
    seen = []
    for action in range(20):
        try:
            seen.append(env.step(action))
        except gym.error.ResetNeeded:
            seen.append(env.reset())
        seen.append((batch.step([action] * 2), batch.observe()))
    assert json.dumps(seen, default=np.ndarray.tolist) == expected
    assert "pool=<2 games>" in repr(puzzles[:2])


def test_stored_rules_open():
    assert unpickle("rules-v1.pickle") == ms.Rules(5, 6, 7, first_click="safe", flood=False)


def test_version_1_pickles_of_ended_games_are_migrated():
    """The fixture has, for each mode, a batch and the arrays that its release saw of it."""
    batches, single, truncated = unpickle("ended-v1.pickle")
    for batch, seen, after_a_step in batches:
        assert describe_batch(batch)[1][:9] == seen
        batch.step([8] * len(batch))
        assert describe_batch(batch)[1][:9] == after_a_step
    assert [single.step(40)[3] for _ in range(2)] == [False, True]
    with pytest.raises(gym.error.ResetNeeded):
        truncated.step(0)
