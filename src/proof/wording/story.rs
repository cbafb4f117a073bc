//! A refutation in words.

use itertools::Itertools;

use super::{MOST_LISTED, Wording, capitalised, counted, is_or_are, listed};
use crate::proof::refutation::{Bound, Branch, Ending, Inference, Refutation, Side, Tally};
use crate::solver::PaddedCell;

pub fn tell(wording: &Wording, Refutation { patches, root }: &Refutation) -> String {
    let mut story = Story { wording, patches, introduced: Vec::new(), sentences: Vec::new() };
    story.sentences.push(format!("Suppose {}.", story.supposition(root.supposed)));
    story.branch(root, "");
    story.sentences.join(" ")
}

struct Story<'a> {
    wording: &'a Wording<'a>,
    patches: &'a [Vec<PaddedCell>],
    /// The numbers whose known mines have been mentioned.
    introduced: Vec<PaddedCell>,
    sentences: Vec<String>,
}

impl Story<'_> {
    fn cells(&self, bounds: &[Bound]) -> Vec<PaddedCell> {
        bounds.iter().flat_map(|bound| self.patches[bound.patch].iter().copied()).collect()
    }

    fn places(&self, bounds: &[Bound]) -> String {
        self.wording.places(self.cells(bounds))
    }

    /// Whether it makes every cell of its patch a mine, or every one safe.
    fn settles(&self, Bound { patch, side, mines }: Bound) -> bool {
        mines as usize == if side == Side::AtLeast { self.patches[patch].len() } else { 0 }
    }

    fn supposition(&self, bound: Bound) -> String {
        let state = match (bound.side, self.settles(bound), bound.mines) {
            (Side::AtMost, true, _) => "were safe".into(),
            (Side::AtLeast, true, 1) => "were a mine".into(),
            (Side::AtLeast, true, _) => "were mines".into(),
            (side, false, mines) => format!("held {} {}", at(side), counted(mines, "mine")),
        };
        format!("{} {state}", self.places(&[bound]))
    }

    /// A number's name, and the first time, the known mines that it touches.
    fn subject(&mut self, number: PaddedCell) -> String {
        let name = self.wording.name(number);
        let is_new = !self.introduced.contains(&number);
        self.introduced.push(number);
        match self.wording.known_mines(number) {
            Some(mines) if is_new => format!("{name}, with its {mines},"),
            _ => name,
        }
    }

    /// `label` numbers the case that it is, such as "1.2", and is empty at the top.
    fn branch(&mut self, Branch { inferences, ending, .. }: &Branch, label: &str) {
        for (index, inference) in inferences.iter().enumerate() {
            let clause = self.inference(inference);
            let sentence = if index == 0 { format!("Then {clause}") } else { capitalised(clause) };
            self.sentences.push(sentence + ".");
        }
        match *ending {
            Ending::Number { number, side, mines } => {
                let shown = i32::from(self.wording.shown(number));
                let mines = mines + shown - i32::from(self.wording.known.need(number));
                let fault = match (side, mines) {
                    (Side::AtLeast, _) => {
                        format!("would touch {}: too many", counted(mines, "mine"))
                    }
                    (Side::AtMost, 0) => "could touch no mine at all".into(),
                    _ => format!("could touch only {}: too few", counted(mines, "mine")),
                };
                let subject = self.subject(number);
                self.sentences.push(format!("But then {subject} {fault}."));
            }
            Ending::Total(ref tally) => self.tally(tally),
            Ending::Cases(ref cases) => {
                self.sentences.push("There are two cases.".into());
                for (index, case) in (1..).zip(cases.iter()) {
                    let label =
                        format!("{label}{}{index}", if label.is_empty() { "" } else { "." });
                    let supposed = self.supposition(case.supposed);
                    self.sentences.push(format!("Case {label}: suppose {supposed}."));
                    self.branch(case, &label);
                }
                if label.is_empty() {
                    self.sentences.push("Every case fails.".into());
                }
            }
        }
    }

    fn inference(&mut self, Inference { number, bounds }: &Inference) -> String {
        let subject = self.subject(*number);
        match bounds[0].side {
            Side::AtMost if bounds.iter().all(|&bound| self.settles(bound)) => {
                format!("{subject} would be full, so {} would be safe", self.places(bounds))
            }
            Side::AtMost => format!("{subject} would have room for {}", self.amounts(bounds)),
            Side::AtLeast => format!("{subject} would need {}", self.amounts(bounds)),
        }
    }

    /// Such as "a mine at (0, 1) and at least 1 mine among (2, 0) and (2, 1)".
    fn amounts(&self, bounds: &[Bound]) -> String {
        let (whole, partial): (Vec<_>, Vec<_>) = bounds.iter().partition(|&&it| self.settles(it));
        let whole = whole.first().map(|first: &Bound| {
            let what = match first.side {
                Side::AtMost => "no mine",
                Side::AtLeast if self.cells(&whole).len() == 1 => "a mine",
                Side::AtLeast => "mines",
            };
            format!("{what} at {}", self.places(&whole))
        });
        let partial = partial.into_iter().map(|bound: Bound| {
            let mines = counted(bound.mines, "mine");
            format!("{} {mines} among {}", at(bound.side), self.places(&[bound]))
        });
        whole.into_iter().chain(partial).join(", and ")
    }

    fn tally(&mut self, tally: &Tally) {
        let Tally { side, mines, ref numbers, ref outside, elsewhere, .. } = *tally;
        if !numbers.is_empty() {
            self.sentences.push(self.sum(tally));
        }
        let left = self.wording.mines_left();
        let are = is_or_are(left);
        let sentence = match side {
            Side::AtLeast if outside.is_empty() => format!("But only {left} {are} left."),
            Side::AtLeast => {
                let more = self.amounts(outside);
                let count = if numbers.is_empty() { "Counting" } else { "With" };
                format!("{count} {more}, that makes {mines}, but only {left} {are} left.")
            }
            Side::AtMost => {
                let room = elsewhere + outside.iter().map(|bound| bound.mines).sum::<i32>();
                let cells = elsewhere as usize + self.cells(outside).len();
                let other = if numbers.is_empty() { "" } else { "other " };
                let rest = match cells {
                    0 => format!("No {other}cell could hold a mine"),
                    _ if elsewhere == 0 && cells <= MOST_LISTED => {
                        format!("The only {other}room is for {room} in {}", self.places(outside))
                    }
                    _ => format!(
                        "The {} could hold at most {room}",
                        counted(cells, &format!("{other}undecided cell"))
                    ),
                };
                format!("{rest}. That makes at most {mines}, but {left} {are} left.")
            }
        };
        self.sentences.push(sentence);
    }

    /// What the numbers of a tally need between them.
    fn sum(&self, Tally { side, numbers, shared, counted_again, .. }: &Tally) -> String {
        let wording = self.wording;
        let names = capitalised(wording.names(numbers));
        let needs = numbers.iter().map(|&number| i32::from(wording.known.need(number)));
        let sum: i32 = needs.clone().sum();
        let has_known = numbers.iter().any(|&number| wording.known_mines(number).is_some());
        let mines = counted(sum, if has_known { "more mine" } else { "mine" });
        let need = match numbers.len() {
            1 => return format!("{names} needs {mines}."),
            2..=MOST_LISTED => format!("need {} = {mines}", { needs }.join(" + ")),
            _ => format!("need {mines} in all"),
        };
        let places = listed([self.places(shared)]);
        let rest = sum - counted_again;
        match (side, counted_again) {
            _ if shared.is_empty() => format!("{names} share no cell, and {need}."),
            (Side::AtLeast, 0) => format!("{names} {need}, and could share none of them."),
            (Side::AtMost, 0) => format!("{names} {need}, or fewer if they share some."),
            (Side::AtLeast, _) => format!(
                "{names} {need}. Sharing {places} could save at most {counted_again}, which leaves {rest}."
            ),
            (Side::AtMost, _) => {
                let mined = shared.iter().copied().filter(|bound| bound.mines > 0).collect_vec();
                format!(
                    "{names} {need}. But they would share {}, which brings it down to {rest}.",
                    self.amounts(&mined)
                )
            }
        }
    }
}

fn at(side: Side) -> &'static str {
    if side == Side::AtLeast { "at least" } else { "at most" }
}
