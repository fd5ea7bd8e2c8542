//! `llk models`, and how the other commands come by the text models.

mod folder;
mod hub;
mod offer;
#[cfg(test)]
mod tests;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use self::folder::{Condition, Folder};
use self::hub::Hub;
pub use self::offer::{PageOffer, obtain, ready_folder, what_they_add};
use super::args::ConfigArg;
use super::{Status, output};
use crate::game::text::escaped;
use crate::text::{MODELS, Model};
use crate::words::{Phrase, Worded, phrase};

const EXAMPLES: &str = "\
Examples:
  llk models
  llk models --fetch
  llk models --remove

With the models, llk reads the screens between levels. Boards and taught buttons need none.
The folder is LLK_MODELS, else `folder` under [models] in the config, else `models` beside the program if that exists,
else one in your data folder. LLK_MODELS_HUB names a mirror to fetch from.";

/// Show, fetch or remove the models that read text
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Download those that are missing or damaged
    #[arg(long)]
    fetch: bool,

    /// Delete them
    #[arg(long, conflicts_with = "fetch")]
    remove: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    config: ConfigArg,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let file = args.config.file();
    let folder = Folder::find(&file, &file.load()?).context(phrase!("models-no-home"))?;
    if args.fetch {
        fetch_with_bar(&folder)?;
    } else if args.remove {
        folder.remove(&MODELS).context(phrase!("models-not-removed", folder = folder.path.display()))?;
    }
    let conditions: Vec<_> = MODELS.iter().map(|model| (model, folder.condition(model))).collect();
    output::print(if args.json { to_json(&folder, &conditions).to_string() } else { to_text(&folder, &conditions) })?;
    Ok(Status::Done)
}

fn fetch_with_bar(folder: &Folder) -> Result<(), Phrase> {
    let style = ProgressStyle::with_template("[{bar:24}] {decimal_bytes}/{decimal_total_bytes}  {eta}");
    let bar = ProgressBar::no_length().with_style(style.expect("the template is valid").progress_chars("#-"));
    if log::max_level() < log::Level::Info {
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    folder.fill(&MODELS, &Hub::from_environment(), &mut |received, total| {
        bar.set_length(total);
        bar.set_position(received);
    })
}

fn is_ready(conditions: &[(&Model, Condition)]) -> bool {
    conditions.iter().all(|(_, condition)| *condition == Condition::Sound)
}

fn to_text(folder: &Folder, conditions: &[(&Model, Condition)]) -> String {
    let heading = phrase!("models-folder", folder = escaped(folder.path.display()), source = folder.source.phrase());
    let line = |(model, condition): &(&Model, Condition)| {
        format!("  {:<30} {:>5} MB  {}\n", model.name, megabytes(model.bytes), condition.phrase())
    };
    let verdict = if is_ready(conditions) { phrase!("models-ready") } else { offer::what_they_add() };
    format!("{heading}\n{}{verdict}", conditions.iter().map(line).collect::<String>())
}

fn to_json(folder: &Folder, conditions: &[(&Model, Condition)]) -> Value {
    let hub = Hub::from_environment();
    let describe = |(model, condition): &(&Model, Condition)| {
        let Model { name, bytes, sha256, .. } = model;
        json!({ "name": name, "bytes": bytes, "sha256": sha256, "url": hub.url(model), "condition": condition })
    };
    let models: Vec<_> = conditions.iter().map(describe).collect();
    let path = folder.path.to_string_lossy();
    json!({ "folder": path, "source": folder.source, "ready": is_ready(conditions), "models": models })
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1e6)
}
