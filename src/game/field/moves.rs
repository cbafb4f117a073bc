//! Making a move, and taking it back.

use super::{EarlierLayout, Minefield, Move, MoveKind};
use crate::game::{Cell, HIDDEN, LayoutRequest, bits};
use crate::{Error, Result, memory};

impl Minefield {
    /// Makes a move, and says how many safe cells it opened. A move that would change nothing is
    /// not recorded, and is no error even when the game is over.
    ///
    /// A move whose layout is for the solver to decide is refused, and goes to [`Self::play_on`].
    #[inline(always)]
    pub fn play(&mut self, played: Move) -> Result<u32> {
        if !self.admits(played)? {
            return Ok(0);
        }
        if self.rules.needs_solver() && self.is_for_the_solver(played) {
            return Err(Error::NeedsLayout);
        }
        Ok(self.make(played))
    }

    /// Makes a move on `layout`, which must agree with all that is shown, or with `None` on the
    /// mines as they lie. The first reveal of a no-guess game has to be given one.
    #[inline(always)]
    pub fn play_on(&mut self, played: Move, layout: Option<Vec<u64>>) -> Result<u32> {
        if !self.admits(played)? {
            return Ok(0);
        }
        match layout {
            Some(layout) => self.take_layout(layout)?,
            None if self.layout_request(played).is_some() => return Err(Error::NeedsLayout),
            None => {}
        }
        Ok(self.make(played))
    }

    /// Whether the move would change anything. If so, there is now room to record it.
    #[inline(always)]
    fn admits(&mut self, Move { kind, cell }: Move) -> Result<bool> {
        let changes = match kind {
            MoveKind::Reveal | MoveKind::Flag => self.is_shut(cell),
            MoveKind::Unflag => self.is_flagged(cell),
            MoveKind::Chord => self.can_chord(cell),
        };
        if !changes {
            return Ok(false);
        }
        if self.is_over() {
            return Err(Error::GameOver);
        }
        memory::reserve(&mut self.history, 1).map(|()| true)
    }

    #[inline(never)]
    fn is_for_the_solver(&self, played: Move) -> bool {
        let opens = matches!(played.kind, MoveKind::Reveal | MoveKind::Chord);
        self.layout_request(played).is_some() || opens && !self.rules.luck()
    }

    #[inline(never)]
    fn take_layout(&mut self, layout: Vec<u64>) -> Result<()> {
        assert_eq!(layout.len(), self.mines.len());
        memory::reserve(&mut self.earlier_layouts, 1)?;
        let mines = std::mem::replace(&mut self.mines, layout);
        if self.state.is_laid(&self.rules) {
            self.earlier_layouts.push(EarlierLayout { mines, until: self.history.len() });
        }
        Ok(())
    }

    #[inline(always)]
    fn make(&mut self, played: Move) -> u32 {
        let opened = match played.kind {
            MoveKind::Reveal => self.reveal(played.cell),
            MoveKind::Chord => self.chord(played.cell),
            MoveKind::Flag | MoveKind::Unflag => {
                self.toggle_flag(played.cell);
                0
            }
        };
        self.history.push((played, opened));
        opened
    }

    /// The layout that this move would need, if it is the first reveal of a no-guess game.
    #[inline(always)]
    pub fn layout_request(&self, Move { kind, cell }: Move) -> Option<LayoutRequest> {
        let is_first = self.state.opened == 0 && kind == MoveKind::Reveal && self.is_shut(cell);
        (self.rules().no_guess() && is_first).then(|| LayoutRequest {
            rules: *self.rules(),
            seed: self.state.seed,
            first: cell,
        })
    }

    fn chord(&mut self, cell: Cell) -> u32 {
        self.block(cell).map(|next| self.reveal(next)).sum()
    }

    #[inline(always)]
    fn reveal(&mut self, cell: Cell) -> u32 {
        let (mut board, opened) = self.board();
        board.reveal(
            cell,
            #[inline(always)]
            |start, cells| {
                for cell in bits::cells_from(start, cells) {
                    opened.push(cell);
                }
            },
        )
    }

    pub(super) fn toggle_flag(&mut self, cell: Cell) {
        self.revision += 1;
        bits::toggle(&mut self.flags, cell);
        let is_flagged = self.is_flagged(cell);
        self.flagged.sink().set(cell.index(), is_flagged.into());
    }

    /// The cells that a move would reveal, before any flood.
    pub fn cells_opened_by(&self, Move { kind, cell }: Move) -> Vec<Cell> {
        match kind {
            MoveKind::Reveal if self.is_shut(cell) => vec![cell],
            MoveKind::Chord if self.can_chord(cell) => {
                self.block(cell).filter(|&next| self.is_shut(next)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// `cell` and its neighbours, in row order.
    pub fn block(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.setup
            .grid
            .block(cell)
            .into_iter()
            .flat_map(|run| bits::cells_from(run.start, run.mask))
    }

    fn can_chord(&self, cell: Cell) -> bool {
        let grid = &self.setup.grid;
        self.is_open(cell)
            && grid.count_around(&self.flags, cell) == grid.count_around(&self.mines, cell)
            && self.block(cell).any(|next| self.is_shut(next))
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> bool {
        let Some((Move { kind, cell }, count)) = self.history.pop() else {
            return false;
        };
        if let Some(earlier) = self.earlier_layouts.pop_if(|it| it.until == self.history.len()) {
            self.mines = earlier.mines;
        }
        if matches!(kind, MoveKind::Flag | MoveKind::Unflag) {
            self.toggle_flag(cell);
        }
        let (mut board, opened) = self.board();
        for cell in opened.drain(opened.len() - count as usize..) {
            bits::toggle(board.open, cell);
            board.picture.draw(cell, HIDDEN);
        }
        self.state.opened -= count;
        self.state.exploded = None;
        true
    }
}
