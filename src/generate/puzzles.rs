//! Games in progress whose next safe move takes a given kind of reasoning.
//!
//! A puzzle has a series of games, played one after another until one comes to a position of its
//! kind. A turn opens every safe cell of the lowest tier that has any, or if none has, makes a lucky
//! guess. That depends on the tiers and the seed alone. Users rely on it: it must never change.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::game::{Cell, FirstClick, Rules, Seed, Setup, Shape, Start, bits};
use crate::proof::{Pattern, Tier, default_proof_pattern};
use crate::solver::{Knowledge, LayoutCounter, Mark, PaddedCell, Position};
use crate::work::{Meter, Threads, WORK_LIMIT};
use crate::{Error, Result, memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    /// The lowest tier among the safe cells.
    Tier(Tier),
    /// No cell is safe.
    Guess,
    /// A pair puzzle whose default proof ends with this pattern.
    Pattern(Pattern),
}

impl PuzzleKind {
    /// A kind's place here picks its games, so a new kind goes last.
    fn all() -> impl Iterator<Item = Self> {
        let tiers = Tier::ALL.into_iter().map(Self::Tier);
        tiers.chain([Self::Guess]).chain(Pattern::ALL.map(Self::Pattern))
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tier(tier) => tier.name(),
            Self::Guess => "guess",
            Self::Pattern(pattern) => pattern.name(),
        })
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

/// How many positions are looked at for one puzzle: a game's first, and each where single numbers
/// prove nothing safe.
fn most_positions(shape: Shape) -> usize {
    ((1 << 24) / shape.cells()).max(256)
}

/// The first `count` puzzles of `seed`.
pub fn puzzles(
    count: usize,
    kind: PuzzleKind,
    shape: Shape,
    mines: i64,
    seed: Seed,
    threads: Threads,
) -> Result<Vec<Start>> {
    let rules = Rules::new(shape, mines, FirstClick::Opening, true)
        .or_else(|_| Rules::new(shape, mines, FirstClick::Safe, true))?;
    // Kinds share no games, or one puzzle of a mixed set could give away another.
    let seed = seed.member(PuzzleKind::all().take_while(|&other| other != kind).count());
    let blank = |_| Start { mines: Vec::new(), open: Vec::new(), exploded: None };
    let mut starts = memory::collect((0..count).map(blank))?;
    // A few games go by for a common kind, and a hundred for a rare one.
    let games = if matches!(kind, PuzzleKind::Tier(Tier::Single | Tier::Pair)) { 2 } else { 32 };
    threads.run(
        starts.iter_mut().enumerate(),
        games * shape.cells(),
        || Seeker::new(rules, kind),
        |(index, start), seeker, meter| {
            *start = seeker.seek(seed.member(index), meter)?;
            Ok(())
        },
    )?;
    Ok(starts)
}

struct Seeker {
    kind: PuzzleKind,
    setup: Setup,
    blank: Knowledge,
    mines: Vec<u64>,
    open: Vec<u64>,
    hidden_safe_cells: usize,
    /// The game, with only what single numbers settle. Anything more would be carried into later
    /// positions, and make their tiers seem lower than they are.
    game: Knowledge,
    /// A copy for the higher tiers.
    deeper: Knowledge,
    counter: LayoutCounter,
    /// The cells to open in this turn.
    turn: Vec<PaddedCell>,
    positions_left: usize,
}

impl Seeker {
    fn new(rules: Rules, kind: PuzzleKind) -> Result<Self> {
        let shape = rules.shape();
        Ok(Self {
            kind,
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

    fn seek(&mut self, seed: Seed, meter: &mut Meter) -> Result<Start> {
        let (shape, mines) = (self.setup.rules.shape(), self.setup.rules.mines());
        self.positions_left = most_positions(shape);
        for game in 0.. {
            if !self.look(meter)? {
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
        Err(Error::Invalid(format!(
            "no \"{}\" puzzle turned up in {} positions of {shape} games with mines={mines}; try \
             another size or number of mines",
            self.kind,
            most_positions(shape)
        )))
    }

    /// Counts a position, and says whether there was one left to count.
    fn look(&mut self, meter: &mut Meter) -> Result<bool> {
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
        self.open.fill(0);
        self.hidden_safe_cells = self.setup.rules.safe_cells();
        self.game.copy_from(&self.blank)?;
        self.turn.clear();
        memory::push(&mut self.turn, self.game.padded(first))?;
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
            } else if self.look(meter)? {
                self.think_harder(meter)?
            } else {
                return Ok(false);
            };
            if self.is_under_way() && self.is_wanted(kind, meter)? {
                return Ok(true);
            }
            if kind == PuzzleKind::Guess {
                let lucky = self.hidden_safe_cell(draw(self.hidden_safe_cells) as usize);
                memory::push(&mut self.turn, self.game.padded(lucky))?;
            }
        }
    }

    /// Opens the cells of the turn, and all around each 0.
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
    fn think_harder(&mut self, meter: &mut Meter) -> Result<PuzzleKind> {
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

    /// Small openings come up again and again, so they would make for repeats.
    fn is_under_way(&self) -> bool {
        let safe_cells = self.setup.rules.safe_cells();
        safe_cells - self.hidden_safe_cells >= (safe_cells / 4).min(32)
    }

    fn is_wanted(&self, kind: PuzzleKind, meter: &mut Meter) -> Result<bool> {
        let (PuzzleKind::Pattern(pattern), PuzzleKind::Tier(Tier::Pair)) = (self.kind, kind) else {
            return Ok(kind == self.kind);
        };
        // It must be there to see once the easy mines are found, which is also far quicker to test.
        if !pattern.applies(&self.game) {
            return Ok(false);
        }
        let position =
            Position::in_game(&self.setup.rules, self.setup.counts(&self.mines, &self.open)?);
        Ok(default_proof_pattern(&position, meter)? == Some(pattern))
    }

    /// The one that has `before` others before it, in row order.
    fn hidden_safe_cell(&self, before: usize) -> Cell {
        let is_free =
            |&cell: &Cell| !bits::contains(&self.mines, cell) && !bits::contains(&self.open, cell);
        let mut cells = self.setup.rules.shape().all_cells().filter(is_free);
        cells.nth(before).expect("the hidden safe cells are counted")
    }
}
