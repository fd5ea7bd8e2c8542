//! `llk solve`

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use image::RgbImage;

use super::args::GameArgs;
use super::classes::Class;
use super::picture::{read_board, save, show_refused_grid, timed};
use super::{Status, interrupt, output, overwrite};
use crate::config::value;
use crate::files::picture::{self, PictureError};
use crate::files::{self, text};
use crate::game::Board;
use crate::plan::{self, Budget, Hints, Outcome};
use crate::report::animate::{animate, draw_board};
use crate::report::annotate::annotate;
use crate::report::solution::{Solution, StageTimes};
use crate::vision::{Lattice, Reading};
use crate::words::phrase;

const EXAMPLES: &str = "\
Examples:
  llk solve screenshot.png
  llk solve screenshot.png --annotate seen.png --gif solution.gif
  llk solve screenshot.png --grid 8x18 --bounds 40,300,1040,900
  llk solve mahjong.png --match \"(0,9) (2,11) (4,1) (5,0)\"
  llk solve board.txt --gravity down --json

A text board has one row a line: 0 is empty, -1 an obstacle, and 1 and up a kind.";

/// Read a saved screenshot or a text board, and print the moves that clear it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A picture or a text board; - for standard input
    file: PathBuf,

    /// Search for at most this long [default: 1000]
    #[arg(long, value_name = "MS", value_parser = value::budget_ms)]
    budget_ms: Option<Duration>,

    /// Another seed tries moves in another order
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value::seed)]
    seed: u64,

    /// Cells whose tiles match without looking alike, such as flowers; repeat it for each class
    #[arg(long = "match", value_name = "CELLS")]
    classes: Vec<Class>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Save the picture with the lattice, each cell's kind and the moves drawn on it
    #[arg(long, value_name = "PICTURE")]
    annotate: Option<PathBuf>,

    /// Save an animation of the moves
    #[arg(long, value_name = "GIF")]
    gif: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,
}

enum Input {
    Picture(RgbImage),
    Text(Board),
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (file, config) = args.game.load()?;
    overwrite::check(args.annotate.as_deref(), args.gif.as_deref(), Some(&args.file), (&file, &config))?;
    let rules = config.game.fixed_rules();
    let mut times = StageTimes::default();
    let input = timed(&mut times.decode, || load(&args.file));
    let input = input.with_context(|| phrase!("cannot-read", file = args.file.display()))?;
    let (mut board, seen) = match input {
        Input::Text(board) => (board, None),
        Input::Picture(picture) => {
            let reading = read_board(&picture, &config, &mut times);
            if let (Err(_), Some(path)) = (&reading, &args.annotate) {
                show_refused_grid(path, &picture, &config)?;
            }
            reading.map(|reading| (reading.board.clone(), Some((picture, reading))))?
        }
    };
    let reading = seen.as_ref().map(|(_, reading)| reading);
    for class in &args.classes {
        class.apply(&mut board).map_err(|error| Status::Usage.error(error.to_string()))?;
    }

    let interrupted = interrupt::watch()?;
    let doubtful = reading.map(Reading::doubtful).unwrap_or_default();
    let hints = Hints { seed: args.seed, doubtful: &doubtful, ..Hints::default() };
    let budget = args.budget_ms.unwrap_or(config.solve.budget);
    log::debug!("planning for up to {budget:?} under {rules:?}");
    let deadline = Instant::now() + budget;
    let expired = || Instant::now() >= deadline || interrupted.load(Ordering::Relaxed);
    let plan =
        timed(&mut times.plan, || plan::solve(&board, &rules, &hints, Budget { work: u64::MAX, expired: &expired }));

    let solution = Solution { board: &board, reading, rules: &rules, plan: &plan };
    let drawn = save_drawings(&args, &solution, seen.as_ref().map(|(picture, reading)| (picture, &reading.lattice)));
    let printed = output::print(if args.json { solution.to_json(times)? } else { solution.to_string() });
    drawn.and(printed)?;
    Ok(match plan.outcome {
        _ if interrupted.load(Ordering::Relaxed) => Status::Interrupted,
        Outcome::Cleared => Status::Done,
        Outcome::Impossible | Outcome::GaveUp => Status::NotCleared,
    })
}

fn load(path: &Path) -> anyhow::Result<Input> {
    let bytes = if path == Path::new("-") {
        files::read_stream(std::io::stdin().lock(), picture::MAX_BYTES)?
    } else {
        files::read(path, picture::MAX_BYTES)?
    };
    match picture::decode(&bytes) {
        Err(PictureError::NoPicture) => {}
        decoded => return Ok(Input::Picture(decoded?)),
    }
    if bytes.len() as u64 > text::MAX_BYTES {
        bail!("{}, and a text board has at most {} MiB", PictureError::NoPicture, text::MAX_BYTES >> 20);
    }
    let text = text::decode(&bytes).with_context(|| format!("{}, nor is it text", PictureError::NoPicture))?;
    Ok(Input::Text(crate::game::text::parse(&text.content)?))
}

/// A text board has no `photo`, and is drawn instead.
fn save_drawings(args: &Args, solution: &Solution, photo: Option<(&RgbImage, &Lattice)>) -> anyhow::Result<()> {
    if args.annotate.is_none() && args.gif.is_none() {
        return Ok(());
    }
    let drawn;
    let (picture, lattice) = match photo {
        Some(photo) => photo,
        None => {
            drawn = draw_board(solution.board);
            (&drawn.0, &drawn.1)
        }
    };
    if let Some(path) = &args.annotate {
        let Solution { board, rules, plan, .. } = solution;
        save(path, &annotate(picture, lattice, board, &solution.doubtful(), rules, &plan.moves))?;
    }
    if let Some(path) = &args.gif {
        let gif = animate(picture, lattice, solution)?;
        files::store::replace(path, &gif).with_context(|| phrase!("cannot-write", file = path.display()))?;
    }
    Ok(())
}
