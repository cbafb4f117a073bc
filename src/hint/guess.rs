//! Puts into words which guess is best, and why.

use super::{Hint, Percent};
use crate::Result;
use crate::bot::{Bot, Grounds, Justification, Strength};
use crate::game::Cell;
use crate::solver::{LayoutCounter, Position};
use crate::words::listed;
use crate::work::Meter;

/// The hint for a position in which no cell is provably safe.
pub(super) fn best(position: &Position, meter: &mut Meter) -> Result<Hint> {
    let cell = Bot::new(Strength::Best).choose(position, meter)?;
    let probability = position.judge(cell, &mut LayoutCounter::default(), meter)?.risk;
    let place = position.shape().row_col(cell);
    let text = if position.is_protected() {
        format!("The first click is always safe, and {place:?} is the best place for it.")
    } else {
        let why = why_guess(position, cell, meter)?.map(|why| format!(" {why}"));
        format!(
            "No cell is sure to be safe. The best guess is {place:?}, where the chance of a mine is \
             {}.{}",
            percent(probability),
            why.unwrap_or_default()
        )
    };
    Ok(Hint { cell, is_mine: false, probability, because: Vec::new(), text })
}

fn percent(chance: f64) -> String {
    Percent::of(chance).in_words()
}

/// Says why `cell` is a good guess although another cell is safer, if the bot has a reason.
pub fn why_guess(position: &Position, cell: Cell, meter: &mut Meter) -> Result<Option<String>> {
    let Some(Justification { risk, safest, least_risk, grounds }) =
        Bot::new(Strength::Best).justify(position, cell, meter)?
    else {
        return Ok(None);
    };
    let name = |cell| format!("{:?}", position.shape().row_col(cell));
    let (cell, safest) = (name(cell), name(safest));
    let against = |[own, other]: [f64; 2]| match (percent(own), percent(other)) {
        (own, other) if own == other => format!("about {own} for both"),
        (own, other) => format!("{own} against {other}"),
    };
    let but = match grounds {
        Grounds::CoinFlip { others, is_certain: true } => format!(
            "{cell} is in a coin flip with {} that no number can ever settle. It cannot be \
             avoided, so it is best taken now, for what it may show",
            listed(others.into_iter().map(name))
        ),
        Grounds::CoinFlip { others, is_certain: false } => format!(
            "if {cell} is a mine, it is in a coin flip with {} that no number could ever settle. \
             That risk cannot be avoided, so it is best taken now",
            listed(others.into_iter().map(name))
        ),
        Grounds::Sealed { cells } => format!(
            "{cell} is one of {cells} cells that nothing elsewhere can ever tell more about. A guess \
             there cannot be avoided, and none of them is a better one"
        ),
        Grounds::Wins([own, other]) if own == other => {
            format!("with perfect play both win {} of games", percent(own))
        }
        Grounds::Wins(wins) => {
            format!("with perfect play {cell} wins more often: {}", against(wins))
        }
        Grounds::SafestTellsNothing => {
            "the number that it would show is already known, so it would tell nothing new".into()
        }
        Grounds::Progress(chances) => {
            format!("{cell} is more likely to lead to a safe move: {}", against(chances))
        }
        Grounds::Survival(chances) => format!(
            "{cell} gives a better chance of living through this move and the next: {}",
            against(chances)
        ),
        Grounds::PartlyCoinFlip => format!(
            "part of the risk at {cell} comes from a coin flip that may form there, and that would \
             have to be taken anyway"
        ),
        Grounds::Lookahead => format!("{cell} leaves better choices for the moves that follow"),
    };
    let safer = if percent(risk) == percent(least_risk) {
        "a shade safer".into()
    } else {
        format!("safer, at {}", percent(least_risk))
    };
    Ok(Some(format!("The cell at {safest} is {safer}, but {but}.")))
}
