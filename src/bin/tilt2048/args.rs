//! The command line.

use crate::stream::form::Form;
use clap::{CommandFactory, Parser, ValueHint, builder::TypedValueParser, error::ErrorKind};
use std::{ffi::OsStr, path::PathBuf};
use tilt2048::Direction;

const EXAMPLES: &str = r#"Examples:
  tilt2048 left "2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0"
  tilt2048 left "[2, 0, 2, 4]"
  tilt2048 up --input boards.csv --to json
  tilt2048 down --from hex 1012111022220000 --to grid
  echo '{"board": [[2,2,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]], "dir": "right"}' | tilt2048

Exit status: 0 on success, 1 for bad input or a failed read or write, 2 for bad usage."#;

/// Applies one 2048 tilt to each board. It spawns no tile and keeps no score.
#[derive(Parser)]
#[command(name = "tilt2048", version, after_help = EXAMPLES)]
pub struct Args {
    /// up, down, left or right. Leave it out for JSON records: {"board": ..., "dir": "left"}
    #[arg(value_name = "DIRECTION", value_parser = DirectionWord, hide_possible_values = true)]
    first: Option<String>,

    /// A board, or one row. Without it, boards are read from standard input
    #[arg(allow_hyphen_values = true)]
    pub board: Option<String>,

    /// Read boards from this file; "-" is standard input
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub input: Option<PathBuf>,

    /// The input's form. grid and json are recognised without it
    #[arg(long, value_name = "FORM", ignore_case = true)]
    pub from: Option<Form>,

    /// The output's form [default: the input's]
    #[arg(long, value_name = "FORM", ignore_case = true)]
    pub to: Option<Form>,

    /// Read and write exponents (1 for 2, 2 for 4, ...) in place of tile values
    #[arg(long)]
    pub exponents: bool,

    /// Print completions for this shell, and exit
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    #[arg(skip)]
    pub direction: Option<Direction>,
}

impl Args {
    pub fn from_command_line() -> Result<Args, clap::Error> {
        let usage = |kind, message: String| Args::command().error(kind, message);
        let mut args = Args::try_parse()?;
        match args.first.take() {
            Some(json) if args.board.is_none() && json.trim_start().starts_with(['{', '[']) => {
                args.board = Some(json);
            }
            Some(name) => {
                let unknown = |error| usage(ErrorKind::InvalidValue, format!("{error}"));
                args.direction = Some(name.parse::<Direction>().map_err(unknown)?);
            }
            None => {}
        }
        if let Some(option) = args.board.as_ref().filter(|board| looks_like_an_option(board)) {
            return Err(usage(ErrorKind::UnknownArgument, format!("unknown option {option:?}")));
        }
        if args.board.is_some() && args.input.is_some() {
            let message = "give either a BOARD or --input, not both";
            return Err(usage(ErrorKind::ArgumentConflict, message.into()));
        }
        Ok(args)
    }
}

/// A board may begin with `-`, its empty cell, but no letter follows that.
fn looks_like_an_option(text: &str) -> bool {
    text.starts_with('-') && text.trim_start_matches('-').starts_with(char::is_alphabetic)
}

/// Takes any word, since the first one may be a JSON record, and offers the directions to shells.
#[derive(Clone)]
struct DirectionWord;

impl TypedValueParser for DirectionWord {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        clap::builder::StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = clap::builder::PossibleValue>>> {
        Some(Box::new(Direction::ALL.into_iter().map(|dir| dir.name().into())))
    }
}
