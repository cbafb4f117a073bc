//! Makes the examples for the bot's network. `fit.py` has the whole recipe.
//!
//! `play FIRST END` prints the examples of those seeds' games, a line each. `describe` reads such
//! lines, and prints their features as rows of `f32`, with and without the second move ahead.

use std::error::Error;
use std::io::{BufWriter, Write, stdin, stdout};

use minesweeper::bot::training::Trainer;
use minesweeper::game::Seed;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mut trainer, mut out) = (Trainer::default(), BufWriter::new(stdout().lock()));
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["play", first, end] => {
            for seed in first.parse()?..end.parse()? {
                for example in trainer.play(Seed::new(seed)?)? {
                    writeln!(out, "{}", serde_json::to_string(&example)?)?;
                }
            }
        }
        ["describe"] => {
            for line in stdin().lines() {
                let example = serde_json::from_str(&line?)?;
                for is_deep in [false, true] {
                    out.write_all(bytemuck::cast_slice(
                        &trainer.describe(&example, is_deep)?.concat(),
                    ))?;
                }
            }
        }
        _ => return Err("the arguments are `play FIRST END` or `describe`".into()),
    }
    Ok(out.flush()?)
}
