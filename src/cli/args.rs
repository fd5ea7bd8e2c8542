//! The flags that several commands share. Each group lays itself over the config file's settings.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::config::value::{self, Auto, DisplayIds, Parsed, YesNo};
use crate::config::{Capture, Config, ConfigError, ConfigFile, Input};
use crate::game::{Gravity, Matching, Middle};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct ConfigArg {
    /// The settings [default: ./llk.toml, else llk/llk.toml in your config folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

impl ConfigArg {
    pub fn file(&self) -> ConfigFile {
        let file = ConfigFile::find(self.config.as_deref());
        log::debug!("config file: {}", file.path().display());
        file
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    /// Link pairs of tiles, or tap between them as in Color Tiles [default: auto in play, else link]
    #[arg(long, value_name = "RULES", value_parser = auto_or_words::<Matching>())]
    pub rules: Option<Auto<Matching>>,

    /// How tiles slide after a match [default: auto in play, else none]
    #[arg(long, value_name = "MODE", value_parser = auto_or_words::<Gravity>())]
    pub gravity: Option<Auto<Gravity>>,

    /// The half that the middle line of an odd size slides with [default: auto in play, else second]
    #[arg(long, value_name = "HALF", value_parser = auto_or_words::<Middle>())]
    pub middle: Option<Auto<Middle>>,

    /// Whether a link may run around the outside of the board [default: auto in play, else yes]
    #[arg(long, value_name = "ALLOWED", value_parser = auto_or_words::<YesNo>())]
    pub edge_paths: Option<Auto<YesNo>>,

    /// The board's size, as in 8x18 [default: found in the picture]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = value::grid_size)]
    pub grid: Option<(usize, usize)>,

    /// The board's outer edges in pixels [default: found in the picture]
    #[arg(long, value_name = "LEFT,TOP,RIGHT,BOTTOM", value_parser = value::bounds, allow_hyphen_values = true)]
    pub bounds: Option<[f64; 4]>,

    #[command(flatten)]
    pub config: ConfigArg,
}

impl GameArgs {
    /// The config file, and its settings with these flags laid over them.
    pub fn load(&self) -> Result<(ConfigFile, Config), ConfigError> {
        let file = self.config.file();
        let mut config = file.load()?;
        self.apply(&mut config);
        Ok((file, config))
    }

    pub fn apply(&self, config: &mut Config) {
        let (game, grid) = (&mut config.game, &mut config.grid);
        game.rules = self.rules.unwrap_or(game.rules);
        game.gravity = self.gravity.unwrap_or(game.gravity);
        game.middle = self.middle.unwrap_or(game.middle);
        game.edge_paths = self.edge_paths.map_or(game.edge_paths, |allowed| allowed.map(bool::from));
        grid.size = self.grid.or(grid.size);
        grid.bounds = self.bounds.or(grid.bounds);
    }
}

/// Which screen to capture, and how.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Device")]
pub struct ScreenArgs {
    /// A serial from `adb devices`, or an emulator's HOST:PORT [default: ANDROID_SERIAL, else the only one]
    #[arg(long, value_name = "SERIAL", value_parser = value::identifier)]
    pub device: Option<String>,

    /// Use the window of this computer that has this in its title, instead of a device
    #[arg(long, value_name = "TITLE", value_parser = value::title, conflicts_with_all = ["device", "capture", "display"])]
    window: Option<String>,

    /// How the screen is captured [default: auto, the fastest]
    #[arg(long, value_name = "METHOD", value_parser = auto_or_words::<Capture>())]
    capture: Option<Auto<Capture>>,

    /// Which screen of a foldable, as `llk doctor` lists them [default: the one that holds the game]
    #[arg(long, value_name = "ID", value_parser = value::display)]
    display: Option<DisplayIds>,

    /// Go on although the device reports a lock screen, as some do during a game
    #[arg(long)]
    ignore_lock_screen: bool,
}

impl ScreenArgs {
    pub fn apply(&self, config: &mut Config) {
        let device = &mut config.device;
        device.serial = self.device.clone().or(device.serial.take());
        device.capture = self.capture.unwrap_or(device.capture);
        device.display = self.display.or(device.display);
        device.ignore_lock_screen |= self.ignore_lock_screen;
        device.window = self.window.clone().or(device.window.take().filter(|_| self.device.is_none()));
        if device.window.is_some() {
            // It names an Android package.
            config.play.app = None;
        }
    }
}

/// [`ScreenArgs`], and how to tap.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Device")]
pub struct DeviceArgs {
    #[command(flatten)]
    screen: ScreenArgs,

    /// How taps are sent; monkey is much faster up to Android 11 [default: input]
    #[arg(long, value_name = "METHOD", value_parser = words::<Input>(), conflicts_with = "window")]
    input: Option<Input>,

    /// Hold each tap this long, for games that miss short ones [default: 0, or 35 in a window]
    #[arg(long, value_name = "MS", value_parser = value::short_ms)]
    hold_ms: Option<Duration>,
}

impl DeviceArgs {
    pub fn apply(&self, config: &mut Config) {
        self.screen.apply(config);
        config.device.input = self.input.or(config.device.input);
        config.device.hold = self.hold_ms.or(config.device.hold);
    }
}

/// A parser of the config file's, which unlike clap's own takes full-width letters, with its words for the help.
#[derive(Clone)]
pub struct Listed<T>(fn(&str) -> Parsed<T>, Vec<PossibleValue>);

pub fn words<T: ValueEnum>() -> Listed<T> {
    Listed(
        value::word,
        T::value_variants().iter().filter_map(|word| Some(word.to_possible_value()?.help(None))).collect(),
    )
}

pub fn auto_or_words<T: ValueEnum>() -> Listed<Auto<T>> {
    Listed(value::auto_word, [vec![value::AUTO.into()], words::<T>().1].concat())
}

impl<T: Clone + Send + Sync + 'static> TypedValueParser for Listed<T> {
    type Value = T;

    fn parse_ref(&self, command: &clap::Command, arg: Option<&clap::Arg>, text: &OsStr) -> Result<T, clap::Error> {
        self.0.parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.1.iter().cloned()))
    }
}
