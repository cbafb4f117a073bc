"""
The compiled engine. Private: use the names in `minesweeper`.
"""

from _typeshed import Incomplete
from minesweeper._engine.batch import MinefieldBatch as MinefieldBatch2
from minesweeper._engine.environment import Environment as Environment2
from minesweeper._engine.field import Minefield as Minefield2
from minesweeper._engine.options import Options as Options2
from minesweeper._engine.position import Position as Position2
from minesweeper._engine.rules import Rules as Rules2
from numpy import bool_, float32, float64, int64, int8, uint32
from numpy.typing import NDArray
from typing import Any, Final, SupportsFloat, SupportsIndex, final
from typing_extensions import disjoint_base

__all__ = ["VERSION", "Environment", "Minefield", "MinefieldBatch", "Options", "Pool", "Position", "Rules", "Dealer", "Episodes", "as_index", "as_int64", "blame", "check_length", "check_rewards", "encode", "estimate", "given_or_drawn", "load_batch", "load_options", "load_pool", "loads", "note_fork", "open_safe_cells", "parse_game", "percent", "pooled_games", "probabilities", "puzzles", "random_clicks", "record_clicks", "replay_clicks", "review", "score", "start_clicks", "step_in_estimate", "stream_seeds", "with_safe_cells_open"]

VERSION: Final[str]

@disjoint_base
class Environment:
    def _configure(self, /, mines: SupportsIndex, most_mines: SupportsIndex | None, pool: Pool | None) -> None: ...
    def _field(self, /) -> Minefield: ...
    @staticmethod
    def _new(options: Options, field: Minefield | None, seed: SupportsIndex | None, steps: SupportsIndex | None, skips: SupportsIndex) -> Environment2: ...
    def _progress(self, /) -> tuple[int, int | None, int]:
        """
        The constructor's `seed`, `steps` and `skips`.
        """
    def action_masks(self, /) -> NDArray[bool_]:
        """
        Fresh bools of shape `(rows * cols,)` that are true at the hidden cells that have no flag.
        """
    @property
    def next_seed(self, /) -> int:
        """
        The seed of the game that a `reset` with no seed would start.
        """
    @property
    def options(self, /) -> Options2:
        """
        The options as they now stand.
        """
    def reset(self, /, seed: SupportsIndex | None = None) -> tuple[NDArray[int8], float, bool, bool, bool, int, int | None]:
        """
        Start the game of `seed`, or with no seed the next game, and return a `Step`'s fields.
        """
    def skip(self, /, limit: SupportsIndex) -> tuple[NDArray[int8], float, bool, bool, bool, int, int | None] | None:
        """
        Spend a step on no click, which pays `repeat`, and return what `step` would.

        If that makes `limit` skips in a row, it terminates the episode and pays `loss` instead.
        """
    def step(self, /, action: SupportsIndex) -> tuple[NDArray[int8], float, bool, bool, bool, int, int | None] | None:
        """
        Reveal the cell `row * cols + col`, and return a `Step`'s fields as a plain tuple.

        If no episode is running, it changes nothing and returns None.
        """

@disjoint_base
class Minefield:
    def __str__(self, /) -> str:
        """
        A line for each row: `0` to `8`, `.` if hidden, `F` for a flag, `!` for the mine that went off.
        """
    def _dump(self, /, format: Any) -> bytes: ...
    @staticmethod
    def _from_mines(layout: Any, revealed: Any | None, flood: bool) -> Minefield2: ...
    def _metrics(self, /) -> tuple[int, int, int]: ...
    def _moves(self, /) -> list[tuple[str, int, int]]: ...
    @staticmethod
    def _new(rules: dict, seed: SupportsIndex | None) -> Minefield2: ...
    def _play(self, /, kind: Any, row: SupportsIndex, col: SupportsIndex) -> int: ...
    def _rules(self, /) -> Incomplete: ...
    def _status(self, /) -> int: ...
    def chord(self, /, row: SupportsIndex, col: SupportsIndex | None = None) -> int:
        """
        Reveal the unflagged neighbours of an open number that has just that many flags.

        Returns how many safe cells that opened. If a flag is wrong, the safe cells still
        open and the first mine in row order goes off.
        """
    @property
    def cols(self, /) -> int:
        """
        The number of columns.
        """
    def copy(self, /) -> Minefield2:
        """
        An independent copy, with its moves.
        """
    @property
    def counts(self, /) -> NDArray[int8]:
        """
        0 to 8 where revealed and -1 elsewhere: a live, read-only view of int8, `(rows, cols)`.
        """
    @property
    def done(self, /) -> bool:
        """
        Whether the game is won or lost.
        """
    @property
    def exploded(self, /) -> tuple[int, int] | None:
        """
        The `(row, col)` of the mine that went off, or None.
        """
    def flag(self, /, row: SupportsIndex, col: SupportsIndex | None = None) -> None:
        """
        Flag a hidden cell, which keeps it shut to reveals and floods.
        """
    @property
    def flagged(self, /) -> NDArray[bool_]:
        """
        The flags: a live, read-only view of bools, `(rows, cols)`.
        """
    @property
    def is_laid(self, /) -> bool:
        """
        Whether the mines are laid. A protected first reveal lays them, and its undo lifts them.
        """
    @property
    def mines(self, /) -> int:
        """
        The number of mines.
        """
    @property
    def mines_left(self, /) -> int:
        """
        The mines less the flags. It can go below 0.
        """
    def peek_mines(self, /) -> NDArray[bool_]:
        """
        A bool copy of the layout, true at the mines. Raises ValueError before they are laid.
        """
    @property
    def position(self, /) -> Position2:
        """
        What the player sees now, as a `Position` to reason about. Flags are left out.
        """
    def reset(self, /, seed: SupportsIndex | None = None) -> None:
        """
        Start the game of `seed` in the same memory, so that views stay live.

        With no seed, moves on to one derived from the current seed. A fixed layout starts
        over, and raises ValueError if it is given a seed.
        """
    def reveal(self, /, row: SupportsIndex, col: SupportsIndex | None = None) -> int:
        """
        Open a cell, and the opening around it if it touches no mine.

        Returns how many safe cells that opened: 0 for a mine, a flag or an open cell.
        """
    @property
    def revealed(self, /) -> NDArray[bool_]:
        """
        The open cells: a live, read-only view of bools, `(rows, cols)`.
        """
    @property
    def rows(self, /) -> int:
        """
        The number of rows.
        """
    @property
    def rules(self, /) -> Rules2:
        """
        The options but the seed, as one value.
        """
    @property
    def seed(self, /) -> int | None:
        """
        The seed of this game, or None for a fixed layout.
        """
    @property
    def shape(self, /) -> tuple[int, int]:
        """
        `(rows, cols)`.
        """
    def toggle_flag(self, /, row: SupportsIndex, col: SupportsIndex | None = None) -> None:
        """
        Flag a hidden cell, or remove its flag if it has one.
        """
    def undo(self, /) -> bool:
        """
        Take back the last move, a fatal one too. Returns False if there is none.
        """
    def unflag(self, /, row: SupportsIndex, col: SupportsIndex | None = None) -> None:
        """
        Remove a cell's flag.
        """

@disjoint_base
class MinefieldBatch:
    def __len__(self, /) -> int: ...
    def _best_moves(self, /, strength: Any) -> NDArray[int64]: ...
    def _configure(self, /, mines: SupportsIndex, most_mines: SupportsIndex | None, pool: Pool | None) -> None: ...
    def _judge(self, /, actions: Any) -> tuple[NDArray[int8], NDArray[float64]]: ...
    @staticmethod
    def _new(options: Options, size: SupportsIndex | None, seed: Any, autoreset: Any, threads: SupportsIndex | None) -> MinefieldBatch2:
        """
        With no `size`, game `i` is game `i` of the options' pool.
        """
    def _observe(self, /, encoding: Any, dtype: str | None, channels_last: bool, out: Any | None) -> Any: ...
    def _outcomes(self, /, actions: Any) -> NDArray[float64]: ...
    def _play(self, /, actions: Any, by_cell: bool, encoding: Any, dtype: str | None, channels_last: bool) -> tuple[Any, NDArray[float32], NDArray[bool_], NDArray[bool_], NDArray[bool_], NDArray[int64] | None, tuple[NDArray[int64], NDArray[int64], NDArray[int64], NDArray[int8], Any] | None]: ...
    def _play_out(self, /, strength: Any) -> NDArray[bool_]: ...
    def _probabilities(self, /, on_limit: Any) -> NDArray[float64]: ...
    def _put(self, /, indices: Any, games: Any) -> None: ...
    def _put_one(self, /, index: SupportsIndex, games: Any) -> None: ...
    def _resample(self, /, seed: Any, mask: Any | None) -> None: ...
    def _reset(self, /, seed: Any, mask: Any | None) -> None: ...
    def _rules(self, /) -> Incomplete: ...
    def _step(self, /, actions: Any) -> tuple[NDArray[float32], NDArray[bool_], NDArray[bool_]]: ...
    def _stored(self, /) -> bytes: ...
    def _take(self, /, indices: Any) -> MinefieldBatch2: ...
    def _take_one(self, /, index: SupportsIndex) -> Minefield2: ...
    def action_masks(self, /) -> NDArray[bool_]:
        """
        Fresh bools of shape `(size, rows * cols)` that are true at the hidden cells.
        """
    @property
    def autoreset(self, /) -> str:
        """
        When a finished game gives way: "same_step", "next_step" or "disabled".
        """
    @property
    def cols(self, /) -> int:
        """
        The number of columns of each board.
        """
    def copy(self, /) -> MinefieldBatch2:
        """
        An independent copy.
        """
    @property
    def counts(self, /) -> NDArray[int8]:
        """
        0 to 8 where revealed, else -1: a live, read-only view of int8, `(size, rows, cols)`.
        """
    @property
    def done(self, /) -> NDArray[bool_]:
        """
        Which of the games shown are won, lost or truncated: a fresh bool array.
        """
    def finished(self, /) -> tuple[NDArray[int64], NDArray[int8], NDArray[int64]]:
        """
        The games that the last step ended, as they ended: `(indices, counts, seeds)`.

        A place that has been reset or given a game since then is left out.
        """
    def finished_games(self, /) -> MinefieldBatch2 | None:
        """
        The games of `finished()`, mines included, as a batch with autoreset disabled; or None.
        """
    @property
    def max_steps(self, /) -> int:
        """
        The steps after which a game is truncated.
        """
    @property
    def mine_totals(self, /) -> NDArray[int64]:
        """
        The number of mines in each of the games now running: a fresh int64 array.
        """
    def open_safe(self, /) -> NDArray[int64]:
        """
        Open provably safe cells until each game is won or needs a guess.

        Returns how many cells each game opened, as int64 `(size,)`. It is no step, so it pays
        no reward and does not count towards `max_steps`. A blank or finished game is left
        alone. It needs `autoreset="disabled"`.
        """
    @property
    def options(self, /) -> Options2:
        """
        The options of its games as one value, as they now stand.
        """
    def peek_mines(self, /) -> NDArray[bool_]:
        """
        A bool copy of the layouts, `(size, rows, cols)`: all False where none is laid yet.
        """
    @property
    def pool_indices(self, /) -> NDArray[int64]:
        """
        Which game of the pool each is, or -1 for one that is not from it: a fresh int64 array.
        """
    @property
    def revealed(self, /) -> NDArray[bool_]:
        """
        The open cells: a live, read-only view of bools, `(size, rows, cols)`.
        """
    @property
    def rows(self, /) -> int:
        """
        The number of rows of each board.
        """
    @property
    def seeds(self, /) -> NDArray[int64]:
        """
        The seeds of the games now running: a fresh int64 array.
        """
    @property
    def size(self, /) -> int:
        """
        The number of games, as `len` gives it.
        """
    @property
    def steps(self, /) -> NDArray[int64]:
        """
        The steps taken in the games now running: a fresh int64 array.
        """
    @property
    def threads(self, /) -> int | None:
        """
        The number of threads that was asked for, or None to suit the batch and the machine.
        """
    def tiers(self, /) -> NDArray[int8]:
        """
        Each game's `Position.tiers`: int8 `(size, rows, cols)`.
        """
    @property
    def won(self, /) -> NDArray[bool_]:
        """
        Which games the last step won: a fresh bool array.
        """

@disjoint_base
class Options:
    @staticmethod
    def _new(rules: dict, most_mines: SupportsIndex | None, pool: Pool | None, start: Incomplete | None, rewards: Incomplete, max_steps: SupportsIndex | None) -> Options2: ...
    def _pool_size(self, /) -> int | None: ...
    def _rewards(self, /) -> Incomplete: ...
    def _rules(self, /) -> Incomplete: ...
    def _start(self, /) -> Incomplete | None: ...
    def _stored(self, /) -> bytes: ...
    def _totals(self, /) -> tuple[int | None, int | None]:
        """
        The total, or the least and the most of a range. Under a pool there is neither.
        """
    @property
    def cols(self, /) -> int:
        """
        The number of columns of each board.
        """
    @property
    def max_steps(self, /) -> int:
        """
        The steps after which a game is truncated.
        """
    @property
    def pool(self, /) -> MinefieldBatch2 | None:
        """
        A new batch that shows each game of the pool once, in order; or None if there is no pool.
        """
    @property
    def rows(self, /) -> int:
        """
        The number of rows of each board.
        """

@final
class Pool:
    """
    Copies of some games, for options to draw from.
    """
    MAX_SIZE: Final[int]
    @staticmethod
    def of_batch(batch: MinefieldBatch) -> Pool: ...
    @staticmethod
    def of_fields(fields: list) -> Pool:
        """
        The list must not be empty.
        """
    @staticmethod
    def of_layouts(layouts: Any, revealed: Any | None, flood: bool, no_guess: bool) -> Pool:
        """
        The caller's word is taken for `no_guess`.
        """
    def shared_rules(self, /) -> tuple[int, int, bool]:
        """
        The `rows`, `cols` and `flood` that its games share.
        """

@disjoint_base
class Position:
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __ne__(self, value: object, /) -> bool: ...
    def __repr__(self, /) -> str: ...
    def __str__(self, /) -> str: ...
    def _best_move(self, /, strength: Any) -> tuple[int, int]: ...
    def _constraints(self, /) -> tuple[NDArray[uint32], NDArray[uint32]]:
        """
        The cells of every equation in turn, and for each equation, its cells' count and its mines.
        """
    def _dump(self, /, format: Any) -> bytes: ...
    def _explain(self, /, cell: tuple[SupportsIndex, SupportsIndex] | None, near: tuple[SupportsIndex, SupportsIndex] | None, flags: Any | None) -> list[tuple[tuple[int, int], bool, str, list[tuple[int, int]], str, str | None, bytes]]: ...
    def _explain_all(self, /) -> list[tuple[tuple[int, int], bool, str, list[tuple[int, int]], str, str | None, bytes]]: ...
    def _fewest_numbers(self, /) -> list[tuple[int, int]]: ...
    def _first_click(self, /) -> str: ...
    def _hint(self, /, known_mines: Any | None) -> tuple[tuple[int, int], bool, float, list[tuple[int, int]], str, bytes]: ...
    def _judge(self, /, row: SupportsIndex, col: SupportsIndex) -> tuple[int, float]: ...
    @staticmethod
    def _new(counts: Any, mines: SupportsIndex, first_click: Any) -> Position2: ...
    @staticmethod
    def _parse(data: bytes, mines: SupportsIndex | None, format: Any | None, hidden: Any | None, shape: tuple[SupportsIndex, SupportsIndex] | None) -> Position2: ...
    def count_layouts(self, /) -> int:
        """
        Exactly how many layouts fit.
        """
    @property
    def counts(self, /) -> NDArray[int8]:
        """
        A copy of the counts: int8 `(rows, cols)`, with -1 for hidden.
        """
    @property
    def mines(self, /) -> int:
        """
        The number of mines.
        """
    def probabilities(self, /) -> NDArray[float64]:
        """
        Each cell's exact chance of being a mine: float64 `(rows, cols)`.

        It is 0.0 only where a cell is open or provably safe, and 1.0 only at a sure mine.
        """
    def sample(self, /, n: SupportsIndex, seed: SupportsIndex | None = None) -> NDArray[bool_]:
        """
        `n` layouts drawn uniformly from those that fit: bool `(n, rows, cols)`, of at most 2**31 cells.

        A blank position whose first click is protected raises ValueError, since its mines
        depend on that click. `MinefieldBatch.resample` draws such games.
        """
    def tiers(self, /) -> NDArray[int8]:
        """
        The weakest reasoning that settles each cell, safe or mine: int8 `(rows, cols)`.

        It is 1 for one number at a time, 2 for any two, 3 for all the numbers and 4 for those
        and the mine total. It is 0 for an open cell, and for one that nothing settles.
        """
    def why_guess(self, /, row: SupportsIndex, col: SupportsIndex) -> str | None:
        """
        In words, why this forced guess is a good one although another cell is safer.

        It is None unless the guess is provably as good as any, or is the best bot's own choice.
        It is also None for a cell of least risk, and wherever some cell is provably safe.
        """
    def win_chances(self, /) -> NDArray[float64]:
        """
        The chance of winning after each click, with perfect play: float64 `(rows, cols)`.

        It is NaN where a cell is open. It is exact, so it raises `SolverLimitError` unless few
        layouts fit: some thousands, as a rule, and never over 65,535.
        """

@disjoint_base
class Rules:
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __ne__(self, value: object, /) -> bool: ...
    @staticmethod
    def _new(rules: dict) -> Rules2: ...
    def _rules(self, /) -> Incomplete: ...
    def action(self, /, row: SupportsIndex, col: SupportsIndex) -> int:
        """
        The action `row * cols + col` for a cell. A cell off the board raises `IndexError`.
        """
    @property
    def cols(self, /) -> int:
        """
        The number of columns.
        """
    @property
    def mines(self, /) -> int:
        """
        The number of mines.
        """
    @property
    def rows(self, /) -> int:
        """
        The number of rows.
        """

def Dealer(*arguments) -> tuple: ...
def Episodes(*arguments) -> tuple: ...

def as_index(name: str, value: SupportsIndex) -> int:
    """
    As `as_int64`, for a row, a column or an action.
    """

def as_int64(name: str, value: SupportsIndex) -> int:
    """
    An integer of at most 64 bits as an `int`. `name` is what an error calls it.
    """

def blame(batch: MinefieldBatch) -> NDArray[int8]:
    """
    For each game, the verdict that an evaluation gives the click that lost it, or -1.
    """

def check_length(length: SupportsIndex) -> None:
    """
    Raise if a file of this many bytes is too long to read.
    """

def check_rewards(rewards: Incomplete) -> None:
    """
    Raise unless every term is within the limit.
    """

def encode(counts: Any, encoding: Any, dtype: str | None, channels_last: bool, out: Any | None, mines: Any | None) -> Any:
    """
    `mines` has a total for each board.
    """

def estimate(policy: Any, batch: MinefieldBatch, stated: tuple[Incomplete | None, bool]) -> NDArray[float64]:
    """
    Like `score`, but returns what each game adds to an estimate.
    """

def given_or_drawn(seed: SupportsIndex | None) -> int:
    """
    Check a seed, or draw one if it is None.
    """

def load_batch(stored: bytes) -> MinefieldBatch2: ...
def load_options(stored: bytes) -> Options2: ...
def load_pool(stored: bytes) -> MinefieldBatch2: ...
def loads(stored: str) -> Minefield2: ...

def note_fork() -> None:
    """
    To be called in each child, just after its fork.
    """

def open_safe_cells(batch: MinefieldBatch) -> None:
    """
    Like `batch.open_safe`, but a game beyond the solver's limit opens what it can.
    """

def parse_game(data: bytes, format: Any | None, shape: tuple[SupportsIndex, SupportsIndex] | None) -> Minefield2: ...

def percent(chance: SupportsFloat | SupportsIndex) -> str:
    """
    A chance as a whole percentage.
    """

def pooled_games(options: Options, seed: SupportsIndex, is_held_out: bool, threads: SupportsIndex | None) -> tuple[MinefieldBatch2, bytes]:
    """
    A batch that shows each game of the options' pool once, in order, under a stream's seeds; and
    the pool as bytes, for a digest.
    """

def probabilities(counts: Any, mines: Any, first_click: Any, on_limit: Any) -> NDArray[float64]:
    """
    `mines` has a total for each board.
    """

def puzzles(n: SupportsIndex, kind: Any, rules: Rules, min_numbers: SupportsIndex, split: Any | None, seed: SupportsIndex | None) -> MinefieldBatch2: ...

def random_clicks(batch: MinefieldBatch, epsilon: SupportsFloat | SupportsIndex) -> NDArray[int64]:
    """
    The random action that each game takes in its next step, or -1 where its policy chooses.
    """

def record_clicks(policy: Any, batch: MinefieldBatch, stated: tuple[Incomplete | None, bool], epsilon: SupportsFloat | SupportsIndex) -> tuple[NDArray[int64], NDArray[int64]]:
    """
    Like `score`, but returns the clicks.
    """

def replay_clicks(batch: MinefieldBatch, actions: Any, lengths: Any, guesses_only: bool, counts: Incomplete) -> tuple[NDArray[float32], NDArray[float32], NDArray[bool_], NDArray[bool_], NDArray[int8]]:
    """
    Make recorded clicks in copies of the batch's games, and fill `counts` with the board before
    each click.
    """

def review(field: Minefield) -> tuple[list[tuple[tuple[str, int, int], int, float, tuple[int, int] | None, bool, float, int]], float]:
    """
    The reviewed moves, and the luck.
    """

def score(policy: Any, batch: MinefieldBatch, stated: tuple[Incomplete | None, bool], lost_games_wanted: SupportsIndex, stalled_games_wanted: SupportsIndex) -> tuple[NDArray[bool_], NDArray[int8], list[Minefield2], list[Minefield2]]:
    """
    Have a built-in policy play copies of the batch's games.
    """

def start_clicks(batch: MinefieldBatch, start: Incomplete) -> NDArray[int64]:
    """
    The action with which each game of the batch starts.
    """

def step_in_estimate(batch: MinefieldBatch, actions: Any, chances: Incomplete) -> NDArray[float64]:
    """
    Step the games of an estimate, and return the chance that each has lived this long. `chances`
    are those from before the step.
    """

def stream_seeds(seed: SupportsIndex, is_held_out: bool, first: SupportsIndex, end: SupportsIndex) -> list[int]:
    """
    The seeds of a stream's games from `first` up to `end`.
    """

def with_safe_cells_open(field: Minefield) -> Minefield2:
    """
    A copy of the game in which those same cells have been revealed, each as a move.
    """
