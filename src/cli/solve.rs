//! `llk solve`

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use image::RgbImage;

use super::args::GameArgs;
use super::{Status, interrupt, output};
use crate::config::{Config, value};
use crate::files::picture::{self, PictureError};
use crate::files::{self, text};
use crate::game::{Board, Matching};
use crate::plan::{self, Budget, Hints, Outcome};
use crate::report::solution::{Solution, StageTimes};
use crate::vision::{self, NoBoard, Reading};

const EXAMPLES: &str = "\
Examples:
  llk solve screenshot.png
  llk solve screenshot.png --annotate seen.png --gif solution.gif
  llk solve screenshot.png --grid 8x18 --bounds 40,300,1040,900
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

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: GameArgs,
}

enum Input {
    Picture(RgbImage),
    Text(Board),
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let (_, config) = args.game.load()?;
    let rules = config.game.fixed_rules();
    let mut times = StageTimes::default();
    let input = timed(&mut times.decode, || load(&args.file));
    let input = input.with_context(|| format!("cannot read {}", args.file.display()))?;
    let (board, reading) = match &input {
        Input::Text(board) => (board.clone(), None),
        Input::Picture(picture) => {
            let reading = read_board(picture, &config, &mut times)?;
            (reading.board.clone(), Some(reading))
        }
    };

    let interrupted = interrupt::watch()?;
    let doubtful = reading.as_ref().map(Reading::doubtful).unwrap_or_default();
    let hints = Hints { seed: args.seed, doubtful: &doubtful, ..Hints::default() };
    let deadline = Instant::now() + args.budget_ms.unwrap_or(config.solve.budget);
    let expired = || Instant::now() >= deadline || interrupted.load(Ordering::Relaxed);
    let plan =
        timed(&mut times.plan, || plan::solve(&board, &rules, &hints, Budget { work: u64::MAX, expired: &expired }));

    let solution = Solution { board: &board, reading: reading.as_ref(), rules: &rules, plan: &plan };
    output::print(if args.json { solution.to_json(times)? } else { solution.to_string() })?;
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

/// Finds and reads the board, and warns of whatever suggests wrong settings.
pub fn read_board(picture: &RgbImage, config: &Config, times: &mut StageTimes) -> anyhow::Result<Reading> {
    let (matching, hint, saved) = (config.game.rules, &config.grid.hint, config.grid.saved.as_ref());
    let proposed = timed(times.find.insert(0.0), || vision::locate::propose(picture, matching, hint));
    let reading = timed(times.read.insert(0.0), || vision::locate::read_best(picture, matching, hint, saved, proposed));
    let reading = reading.map_err(|no_board| with_advice(&no_board, config))?;
    let flags_decide = hint.size.is_some() || hint.bounds.is_some();
    if let Some(saved) = saved.filter(|saved| !flags_decide && !saved.matches(&reading.lattice, picture.dimensions())) {
        let (rows, cols, (width, height)) = (saved.lattice.rows, saved.lattice.cols, saved.screen);
        log::warn!(
            "the saved grid ({rows}x{cols} on a {width}x{height} screen) does not fit this picture, \
             so the board was found again; `llk calibrate` saves the new one"
        );
    }
    if matching == Matching::Link && reading.looks_like_color_tiles() {
        log::warn!("this looks like Color Tiles: if it is, add --rules cross");
    }
    Ok(reading)
}

fn with_advice(no_board: &NoBoard, config: &Config) -> anyhow::Error {
    let hint = config.grid.hint;
    let advice = if hint.size.is_some() && hint.bounds.is_some() {
        "Check the grid: --grid is ROWSxCOLS, and --bounds are the outer edges of the cells in pixels. \
         With neither, llk looks for the board itself."
    } else {
        "If there is one, give its grid by hand: --grid ROWSxCOLS --bounds LEFT,TOP,RIGHT,BOTTOM \
         (the outer edges of the cells in pixels)."
    };
    Status::NoBoard.error(format!("{no_board}\n{advice}"))
}

/// Runs a stage, and notes how long it took to the microsecond.
fn timed<T>(milliseconds: &mut f64, stage: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = stage();
    *milliseconds = start.elapsed().as_micros() as f64 / 1000.0;
    result
}
