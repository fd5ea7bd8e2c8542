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
use crate::text::Reader;
use crate::vision;
use crate::vision::button::{Button, ButtonError};
use crate::words::phrase;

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
        log::warn!("{}", phrase!("teach-on-board"));
    }
    let app = if let Focus::App(app) = &focus { Some(package_of(app).to_owned()) } else { None };
    let (dead_end, budget, order, after) = (args.dead_end, args.budget, args.order, args.after.map(buttons::result));
    let taught = TaughtButton { name: name.to_owned(), button, dead_end, budget, app, order, after };
    let picture = buttons::save(file, &taught)?;
    let (replaced, picture) = (config.buttons.contains_key(name), escaped(picture.display()));
    let config = escaped(file.path().display());
    Ok(phrase!("teach-saved", replaced = replaced, name = name, config = config, picture = picture).to_string())
}

fn remove(file: &ConfigFile, name: &str) -> anyhow::Result<String> {
    let (buttons, config) = (file.load()?.buttons, escaped(file.path().display()));
    if !buttons.contains_key(name) {
        let advice = match value::nearest(name, buttons.keys().map(String::as_str)) {
            Some(nearest) => phrase!("teach-did-you-mean", name = nearest),
            None => phrase!("teach-see-list"),
        };
        return Err(Status::Usage.error(phrase!(
            "teach-no-such-button",
            config = config,
            name = name,
            advice = advice
        )));
    }
    config::buttons::remove(file, name)?;
    Ok(phrase!("teach-removed", name = name, config = config).to_string())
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
        let verdict = match found.map(Area::centre) {
            Some((x, y)) => phrase!("teach-showing", x = x, y = y),
            None if button.nearly_shows(&screen) => phrase!("teach-nearly-showing"),
            None => phrase!("teach-not-showing"),
        };
        report += &format!("{}: {verdict}\n", escaped(name));
    }
    Ok(report)
}

fn none_taught(file: &ConfigFile) -> String {
    phrase!("teach-none", config = escaped(file.path().display())).to_string()
}

fn describe(file: &ConfigFile, name: &str, entry: &ButtonEntry) -> String {
    let ButtonEntry { region: [left, top, right, bottom], screen: (width, height), .. } = entry;
    let mut when = match entry.after {
        _ if entry.dead_end => phrase!("teach-at-dead-ends"),
        Some(After::Won) => phrase!("teach-after-win"),
        Some(After::Lost) => phrase!("teach-after-loss"),
        None => phrase!("teach-between-boards"),
    };
    if let Some(app) = &entry.app {
        when = phrase!("teach-in-app", when = when, app = escaped(app));
    }
    if let Some(taps) = entry.budget {
        when = phrase!("teach-budget", when = when, taps = taps);
    }
    if let Some(order) = entry.order {
        when = phrase!("teach-order", when = when, order = order);
    }
    let (region, screen) = (format!("{left},{top},{right},{bottom}"), format!("{width}x{height}"));
    let place = phrase!("teach-place", fixed = entry.fixed, region = region, screen = screen);
    format!("{name}: {when}; {place}; {}\n", escaped(file.beside(&entry.picture).display()))
}
