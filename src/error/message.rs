//! Messages that mention arguments, which each front end spells in its own way: what Python calls
//! `first_click="safe"` is `--first-click safe` on a command line.

use std::fmt;

#[derive(Clone, Debug, Default)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug)]
pub enum Part {
    Text(String),
    Argument(Argument),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: &'static str,
    pub value: Value,
}

/// What a message says of an argument besides its name.
#[derive(Clone, Debug)]
pub enum Value {
    /// Nothing: the sentence is about the argument.
    Subject,
    /// The caller should give the argument.
    Wanted,
    Switch(bool),
    Text(String),
    Number(i64),
    Range(i64, i64),
    /// The rows and the columns of a board.
    Sides([u16; 2]),
}

impl Argument {
    pub fn subject(name: &'static str) -> Self {
        Self { name, value: Value::Subject }
    }

    pub fn wanted(name: &'static str) -> Self {
        Self { name, value: Value::Wanted }
    }

    pub fn switch(name: &'static str, is_on: bool) -> Self {
        Self { name, value: Value::Switch(is_on) }
    }

    pub fn text(name: &'static str, text: impl ToString) -> Self {
        Self { name, value: Value::Text(text.to_string()) }
    }

    pub fn number(name: &'static str, number: i64) -> Self {
        Self { name, value: Value::Number(number) }
    }

    pub fn range(name: &'static str, low: i64, high: i64) -> Self {
        Self { name, value: Value::Range(low, high) }
    }
}

/// Plain English, for a caller that has no spelling of its own.
impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name;
        match &self.value {
            Value::Subject | Value::Wanted => write!(f, "{name}"),
            Value::Switch(is_on) => write!(f, "{name} {}", if *is_on { "on" } else { "off" }),
            Value::Text(text) => write!(f, "{name} {text:?}"),
            Value::Number(number) => write!(f, "{name} {number}"),
            Value::Range(low, high) => write!(f, "{name} {low} to {high}"),
            Value::Sides([rows, cols]) => write!(f, "{name} {rows}x{cols}"),
        }
    }
}

impl Message {
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    pub fn parts(&self) -> &[Part] {
        &self.0
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Argument> for Message {
    fn from(argument: Argument) -> Self {
        Self(vec![Part::Argument(argument)])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Text(text) => f.write_str(text),
            Part::Argument(argument) => argument.fmt(f),
        })
    }
}
