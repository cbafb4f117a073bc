//! Counts and lists in English, for proofs, hints and errors.

use std::fmt::{Display, Write};

/// Such as "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::with_capacity(64);
    let (mut items, mut is_first) = (items.into_iter().peekable(), true);
    while let Some(item) = items.next() {
        if !std::mem::take(&mut is_first) {
            text += if items.peek().is_some() { ", " } else { " and " };
        }
        append(&mut text, item);
    }
    text
}

/// "1 cell" or "2 cells".
pub fn counted(count: impl Display, noun: &str) -> String {
    let mut text = String::with_capacity(noun.len() + 8);
    append(&mut text, count);
    let ending = if text == "1" { "" } else { "s" };
    text + " " + noun + ending
}

pub fn append(text: &mut String, more: impl Display) {
    write!(text, "{more}").expect("writing to a String cannot fail");
}
