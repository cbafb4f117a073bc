"""Teaches MaskablePPO from reward alone, and writes ppo.zip and ppo.png.

pip install '.[sb3]' matplotlib
python examples/train_ppo.py
minesweeper evaluate examples/train_ppo.py:policy
"""

from functools import cache, partial

import minesweeper as ms
import numpy as np
from learning_curve import LearningCurve, parse_options
from minesweeper.sb3 import MaskableConvPolicy, MinesweeperVecEnv
from sb3_contrib import MaskablePPO
from stable_baselines3.common.utils import LinearSchedule

MODEL = "ppo.zip"
BOARDS = 256


def choose(model: MaskablePPO, counts: np.ndarray) -> np.ndarray:
    hidden = (counts < 0).reshape(len(counts), -1)
    return model.predict(counts, action_masks=hidden, deterministic=True)[0]


@cache
def saved_model() -> MaskablePPO:
    return MaskablePPO.load(MODEL)


def policy(counts: np.ndarray) -> np.ndarray:
    """The saved model, for `minesweeper evaluate`."""
    return choose(saved_model(), counts)


def main() -> None:
    no_luck = "train on games without luck; the model is judged on ordinary ones"
    options = parse_options(__doc__.splitlines()[0], steps=600_000, no_luck=no_luck)
    # A player who never sets off a mine wins, so the only reward is -1 for a mine. With a gamma of
    # 0, each click is judged by its own result, and not by the luck of later clicks.
    rewards = ms.Rewards(win=0, loss=-1, progress=0)
    env = MinesweeperVecEnv(BOARDS, rewards=rewards, luck=not options.no_luck)
    model = MaskablePPO(
        MaskableConvPolicy,
        env,
        gamma=0,
        # The entropy bonus keeps the agent trying cells that it is unsure of, which teach it most.
        ent_coef=0.1,
        # Fresh games cost far less than the network does, so no step is used twice.
        n_epochs=1,
        n_steps=8,
        batch_size=256,
        learning_rate=LinearSchedule(1e-2, 2e-4, end_fraction=1),
        seed=options.seed,
    )
    curve = LearningCurve("MaskablePPO", partial(choose, model), options.steps, options.games)

    def on_step(*_: object) -> bool:
        curve.advance(BOARDS)
        return True

    model.learn(options.steps, callback=on_step)
    model.save(MODEL)
    curve.finish("ppo.png")


if __name__ == "__main__":
    main()
