//! What a replay's header and its events write alike.

use crate::format::text::Line;
use crate::game::Status;

pub fn is_board(line: Line) -> bool {
    entry(line).is_some_and(|(key, value)| key.eq_ignore_ascii_case("Board") && value.is_empty())
}

/// The two sides of `Key: value`.
pub fn entry(line: Line<'_>) -> Option<(&str, &str)> {
    line.content().split_once(':').map(|(key, value)| (key.trim(), value.trim()))
}

pub fn seconds(text: &str) -> Option<f64> {
    let time: f64 = text.parse().or_else(|_| text.replacen(',', ".", 1).parse()).ok()?;
    time.is_finite().then_some(time)
}

pub fn ending(word: &str) -> Option<Status> {
    let is_any = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_any(&["won", "win"]) {
        Some(Status::Won)
    } else {
        is_any(&["lost", "loss", "boom", "blast"]).then_some(Status::Lost)
    }
}
