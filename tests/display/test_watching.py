"""Watching a policy in the widget, without a browser."""

import html
import json
import re

import minesweeper as ms
import numpy as np
import pytest
from minesweeper._play.agent import Agent
from minesweeper.display._watching import WatchingController


def watch(field, policy=None, heat=None):
    return WatchingController(field, policy and Agent(policy), heat)


def send(controller, do, **details):
    controller.handle({"do": do, **details})
    return json.loads(json.dumps(controller.view()))


def ringed(view):
    (action,) = (int(at) for at, mark in view["marks"].items() if mark == "next-move")
    return divmod(action, view["size"]["cols"])


def test_a_random_policy_makes_the_move_that_was_ringed_even_under_a_flag(field):
    controller = watch(field, "random")
    row, col = ringed(controller.view())
    assert ringed(send(controller, "flag", row=row, col=col)) == (row, col)
    send(controller, "policy-move")
    assert field.moves[-1] == ("reveal", row, col)


def test_a_policy_plays_to_the_end_and_not_while_the_player_looks_back(field):
    controller = watch(field, "best")
    send(controller, "review", move=0)
    assert "earlier move" in send(controller, "policy-move")["message"]
    view = send(controller, "review", move=1)
    while view["watch"]["seconds"] is not None:
        cell = field.position.best_move()
        assert f"{cell}" in view["watch"]["words"]
        view = send(controller, "policy-move")
        assert field.moves[-1] == ("reveal", *cell)
    assert send(controller, "policy-move") == view | {"seconds": view["seconds"]}
    assert view["status"] == "won"


@pytest.mark.parametrize("spread", [1, 50], ids=["shares", "scores"])
def test_heat_is_drawn_as_svg_draws_it_until_the_true_odds_are_asked_for(field, spread):
    values = np.random.default_rng(0).random(81) * spread
    controller = watch(field, heat=lambda counts, mines: values * (mines == 10))
    view, svg = controller.view(), ms.display.svg(field, heat=values)
    assert set(map(int, view["heat"])) == set(np.flatnonzero(~field.revealed))
    labels = re.findall(r">([^<>]+)</text>", svg)
    for fill, _, label in view["heat"].values():
        assert fill in svg
        assert html.escape(label) in labels
    assert not view["watch"]["hasPolicy"]
    plain = send(watch(field), "probabilities")
    assert send(controller, "probabilities")["heat"] == plain["heat"]


def test_a_policys_own_probabilities_are_the_default_heat(field):
    def policy(boards):
        return (boards < 0).reshape(len(boards), -1).argmax(axis=1)

    policy.probabilities = lambda counts: np.full(counts.shape, 0.4)
    for heat, label in (None, "40"), (lambda counts: counts * -7, "7"):
        assert {look[2] for look in watch(field, policy, heat).view()["heat"].values()} == {label}


def test_a_failing_policy_gives_a_message_loses_no_game_and_may_be_asked_again(field):
    answers = [ZeroDivisionError("<b>"), [40], [np.flatnonzero(~field.revealed)[0]]]

    def policy(boards):
        if isinstance(answer := answers.pop(0), Exception):
            raise answer
        return answer

    controller = watch(field, policy, heat=lambda counts: "hot")
    shown = controller.view()["watch"]
    assert "The policy failed: ZeroDivisionError: <b>. The heat function failed" in shown["words"]
    assert (shown["hasFailed"], shown["seconds"]) == (True, None)
    assert "(4, 4), which is open" in send(controller, "policy-move")["watch"]["words"]
    assert len(field.moves) == 1
    controller.handle({"do": "policy-move"})
    assert len(field.moves) == 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Agent("good"), '"fast", "best" or a function'),
        (lambda: Agent(len, encoding="pixels"), "onehot"),
        (lambda: watch(ms.Minefield(), heat=np.zeros((9, 9))), "function of the counts"),
    ],
)
def test_what_cannot_be_watched_is_refused_at_once(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()
