//! `llk memory`, and the memory of games that `llk play` keeps.

mod recall;
mod store;

use anyhow::Context;

pub use self::recall::Recall;
use self::store::{Memory, Remembered};
use super::{Status, output};
use crate::config::value;
use crate::game::text::escaped;
use crate::words::{Worded, phrase};

const EXAMPLES: &str = "\
Examples:
  llk memory
  llk memory --forget 2
  llk memory --clear

`llk play --no-memory` neither reads nor writes it. Taught buttons and saved grids are in the config, not here.";

/// Show or clear what llk remembers of each game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Forget the game that has this number in the list
    #[arg(long, value_name = "N", value_parser = |text: &str| value::whole(text, 1..=1_000_000))]
    forget: Option<u64>,

    /// Forget every game
    #[arg(long, conflicts_with = "forget")]
    clear: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let memory = Memory::of_user().context("there is no home folder to keep a memory in: set HOME")?;
    let path = escaped(memory.path().display());
    let result = match args.forget {
        Some(number) => memory
            .forget(number as usize - 1)
            .map(|found| found.then(|| phrase!("memory-forgot", number = number).to_string())),
        None if args.clear => memory.clear().map(|()| Some(phrase!("memory-cleared").to_string())),
        None => memory.games().map(|games| Some(list(&games, &path))),
    };
    let text = result.with_context(|| format!("cannot use {path}"))?;
    output::print(text.ok_or_else(|| Status::Usage.error(phrase!("memory-no-such-game")))?)?;
    Ok(Status::Done)
}

fn list(games: &[Remembered], path: &str) -> String {
    if games.is_empty() {
        return phrase!("memory-empty", file = path).to_string();
    }
    let line = |(Remembered { game, profile, .. }, number): (&Remembered, u32)| {
        let app = game.package.as_ref().map_or(phrase!("memory-unknown-app").to_string(), escaped);
        format!("{number}. {app}: {}\n", profile.phrase())
    };
    format!("{}\n{}", phrase!("memory-heading", file = path), games.iter().zip(1..).map(line).collect::<String>())
}
