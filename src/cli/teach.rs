//! `llk teach`

use std::path::PathBuf;

use clap::ArgGroup;
use image::RgbImage;

use super::args::{ConfigArg, ScreenArgs, words};
use super::picture::{ask_device, load_or_capture, timed};
use super::{Status, buttons, models, output, settings};
use crate::bot::{TaughtButton, TaughtButtons};
use crate::config::{self, After, ButtonEntry, ConfigFile, value};
use crate::device::{Focus, package_of};
use crate::game::text::escaped;
use crate::menu::{Layout, Vocabulary};
use crate::raster::Area;
use crate::report::narrate::counted;
use crate::text::Reader;
use crate::vision;
use crate::vision::button::{Button, ButtonError};

const EXAMPLES: &str = "\
Examples:
  llk teach next --at 540,1560
  llk teach shuffle --at 130,2170 --dead-end --budget 3
  llk teach 下一关 --region 380,1500,700,1620 --image won.png --config pets.toml
  llk teach retry --at 540,1700 --after lost
  llk teach --list
  llk teach --check --image won.png
  llk teach --remove next

`llk play --watch` teaches buttons with a click instead.
A --region should lie close around the button. With the text models, a level or a count on it may change.
A price never may. A button that is taught from the device counts only in the app that is in front.";

/// Teach a button that `llk play` may tap between boards, such as "Next"
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("action").required(true).args(["at", "region", "list", "check", "remove"]))]
pub struct Args {
    /// What to call the button; teaching a name again replaces it
    #[arg(value_parser = value::button_name, required_unless_present_any = ["list", "check"], conflicts_with_all = ["list", "check"])]
    name: Option<String>,

    /// A pixel on the button; llk finds its edges
    #[arg(long, value_name = "X,Y", value_parser = value::point, allow_hyphen_values = true)]
    at: Option<(u32, u32)>,

    /// The button's edges in pixels
    #[arg(long, value_name = "LEFT,TOP,RIGHT,BOTTOM", value_parser = value::region, allow_hyphen_values = true)]
    region: Option<[u32; 4]>,

    /// A whole screenshot to use instead of the device
    #[arg(long, value_name = "FILE", conflicts_with_all = ["device", "window", "list", "remove"])]
    image: Option<PathBuf>,

    /// Tap it only on a board that has no move left, as for a shuffle button
    #[arg(long, conflicts_with_all = ["list", "check", "remove"])]
    dead_end: bool,

    /// Tap it at most this often in one run [default: no limit]
    #[arg(long, value_name = "N", value_parser = value::times, conflicts_with_all = ["list", "check", "remove"])]
    budget: Option<u32>,

    /// Put it before all buttons with a higher order or none [default: onward first]
    #[arg(long, value_name = "N", value_parser = value::times, conflicts_with_all = ["list", "check", "remove"])]
    order: Option<u32>,

    /// Tap it only after a board that ended so
    #[arg(long, value_name = "RESULT", value_parser = words::<After>(), conflicts_with_all = ["list", "check", "remove", "dead_end"])]
    after: Option<After>,

    /// List the taught buttons
    #[arg(long)]
    list: bool,

    /// Say which taught buttons the screen shows, and where; nothing is tapped
    #[arg(long)]
    check: bool,

    /// Forget the named button
    #[arg(long)]
    remove: bool,

    #[command(flatten)]
    config: ConfigArg,

    #[command(flatten)]
    screen: ScreenArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let file = args.config.file();
    let result = match (&args.name, args.at, args.region) {
        (Some(name), Some(point), _) => teach(&file, name, |screen| Button::cut_around(screen, point), &args),
        (Some(name), _, Some(region)) => teach(&file, name, |screen| Button::cut(screen, region), &args),
        (Some(name), None, None) => remove(&file, name),
        (None, ..) if args.check => check(&file, &args),
        (None, ..) => list(&file),
    };
    output::print(result?)?;
    Ok(Status::Done)
}

fn teach(
    file: &ConfigFile,
    name: &str,
    cut: impl Fn(&RgbImage) -> Result<Button, ButtonError>,
    args: &Args,
) -> anyhow::Result<String> {
    let mut config = file.load_or_default()?;
    args.screen.apply(&mut config);
    let (screen, focus) = match &args.image {
        Some(image) => (load_or_capture(Some(image), &config)?.into(), Focus::Unknown),
        None => ask_device(&config, |device| Ok((device.capture()?.picture, device.focus()?)))?,
    };
    let button = cut(&screen).map_err(|error| Status::Usage.error(error))?;
    let (hint, saved) = settings::grid(&config);
    let board = vision::locate(&screen, config.game.fixed_rules().matching, &hint, saved.as_ref());
    if board.is_ok_and(|reading| button.is_part_of(&reading)) {
        log::warn!("this is a piece of the board, which llk plays by itself; if it is no button, use --remove");
    }
    let app = if let Focus::App(app) = &focus { Some(package_of(app).to_owned()) } else { None };
    let (dead_end, budget, order, after) = (args.dead_end, args.budget, args.order, args.after.map(buttons::result));
    let taught = TaughtButton { name: name.to_owned(), button, dead_end, budget, app, order, after };
    let picture = buttons::save(file, &taught)?;
    let verb = if config.buttons.contains_key(name) { "Replaced" } else { "Saved" };
    Ok(format!(
        "{verb} the button {name:?} in {}.\nLook at {}: it should show the button and little else.",
        escaped(file.path().display()),
        escaped(picture.display())
    ))
}

fn remove(file: &ConfigFile, name: &str) -> anyhow::Result<String> {
    let buttons = file.load()?.buttons;
    if !buttons.contains_key(name) {
        let advice = match value::nearest(name, buttons.keys().map(String::as_str)) {
            Some(nearest) => format!("did you mean {nearest:?}?"),
            None => "`llk teach --list` names those that it has".to_owned(),
        };
        return Err(Status::Usage.error(format!("{} has no button {name:?}: {advice}", escaped(file.path().display()))));
    }
    config::buttons::remove(file, name)?;
    Ok(format!("Removed the button {name:?} from {}.", escaped(file.path().display())))
}

fn list(file: &ConfigFile) -> anyhow::Result<String> {
    let buttons = file.load()?.buttons;
    if buttons.is_empty() {
        return Ok(none_taught(file));
    }
    for error in buttons.iter().filter_map(|(name, entry)| buttons::load(file, name, entry).err()) {
        log::warn!("{error}");
    }
    Ok(buttons.iter().map(|(name, entry)| describe(file, &escaped(name), entry)).collect())
}

fn check(file: &ConfigFile, args: &Args) -> anyhow::Result<String> {
    let mut config = file.load()?;
    args.screen.apply(&mut config);
    let buttons = buttons::load_all(file, &config)?;
    if buttons.is_empty() {
        return Ok(none_taught(file));
    }
    let folder = config.play.read_menus.unwrap_or(true).then(|| models::obtain(file, &config, false)).flatten();
    let screen = load_or_capture(args.image.as_deref(), &config)?;
    let (mut taught, vocabulary, mut layout) = (TaughtButtons::default(), Vocabulary::with(&config.words), None);
    taught.replace(buttons, &vocabulary);
    if let Some(folder) = folder {
        let reader = Reader::load(&folder)?;
        let texts: Vec<_> = taught.unread().map(|picture| reader.read(&picture)).collect::<Result<_, _>>()?;
        taught.hear(&texts, &vocabulary);
        layout = Some(Layout::of(&reader.read(&screen)?, &screen, None, &vocabulary));
    }
    let mut report = String::new();
    for entry in &taught.entries {
        let (TaughtButton { name, button, .. }, mut milliseconds) = (&entry.taught, 0.0);
        let found = timed(&mut milliseconds, || entry.find(&screen, layout.as_ref()));
        log::debug!("looked for {name:?} in {milliseconds:.1} ms");
        let name = escaped(name);
        report += &match found.map(Area::centre) {
            Some((x, y)) => format!("{name}: at {x},{y}\n"),
            None if button.nearly_shows(&screen) => format!("{name}: not showing, but something like it is\n"),
            None => format!("{name}: not showing\n"),
        };
    }
    Ok(report)
}

fn none_taught(file: &ConfigFile) -> String {
    format!("No buttons are taught in {}.", escaped(file.path().display()))
}

fn describe(file: &ConfigFile, name: &str, entry: &ButtonEntry) -> String {
    let ButtonEntry { region: [left, top, right, bottom], screen: (width, height), .. } = entry;
    let when = match entry.after {
        _ if entry.dead_end => "at dead ends",
        Some(After::Won) => "after a win",
        Some(After::Lost) => "after a loss",
        None => "between boards",
    };
    let app = entry.app.as_ref().map(|app| format!(" in {}", escaped(app))).unwrap_or_default();
    let order = entry.order.map(|order| format!(", order {order}")).unwrap_or_default();
    let budget = entry.budget.map(|taps| format!(", at most {}", counted(taps, "tap"))).unwrap_or_default();
    let place = if entry.fixed { "only at" } else { "from" };
    let picture = file.beside(&entry.picture);
    format!(
        "{name}: {when}{app}{budget}{order}; {place} {left},{top},{right},{bottom} of {width}x{height}; {}\n",
        escaped(picture.display())
    )
}
