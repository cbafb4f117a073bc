//! Puts a refutation into words.

use itertools::Itertools;

use super::{MOST_LISTED, Wording, counted, is_or_are};
use crate::proof::refutation::{Bound, Branch, Conflict, Inference, MineCount, Refutation, Side};
use crate::solver::PaddedCell;

/// Tells the whole argument, and returns the words that lead to its conclusion.
pub fn describe(wording: &mut Wording, Refutation { patches, root }: &Refutation) -> String {
    let mut narration = Narration { wording, patches, introduced: Vec::new() };
    let (facts, consequences): (Vec<_>, Vec<_>) =
        root.inferences.iter().partition(|inference| !inference.is_supposed);
    for fact in &facts {
        let clause = narration.inference(fact);
        narration.wording.say(clause);
    }
    match &root.conflict {
        Conflict::Total(count) if consequences.is_empty() && is_plain_count(count) => {
            narration.plain_count(count)
        }
        conflict => {
            let suppose = if facts.is_empty() { "Suppose" } else { "Now suppose" };
            let supposed = narration.supposition(root.supposed);
            narration.wording.say(format_args!("{suppose} {supposed}"));
            narration.consequences(&consequences, conflict, "");
            "So".into()
        }
    }
}

/// Whether the step's own cell lies outside the numbers counted, so that nothing need be supposed.
fn is_plain_count(count: &MineCount) -> bool {
    let is_own = |bound: &Bound| bound.patch == 0;
    match count.side {
        Side::AtLeast => matches!(&count.outside[..], [only] if is_own(only)),
        Side::AtMost => !count.is_own_cell_counted && !count.is_outside_limited,
    }
}

struct Narration<'a, 'b> {
    wording: &'a mut Wording<'b>,
    patches: &'a [Vec<PaddedCell>],
    /// The numbers whose known mines have been mentioned.
    introduced: Vec<PaddedCell>,
}

impl Narration<'_, '_> {
    fn cells(&self, bounds: &[Bound]) -> Vec<PaddedCell> {
        bounds.iter().flat_map(|bound| self.patches[bound.patch].iter().copied()).collect()
    }

    fn name_cells(&mut self, bounds: &[Bound]) -> String {
        self.wording.name_cells(self.cells(bounds))
    }

    /// Whether a bound makes every cell of its patch a mine, or every cell safe.
    fn settles(&self, Bound { patch, side, mines }: Bound) -> bool {
        mines as usize == if side == Side::AtLeast { self.patches[patch].len() } else { 0 }
    }

    fn supposition(&mut self, bound: Bound) -> String {
        let state = match (bound.side, self.settles(bound), bound.mines) {
            (Side::AtMost, true, _) => "were safe".into(),
            (Side::AtLeast, true, 1) => "were a mine".into(),
            (Side::AtLeast, true, _) => "were mines".into(),
            (side, false, mines) => format!("held {} {}", at(side), counted(mines, "mine")),
        };
        format!("{} {state}", self.name_cells(&[bound]))
    }

    /// A number's name. Its first mention also gives the known mines that it touches.
    fn subject(&mut self, number: PaddedCell) -> String {
        let name = self.wording.name(number);
        let is_new = !self.introduced.contains(&number);
        self.introduced.push(number);
        match self.wording.known_mines(number) {
            Some(mines) if is_new => format!("{name}, with {mines},"),
            _ => name,
        }
    }

    /// Tells what a supposition leads to. `label` is its case, such as "1.2", or is empty.
    fn consequences(&mut self, inferences: &[&Inference], conflict: &Conflict, label: &str) {
        for (index, inference) in inferences.iter().enumerate() {
            let clause = self.inference(inference);
            self.wording.say(if index == 0 { format!("Then {clause}") } else { clause });
        }
        match *conflict {
            Conflict::Number { number, side, mines } => {
                let shown = i32::from(self.wording.shown(number));
                let mines = mines + shown - i32::from(self.wording.known.need(number));
                let fault = match (side, counted(mines, "mine")) {
                    (Side::AtLeast, mines) => format!("would touch {mines}, which is too many"),
                    _ if mines == 0 => "could touch no mine at all".into(),
                    (_, mines) => format!("could touch only {mines}, which is too few"),
                };
                let then = if inferences.is_empty() { "Then" } else { "But then" };
                let subject = self.subject(number);
                self.wording.say(format_args!("{then} {subject} {fault}"));
            }
            Conflict::Total(ref count) => self.conflict_with_total(count),
            Conflict::Cases(ref cases) => {
                self.wording.say("There are two cases");
                for (index, Branch { supposed, inferences, conflict }) in (1..).zip(cases.iter()) {
                    let label =
                        format!("{label}{}{index}", if label.is_empty() { "" } else { "." });
                    let supposed = self.supposition(*supposed);
                    self.wording.say(format_args!("Case {label}: suppose {supposed}"));
                    self.consequences(&inferences.iter().collect_vec(), conflict, &label);
                }
                if label.is_empty() {
                    self.wording.say("Every case fails");
                }
            }
        }
    }

    fn inference(&mut self, Inference { number, bounds, is_supposed }: &Inference) -> String {
        let subject = self.subject(*number);
        let [is, has, hold, needs] = match is_supposed {
            true => ["would be", "would have", "could hold", "would need"],
            false => ["is", "has", "can hold", "needs"],
        };
        let is_settled = bounds.iter().all(|&it| self.settles(it));
        let elsewhere = match bounds[..] {
            [only] if !is_settled => i32::from(self.wording.known.need(*number)) - only.mines,
            _ => 0,
        };
        let more = if self.wording.known_mines(*number).is_some() { " more" } else { "" };
        let (claim, why) = match bounds[0].side {
            Side::AtMost if is_settled => {
                let are = if *is_supposed { is } else { is_or_are(self.cells(bounds).len()) };
                let cells = self.name_cells(bounds);
                return format!("{subject} {has} all its mines, so {cells} {are} safe");
            }
            Side::AtMost => {
                (format!("{has} room for"), format!("it {has} {elsewhere}{more} elsewhere"))
            }
            Side::AtLeast => {
                (needs.into(), format!("its other cells {hold} only {elsewhere}{more}"))
            }
        };
        let why = if elsewhere > 0 { format!(", as {why}") } else { String::new() };
        format!("{subject} {claim} {}{why}", self.amounts(bounds))
    }

    /// Such as "at least 1 mine among (2, 0) and (2, 1), and a mine at (0, 1)".
    fn amounts(&mut self, bounds: &[Bound]) -> String {
        let (whole, partial): (Vec<_>, Vec<_>) = bounds.iter().partition(|&&it| self.settles(it));
        let whole = whole.first().map(|first: &Bound| {
            let what = match first.side {
                Side::AtMost => "no mine",
                Side::AtLeast if self.cells(&whole).len() == 1 => "a mine",
                Side::AtLeast => "mines",
            };
            format!("{what} at {}", self.name_cells(&whole))
        });
        let partial = partial.into_iter().map(|bound: Bound| {
            let mines = counted(bound.mines, "mine");
            format!("{} {mines} among {}", at(bound.side), self.name_cells(&[bound]))
        });
        partial.chain(whole).join(", and ")
    }

    /// Tells a count that supposes nothing, and returns the clause that leads to the conclusion.
    fn plain_count(&mut self, count: &MineCount) -> String {
        self.sum(count);
        if count.side == Side::AtLeast {
            let own = self.wording.name_cell(self.patches[0][0]);
            let those = ["that number", "those numbers"][usize::from(count.numbers.len() > 1)];
            return format!("That uses up every mine left, and {own} does not touch {those}, so");
        }
        let cells = count.elsewhere as usize + self.cells(&count.outside).len() + 1;
        let (mines, cells) = (counted(cells, "mine"), counted(cells, "other undecided cell"));
        let least = if count.shared.is_empty() { "" } else { "at least " };
        format!("That leaves {least}{mines} for just {cells}, so")
    }

    fn conflict_with_total(&mut self, count: &MineCount) {
        let MineCount { side, mines, ref numbers, ref outside, elsewhere, .. } = *count;
        self.sum(count);
        let left = self.wording.known.mines_left();
        let are = is_or_are(left);
        let sentence = match side {
            Side::AtLeast if outside.is_empty() => format!("But only {left} {are} left"),
            Side::AtLeast => {
                let more = self.amounts(outside);
                format!("Counting {more}, that makes {mines}, but only {left} {are} left")
            }
            Side::AtMost => {
                let room = elsewhere + outside.iter().map(|bound| bound.mines).sum::<i32>();
                let cells = elsewhere as usize + self.cells(outside).len();
                let other = if numbers.is_empty() { "" } else { "other " };
                let rest = match counted(cells, &format!("{other}cell")) {
                    _ if cells == 0 => format!("No {other}cell could hold a mine"),
                    cells => format!("The {cells} still in doubt could hold at most {room}"),
                };
                self.wording.say(rest);
                format!("That makes at most {mines}, but {left} {are} left")
            }
        };
        self.wording.say(sentence);
    }

    /// Tells how many mines the numbers of a count need between them.
    fn sum(&mut self, MineCount { side, numbers, shared, counted_again, .. }: &MineCount) {
        let wording = &*self.wording;
        let needs = numbers.iter().map(|&number| i32::from(wording.known.need(number)));
        let sum: i32 = needs.clone().sum();
        let has_known = numbers.iter().any(|&number| wording.known_mines(number).is_some());
        let mines = counted(sum, if has_known { "more mine" } else { "mine" });
        let need = match numbers.len() {
            0 => return,
            1 => format!("needs {mines}"),
            2..=MOST_LISTED => format!("need {} = {mines}", { needs }.join(" + ")),
            _ => format!("need {mines} in all"),
        };
        let mined = shared.iter().copied().filter(|bound| bound.mines > 0).collect_vec();
        let (names, rest) = (self.wording.names(numbers), sum - counted_again);
        let sentence = match (side, counted_again) {
            _ if numbers.len() == 1 => format!("{names} {need}"),
            _ if shared.is_empty() => format!("{names} share no cell, and {need}"),
            (Side::AtLeast, 0) => format!("{names} {need}, and would share none of them"),
            (Side::AtMost, 0) => format!("{names} {need}, or fewer if they share any"),
            (Side::AtLeast, _) => {
                self.wording.say(format_args!("{names} {need}"));
                let cells = self.name_cells(&mined);
                format!(
                    "Sharing {cells} saves at most {counted_again}, so they need at least {rest}"
                )
            }
            (Side::AtMost, _) => {
                self.wording.say(format_args!("{names} {need}"));
                format!("They share {}, so they account for at most {rest}", self.amounts(&mined))
            }
        };
        self.wording.say(sentence);
    }
}

fn at(side: Side) -> &'static str {
    if side == Side::AtLeast { "at least" } else { "at most" }
}
