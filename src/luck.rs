//! Takes luck out of a game, and out of judging a policy.
//!
//! Both give a move a [`Fate`]. If the layout agrees with the fate it stays, and otherwise the hidden
//! mines are drawn again from the layouts that do. A layout that was uniform among those that fit
//! before the move is therefore uniform among those that fit after it.
//!
//! In a game without luck, the verdict on a move decides its fate. In an estimate, the player is
//! spared every mine that might have been a safe cell, and the game counts for less each time.

use crate::Result;
use crate::game::{Cell, GameRef, Setup, Visible, bits};
use crate::solver::{Fate, Judgement, Position, Scratch, Verdict};
use crate::work::Meter;

/// An estimate no longer spares a needless risk once the game's chance is below this. Such a game
/// counts for little, and a weak policy's would otherwise go on many times longer than it really does.
const SLIM_CHANCE: f64 = 0.1;

/// A move that is about to open some cells of a game that is not over: one, or a chord's.
#[derive(Clone, Copy)]
pub struct Reveal<'a> {
    pub setup: &'a Setup,
    pub game: GameRef<'a>,
    pub cells: &'a [Cell],
}

impl Reveal<'_> {
    #[inline]
    pub fn judge(self, scratch: &mut Scratch, meter: &mut Meter) -> Result<Judgement> {
        Visible::of_game(self.setup, self.game).judge(self.cells, scratch, meter)
    }

    /// The verdict, if a glance gives it and it is sure to leave the mines where they are.
    #[inline]
    pub fn judge_at_a_glance(self, scratch: &mut Scratch) -> Result<Option<Judgement>> {
        let judgement =
            Visible::of_game(self.setup, self.game).judge_at_a_glance(self.cells, scratch)?;
        Ok(judgement.filter(|judgement| self.setup.rules.luck() || !judgement.is_in_doubt()))
    }

    /// The layout on which the move must be made, or `None` if the mines stay where they are.
    ///
    /// In an estimate, `chance` is the chance that the player would have lived this long, and the
    /// move's own is multiplied into it.
    pub fn redraw(
        self,
        judgement: Judgement,
        chance: Option<&mut f64>,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u64>>> {
        let fate = match chance {
            Some(chance) if self.setup.rules.luck() => spare(judgement, chance),
            _ => self.fate_by_the_rules(judgement, scratch, meter)?,
        };
        let is_mine = self.cells.iter().any(|&cell| bits::contains(self.game.mines, cell));
        let Some(fate) = fate.filter(|&fate| is_mine != (fate == Fate::Mine)) else {
            return Ok(None);
        };
        let seed = self.game.state.seed.redraw(self.game.mines);
        self.position()?.redraw(self.cells, fate, seed, &mut scratch.counter, meter)
    }

    /// The fate that the rules give a move that got this `judgement`, or `None` if the layout decides.
    pub fn fate_by_the_rules(
        self,
        judgement: Judgement,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<Option<Fate>> {
        if self.setup.rules.luck() || !judgement.is_in_doubt() {
            return Ok(None);
        }
        let is_forced = judgement.verdict == Verdict::Forced
            || judgement.may_be_coin_flip()
                && self.position()?.is_coin_flip(
                    self.cells,
                    judgement,
                    &mut scratch.counter,
                    meter,
                )?;
        Ok(Some(if is_forced { Fate::Safe } else { Fate::Mine }))
    }

    fn position(self) -> Result<Position> {
        Position::of_game(self.setup, self.game)
    }
}

/// A move that is not spared is simply played, and ends the game as often as it really would. So
/// which moves are spared changes an estimate's spread, but never its mean.
fn spare(judgement: Judgement, chance: &mut f64) -> Option<Fate> {
    let is_hopeless = judgement.verdict == Verdict::Needless && *chance < SLIM_CHANCE;
    (judgement.is_in_doubt() && !is_hopeless).then(|| {
        *chance *= 1.0 - judgement.risk;
        Fate::Safe
    })
}
