//! The moves on a [`Minefield`] that need the solver first.

use std::sync::Arc;

use super::{Episode, Referee};
use crate::game::{Cell, GameRef, LayoutRequest, Minefield, Move, Setup, State};
use crate::luck::Reveal;
use crate::solver::{Judgement, Knowledge, LayoutCounter, Position, Scratch};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, generate, memory};

/// A copy of what the solver needs to know before a move is made.
pub struct Click {
    layout: Option<LayoutRequest>,
    to_judge: Option<CopiedReveal>,
}

/// What the solver has worked out for a [`Click`]. A plain click needs neither part.
#[derive(Default)]
pub struct PreparedClick {
    pub layout: Option<Vec<u64>>,
    pub judgement: Option<Judgement>,
}

struct CopiedReveal {
    setup: Arc<Setup>,
    state: State,
    mines: Vec<u64>,
    open: Vec<u64>,
    cells: Vec<Cell>,
}

impl Click {
    /// `is_judged` asks for the move's verdict even if the rules do not need it.
    pub fn new(field: &Minefield, played: Move, is_judged: bool) -> Result<Self> {
        let is_judged = (is_judged || !field.rules().luck()) && !field.is_over();
        let cells = if is_judged { field.cells_opened_by(played) } else { Vec::new() };
        let layout = field.layout_request(played);
        if cells.is_empty() {
            return Ok(Self { layout, to_judge: None });
        }
        Ok(Self { layout, ..Self::to_judge(field.setup(), field.as_it_stands(), cells)? })
    }

    /// A move that opens `cells` in a game that is kept elsewhere, and needs no first layout.
    pub fn to_judge(setup: &Arc<Setup>, game: GameRef, cells: Vec<Cell>) -> Result<Self> {
        let (mines, open) = (memory::copy_of(game.mines)?, memory::copy_of(game.open)?);
        let copy = CopiedReveal { setup: setup.clone(), state: game.state, mines, open, cells };
        Ok(Self { layout: None, to_judge: Some(copy) })
    }

    pub fn prepare(&self, meter: &mut Meter) -> Result<PreparedClick> {
        self.prepare_with(None, &mut Scratch::default(), meter)
    }

    /// `chance` is as for [`Reveal::redraw`], and needs a click that is judged.
    pub fn prepare_with(
        &self,
        chance: Option<&mut f64>,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<PreparedClick> {
        let layout = self.layout.map(|request| generate::layout(request, meter)).transpose()?;
        let Some(CopiedReveal { setup, state, mines, open, cells }) = &self.to_judge else {
            return Ok(PreparedClick { layout, judgement: None });
        };
        let reveal = Reveal { setup, game: GameRef { state: *state, mines, open }, cells };
        let judgement = reveal.judge(scratch, meter)?;
        let redrawn = reveal.redraw(judgement, chance, scratch, meter)?;
        Ok(PreparedClick { layout: layout.or(redrawn), judgement: Some(judgement) })
    }
}

impl PreparedClick {
    /// What [`Click::prepare`] would give for a judged reveal, if that takes so little work that the
    /// game need not be copied or let go of.
    #[inline]
    pub fn at_a_glance(field: &Minefield, cell: Cell) -> Result<Option<Self>> {
        if field.is_over() || !field.is_shut(cell) {
            return Ok(Some(Self::default()));
        }
        if field.layout_request(Move::reveal(cell)).is_some() {
            return Ok(None);
        }
        let reveal = Reveal { setup: field.setup(), game: field.as_it_stands(), cells: &[cell] };
        let judgement = reveal.judge_at_a_glance(&mut Scratch::default())?;
        Ok(judgement.map(|judgement| Self { layout: None, judgement: Some(judgement) }))
    }
}

impl Episode {
    /// Makes a click in this episode's game, and returns its reward.
    #[inline]
    pub fn reveal(
        &mut self,
        referee: &Referee,
        field: &mut Minefield,
        cell: Cell,
        PreparedClick { layout, judgement }: PreparedClick,
    ) -> Result<f32> {
        let opened = field.play_on(Move::reveal(cell), layout)?;
        Ok(self.step(referee, opened, &field.as_it_stands().state, judgement.as_ref()))
    }
}

/// Reveals provably safe cells until the solver finds no more, and returns how many cells that opened.
/// A game that is blank or over is left alone.
pub fn open_safe_cells(
    field: &mut Minefield,
    counter: &mut LayoutCounter,
    meter: &mut Meter,
) -> Result<u32> {
    let before = field.as_it_stands().state.opened;
    if before > 0 && !field.is_over() {
        let mut knowledge = Knowledge::new(&Position::of(field)?)?;
        meter.attempt(WORK_LIMIT, |meter| {
            counter.open_safe_cells(&mut knowledge, meter, |cell| {
                field.play_on(Move::reveal(cell), None).map(|_| field.number(cell))
            })
        })?;
    }
    Ok(field.as_it_stands().state.opened - before)
}
