//! The `tilt2048` command: it joins arguments, input and output, and turns failures into statuses.

mod args;

use anstream::{AutoStream, ColorChoice};
use args::Args;
use clap::CommandFactory;
use std::io::{self, IsTerminal, Read, Write};
use std::{fs::File, path::Path, process::ExitCode};
use tilt2048_cli::{Failure, GIVE_A_DIRECTION, NO_DIRECTION, Settings, advice, fault, read};

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;
const WRONG_STEPS: u8 = 3;

fn main() -> ExitCode {
    let args = match Args::from_command_line() {
        Ok(args) => args,
        Err(error) if error.use_stderr() => return complain(BAD_USAGE, &error.to_string()),
        Err(help) => return exit(&Settings::default(), help.print().map_err(Failure::Write)),
    };
    if let Some(shell) = args.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "tilt2048", &mut script);
        return exit(&Settings::default(), io::stdout().write_all(&script).map_err(Failure::Write));
    }

    let file = args.input.as_deref().filter(|&path| path != Path::new("-"));
    let (name, input): (String, io::Result<Box<dyn Read>>) = match (&args.board, file) {
        (Some(board), _) => ("the BOARD argument".into(), Ok(Box::new(board.as_bytes()))),
        (None, Some(path)) => {
            let name = fault::printable(&path.to_string_lossy());
            (name, File::open(path).map(|file| Box::new(file) as _))
        }
        (None, None) if args.input.is_none() && io::stdin().is_terminal() => {
            return complain(BAD_USAGE, &Args::command().render_help().to_string());
        }
        (None, None) => ("standard input".into(), Ok(Box::new(io::stdin().lock()))),
    };
    let colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    let settings = Settings {
        reading: read::Options {
            direction: args.direction,
            from: args.from,
            exponents: args.exponents,
            columns: args.columns,
            dir_column: args.dir_column,
            dir_names: args.dir_names.clone().unwrap_or_default(),
            skip: args.skip.clone(),
            strict: args.strict,
            is_argument: args.board.is_some(),
            takes_any_move: false,
        },
        to: args.to,
        capped: args.capped,
        colour,
        input_name: name,
    };
    let stdout = io::stdout().lock();
    // On Windows the stream may have to turn colours into console calls.
    let output: Box<dyn Write> =
        if colour { Box::new(AutoStream::auto(stdout)) } else { Box::new(stdout) };
    let job = if args.check { tilt2048_cli::check } else { tilt2048_cli::run };
    let result = input.map_err(Failure::Read).and_then(|input| job(&settings, input, output));
    let refused = args.board.as_deref().filter(|_| matches!(result, Err(Failure::Input { .. })));
    match refused.and_then(args::file_advice) {
        Some(advice) => complain(BAD_INPUT, &format!("error: {advice}")),
        None => exit(&settings, result),
    }
}

fn exit(settings: &Settings, result: Result<(), Failure>) -> ExitCode {
    let input_name = &settings.input_name;
    let (status, message) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader closed the pipe, as `head` does. That is no failure.
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Write(error)) => (BAD_INPUT, format!("cannot write the output: {error}")),
        Err(Failure::Read(error)) => (BAD_INPUT, format!("cannot read {input_name}: {error}")),
        Err(Failure::Input { fault, text, head }) => {
            let help =
                advice::help(&fault, text.as_deref().unwrap_or_default(), &head, &settings.reading);
            let (line, cause) = (fault.line, fault.message);
            let shown = text.map(|text| format!("{line:5} | {}\n", fault::printable(&text)));
            let shown = shown.unwrap_or_default();
            (BAD_INPUT, format!("{input_name}, line {line}: {cause}\n{shown}help: {help}"))
        }
        Err(Failure::NoDirection) => {
            (BAD_USAGE, format!("{input_name}: {NO_DIRECTION}\nhelp: {GIVE_A_DIRECTION}"))
        }
        Err(Failure::NoMoveToCheck) => {
            let help = "give the successive boards of a game";
            (BAD_INPUT, format!("{input_name}: no move to check\nhelp: {help}"))
        }
        Err(Failure::WrongSteps) => return ExitCode::from(WRONG_STEPS),
    };
    complain(status, &format!("error: {message}"))
}

fn complain(status: u8, message: &str) -> ExitCode {
    // If standard error is gone too, the status is all that is left to say.
    let _ = writeln!(io::stderr(), "{}", message.trim_end());
    ExitCode::from(status)
}
