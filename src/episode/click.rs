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
        let GameRef { state, mines, open } = field.as_it_stands();
        let to_judge = (!cells.is_empty()).then(|| {
            let (mines, open) = (memory::copy_of(mines)?, memory::copy_of(open)?);
            Result::Ok(CopiedReveal { setup: field.setup().clone(), state, mines, open, cells })
        });
        Ok(Self { layout: field.layout_request(played), to_judge: to_judge.transpose()? })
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
