//! What presses and releases of the buttons amount to, in moves.
//!
//! Releasing the left button reveals, or chords if shift was held. Pressing the right one, while the
//! left is up, flags a cell or takes its mark away. With both down, the first release chords and the
//! second does nothing. Pressing the middle button cancels the other two, and releasing it chords.

use crate::Result;
use crate::game::{Cell, Minefield, Move, MoveKind, Shape, bits};

#[derive(Clone, Copy, PartialEq)]
pub enum MouseAction {
    LeftDown,
    LeftUp,
    RightDown,
    RightUp,
    MiddleDown,
    MiddleUp,
    ShiftLeftDown,
    ToggleMarks,
    Move,
}

/// What releasing the left button will do, if the right one is up by then.
#[derive(Clone, Copy, PartialEq)]
enum Left {
    /// A release still reveals, since a recording can begin after the first press.
    Up,
    Reveals,
    Chords,
    /// Nothing, since the press has already been half of a chord.
    Spent,
    /// Nothing, since the middle button has cancelled the press. The button counts as up.
    Cancelled,
}

pub struct Mouse {
    left: Left,
    is_right_down: bool,
    is_middle_down: bool,
    /// Whether a right click turns a flag into a question mark.
    marks: bool,
    /// Whether a left click on a number chords.
    super_click: bool,
    /// A bit for each cell with a question mark. To the game these are plain hidden cells.
    question_marks: Vec<u64>,
}

impl Mouse {
    pub fn new(shape: Shape, marks: bool, super_click: bool) -> Result<Self> {
        let question_marks = bits::empty(shape)?;
        Ok(Self {
            left: Left::Up,
            is_right_down: false,
            is_middle_down: false,
            marks,
            super_click,
            question_marks,
        })
    }

    pub fn act(
        &mut self,
        field: &mut Minefield,
        action: MouseAction,
        cell: Option<Cell>,
    ) -> Result<()> {
        let Some(kind) = self.button(action) else { return Ok(()) };
        // As on the screen, a click beside the board or after the end does nothing.
        let Some(cell) = cell.filter(|_| !field.is_over()) else { return Ok(()) };
        let kind = match kind {
            MoveKind::Reveal if self.super_click && field.is_open(cell) => MoveKind::Chord,
            MoveKind::Flag if bits::contains(&self.question_marks, cell) => {
                bits::toggle(&mut self.question_marks, cell);
                return Ok(());
            }
            MoveKind::Flag if field.is_flagged(cell) => {
                if self.marks {
                    bits::toggle(&mut self.question_marks, cell);
                }
                MoveKind::Unflag
            }
            kind => kind,
        };
        field.play(Move { kind, cell }).map(drop)
    }

    /// Follows the buttons, and gives the click that `action` completes. A right click is a flag.
    fn button(&mut self, action: MouseAction) -> Option<MoveKind> {
        let is_left_down = !matches!(self.left, Left::Up | Left::Cancelled);
        match action {
            MouseAction::LeftDown | MouseAction::ShiftLeftDown if self.is_middle_down => {
                self.left = Left::Cancelled;
            }
            MouseAction::LeftDown => self.left = Left::Reveals,
            MouseAction::ShiftLeftDown => self.left = Left::Chords,
            MouseAction::LeftUp => {
                return match std::mem::replace(&mut self.left, Left::Up) {
                    Left::Up if self.is_right_down || self.is_middle_down => None,
                    Left::Cancelled => None,
                    _ if self.is_right_down => Some(MoveKind::Chord),
                    Left::Chords => Some(MoveKind::Chord),
                    Left::Up | Left::Reveals => Some(MoveKind::Reveal),
                    Left::Spent => None,
                };
            }
            MouseAction::RightDown if !self.is_middle_down => {
                self.is_right_down = true;
                return (!is_left_down).then_some(MoveKind::Flag);
            }
            MouseAction::RightUp => {
                if std::mem::take(&mut self.is_right_down) && is_left_down {
                    self.left = Left::Spent;
                    return Some(MoveKind::Chord);
                }
            }
            MouseAction::MiddleDown => {
                (self.is_middle_down, self.is_right_down) = (true, false);
                if is_left_down {
                    self.left = Left::Cancelled;
                }
            }
            MouseAction::MiddleUp => {
                self.is_middle_down = false;
                return Some(MoveKind::Chord);
            }
            MouseAction::ToggleMarks => self.marks = !self.marks,
            MouseAction::RightDown | MouseAction::Move => {}
        }
        None
    }
}
