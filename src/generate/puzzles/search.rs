//! Finds one puzzle, by playing games until one comes to a position of the wanted kind.
//!
//! Each turn of such a game opens every safe cell of the lowest tier that has any. If no cell is
//! provably safe, the turn opens a random cell that happens to be safe. So a puzzle depends only on
//! its seed and on the definition of the tiers, and users rely on that never changing.

use super::{PuzzleKind, head_start};
use crate::game::{Cell, Rules, Seed, Setup, Shape, Start, bits};
use crate::proof::{Tier, default_proof_pattern, fewest_numbers};
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Error, Result, memory};

/// On a board with more cells than this, `head_start` plays the easy start of each game.
const LARGE_BOARD: usize = 4096;

/// How many positions the search for one puzzle may examine before it gives up. A position counts
/// if it starts a game, if single numbers prove nothing safe in it, or if it is tested against
/// `min_numbers`.
fn most_positions(shape: Shape) -> usize {
    ((1 << 24) / shape.cells()).max(256)
}

/// Plays games until one reaches a puzzle. One search serves for many, to save allocating.
pub struct PuzzleSearch {
    kind: PuzzleKind,
    min_numbers: usize,
    setup: Setup,
    /// The knowledge of a board with nothing open, which each game starts from.
    blank: Knowledge,
    /// The current game's layout and its open cells, as bit planes.
    mines: Vec<u64>,
    open: Vec<u64>,
    hidden_safe_cells: usize,
    /// What single numbers settle in the current game. A mine found by a higher tier is kept out,
    /// since later positions would inherit it, and would then seem to need a lower tier than they do.
    game: Knowledge,
    /// A copy of `game` in which the higher tiers are tried.
    deeper: Knowledge,
    counter: LayoutCounter,
    /// The cells to open in this turn.
    turn: Vec<PaddedCell>,
    positions_left: usize,
}

impl PuzzleSearch {
    pub fn new(rules: Rules, kind: PuzzleKind, min_numbers: usize) -> Result<Self> {
        let shape = rules.shape();
        Ok(Self {
            kind,
            min_numbers,
            setup: Setup::new(rules)?,
            blank: Knowledge::blank(&rules)?,
            mines: bits::empty(shape)?,
            open: bits::empty(shape)?,
            hidden_safe_cells: 0,
            game: Knowledge::default(),
            deeper: Knowledge::default(),
            counter: LayoutCounter::default(),
            turn: Vec::new(),
            positions_left: 0,
        })
    }

    /// Plays the games of `seed` in turn, and stays at the first puzzle that one of them reaches.
    pub fn find(&mut self, seed: Seed, meter: &mut Meter) -> Result<()> {
        let (shape, mines) = (self.setup.rules.shape(), self.setup.rules.mines());
        self.positions_left = most_positions(shape);
        for game in 0.. {
            if !self.count_position(meter)? {
                break;
            }
            if self.play(seed.candidate(game), meter)? {
                return Ok(());
            }
        }
        let proviso = match self.min_numbers {
            1 => String::new(),
            least => format!(" and min_numbers={least}"),
        };
        Err(Error::Invalid(format!(
            "no \"{}\" puzzle turned up in {} positions of {shape} games with \
             mines={mines}{proviso}; try another size or number of mines",
            self.kind,
            most_positions(shape)
        )))
    }

    /// The puzzle that was found, as a layout with its open cells.
    pub fn start(&self) -> Result<Start> {
        let (mines, open) = (memory::copy_of(&self.mines)?, memory::copy_of(&self.open)?);
        Ok(Start { mines, open, exploded: None })
    }

    /// What single numbers settle in the puzzle that was found.
    pub fn knowledge(&self) -> &Knowledge {
        &self.game
    }

    /// Counts a position against the search's limit, and says whether it is within the limit.
    fn count_position(&mut self, meter: &mut Meter) -> Result<bool> {
        meter.allow(WORK_LIMIT).spend(16 * self.setup.rules.shape().cells() as u64)?;
        let is_allowed = self.positions_left > 0;
        self.positions_left -= usize::from(is_allowed);
        Ok(is_allowed)
    }

    /// Plays the game of `seed`, and says whether it has stopped at a puzzle.
    fn play(&mut self, seed: Seed, meter: &mut Meter) -> Result<bool> {
        let shape = self.setup.rules.shape();
        let mut draws = (0..).map(|index| seed.member(index).get());
        let mut draw = |below: usize| draws.next().map_or(0, |draw| draw % below as i64);
        let first = shape.action(draw(shape.cells()))?;
        self.setup.lay(seed, Some(first), &mut self.mines);
        self.begin(first)?;
        loop {
            self.take_turn()?;
            if self.hidden_safe_cells == 0 {
                return Ok(false);
            }
            self.game.deduce_singly()?;
            let kind = if !self.game.safe().is_empty() {
                while let Some(cell) = self.game.take_safe() {
                    memory::push(&mut self.turn, cell)?;
                }
                PuzzleKind::Tier(Tier::Single)
            } else if self.count_position(meter)? {
                self.try_higher_tiers(meter)?
            } else {
                return Ok(false);
            };
            if self.is_under_way() && self.is_wanted(kind, meter)? && self.is_deep_enough(meter)? {
                return Ok(true);
            }
            match kind {
                PuzzleKind::Tier(Tier::Single) => {}
                PuzzleKind::Tier(tier) => self.complete_turn(tier, meter)?,
                _ => {
                    let lucky = self.hidden_safe_cell(draw(self.hidden_safe_cells) as usize);
                    memory::push(&mut self.turn, self.game.padded(lucky))?;
                }
            }
        }
    }

    /// Makes the first click the next turn. On a large board, it plays that click at once, and also
    /// the easy turns after it, in which no puzzle of the wanted kind can come up.
    fn begin(&mut self, first: Cell) -> Result<()> {
        self.turn.clear();
        self.hidden_safe_cells = self.setup.rules.safe_cells();
        if self.setup.rules.shape().cells() <= LARGE_BOARD {
            self.open.fill(0);
            self.game.copy_from(&self.blank)?;
            return memory::push(&mut self.turn, self.game.padded(first));
        }
        let finds_mines = self.kind != PuzzleKind::Tier(Tier::Single);
        self.open = head_start::open_cells(&self.setup, &self.mines, first, finds_mines)?;
        self.hidden_safe_cells -= bits::count(&self.open);
        if self.hidden_safe_cells > 0 {
            self.game = Knowledge::new(&self.position()?)?;
        }
        Ok(())
    }

    fn position(&self) -> Result<Position> {
        Ok(Position::in_game(&self.setup.rules, self.setup.counts(&self.mines, &self.open)?))
    }

    /// Opens the cells of the turn, and the cells around each 0 among them.
    fn take_turn(&mut self) -> Result<()> {
        while let Some(padded) = self.turn.pop() {
            if !matches!(self.game.mark(padded), Mark::Unknown | Mark::Safe) {
                continue;
            }
            let cell = self.game.unpadded(padded);
            let number = self.setup.grid.count_around(&self.mines, cell);
            bits::toggle(&mut self.open, cell);
            self.hidden_safe_cells -= 1;
            self.game.open(padded, number);
            if number == 0 {
                memory::reserve(&mut self.turn, 8)?;
                self.turn.extend(self.game.unknown_around(padded));
            }
        }
        Ok(())
    }

    /// The kind of a position in which no single number proves a safe cell. One safe cell tells the
    /// kind, so the turn may be left with only that one until [`Self::complete_turn`].
    fn try_higher_tiers(&mut self, meter: &mut Meter) -> Result<PuzzleKind> {
        self.game.drop_finished_numbers();
        self.deeper.copy_from(&self.game)?;
        if let Some(cell) = self.deeper.find_safe_locally()? {
            memory::push(&mut self.turn, cell)?;
            return Ok(PuzzleKind::Tier(Tier::Pair));
        }
        // Most positions that come this far have no safe cell, which this finds at half the cost of
        // trying the tiers one by one.
        if self.counter.find_safe(&mut self.deeper, meter)?.is_none() {
            return Ok(PuzzleKind::Guess);
        }
        self.deeper.copy_from(&self.game)?;
        for tier in [Tier::Pair, Tier::Group] {
            tier.settle(&mut self.deeper, &mut self.counter, meter)?;
        }
        Ok(PuzzleKind::Tier(if self.deeper.safe().is_empty() { Tier::Total } else { Tier::Group }))
    }

    /// Adds to the turn every safe cell of `tier`, which [`Self::try_higher_tiers`] has just found.
    fn complete_turn(&mut self, tier: Tier, meter: &mut Meter) -> Result<()> {
        if tier != Tier::Group {
            tier.settle(&mut self.deeper, &mut self.counter, meter)?;
        }
        memory::reserve(&mut self.turn, self.deeper.safe().len())?;
        self.turn.extend(self.deeper.safe());
        Ok(())
    }

    /// Whether enough cells are open for a puzzle. The same small openings come up in many games.
    fn is_under_way(&self) -> bool {
        let safe_cells = self.setup.rules.safe_cells();
        safe_cells - self.hidden_safe_cells >= (safe_cells / 4).min(32)
    }

    /// Whether the current position, which is of `kind`, is of the kind that is searched for.
    fn is_wanted(&self, kind: PuzzleKind, meter: &mut Meter) -> Result<bool> {
        let (PuzzleKind::Pattern(pattern), PuzzleKind::Tier(Tier::Pair)) = (self.kind, kind) else {
            return Ok(kind == self.kind);
        };
        // Looking for the pattern on the board is quicker than making a proof, so it comes first.
        if !pattern.applies(&self.game) {
            return Ok(false);
        }
        Ok(default_proof_pattern(&self.position()?, meter)? == Some(pattern))
    }

    /// Whether it takes at least `min_numbers` numbers to prove any cell safe.
    fn is_deep_enough(&mut self, meter: &mut Meter) -> Result<bool> {
        Ok(self.min_numbers == 1
            || self.count_position(meter)?
                && fewest_numbers(&self.position()?, self.min_numbers - 1, meter)?
                    .is_none_or(|numbers| numbers.is_empty()))
    }

    /// The hidden safe cell that has `before` others before it, in row order.
    fn hidden_safe_cell(&self, mut before: usize) -> Cell {
        for (word, on_board) in self.setup.grid.on_board.iter().enumerate() {
            let cells = on_board & !(self.mines[word] | self.open[word]);
            match before.checked_sub(cells.count_ones() as usize) {
                Some(rest) => before = rest,
                None => {
                    return bits::cells_from(word * bits::WORD, cells)
                        .nth(before)
                        .expect("it is in this word");
                }
            }
        }
        unreachable!("the hidden safe cells are counted")
    }
}
