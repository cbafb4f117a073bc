//! Games in progress whose next safe move takes a given kind of reasoning.
//!
//! Each puzzle has a series of games, which are played until one comes to a position of the wanted
//! kind. A turn opens every safe cell of the lowest tier that has any, or if none has, makes a lucky
//! guess. The puzzle depends on the tiers and the seed alone, and users rely on that never changing.

mod head_start;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::error::in_range;
use crate::game::{Cell, FirstClick, Rules, Seed, Setup, Shape, Start, bits};
use crate::proof::{MOST_NUMBERS, Pattern, Tier, default_proof_pattern, fewest_numbers};
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell, Position};
use crate::work::{Meter, Threads, WORK_LIMIT};
use crate::{Error, Result, memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    /// Some cells are safe, and this is the lowest tier among them.
    Tier(Tier),
    /// No cell is safe.
    Guess,
    /// A pair puzzle whose default proof ends with this pattern.
    Pattern(Pattern),
}

impl PuzzleKind {
    /// A kind's place in this order seeds its games, so a new kind must go last.
    fn all() -> impl Iterator<Item = Self> {
        let tiers = Tier::ALL.into_iter().map(Self::Tier);
        tiers.chain([Self::Guess]).chain(Pattern::ALL.map(Self::Pattern))
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tier(tier) => tier.fmt(f),
            Self::Guess => f.write_str("guess"),
            Self::Pattern(pattern) => pattern.fmt(f),
        }
    }
}

impl FromStr for PuzzleKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::all().find(|kind| kind.to_string() == text).ok_or_else(|| Error::UnknownChoice {
            name: "kind",
            value: text.into(),
            choices: Self::all().map(|kind| format!("\"{kind}\"")).join(" or "),
        })
    }
}

/// A board with more cells than this plays the start of each game on bit planes.
const LARGE_BOARD: usize = 4096;

/// How many positions are examined for one puzzle. Those that count are the start of a game, each
/// where single numbers prove nothing safe, and each whose smallest proof is looked for.
fn most_positions(shape: Shape) -> usize {
    ((1 << 24) / shape.cells()).max(256)
}

/// The first `count` puzzles of `seed` whose safe cells all take at least `min_numbers` numbers.
pub fn puzzles(
    count: usize,
    kind: PuzzleKind,
    min_numbers: i64,
    rules: Rules,
    seed: Seed,
    threads: Threads,
) -> Result<Vec<Start>> {
    // A game that its first click loses gives no puzzle, so an unprotected click is as a safe one.
    let first_click = match rules.first_click() {
        FirstClick::Any => FirstClick::Safe,
        protected => protected,
    };
    let shape = rules.shape();
    let rules = Rules::new(shape, rules.mines() as i64, first_click, true)?;
    let min_numbers = in_range("min_numbers", min_numbers, 1..=MOST_NUMBERS as i64)? as usize;
    // Each kind and minimum has its own games, or one puzzle of a mixed set could give away another.
    let seed = seed.member(PuzzleKind::all().take_while(|&other| other != kind).count());
    let seed = seed.candidate(min_numbers - 1);
    let blank = |_| Start { mines: Vec::new(), open: Vec::new(), exploded: None };
    let mut starts = memory::collect((0..count).map(blank))?;
    // A rough count of the games behind each puzzle, which decides how many threads are worth it.
    let games = if matches!(kind, PuzzleKind::Tier(Tier::Single | Tier::Pair)) { 2 } else { 32 };
    threads.run(
        starts.iter_mut().enumerate(),
        games * shape.cells(),
        || PuzzleSearch::new(rules, kind, min_numbers),
        |(index, start), search, meter| {
            *start = search.find(seed.member(index), meter)?;
            Ok(())
        },
    )?;
    Ok(starts)
}

/// Plays games until one reaches a puzzle. Its memory is kept from one puzzle to the next.
struct PuzzleSearch {
    kind: PuzzleKind,
    min_numbers: usize,
    setup: Setup,
    blank: Knowledge,
    mines: Vec<u64>,
    open: Vec<u64>,
    hidden_safe_cells: usize,
    /// The game, with only what single numbers settle. Anything more would be carried into later
    /// positions, and make their tiers seem lower than they are.
    game: Knowledge,
    /// A copy of `game` in which the higher tiers are tried.
    deeper: Knowledge,
    counter: LayoutCounter,
    /// The cells to open in this turn.
    turn: Vec<PaddedCell>,
    positions_left: usize,
}

impl PuzzleSearch {
    fn new(rules: Rules, kind: PuzzleKind, min_numbers: usize) -> Result<Self> {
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

    fn find(&mut self, seed: Seed, meter: &mut Meter) -> Result<Start> {
        let (shape, mines) = (self.setup.rules.shape(), self.setup.rules.mines());
        self.positions_left = most_positions(shape);
        for game in 0.. {
            if !self.count_position(meter)? {
                break;
            }
            if self.play(seed.candidate(game), meter)? {
                return Ok(Start {
                    mines: memory::copy_of(&self.mines)?,
                    open: memory::copy_of(&self.open)?,
                    exploded: None,
                });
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
            if kind == PuzzleKind::Guess {
                let lucky = self.hidden_safe_cell(draw(self.hidden_safe_cells) as usize);
                memory::push(&mut self.turn, self.game.padded(lucky))?;
            }
        }
    }

    /// Sets the game up for its first click. On a large board, it also plays the turns that cannot
    /// stop at a puzzle.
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

    /// The kind of a position in which no single number proves a safe cell. Its safe cells of the
    /// lowest tier become the turn.
    fn try_higher_tiers(&mut self, meter: &mut Meter) -> Result<PuzzleKind> {
        self.game.drop_finished_numbers();
        self.deeper.copy_from(&self.game)?;
        for tier in [Tier::Pair, Tier::Group, Tier::Total] {
            tier.settle(&mut self.deeper, &mut self.counter, meter)?;
            if let safe @ [_, ..] = self.deeper.safe() {
                memory::reserve(&mut self.turn, safe.len())?;
                self.turn.extend(safe);
                return Ok(PuzzleKind::Tier(tier));
            }
        }
        Ok(PuzzleKind::Guess)
    }

    /// Whether enough cells are open. Small openings recur, so they would make puzzles repeat.
    fn is_under_way(&self) -> bool {
        let safe_cells = self.setup.rules.safe_cells();
        safe_cells - self.hidden_safe_cells >= (safe_cells / 4).min(32)
    }

    fn is_wanted(&self, kind: PuzzleKind, meter: &mut Meter) -> Result<bool> {
        let (PuzzleKind::Pattern(pattern), PuzzleKind::Tier(Tier::Pair)) = (self.kind, kind) else {
            return Ok(kind == self.kind);
        };
        // The pattern must show once single numbers have found their mines. That test is the quicker.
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
