//! Turns the many ways of writing a cell into *symbols*: one ASCII byte for each cell, in upper case.

use std::sync::LazyLock;

use crate::{Error, Result};

/// The symbols for a mine in a layout. In a position they mean a hidden cell.
pub const MINE: &[u8] = b"*XM";
/// The symbols for a hidden cell, which only a position can have.
pub const HIDDEN: &[u8] = b"?#HF!_";
pub const NUMBERS: &[u8] = b"12345678";
/// The symbol for `-1`, which is a hidden cell in a position, and a mine in a layout of counts.
pub const MINUS_ONE: u8 = b'~';
/// The symbol for `·`, which is not ASCII.
pub const MIDDLE_DOT: u8 = b':';

/// The character that asks for the emoji form of the one before it. It is no cell of its own.
pub const VARIATION_SELECTOR: char = '\u{fe0f}';

/// How the characters of a grid become symbols.
#[derive(Clone)]
pub struct Alphabet {
    /// Each byte's symbol, or 0 if it is no cell.
    pub ascii: [u8; 256],
    pub minus_one: MinusOne,
    /// The symbols for an empty cell. In a grid that uses any of them, a blank is never a cell.
    pub(super) empty_cells: Vec<u8>,
    /// The characters that the caller says are hidden cells.
    pub(super) hidden: Option<String>,
    /// The negative numbers that the caller says are hidden cells.
    pub(super) hidden_numbers: Vec<i8>,
}

/// How to read `-1`, which could also be a `-` cell beside a `1` cell.
#[derive(Clone, Copy, PartialEq)]
pub enum MinusOne {
    OneCell,
    OneCellBetweenSeparators,
    TwoCells,
}

pub static LAYOUT: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::new(b"E", b"0.:-E"));
pub static POSITION: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::new(b"", b"0"));

impl Alphabet {
    fn new(extra: &[u8], empty: &[u8]) -> Self {
        let mut ascii = [0; 256];
        for &symbol in [b"0123456789.-", MINE, HIDDEN, extra].into_iter().flatten() {
            ascii[usize::from(symbol)] = symbol;
            ascii[usize::from(symbol.to_ascii_lowercase())] = symbol;
        }
        let (minus_one, empty_cells) = (MinusOne::OneCell, empty.into());
        Self { ascii, minus_one, empty_cells, hidden: None, hidden_numbers: Vec::new() }
    }

    /// The alphabet of a position whose hidden cells the caller has named. Each character of `given`,
    /// or negative number such as `-2`, means a hidden cell.
    pub fn hiding(given: &str) -> Result<Self> {
        if given.chars().nth(64).is_some() {
            return Err(Error::Invalid("at most 64 symbols can mean a hidden cell".into()));
        }
        let mut alphabet = Self::new(b"", b"0.:-");
        let mut hidden = given.replace(VARIATION_SELECTOR, "");
        for number in (-9..0).filter(|number| given.contains(&number.to_string())) {
            alphabet.hidden_numbers.push(number);
            hidden = hidden.replace(&number.to_string(), "");
        }
        let is_taken = |next: &char| "12345678,;|\"'`[]".contains(*next) || next.is_control();
        if let Some(taken) = hidden.chars().find(is_taken) {
            let advice = "give the symbols with nothing between them";
            return Err(Error::Invalid(format!("{taken:?} cannot mean a hidden cell; {advice}")));
        }
        for byte in hidden.bytes().filter(u8::is_ascii_graphic) {
            alphabet.ascii[usize::from(byte.to_ascii_lowercase())] = b'H';
            alphabet.ascii[usize::from(byte.to_ascii_uppercase())] = b'H';
        }
        alphabet.empty_cells.retain(|_| !hidden.contains(' '));
        Ok(Self { minus_one: MinusOne::OneCellBetweenSeparators, hidden: Some(hidden), ..alphabet })
    }

    /// Whether the caller has said which symbols are hidden.
    pub fn is_given(&self) -> bool {
        self.hidden.is_some()
    }

    pub fn hides(&self, character: char) -> bool {
        self.hidden.as_ref().is_some_and(|hidden| hidden.contains(character))
    }

    pub fn symbol(&self, character: char) -> Option<u8> {
        match character {
            ' ' => Some(b' '),
            '\0'..='\x7f' => Some(self.ascii[character as usize]).filter(|&symbol| symbol != 0),
            _ if self.hides(character) => Some(b'H'),
            _ => (character == '·').then_some(MIDDLE_DOT),
        }
    }

    /// The symbol of a field, which may be quoted, a truth value, or a number in any notation.
    pub fn field_symbol(&self, field: &str) -> Option<u8> {
        if let &[only] = field.as_bytes() {
            return self.symbol(only.into());
        }
        let field = unquote(field).trim_end_matches(VARIATION_SELECTOR);
        let mut characters = field.chars();
        let value: f64 = match (characters.next()?, characters.next()) {
            (only, None) => return self.symbol(only),
            // A field such as `01` is two cells or a byte in hex, so it must not parse as a number.
            ('0'..='9' | '.', Some('0'..='9')) => return None,
            _ if field == "-1" => -1.0,
            ('t' | 'T' | 'f' | 'F', _) => u8::from(truth(field)?).into(),
            _ if field.len() > 100 => return None,
            _ if field.contains([',', '−']) => {
                field.replace(',', ".").replace('−', "-").parse().ok()?
            }
            _ => field.parse().ok()?,
        };
        match Some(value as i8).filter(|&whole| f64::from(whole) == value)? {
            -1 => (self.minus_one != MinusOne::TwoCells).then_some(MINUS_ONE),
            digit @ 0..=9 => self.symbol(char::from(b'0' + digit as u8)),
            other => self.hidden_numbers.contains(&other).then_some(b'H'),
        }
    }
}

pub fn truth(field: &str) -> Option<bool> {
    let is = |word: &str| unquote(field).eq_ignore_ascii_case(word);
    (is("true") || is("false")).then(|| is("true"))
}

pub fn unquote(text: &str) -> &str {
    let inside = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}
