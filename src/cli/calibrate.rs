//! `llk calibrate`

use std::path::PathBuf;

use super::args::{GameArgs, ScreenArgs};
use super::picture::{load_or_capture, read_board, save, show_refused_grid};
use super::{Status, output, overwrite, settings};
use crate::config::value::word_of;
use crate::game::text::escaped;
use crate::report::annotate::annotate;
use crate::report::solution::{StageTimes, describe};
use crate::words::phrase;

const EXAMPLES: &str = "\
Examples:
  llk calibrate
  llk calibrate screenshot.png --config pikachu.toml
  llk calibrate --grid 8x18 --bounds 40,300,1040,900

Open a full board first. Any of --rules, --gravity, --middle and --edge-paths is saved too.
llk finds most boards by itself, so this is for checking what it sees, and for those that it misses.";

/// Find the board's grid, save it in the config, and draw what was read
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A screenshot to use instead of the device
    #[arg(conflicts_with_all = ["device", "window"])]
    image: Option<PathBuf>,

    /// Where to draw the lattice and each cell's kind [default: beside the config, as llk.grid.png]
    #[arg(long, value_name = "PICTURE")]
    annotate: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,

    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let file = args.game.config.file();
    let mut config = file.load_or_default()?;
    args.game.apply(&mut config);
    args.screen.apply(&mut config);
    config.grid.saved = None;
    let drawing = args.annotate.unwrap_or_else(|| file.path().with_extension("grid.png"));
    overwrite::check(Some(&drawing), None, args.image.as_deref(), (&file, &config))?;

    let picture = load_or_capture(args.image.as_deref(), &config)?;
    let reading = read_board(&picture, &config, &mut StageTimes::default());
    if reading.is_err() {
        show_refused_grid(&drawing, &picture, &config)?;
    }
    let reading = reading?;
    let (lattice, rules) = (&reading.lattice, config.game.fixed_rules());
    save(&drawing, &annotate(&picture, lattice, &reading.board, &reading.doubtful(), &rules, &[]))?;
    file.save_grid(&settings::measured(lattice, picture.dimensions()), &given_rules(&args.game))?;

    let saved = phrase!("grid-saved", config = escaped(file.path().display()), picture = escaped(drawing.display()));
    output::print(format!("{}\n{saved}", describe(&reading.board, Some(&reading))))?;
    Ok(Status::Done)
}

/// The rules among the flags, as keys and words of `[game]`.
fn given_rules(flags: &GameArgs) -> Vec<(&'static str, String)> {
    let words = [
        ("rules", flags.rules.map(word_of)),
        ("gravity", flags.gravity.map(word_of)),
        ("middle", flags.middle.map(word_of)),
        ("edge-paths", flags.edge_paths.map(word_of)),
    ];
    words.into_iter().filter_map(|(key, word)| Some((key, word?))).collect()
}
