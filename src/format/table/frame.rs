//! The bars and rules that are drawn around a grid, and between its rows.

use crate::format::text::Line;

pub fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║')
}

/// `text` without a bar at either end.
pub fn between_bars(text: &str) -> &str {
    let text = text.strip_prefix(is_bar).unwrap_or(text);
    text.strip_suffix(is_bar).unwrap_or(text)
}

/// A line's content, within any frame.
pub fn inside(line: Line<'_>) -> &str {
    between_bars(line.content()).trim()
}

/// Whether a line is surely a rule, such as `+---+`, `|:--|:--|`, `=====` or `---  ---`.
pub fn is_rule(line: Line) -> bool {
    let text = line.content();
    let is_stroke = |next| matches!(next, '-' | '=' | '─'..='╿') && !is_bar(next);
    let is_drawn = |next| is_stroke(next) || is_bar(next) || matches!(next, '+' | ':' | ' ');
    // A dash between spaces or bars, or among nothing but dashes, may be a cell.
    text.chars().all(is_drawn)
        && text.contains(is_stroke)
        && (text.contains(|next| next != '-' && next != ' ' && !is_bar(next))
            || text.contains("--") && text.contains(|next| next != '-'))
}

/// Whether a line that is not surely a rule may be one, or may be a row of `-` cells.
pub fn is_dashes(line: Line) -> bool {
    let text = line.content();
    text.chars().all(|next| matches!(next, '-' | ' ') || is_bar(next))
        && text.contains('-')
        && !is_rule(line)
}

/// Whether a line may be a title's underline, or may be a row of `_` cells.
pub fn is_underscores(line: Line) -> bool {
    line.content().len() > 2 && line.content().bytes().all(|byte| byte == b'_')
}

/// Markdown needs a row above its rule, even if there is nothing to put in it.
pub fn is_empty_heading(line: Line, below: Line) -> bool {
    line.content().chars().all(|next| matches!(next, '|' | ' '))
        && below.content().starts_with('|')
        && below.content().contains('-')
        && (is_rule(below) || is_dashes(below))
}
