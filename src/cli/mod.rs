//! Flags and the glue between the parts; one file a command.

mod alert;
mod args;
mod buttons;
mod calibrate;
mod classes;
mod completions;
mod connect;
mod console;
mod demo;
mod doctor;
mod double_click;
mod evidence;
mod home;
mod hosts;
mod interrupt;
mod keeper;
mod memory;
mod menu;
mod models;
mod output;
mod overwrite;
mod picture;
mod play;
mod reading;
mod replay;
mod run;
mod run_log;
mod settings;
mod setup;
mod solve;
mod status;
mod teach;
mod transcript;

use std::process::ExitCode;

use clap::{ArgAction, Parser, Subcommand};

use crate::words::Language;
use status::Status;

const EXAMPLES: &str = "\
Examples:
  llk demo                    Watch llk play a simulated phone
  llk play                    Play the game that is open on the phone
  llk play --for 8h           Play level after level all night
  llk play --watch            The same, with a page to watch and teach on
  llk log                     See what happened in the last run
  llk solve screenshot.png    Read and solve a saved picture
  llk doctor                  Find out why it does not work

Exit status:
  0 done, 1 a device or a file failed, 2 wrong flags or config,
  3 a board was not cleared, 4 no board on the screen, 130 interrupted";

/// Plays Lianliankan (Onet, Shisen-Sho) and Color Tiles on Android through adb
#[derive(Parser)]
#[command(name = "llk", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Log more; twice for everything
    #[arg(short, long, global = true, action = ArgAction::Count, help_heading = "Logging")]
    verbose: u8,

    /// Log only errors
    #[arg(short, long, global = true, conflicts_with = "verbose", help_heading = "Logging")]
    quiet: bool,

    /// The language of messages; JSON is always English [default: LLK_LANG, else the system's]
    #[arg(long, global = true, value_parser = args::words::<Language>(), help_heading = "Logging")]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Demo(demo::Args),
    Solve(solve::Args),
    Menu(menu::Args),
    Calibrate(calibrate::Args),
    Teach(teach::Args),
    Log(run_log::Args),
    Models(models::Args),
    Memory(memory::Args),
    Doctor(doctor::Args),
    Replay(replay::Args),
    Completions(completions::Args),
}

pub fn run() -> ExitCode {
    let cli = match Cli::try_parse().map_err(output::escape_arguments) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            let _ = error.print();
            output::usual_language().use_on_terminal();
            double_click::explain();
            return Status::Usage.into();
        }
        Err(help) => help.exit(),
    };
    cli.lang.unwrap_or_else(output::usual_language).use_on_terminal();
    output::start_logging(cli.verbose, cli.quiet);
    let result = match cli.command {
        Command::Play(args) => play::run(args),
        Command::Demo(args) => demo::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Menu(args) => menu::run(args),
        Command::Calibrate(args) => calibrate::run(args),
        Command::Teach(args) => teach::run(args),
        Command::Log(args) => run_log::run(args),
        Command::Models(args) => models::run(args),
        Command::Memory(args) => memory::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Completions(args) => completions::run(args),
    };
    result.unwrap_or_else(|error| Status::report(&error)).into()
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_flags_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
