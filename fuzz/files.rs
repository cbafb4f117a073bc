//! Gives each input to every reader. A reader must refuse it in one short line, or return something
//! that comes back the same from every format that can hold it.
//!
//! It runs on stable Rust, and is no part of `make test`. From the repository's root:
//!
//! ```sh
//! cargo install cargo-fuzz
//! mkdir -p fuzz/corpus/files
//! .venv/bin/python -c "import minesweeper as ms; open('fuzz/corpus/files/batch', 'wb').write(ms.MinefieldBatch(2).__reduce__()[1][0])"
//! cargo fuzz run --sanitizer none --debug-assertions files fuzz/corpus/files tests/fixtures -- -max_len=2048 -max_total_time=600
//! ```

#![no_main]

mod batch;

use batch::check_batch;
use minesweeper::Error;
use minesweeper::format::{self, Format, InputFormat, PositionFormat, ReadOptions};
use minesweeper::game::{Minefield, Shape};
use minesweeper::solver::Position;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    parse(bytes).map_or_else(check_error, check_game);
    format::batch::read(bytes).map_or_else(check_error, check_batch);
    // The length picks the options, so that the corpus stays a folder of plain files.
    let formats = ["json", "text", "mbf", "mbf-hex", "rawvf", "uci", "mine"];
    let stated: InputFormat = formats[bytes.len() % formats.len()].parse().unwrap();
    let options =
        ReadOptions { format: Some(stated), shape: Shape::new(2, 3).ok(), ..Default::default() };
    format::parse_game(bytes, options).map_or_else(check_error, check_game);
    let symbols = ["x", " ", "-9", ".■"][bytes.len() % 4];
    for (mines, hidden) in [(None, None), (Some(2), None), (Some(2), Some(symbols))] {
        match format::parse_position(bytes, ReadOptions { mines, hidden, ..Default::default() }) {
            Err(Error::Inconsistent(_)) if mines.is_some() => {}
            result => result.map_or_else(check_error, check_position),
        }
    }
});

fn parse(bytes: &[u8]) -> minesweeper::Result<Minefield> {
    format::parse_game(bytes, ReadOptions::default())
}

fn check_error(error: Error) {
    let (Error::Format(message) | Error::InconsistentFile(message)) = &error else {
        panic!("not a format error: {error:?}")
    };
    let message = message.to_string();
    assert!(message.chars().count() < 600 && !message.contains(char::is_control), "{message:?}");
}

fn check_game(field: Minefield) {
    let saved = format::dump(&field, Format::Json).unwrap();
    assert_eq!(format::dump(&parse(&saved).unwrap(), Format::Json).unwrap(), saved);
    for format in [Format::Text, Format::Mbf, Format::MbfHex] {
        // Its mines may not be laid, or it may be too large for MBF.
        let Ok(bytes) = format::dump(&field, format) else { continue };
        let loaded = parse(&bytes).unwrap();
        assert_eq!(loaded.rules().shape(), field.rules().shape());
        assert_eq!(loaded.layout().unwrap(), field.layout().unwrap());
    }
}

fn check_position(position: Position) {
    for format in [PositionFormat::Mine, PositionFormat::Text] {
        // Neither format can say that a first click is protected.
        let Ok(bytes) = format::dump_position(&position, format) else { continue };
        let mines = Some(position.mines() as i64);
        let loaded =
            format::parse_position(&bytes, ReadOptions { mines, ..Default::default() }).unwrap();
        assert_eq!((loaded.shape(), loaded.counts()), (position.shape(), position.counts()));
    }
}
