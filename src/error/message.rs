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
    pub value: Option<String>,
    pub in_python: String,
}

impl Argument {
    /// The argument that a sentence is about.
    pub fn subject(name: &'static str) -> Self {
        Self { name, value: None, in_python: name.into() }
    }

    /// An argument that the caller should give.
    pub fn wanted(name: &'static str) -> Self {
        Self { name, value: None, in_python: format!("`{name}`") }
    }

    /// A switch that is on.
    pub fn on(name: &'static str) -> Self {
        Self { name, value: None, in_python: format!("{name}=True") }
    }

    pub fn text(name: &'static str, value: &str) -> Self {
        Self { name, value: Some(value.into()), in_python: format!("{name}={value:?}") }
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
            Part::Text(text) | Part::Argument(Argument { in_python: text, .. }) => {
                f.write_str(text)
            }
        })
    }
}
