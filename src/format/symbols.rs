//! The symbols that stand for cells.

use std::sync::LazyLock;

use crate::{Error, Result};

/// A mine, in a layout. In a position these are hidden cells.
pub const MINE: &[u8] = b"*XM";
/// Stands for `-1`, which is a position's hidden cell, or a mine among counts.
pub const MINUS_ONE: u8 = b'~';
/// A hidden cell, which a layout does not have.
pub const HIDDEN: &[u8] = b"?#HF!_";
pub const NUMBERS: &[u8] = b"12345678";

/// Asks for the emoji form of the character before it, and is no cell of its own.
pub const VARIATION_SELECTOR: char = '\u{fe0f}';

/// How the characters of a grid become symbols: one ASCII byte for each cell, in upper case.
#[derive(Clone)]
pub struct Alphabet {
    /// Each byte's symbol, or 0.
    pub ascii: [u8; 256],
    /// Whether `-1` is one cell where nothing separates the cells.
    pub joins_minus_one: bool,
    /// What the grid may write for an empty cell. If it has one, its spaces and its lines of dashes
    /// are not cells.
    pub blanks: Vec<u8>,
    /// What the caller says is a hidden cell.
    hidden: Option<String>,
}

/// A layout is tried in each. The second is for `-1` as a mine, and for `E` as empty beside `M`.
pub static LAYOUT_ALPHABETS: LazyLock<[Alphabet; 2]> =
    LazyLock::new(|| [Alphabet::new(b"", false, b"0.-"), Alphabet::new(b"E", true, b"0.-E")]);

pub static POSITION_ALPHABET: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::new(b"", true, b"0"));

impl Alphabet {
    fn new(extra: &[u8], joins_minus_one: bool, blanks: &[u8]) -> Self {
        let mut ascii = [0; 256];
        for &symbol in [b"0123456789.-", MINE, HIDDEN, extra].into_iter().flatten() {
            ascii[usize::from(symbol)] = symbol;
            ascii[usize::from(symbol.to_ascii_lowercase())] = symbol;
        }
        Self { ascii, joins_minus_one, blanks: blanks.into(), hidden: None }
    }

    /// For a position in which each of `hidden` is a hidden cell.
    pub fn hiding(hidden: &str) -> Result<Self> {
        const MOST: usize = 64;
        if hidden.chars().nth(MOST).is_some() {
            return Err(Error::Invalid(format!("at most {MOST} symbols can mean a hidden cell")));
        }
        let is_taken = |next: &char| "12345678,;|\"'`[]".contains(*next) || next.is_control();
        if let Some(taken) = hidden.chars().find(is_taken) {
            return Err(Error::Invalid(format!(
                "{taken:?} cannot mean a hidden cell; give the symbols with nothing between them, \
                and leave out -1, which is always hidden"
            )));
        }
        let blanks: Vec<u8> =
            "0.-".bytes().filter(|&next| !hidden.contains(char::from(next))).collect();
        let mut alphabet = Self::new(b"", false, &blanks);
        // The three that may be empty or hidden are settled later, with the whole grid in view.
        for byte in hidden.bytes().filter(|byte| byte.is_ascii() && !b" .-".contains(byte)) {
            alphabet.ascii[usize::from(byte.to_ascii_lowercase())] = b'H';
            alphabet.ascii[usize::from(byte.to_ascii_uppercase())] = b'H';
        }
        alphabet.hidden = Some(hidden.replace(VARIATION_SELECTOR, ""));
        Ok(alphabet)
    }

    /// Whether the caller has said which symbols are hidden.
    pub fn is_given(&self) -> bool {
        self.hidden.is_some()
    }

    pub fn hides(&self, character: char) -> bool {
        self.hidden.as_ref().is_some_and(|hidden| hidden.contains(character))
    }

    pub fn symbol(&self, character: char) -> Option<u8> {
        if character.is_ascii() {
            Some(self.ascii[character as usize]).filter(|&symbol| symbol != 0)
        } else {
            self.hides(character).then_some(b'H')
        }
    }

    /// As [`Self::symbol`], where a space is a cell too.
    pub fn symbol_or_space(&self, character: char) -> Option<u8> {
        if character == ' ' { Some(b' ') } else { self.symbol(character) }
    }

    /// The symbol of a cell that stands apart, which may be quoted, a truth value, or a number in
    /// any notation.
    pub fn field_symbol(&self, field: &str) -> Option<u8> {
        let field = unquote(field).trim_end_matches(VARIATION_SELECTOR);
        let mut characters = field.chars();
        let value: f64 = match (characters.next()?, characters.next()) {
            (only, None) => return self.symbol_or_space(only),
            // Digits that run together are cells, or bytes in hex, and not one number.
            ('0'..='9' | '.', Some('0'..='9')) => return None,
            _ if field == "-1" => -1.0,
            ('t' | 'T' | 'f' | 'F', _) => u8::from(truth(field)?).into(),
            _ if field.len() > 100 => return None,
            _ if field.contains([',', '−']) => {
                field.replace(',', ".").replace('−', "-").parse().ok()?
            }
            _ => field.parse().ok()?,
        };
        match (-1..=9).find(|&whole| f64::from(whole) == value)? {
            -1 => Some(MINUS_ONE),
            whole => self.symbol(char::from(b'0' + whole as u8)),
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

/// A symbol, quoted for an error.
pub fn quoted(symbol: u8) -> String {
    if symbol == MINUS_ONE { "-1".into() } else { format!("{:?}", char::from(symbol)) }
}
