//! Arrays and nested lists, as numpy, PyTorch, Python and JSON print them.
//!
//! The innermost brackets are the rows, however they are wrapped. A single list holds a string for
//! each row.

use super::builder::TableBuilder;
use super::row::{self, SHORTENED};
use super::title::{self, MOST_LINES};
use super::{Table, grid};
use crate::format::symbols::{Alphabet, unquote};
use crate::format::text::{self, Line, Lines, is_padding, quote};
use crate::{Error, Result};

/// A title may have brackets, but a grid's last line has none.
pub fn is_array(lines: &Lines) -> bool {
    let text = lines.rest().trim_end_matches(|next| is_padding(next) || next == '`');
    let last =
        text::lines(&text[memchr::memrchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(0)..]).next();
    let is_cut_short = || {
        let first = lines.clone().next().map_or("", |line| line.content());
        let rest = first.strip_prefix("[[").or(first.strip_prefix("array(["));
        rest.is_some_and(|rest| !rest.contains("]]"))
    };
    // numpy may wrap the end of its call onto a line of its own.
    let is_end = |line: Line| {
        line.text.contains(']') && !title::is_comment(line) || line.content().starts_with("dtype=")
    };
    last.is_some_and(is_end) || is_cut_short()
}

pub fn read(lines: Lines, alphabet: &Alphabet) -> Result<Table> {
    if let Some(last) = lines.clone().last().filter(|line| line.content().ends_with(" columns]")) {
        return Err(last.fault(format!("the table ends in {}; {SHORTENED}", quote(last.content()))));
    }
    let mut tokens = Tokens::below_title(lines, alphabet)?;
    let first_line = tokens.line;
    let (mut table, mut cells) = (TableBuilder::default(), Vec::new());
    // How deep the brackets are here and at the first row, and the line of the last row.
    let (mut depth, mut row_depth, mut last_line) = (0, None, 0);
    let mut is_whole = false;
    while let Some(token) = tokens.next() {
        let line = tokens.line;
        let fault = |cause: &str| Err(text::fault(line, cause));
        match token {
            "[" if is_whole => return fault("a second array begins here, and a file holds one"),
            "[" if !tokens.opens_a_row() => depth += 1,
            "[" if depth > 1 => return fault("the array has more than two dimensions"),
            "[" if *row_depth.get_or_insert(depth) != depth || depth == 0 && line == last_line => {
                return fault("the brackets are not nested as rows are");
            }
            "[" if depth == 0 && tokens.is_last_list() && last_line == 0 => {
                read_strings(&mut tokens, alphabet, &mut table)?;
                (is_whole, last_line) = (true, line);
            }
            "[" => {
                read_row(&mut tokens, alphabet, &mut cells)?;
                table.push(line, &cells)?;
                last_line = tokens.line;
            }
            "]" if depth == 0 => return fault("this ] closes nothing"),
            "]" => (depth, is_whole) = (depth - 1, depth == 1),
            "..." => return Err(shortened(line)),
            _ if is_call(token) => {}
            _ => return fault(&format!("{} is not in any row of the array", quote(token))),
        }
    }
    if depth > 0 {
        return Err(cut_short(&tokens));
    }
    if last_line == 0 {
        return Err(text::fault(first_line, "the array has no rows"));
    }
    table.finish()
}

/// Replaces `cells` with those up to the closing bracket.
fn read_row(tokens: &mut Tokens, alphabet: &Alphabet, cells: &mut Vec<u8>) -> Result<()> {
    cells.clear();
    loop {
        match tokens.next().ok_or_else(|| cut_short(tokens))? {
            "]" if cells.is_empty() => {
                return Err(text::fault(tokens.line, "the row has no cells"));
            }
            "]" => return Ok(()),
            "..." => return Err(shortened(tokens.line)),
            token => {
                // numpy prints its scalars as `np.int8(1)` and `np.True_`.
                let value = match token.strip_prefix("np.") {
                    Some(_) if tokens.rest.starts_with('(') => continue,
                    Some(truth) => truth.trim_end_matches('_'),
                    None => token,
                };
                row::push(cells, unquote(value), alphabet.field_symbol(value))
                    .map_err(|flaw| text::fault(tokens.line, flaw.cause()))?;
            }
        }
    }
}

/// Reads a string for each row, up to the closing bracket.
fn read_strings(tokens: &mut Tokens, alphabet: &Alphabet, table: &mut TableBuilder) -> Result<()> {
    // Its spaces are cells, unless every string has one after each other character.
    let is_spaced = |token: &str| {
        unquote(token).chars().enumerate().all(|(index, next)| (next == ' ') == (index % 2 == 1))
    };
    let has_separators = tokens.clone().take_while(|&token| token != "]").all(is_spaced);
    let mut cells = Vec::new();
    for index in 0.. {
        let token = tokens.next().ok_or_else(|| cut_short(tokens))?;
        let text = unquote(token);
        match token {
            "]" if index > 0 => break,
            "]" => return Err(text::fault(tokens.line, "the array has no rows")),
            "..." => return Err(shortened(tokens.line)),
            _ if text.len() == token.len() || text.is_empty() => {
                let cause = "a flat list does not say where its rows end; give a list for each \
                    row, or a string";
                return Err(text::fault(tokens.line, cause));
            }
            _ if has_separators || !text.contains(' ') || text.contains(',') => {
                row::split(text, alphabet, &mut cells)
            }
            _ => {
                cells.clear();
                let mut characters = text.split_inclusive(|_| true).zip(text.chars());
                characters.try_for_each(|(cell, next)| {
                    row::push(&mut cells, cell, alphabet.symbol_or_space(next))
                })
            }
        }
        .map_err(|flaw| text::fault(tokens.line, flaw.cause()))?;
        table.push(tokens.line, &cells)?;
    }
    Ok(())
}

/// Whether a token is part of the call around an array, as in `np.array(..., dtype=int8)`.
fn is_call(token: &str) -> bool {
    ["array", "np.array", "numpy.array", "tensor", "torch.tensor"].contains(&token)
        || ["dtype=", "device="].iter().any(|key| token.starts_with(key))
}

fn shortened(line: usize) -> Error {
    text::fault(line, format!("the array has \"...\"; {SHORTENED}"))
}

fn cut_short(tokens: &Tokens) -> Error {
    text::fault(tokens.line, "the array is cut short, with a bracket still open")
}

/// Brackets, quoted strings and the words between them. Commas and parentheses only part them.
#[derive(Clone)]
struct Tokens<'a> {
    rest: &'a str,
    /// That of the last token.
    line: usize,
}

impl<'a> Tokens<'a> {
    /// From the first bracket that has before it on its line only a name, or a call.
    fn below_title(mut lines: Lines<'a>, alphabet: &Alphabet) -> Result<Self> {
        let all = lines.clone();
        for titles in 0..=MOST_LINES {
            let rest = lines.rest();
            let Some(line) = lines.next() else { break };
            let Some((before, _)) = line.text.split_once('[') else { continue };
            let before = before.trim_matches(is_padding);
            if !before.is_empty() && !before.ends_with(['(', '=', ':']) {
                continue;
            }
            if let Some(row) = all.clone().take(titles).find(|&line| super::is_row(line)) {
                return Err(row.fault("this row of cells is outside the array below it"));
            }
            grid::check_title(all.clone().take(titles), None, alphabet)?;
            return Ok(Self {
                rest: &rest[rest.find('[').unwrap_or_default()..],
                line: line.number,
            });
        }
        Err(all.last().map_or_else(|| text::fault(1, "there is no array"), grid::stray))
    }

    /// After a `[`, whether no other comes before the next `]`.
    fn opens_a_row(&self) -> bool {
        let bytes = self.rest.as_bytes();
        memchr::memchr2(b'[', b']', bytes).is_none_or(|index| bytes[index] == b']')
    }

    fn is_last_list(&self) -> bool {
        !self.rest.contains('[')
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let is_gap = |next| is_padding(next) || matches!(next, '(' | ')' | '`');
        let rest = self.rest.trim_start_matches(is_gap);
        let end = match rest.chars().next()? {
            '[' | ']' => Some(1),
            mark @ ('"' | '\'') => rest[1..]
                .find([mark, '\n', '\r'])
                .map(|end| 1 + end + usize::from(rest[1 + end..].starts_with(mark))),
            _ => rest.find(|next| is_gap(next) || matches!(next, '[' | ']')),
        };
        let gap = &self.rest[..self.rest.len() - rest.len()];
        let breaks = gap.bytes().filter(|byte| b"\r\n".contains(byte)).count();
        self.line += if breaks > 1 { breaks - gap.matches("\r\n").count() } else { breaks };
        let token;
        (token, self.rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(token)
    }
}
