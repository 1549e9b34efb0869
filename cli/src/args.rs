//! The command line.

use clap::error::{ContextValue, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, ValueHint, builder::TypedValueParser};
use regex::Regex;
use std::{ffi::OsStr, num::NonZeroUsize, ops::Range, path::Path, path::PathBuf};
use tilt2048::Direction;
use tilt2048_cli::fault::{printable, quoted};
use tilt2048_cli::form::Form;
use tilt2048_cli::read::{Columns, DirNames};

const EXAMPLES: &str = r#"Examples:
  tilt2048 left "2 0 2 4 / 2 2 2 0 / 4 4 4 4 / 0 0 0 0"
  tilt2048 left "[2, 0, 2, 4]"
  tilt2048 up --input boards.csv --to json
  tilt2048 down --from hex 1012111022220000 --to grid
  tilt2048 "{\"board\": [[2,2,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]], \"dir\": \"right\"}"

Exit status: 0 on success, 1 for bad input or a failed read or write, 2 for bad usage,
3 if --check finds a wrong step."#;

/// Applies one 2048 tilt to each board. It spawns no tile and keeps no score.
#[derive(Parser)]
#[command(name = "tilt2048", version, after_help = EXAMPLES)]
pub struct Args {
    /// up, down, left or right. Leave it out with --dir-column, or for JSON records: {"board": ..., "dir": "left"}
    #[arg(value_name = "DIRECTION", value_parser = DirectionWord, hide_possible_values = true)]
    first: Option<String>,

    /// A board, or one row. Without it, boards are read from standard input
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

    /// Take the cells from these 16 or 4 columns of wider lines, counted from 1: 2-17
    #[arg(long, value_name = "RANGE")]
    pub columns: Option<Columns>,

    /// Take each board's direction from this column, counted from 1. It needs --columns with 16
    #[arg(long, value_name = "N")]
    pub dir_column: Option<NonZeroUsize>,

    /// How --dir-column and JSON's "dir" spell the directions: w,s,a,d or 0,2,3,1
    #[arg(long, value_name = "UP,DOWN,LEFT,RIGHT", allow_hyphen_values = true)]
    pub dir_names: Option<DirNames>,

    /// Take each line that matches this regular expression for text. It may be repeated
    #[arg(long, value_name = "PATTERN", value_parser = pattern, allow_hyphen_values = true)]
    pub skip: Vec<Regex>,

    /// Let 32768 slide but never merge, as in tablebases. A larger tile is then an error
    #[arg(long)]
    pub capped: bool,

    /// Skip no text: take only boards, blank lines, rules, comments and a table's header
    #[arg(long)]
    pub strict: bool,

    /// Take the boards as the successive positions of games, and report each wrong step
    #[arg(long, conflicts_with = "to")]
    pub check: bool,

    /// Print completions for this shell, and exit
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    #[arg(skip)]
    pub direction: Option<Direction>,
}

impl Args {
    pub fn from_command_line() -> Result<Args, clap::Error> {
        let usage = |kind, message: String| Args::command().error(kind, message);
        // BOARD would also take `-ib.txt`, so it may begin with `-` only if nothing else fits.
        let parse = |hyphens| {
            let command =
                Args::command().mut_arg("board", |board| board.allow_hyphen_values(hyphens));
            Args::from_arg_matches(&command.try_get_matches().map_err(with_printable_arguments)?)
        };
        let mut args = match parse(false) {
            Err(error) if error.kind() == ErrorKind::UnknownArgument => parse(true)?,
            other => other?,
        };
        match args.first.take() {
            Some(json) if args.board.is_none() && json.trim_start().starts_with(['{', '[']) => {
                args.board = Some(json);
            }
            Some(name) => {
                let unknown = |error| {
                    usage(ErrorKind::InvalidValue, file_advice(&name).unwrap_or(format!("{error}")))
                };
                args.direction = Some(name.parse::<Direction>().map_err(unknown)?);
            }
            None => {}
        }
        if args.check && args.direction.is_some() {
            let message = "--check finds each move itself: leave DIRECTION out";
            return Err(usage(ErrorKind::ArgumentConflict, message.into()));
        }
        if let Some(option) = args.board.as_ref().filter(|board| looks_like_an_option(board)) {
            return Err(usage(
                ErrorKind::UnknownArgument,
                format!("unknown option {}", quoted(option)),
            ));
        }
        if args.board.is_some() && args.input.is_some() {
            let message = "give either a BOARD or --input, not both";
            return Err(usage(ErrorKind::ArgumentConflict, message.into()));
        }
        if args.columns.is_some() && args.from.is_some_and(|form| form != Form::Grid) {
            return Err(usage(ErrorKind::ArgumentConflict, "--columns is only for grids".into()));
        }
        if let Some(column) = args.dir_column {
            let is_apart =
                |cells: Range<usize>| cells.len() == 16 && !cells.contains(&(column.get() - 1));
            if !args.columns.map(Columns::range).is_some_and(is_apart) {
                let message = "--dir-column needs --columns with 16 other columns, such as \
                    --columns 1-16 --dir-column 17";
                return Err(usage(ErrorKind::ArgumentConflict, message.into()));
            }
        }
        Ok(args)
    }
}

fn pattern(text: &str) -> Result<Regex, String> {
    // The lines above the last one repeat the pattern.
    let last_line = |error: regex::Error| error.to_string().lines().last().map(printable);
    Regex::new(text).map_err(|error| last_line(error).unwrap_or_default().replace("error: ", ""))
}

/// clap quotes an argument as it is, with any line breaks and control characters.
fn with_printable_arguments(mut error: clap::Error) -> clap::Error {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        match value {
            ContextValue::String(text) => {
                drop(error.insert(kind, ContextValue::String(printable(&text))))
            }
            // Tips on how to pass the argument as a value repeat it.
            ContextValue::StyledStrs(_) => drop(error.remove(kind)),
            _ => {}
        }
    }
    error
}

/// What to say about an argument that failed, if it seems to be a file's name.
pub fn file_advice(argument: &str) -> Option<String> {
    let path = Path::new(argument);
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let is_named_like_one = (2..=5).contains(&extension.len())
        && extension.chars().all(char::is_alphabetic)
        && !argument.contains([' ', ',']);
    (is_named_like_one || path.is_file()).then(|| {
        format!(
            "{} seems to be a file's name: to read a file, put --input before it",
            quoted(argument)
        )
    })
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
