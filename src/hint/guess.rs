//! Puts into words which guess to make, and why.

use super::{Hint, Percent};
use crate::Result;
use crate::bot::{self, Advice, Grounds, Justification};
use crate::game::Cell;
use crate::proof::Writer;
use crate::solver::Position;
use crate::words::listed;
use crate::work::Meter;

/// The hint for a position in which no cell is provably safe. It calls a guess the best only where
/// that is proved.
pub(super) fn advise(position: &Position, meter: &mut Meter) -> Result<Hint> {
    let Advice { cell, is_perfect, justification } = bot::advise(position, meter)?;
    let probability = position.judge(cell, meter)?.risk;
    let mut writer = Writer::new(position);
    if position.is_protected() {
        let name = writer.name(cell);
        let place = if is_perfect { "the best place" } else { "the bot's choice" };
        writer.say(format_args!("The first click is always safe, and {name} is {place} for it"));
    } else {
        writer.say("No cell is sure to be safe");
        let (name, chance) = (writer.name(cell), percent(probability));
        let guess = if is_perfect { "The best guess" } else { "The bot's choice" };
        writer.say(format_args!("{guess} is {name}, where the chance of a mine is {chance}"));
    }
    if let Some(justification) = justification {
        defend(&mut writer, cell, justification);
    }
    Ok(Hint { cell, is_mine: false, probability, because: Vec::new(), prose: writer.finish() })
}

fn percent(chance: f64) -> String {
    Percent::of(chance).in_words()
}

/// Says why `cell` is a good guess although another cell is safer, if the bot has a reason.
pub fn why_guess(position: &Position, cell: Cell, meter: &mut Meter) -> Result<Option<String>> {
    Ok(bot::justify(position, cell, meter)?.map(|justification| {
        let mut writer = Writer::new(position);
        defend(&mut writer, cell, justification);
        writer.finish().into_text()
    }))
}

fn defend(writer: &mut Writer, guess: Cell, justification: Justification) {
    let Justification { risk, safest, least_risk, grounds } = justification;
    let afterword = match grounds {
        Grounds::CoinFlip { is_certain: true, .. } => {
            Some("It cannot be avoided, so it is best taken now, for what it may show")
        }
        Grounds::CoinFlip { .. } => Some("That risk cannot be avoided, so it is best taken now"),
        Grounds::Sealed { .. } => {
            Some("A guess there cannot be avoided, and none of them is a better one")
        }
        _ => None,
    };
    let safer = if percent(risk) == percent(least_risk) {
        "a shade safer".into()
    } else {
        format!("safer, at {}", percent(least_risk))
    };
    let (safest, but) = (writer.name(safest), advantage(writer, guess, grounds));
    writer.say(format_args!("The cell at {safest} is {safer}, but {but}"));
    if let Some(afterword) = afterword {
        writer.say(afterword);
    }
}

/// The clause that says what `guess` has over the safest cell.
fn advantage(writer: &mut Writer, guess: Cell, grounds: Grounds) -> String {
    let mut name = |cell| writer.name(cell);
    let against = |[own, other]: [f64; 2]| match (percent(own), percent(other)) {
        (own, other) if own == other => format!("about {own} for both"),
        (own, other) => format!("{own} against {other}"),
    };
    match grounds {
        Grounds::CoinFlip { others, is_certain: true } => format!(
            "{} is in a coin flip with {} that no number can ever settle",
            name(guess),
            listed(others.into_iter().map(name))
        ),
        Grounds::CoinFlip { others, is_certain: false } => format!(
            "if {} is a mine, it is in a coin flip with {} that no number could ever settle",
            name(guess),
            listed(others.into_iter().map(name))
        ),
        Grounds::Sealed { cells } => format!(
            "{} is one of {cells} cells that nothing elsewhere can ever tell more about",
            name(guess)
        ),
        Grounds::Wins([own, other]) if own == other => {
            format!("with perfect play both win {} of games", percent(own))
        }
        Grounds::Wins(wins) => {
            format!("with perfect play {} wins more often: {}", name(guess), against(wins))
        }
        Grounds::Perfect => {
            format!("with perfect play no move wins more often than {}", name(guess))
        }
        Grounds::SafestTellsNothing => {
            "the number that it would show is already known, so it would tell nothing new".into()
        }
        Grounds::Progress(chances) => {
            format!("{} is more likely to lead to a safe move: {}", name(guess), against(chances))
        }
        Grounds::Survival(chances) => format!(
            "{} gives a better chance of living through this move and the next: {}",
            name(guess),
            against(chances)
        ),
        Grounds::PartlyCoinFlip => format!(
            "part of the risk at {} comes from a coin flip that may form there, and that would have \
             to be taken anyway",
            name(guess)
        ),
        Grounds::Lookahead => {
            format!("the bot expects {} to leave better choices for later moves", name(guess))
        }
    }
}
