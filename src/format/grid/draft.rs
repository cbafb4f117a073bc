//! Lists the *drafts* of a text: the guesses at which of its lines are a board's rows.
//!
//! The first draft takes every line for a row. Each stage then takes off one thing that is no part
//! of the board: a column of remarks, the frame's rules, the title, the stated size, and the labels.
//! A stage that cannot be sure gives a draft for each possibility, the likeliest first. The lines
//! that are left must parse strictly as a table.

mod doubts;

use itertools::Itertools;

use super::array;
use super::blanks::{self, Blanks};
use super::frame::{self, is_rule};
use super::labels::{self, SURE_RUN};
use super::row::{self, SHORTENED, inside};
use super::size::{self, Size};
use super::symbols::{Alphabet, MinusOne, truth};
use super::table::{MAX_SIDE, Table};
use super::title::{self, LONGEST_TITLE, is_comment, is_title, stray};
use crate::format::text::{Line, quote};
use crate::{Error, Result};

/// The most lines that a text may have. That is room for a title and for the tallest board, with a
/// rule and a blank line under each row.
pub const MOST_LINES: usize = 5 * MAX_SIDE;

const UNNUMBERED: &str = "the rows are numbered in order, and this one is not";
const REMARKS: [&str; 6] = ["remark", "remarks", "note", "notes", "comment", "comments"];

#[derive(Clone)]
pub struct Draft<'a> {
    alphabet: &'a Alphabet,
    /// Every line of the text, blank ones too.
    lines: &'a [Line<'a>],
    title: Vec<Line<'a>>,
    rules: Vec<Line<'a>>,
    /// The lines that this draft takes for rows. Any footer is still among them.
    rows: Vec<Line<'a>>,
    /// The line of the columns' labels, once that has been taken off.
    heading: Option<Line<'a>>,
    /// How many labels each row starts with.
    labels: usize,
    size: Option<Size>,
    pub blanks: Option<Blanks>,
    /// What this draft takes for granted. An error about an ambiguous text puts one after "if".
    pub assumptions: Vec<&'static str>,
}

/// Every draft of a text's `lines`. There is always at least one.
pub fn drafts<'a>(lines: &'a [Line], alphabet: &'a Alphabet) -> impl Iterator<Item = Draft<'a>> {
    let rows = lines.iter().copied().filter(|line| !line.is_blank()).collect();
    let apart = (alphabet.minus_one == MinusOne::TwoCells).then_some("-1 is two cells");
    let (assumptions, title, rules) = (Vec::from_iter(apart), Vec::new(), Vec::new());
    let (heading, size, blanks) = (None, None, None);
    Draft { alphabet, lines, title, rules, rows, heading, labels: 0, size, blanks, assumptions }
        .without_remarks()
        .into_iter()
        .flat_map(Draft::without_rules)
        .map(Draft::without_title)
        .flat_map(Draft::without_size)
        .flat_map(Draft::with_blanks)
        .flat_map(Draft::without_labels)
}

impl<'a> Draft<'a> {
    fn assuming(&self, assumption: &'static str) -> Self {
        Self { assumptions: [&self.assumptions[..], &[assumption]].concat(), ..self.clone() }
    }

    fn cells(&self, line: Line) -> Result<Vec<u8>> {
        match (self.blanks, labels::after_labels(line, self.labels)) {
            (Some(blanks), _) => blanks.split(line, self.labels, self.alphabet),
            (_, Some(text)) => row::split(text, line.number, self.alphabet),
            _ => Err(line.fault(UNNUMBERED)),
        }
    }

    fn width(&self, line: Line) -> Option<usize> {
        self.cells(line).ok().map(|cells| cells.len())
    }

    /// How many blank lines there are just above `line`.
    fn gap(&self, line: Line) -> usize {
        self.lines[..line.number - 1].iter().rev().take_while(|above| above.is_blank()).count()
    }

    /// Whether the row at `index` and the next row have equally many cells, and agree on whether
    /// cells are separated.
    fn is_like_next(&self, index: usize) -> bool {
        let look = |&line| Some((self.width(line)?, row::separator(inside(line)).is_some()));
        let next = self.rows.get(index + 1).and_then(look);
        next.is_some() && look(&self.rows[index]) == next
    }

    /// Whether the text looks just as `dumps` or `str(field)` writes a board. Such a text must always
    /// read back, so its first line is never taken for a size or a heading.
    fn is_our_own(&self) -> bool {
        let texts = || self.rows.iter().map(|row| row.text);
        let has_only = |these: &str| texts().flat_map(str::chars).all(|it| these.contains(it));
        let is_bare = self.rows[0].number == 1 && texts().map(str::len).all_equal();
        is_bare && (has_only("0") || has_only("012345678.F!") && !has_only("012345678"))
    }

    /// Takes off a last column that is headed "Remarks", or the like.
    fn without_remarks(self) -> Vec<Self> {
        let headed = self.rows.iter().take(LONGEST_TITLE).find_map(|&line| {
            let name = inside(line).rsplit([',', ';', '\t', '|']).next()?.trim_matches([' ', '"']);
            REMARKS.iter().find(|word| word.eq_ignore_ascii_case(name))?;
            let separator = row::separator(line.content())?;
            let columns = line.text[..line.text.rfind(name)?].matches(separator).count();
            Some((line.number, separator, columns.checked_sub(1)?))
        });
        let Some((heading, separator, last)) = headed else { return vec![self] };
        let mut cut = self.assuming("the last column holds remarks");
        for line in cut.rows.iter_mut().filter(|line| line.number >= heading) {
            let end = line.text.match_indices(separator).nth(last);
            line.text = end.map_or(line.text, |(end, _)| &line.text[..end]);
        }
        vec![cut, self]
    }

    /// Takes off the frame's rules. A line of dashes may be a rule or a row, so it may give two drafts.
    fn without_rules(mut self) -> Vec<Self> {
        self.rows.windows(2).position(frame::is_empty_heading).map(|index| self.rows.remove(index));
        let with_rules = |dashes: Vec<usize>| {
            let is_rule = |it: &Line| is_rule(*it) || dashes.binary_search(&it.number).is_ok();
            let (rules, rows) = self.rows.iter().copied().partition(is_rule);
            let base = if dashes.is_empty() { &self } else { &self.assuming("dashes are rules") };
            Self { rules, rows, ..base.clone() }
        };
        frame::possible_rules(&self.rows, self.alphabet).into_iter().map(with_rules).collect()
    }

    /// Takes off the lines above the first one that could be a row.
    fn without_title(mut self) -> Self {
        let top = &self.rows[..self.rows.len().min(LONGEST_TITLE + 1)];
        let has_cells = |line| !is_comment(line) && title::has_only_cells(line, self.alphabet);
        let start = top.iter().position(|&line| array::start(line).is_some() || has_cells(line));
        let last_row = || top.iter().rposition(|&line| title::is_row(line));
        let mut start = start.or_else(last_row).unwrap_or(top.len());
        // A line that looks like a comment is a row if it is as wide as the row below.
        while start > 0 && self.is_like_next(start - 1) {
            start -= 1;
        }
        self.title = self.rows.drain(..start).collect();
        self
    }

    /// Takes off up to three lines that state the board's sides, its mine total, or both.
    fn without_size(self) -> Vec<Self> {
        let mut drafts = Vec::from_iter((1..self.rows.len().min(4)).rev().filter_map(|count| {
            let size = Size::of(&self.rows[..count]).filter(|_| !self.is_our_own())?;
            let mut draft = self.assuming("the first line states the size or the total");
            // Programming contests close their input with the size `0 0`.
            let is_unlike = size.has_sides() && !self.is_like_next(self.rows.len() - 2);
            draft.rows.pop_if(|&mut last| is_unlike && size::numbers(last) == Some(vec![0, 0]));
            Some(Self { size: Some(size), rows: draft.rows.split_off(count), ..draft })
        }));
        drafts.insert(if self.is_like_next(0) { 0 } else { drafts.len() }, self);
        drafts
    }

    /// Adds drafts in which a space or an empty field is an empty cell. In those, a blank line may
    /// be a whole row.
    fn with_blanks(self) -> Vec<Self> {
        let mut rows = self.rows.clone();
        rows.retain(|&line| !is_comment(line) || title::is_row(line));
        let (Some(&first), Some(last)) = (rows.first(), rows.last()) else { return vec![self] };
        let from_top = &self.lines[first.number - 1 - self.gap(first)..];
        let beside = from_top.iter().take_while(|it| it.number <= last.number || it.is_blank());
        let blank = Vec::from_iter(beside.copied().filter(|line| line.is_blank()));
        let with_blanks = |blanks: Blanks| {
            let within = first.number..last.number;
            let added = blank.iter().filter(|it| blanks.is_row(it, within.contains(&it.number)));
            let rows = self.rows.iter().merge_by(added, |a, b| a.number < b.number).copied();
            let is_spaced = matches!(blanks, Blanks::Spaces { step: 2, .. });
            let assumption =
                ["blanks are cells", "blanks are cells, a space apart"][is_spaced as usize];
            Self { blanks: Some(blanks), rows: rows.collect(), ..self.assuming(assumption) }
        };
        let others = Blanks::possible(&rows, &blank, self.alphabet).into_iter().map(with_blanks);
        std::iter::once(self.clone()).chain(others).collect()
    }

    /// Takes off the labels of the rows, of the columns, or of both.
    fn without_labels(self) -> Vec<Self> {
        let mut drafts = Vec::new();
        let run = |first| match self.blanks {
            Some(Blanks::Spaces { .. }) => 0,
            _ => labels::run(&self.rows[first..]),
        };
        // A heading of names has been taken for the title's last line, and a heading of numbers
        // for the first row. Both lines are tried.
        let as_title = self.title.last().filter(|_| self.size.is_none()).map(|&line| (line, 0));
        let as_row = self.rows.first().filter(|_| !self.is_our_own()).map(|&line| (line, 1));
        for (heading, first) in as_title.into_iter().chain(as_row) {
            let Some(&row) = self.rows.get(first) else { continue };
            let is_sure = run(first) >= SURE_RUN.max(self.rows.len() - first);
            for labels in usize::from(is_sure)..=if run(first) > 0 { 3 } else { 0 } {
                let mut draft = Self { labels, ..self.assuming("it has a heading") };
                let Some(cols) = draft.width(row) else { continue };
                if labels::is_heading(heading, row, labels, cols) {
                    draft.title.truncate(self.title.len() + first - 1);
                    draft.rows.drain(..first);
                    draft.heading = Some(heading);
                    // Some boards repeat the heading under their last row.
                    draft.rows.pop_if(|it| cols >= SURE_RUN && it.content() == heading.content());
                    let has_empty_corner = heading.indentation() > row.indentation()
                        || row::fields(heading).starts_with(&[""]);
                    if labels > 0 && has_empty_corner
                        || cols >= SURE_RUN && labels == 0 && first == 0
                    {
                        return vec![draft];
                    }
                    drafts.push(draft);
                }
            }
        }
        let run = run(0);
        let is_whole = run > 0 && self.rows.get(run).is_none_or(|&next| self.width(next).is_none());
        // With no heading, a first column that counts 0, 1 may be cells and not the rows' labels.
        // It is cells if it has decimals or a size is stated, and labels if `True` or `False` follows.
        let fields = self.rows.first().map_or(Vec::new(), |&first| row::fields(first));
        let are_cells = || self.size.is_some() || fields[0].contains('.');
        if is_whole && (run >= SURE_RUN || !are_cells()) {
            drafts.push(Self { labels: 1, ..self.assuming("the first column numbers the rows") });
            if fields.get(1).is_some_and(|field| truth(field).is_some()) {
                return drafts;
            }
        }
        drafts.insert(if run >= SURE_RUN { drafts.len() } else { 0 }, self);
        drafts
    }

    /// Whether this draft takes spaces for cells, and the writer plainly meant that: a frame encloses
    /// the spaces, or the caller has said which symbols are hidden cells.
    pub fn is_intended(&self) -> bool {
        let Some(blanks @ Blanks::Spaces { .. }) = self.blanks else { return false };
        // A space just inside a row's first bar may only be padding, so that row shows nothing.
        let is_framed = |it| blanks::has_bars(it) && blanks::characters(it).next() != Some(' ');
        let is_whole = !self.rows.iter().any(|row| blanks.is_short(row));
        is_whole && (self.alphabet.is_given() || self.rows.iter().any(is_framed))
    }

    /// Parses the lines that this draft takes for rows.
    pub fn table(&self) -> Result<Table> {
        let array = self.rows.first().and_then(|&first| array::start(first));
        let beyond = self.lines.get(MOST_LINES).and_then(|line| line.and_below().next());
        let table = match (self.rows.first().zip(self.rows.last()), array, beyond) {
            (Some((first, _)), Some(array), _) => {
                self.check_title(self.passes_over(None, usize::MAX))?;
                array::read(array, first.number, self.alphabet)?
            }
            (_, _, Some(line)) => return Err(line.fault("the text has more lines than any board")),
            (Some((_, last)), ..) if last.content().ends_with(" columns]") => {
                return Err(last.fault(format!("the table ends in its size; {SHORTENED}")));
            }
            (Some((&first, _)), ..) if self.title.len() <= LONGEST_TITLE => self.grid(first)?,
            _ => return Err(self.no_row()),
        };
        self.size.as_ref().map_or(Ok(()), |size| size.check_shape(table.shape()))?;
        Ok(Table { size: self.size.clone(), ..table })
    }

    /// Parses rows that are plain lines, not a printed array. `first` is the top one.
    fn grid(&self, first: Line) -> Result<Table> {
        let cols = self.cells(first)?.len() + self.labels;
        let separator = row::separator(inside(first));
        let is_passed_over = self.passes_over(separator, cols);
        self.check_title(&is_passed_over)?;
        // A footer is passed over. It may be the comments that `numpy.savetxt` writes or, since
        // labels show where the rows end, any words under labelled rows.
        let run = if self.labels > 0 { labels::run(&self.rows) } else { 1 };
        let is_footer = |&&line: &&Line| {
            let is_words = self.labels > 0 || is_comment(line) && self.width(line) != Some(cols);
            is_words && is_passed_over(line)
        };
        let footer = self.rows[run..].iter().rev().take_while(is_footer).count();
        let rows = &self.rows[..self.rows.len() - footer];

        let is_size = |line| Size::of(&[line]).is_some_and(|size| size.has_sides());
        let mut table = Table::default();
        for (index, &line) in rows.iter().enumerate() {
            let is_words = || self.labels == 0 && is_title(line, separator, cols);
            let cells = self.cells(line).map_err(|it| if is_words() { stray(line) } else { it })?;
            if self.labels > 0 && index == run {
                return Err(line.fault(UNNUMBERED));
            } else if self.size.is_some() && cells.len() < cols - self.labels && is_size(line) {
                return Err(stray(line));
            } else if self.blanks.is_none() && row::margin(line) != row::margin(first) {
                return Err(line.fault("the rows do not start in one column; fill in every cell"));
            }
            table.push(line.number, &cells)?;
        }
        if self.blanks.is_some() && !table.has(b" ") {
            return Err(first.fault("no cell is blank"));
        }
        frame::check_rules(&table, &self.rules)?;
        Ok(Table { doubt: self.doubt(rows, &table), ..table })
    }

    /// A test of whether a line is a title or a comment, which may be skipped. Where `#` is used as
    /// a cell, no line counts as a comment.
    fn passes_over(&self, separator: Option<char>, cols: usize) -> impl Fn(Line) -> bool {
        let has_hashes = self.rows.iter().any(|&row| row.text.contains('#') && !is_comment(row));
        move |line| is_comment(line) && !has_hashes || is_title(line, separator, cols)
    }

    /// Refuses a line above the rows that is no title, since it may be a row with a slip in it.
    fn check_title(&self, is_passed_over: impl Fn(Line) -> bool) -> Result<()> {
        let is_bare_comment = |line: Line| line.content() == "#" && self.title.len() > 1;
        let damaged = self.title.iter().find(|&&it| !is_bare_comment(it) && !is_passed_over(it));
        damaged.map_or(Ok(()), |&line| Err(title::damaged(line, self.alphabet)))
    }

    /// The error for a text with no row. It blames the first line that may be a damaged row, if any.
    fn no_row(&self) -> Error {
        let first = self.title.first().unwrap_or(&self.lines[0]);
        let (separator, cols) = (row::separator(inside(*first)), row::fields(*first).len().max(2));
        let cause = format!("found no row of cells, in {} or below", quote(first.content()));
        let error = first.fault(cause).then("; cells are digits and symbols such as * . ? #");
        self.check_title(self.passes_over(separator, cols)).err().unwrap_or(error)
    }
}
