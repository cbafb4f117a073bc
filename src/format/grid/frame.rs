//! Finds a grid's *rules*: the horizontal lines that are drawn around it and between its rows.

use itertools::Itertools;

use super::row::{self, inside, is_bar};
use super::symbols::Alphabet;
use super::table::Table;
use crate::Result;
use crate::format::text::Line;

/// Whether a line is surely a rule, such as `+---+`, `|:--|:--|`, `=====` or `---  ---`.
pub fn is_rule(line: Line) -> bool {
    let text = line.content();
    let is_stroke = |next| matches!(next, '-' | '=' | '~' | '─'..='╿') && !is_bar(next);
    let is_drawn = |next| is_stroke(next) || is_bar(next) || matches!(next, '+' | ':' | ' ');
    let is_doubled = || text.contains("--") && inside(line).contains(|next| next != '-');
    text.chars().all(is_drawn) && text.contains(is_stroke) && (!is_dashes(line) || is_doubled())
}

/// Whether a line has only dashes, spaces and bars, as a row of `-` cells has.
fn is_dashes(line: Line) -> bool {
    let text = line.content();
    text.chars().all(|next| matches!(next, '-' | ' ') || is_bar(next)) && text.contains('-')
}

/// How many columns a rule marks out, as tabulate's `-  --  -` does. A solid rule marks out one.
pub fn columns_under(rule: Line) -> usize {
    rule.content().split("  ").filter(|stroke| !stroke.is_empty()).count()
}

/// Whether two lines are the top of a Markdown table with no column names: an empty row and a rule.
pub fn is_empty_heading(pair: &[Line]) -> bool {
    let is_underlined = pair[1].text.trim_start().starts_with('|') && is_dashes(pair[1]);
    pair[0].text.trim_matches(['|', ' ']).is_empty()
        && (is_underlined || pair[1].text.contains("|:"))
}

/// A line of dashes may be a rule, or a row of `-` cells. This lists each choice of such lines that
/// could be the rules, as line numbers, with the likeliest choice first.
pub fn possible_rules(lines: &[Line], alphabet: &Alphabet) -> Vec<Vec<usize>> {
    let unsure = lines.iter().filter(|&&line| !is_rule(line));
    let (dashes, others): (Vec<Line>, Vec<Line>) = unsure.partition(|&&line| is_dashes(line));
    let (Some(&first), Some(&last)) = (dashes.first(), dashes.last()) else { return vec![vec![]] };
    let has_dash =
        |&line: &Line| row::split(inside(line), 0, alphabet).is_ok_and(|it| it.contains(&b'-'));
    let are_cells = alphabet.hides('-') || others.iter().any(has_dash);
    let ends_the_text = others.last().is_some_and(|line| line.number < last.number);
    // tabulate draws `-  -` above and below a table, and Markdown draws `|-|` under its first row.
    let known = match first.content() {
        text if text.contains("-  -") && dashes.len() > 1 && ends_the_text => {
            vec![first.number, last.number]
        }
        text if text.starts_with("|-|") => vec![first.number],
        _ if are_cells => return vec![vec![]],
        _ => return vec![dashes.iter().map(|line| line.number).collect(), vec![]],
    };
    if are_cells || dashes.len() > known.len() { vec![known, vec![]] } else { vec![known] }
}

/// Refuses a rule that cuts the table in two, since the text may then hold two boards. There may be
/// a rule between every two rows, or just one under the first row, as Markdown draws it.
pub fn check_rules(table: &Table, rules: &[Line]) -> Result<()> {
    let rows = table.shape().rows();
    let rows_above = |rule: &Line| table.lines.partition_point(|&row| row < rule.number);
    let within = rules.iter().filter(|rule| (1..rows).contains(&rows_above(rule))).collect_vec();
    let Some(&first) = within.first() else { return Ok(()) };
    let gaps = within.iter().map(|rule| rows_above(rule)).dedup().collect_vec();
    // A bare line of dashes between rows belongs to the table only if there is one on top too.
    let is_drawn = is_rule(*first) || first.text.contains(is_bar) || rows_above(&rules[0]) == 0;
    let is_sound = is_drawn && (gaps.len() == rows - 1 || gaps == [1]);
    if is_sound { Ok(()) } else { Err(first.fault("this rule cuts the grid in two")) }
}
