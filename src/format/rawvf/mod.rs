//! The RAWVF replay: a header, the layout, then what the mouse did.

mod event;
mod header;
mod mouse;
mod words;

use self::event::ReplayEvent;
use self::header::ReplayHeader;
use self::mouse::Mouse;
use super::grid::symbols::{MINE, POSITION};
use super::text::{self, Line};
use super::{grid, layout};
use crate::Result;
use crate::game::{Cell, Minefield, MoveKind, Status, bits};
use crate::words::counted;

pub use header::is_replay;

pub fn read(text: &str) -> Result<Minefield> {
    let mut lines = text::lines(text);
    let header = ReplayHeader::read(&mut lines)?;
    let table = grid::read_stated(&mut lines, header.last, header.shape, &POSITION)?;
    if let Some(index) = table.find_other(&[b"0.", MINE].concat()) {
        return Err(table.fault_at(index, "but a replay's board has only * and 0"));
    }
    let mut field = layout::with_mines(&table, MINE)?;
    check_number(header.mines, field.rules().mines(), "mines")?;
    if let Some(bbbv) = header.bbbv {
        check_number(bbbv, field.metrics()?.bbbv as usize, "3BV")?;
    }

    let mut mouse = Mouse::new(header.shape, header.marks, header.super_click)?;
    let (mut ending, mut last_time) = (header.ending, 0.0);
    for line in lines {
        match ReplayEvent::read(line, header.shape, header.square_size)? {
            ReplayEvent::Mouse { time, action, cell } => {
                last_time = time;
                mouse.act(&mut field, action, cell)?;
            }
            ReplayEvent::Ending(status) => {
                check_ending(&field, ending.filter(|&(_, stated)| stated != status))?;
                ending = Some((line, status));
            }
            ReplayEvent::Commentary => {}
        }
    }
    check_ending(&field, ending)?;
    let (first, mines) = (field.moves().find(|it| it.kind == MoveKind::Reveal), field.layout()?);
    let is_protected = |&cell: &Cell| header.protects_first_click && !bits::contains(mines, cell);
    field.protected_click = first.map(|reveal| reveal.cell).filter(is_protected);
    match header.time {
        Some((line, time)) if !field.is_over() && time > last_time => Err(text::fault(
            text::last_line(text),
            format!(
                "the replay is cut short: the events stop at {last_time} s with the game \
                unfinished, but line {} states {time} s",
                line.number
            ),
        )),
        _ => Ok(field),
    }
}

fn check_number((line, stated): (Line, i64), found: usize, name: &str) -> Result<()> {
    if stated == found as i64 {
        return Ok(());
    }
    Err(line.fault(format!("the header states {stated} {name}, but the board has {found}")))
}

/// Checks what a line says of how the game ended.
fn check_ending(field: &Minefield, ending: Option<(Line, Status)>) -> Result<()> {
    let Some((line, stated)) = ending.filter(|&(_, stated)| stated != field.status()) else {
        return Ok(());
    };
    let word = |status| if status == Status::Won { "won" } else { "lost" };
    let found = if field.is_over() {
        format!("by its events it is {}", word(field.status()))
    } else {
        let open = field.as_it_stands().state.opened as usize;
        let hidden = counted(field.rules().safe_cells() - open, "safe cell");
        format!("its events leave {hidden} hidden, so the replay may be cut short")
    };
    Err(line.fault(format!("the game is said to be {}, but {found}", word(stated))))
}
