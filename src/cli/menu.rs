//! `llk menu`

use std::path::PathBuf;

use anyhow::Context;
use serde_json::json;

use super::args::{ConfigArg, ScreenArgs, words};
use super::picture::{self, load_or_capture, timed};
use super::{Status, models, output, overwrite};
use crate::menu::{Label, Layout, Menu, Situation, Stage, Vocabulary};
use crate::report;
use crate::text::Reader;
use crate::words::phrase;

const EXAMPLES: &str = "\
Examples:
  llk menu                                     What llk would tap on the phone's screen
  llk menu lost.png --after lost --annotate seen.png

It taps nothing, and takes the screen to be the game's. `llk teach --check` does the same for taught buttons.";

#[derive(Clone, Copy, clap::ValueEnum)]
enum After {
    Won,
    Lost,
    DeadEnd,
}

/// Say what `llk play` reads on a screen without a board, what it would tap, and why
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A screenshot [default: the device's screen]
    #[arg(conflicts_with_all = ["device", "window"])]
    file: Option<PathBuf>,

    /// How the last board ended; at a dead end, a shuffle is taken to be allowed
    #[arg(long, value_name = "HOW", value_parser = words::<After>())]
    after: Option<After>,

    /// Draw what was read: the choice in green, what is held back in red
    #[arg(long, value_name = "FILE")]
    annotate: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    config: ConfigArg,

    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let file = args.config.file();
    let mut config = file.load()?;
    args.screen.apply(&mut config);
    overwrite::check(args.annotate.as_deref(), None, args.file.as_deref(), (&file, &config))?;
    let folder = models::obtain(&file, &config, !args.json).context(phrase!("models-needed"))?;
    let reader = Reader::load(&folder)?;
    let screen = load_or_capture(args.file.as_deref(), &config)?;

    let (mut text_ms, mut layout_ms) = (0.0, 0.0);
    let lines = timed(&mut text_ms, || reader.read(&screen))?;
    let layout = timed(&mut layout_ms, || Layout::of(&lines, &screen, None, &Vocabulary::with(&config.words)));
    log::debug!("text in {text_ms:.0} ms, plates and icons in {layout_ms:.0} ms");
    let stage = match args.after {
        None => Stage::Start,
        Some(After::Won) => Stage::Won,
        Some(After::Lost) => Stage::Lost,
        Some(After::DeadEnd) => Stage::DeadEnd,
    };
    let menu = Menu::of(&layout, Situation { stage, is_a_game: true, may_shuffle: stage == Stage::DeadEnd });

    if let Some(path) = &args.annotate {
        picture::save(path, &report::menu::annotate(&screen, &layout, &menu))?;
    }
    output::print(if args.json { as_json(&layout, &menu) } else { in_words(&layout, &menu) })?;
    Ok(Status::Done)
}

fn as_json(layout: &Layout, menu: &Menu) -> String {
    let label =
        |label: &Label| json!({ "text": label.text, "area": label.area, "plate": label.plate, "layer": label.layer });
    let mut record = json!(menu);
    record["tap"] = json!(menu.choices().next().map(|choice| choice.area.centre()));
    record["labels"] = layout.labels.iter().map(label).collect();
    record.to_string()
}

fn in_words(layout: &Layout, menu: &Menu) -> String {
    let text: Vec<String> = layout.on_top().map(|label| format!("{:?}", label.text)).collect();
    let mut lines = vec![phrase!("menu-text", text = text.join(" ")).to_string()];
    lines.extend(report::menu::lines(menu));
    if menu.choices().next().is_none() {
        lines.push(phrase!("menu-nothing").to_string());
    }
    lines.join("\n")
}
