"""Measures `MinesweeperVecEnv` against a `DummyVecEnv` of the single environment.

Run it where Stable-Baselines3 is installed: `.venv-trainers/bin/python benches/sb3.py`.
"""

import importlib.metadata
import time

import minesweeper as ms
from minesweeper.sb3 import MinesweeperVecEnv
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv
from timing import Sampler, medians, millions
from workloads import BOARDS, LEVELS, Recording


def vec_env_rate(env: VecEnv, recording: Recording) -> Sampler:
    seeds = ms.MinefieldBatch(BOARDS, seed=0).seeds.tolist()

    def sample() -> float:
        # DummyVecEnv.seed() would give game i the seed i, and so other games than those recorded.
        env._seeds = seeds
        env.reset()
        for actions in recording.warm_up:
            env.step(actions)
        start = time.process_time()
        for actions in recording.timed:
            observations, *_rest = env.step(actions)
        seconds = time.process_time() - start
        assert (observations == recording.end).all(), "the replay strayed from the recording"
        return BOARDS * len(recording.timed) / seconds

    return sample


def main() -> None:
    print(f"Stable-Baselines3 {importlib.metadata.version('stable-baselines3')}\n")
    print("| measure | measured | result |\n|---|---|---|")
    for level, board in LEVELS.items():
        recording = Recording(BOARDS, 40, **board)
        native = MinesweeperVecEnv(BOARDS, threads=1, **board)
        dummy = DummyVecEnv([lambda board=board: ms.MinesweeperEnv(**board)] * BOARDS)
        ours, theirs = medians(vec_env_rate(native, recording), vec_env_rate(dummy, recording))
        name = f"`MinesweeperVecEnv` against `DummyVecEnv`, {level}"
        print(f"| {name} | {millions(ours, theirs)} | {ours / theirs:.0f}x |", flush=True)


if __name__ == "__main__":
    main()
