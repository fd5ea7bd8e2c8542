//! The languages that llk speaks, and the one that the terminal is in.

use std::sync::OnceLock;

static OF_TERMINAL: OnceLock<Language> = OnceLock::new();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    #[default]
    #[value(name = "en", alias = "english")]
    English,
    #[value(name = "zh", aliases = ["zh-cn", "chinese", "中文"])]
    Chinese,
}

impl Language {
    /// For a tag such as `zh-Hant-TW` or `en_GB.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        let language = locale.split(['-', '_', '.']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("zh") { Self::Chinese } else { Self::English }
    }

    /// English until one is [chosen](Self::use_on_terminal).
    pub fn of_terminal() -> Self {
        OF_TERMINAL.get().copied().unwrap_or_default()
    }

    /// Only the first call counts.
    pub fn use_on_terminal(self) {
        OF_TERMINAL.get_or_init(|| self);
    }
}
