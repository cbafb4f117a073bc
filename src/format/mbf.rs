//! MBF: the width, the height, a big-endian 16-bit mine count, then each mine's column and row.

use super::{at, layout, stated_shape};
use crate::game::{Minefield, bits};
use crate::words::counted;
use crate::{Error, Result};

const HEADER: usize = 4;

pub fn write(field: &Minefield) -> Result<Vec<u8>> {
    let shape = field.rules().shape();
    let (Ok(rows), Ok(cols)) = (u8::try_from(shape.rows()), u8::try_from(shape.cols())) else {
        return Err(Error::Invalid(format!(
            "MBF holds at most 255 rows and 255 columns, and this board is {shape}; use \"text\" or \"json\""
        )));
    };
    let mut out = vec![cols, rows];
    out.extend((field.rules().mines() as u16).to_be_bytes());
    for cell in bits::members(field.layout()?) {
        let (row, col) = shape.row_col(cell);
        out.extend([col as u8, row as u8]);
    }
    Ok(out)
}

/// How long the header says that the data is.
pub fn stated_length(bytes: &[u8]) -> Option<usize> {
    let &[_, _, high, low] = bytes.first_chunk()?;
    Some(HEADER + 2 * usize::from(u16::from_be_bytes([high, low])))
}

/// `place` says where the byte at an offset is, for errors.
pub fn read(bytes: &[u8], place: impl Fn(usize) -> String) -> Result<Minefield> {
    let fault = |offset, cause: String| Error::format(format!("{}: {cause}", place(offset)));
    let Some(length) = stated_length(bytes) else {
        return Err(fault(bytes.len(), "the MBF header is cut short".into()));
    };
    let (cols, rows) = (bytes[0], bytes[1]);
    let shape = stated_shape(cols.into(), rows.into()).map_err(at(place(0)))?;
    if bytes.len() != length {
        let (mines, found) = (counted((length - HEADER) / 2, "mine"), bytes.len());
        let verdict = if found < length { "it is cut short at" } else { "it goes on to" };
        let cause =
            format!("an MBF board with {mines} is {length} bytes long, but {verdict} {found}");
        return Err(fault(found.min(length), cause));
    }
    let mut mines = bits::empty(shape)?;
    for (index, &[col, row]) in bytes[HEADER..].as_chunks().0.iter().enumerate() {
        let remark = match shape.cell(row.into(), col.into()) {
            Ok(cell) if !bits::contains(&mines, cell) => {
                bits::toggle(&mut mines, cell);
                continue;
            }
            Ok(_) => "is there twice".into(),
            Err(_) => format!("is outside the board, which is {cols} wide and {rows} high"),
        };
        let cause = format!("the MBF mine at column {col}, row {row} {remark}");
        return Err(fault(HEADER + 2 * index, cause));
    }
    layout::fixed(shape, mines).map_err(at(place(0)))
}
