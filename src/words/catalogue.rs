//! The Fluent files, which are built into the program.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use super::language::Language;

macro_rules! files {
    ($folder:literal) => {
        files!($folder: "bot" "commands" "device" "log" "menu" "models" "page" "run" "vision")
    };
    ($folder:literal: $($topic:literal)+) => {
        concat!($(include_str!(concat!($folder, "/", $topic, ".ftl")), "\n"),+)
    };
}

pub fn source(language: Language) -> &'static str {
    match language {
        Language::English => files!("en"),
        Language::Chinese => files!("zh"),
    }
}

/// A message starts at the margin, and all else in a Fluent file is a comment or indented.
pub fn keys() -> impl Iterator<Item = &'static str> {
    let starts = source(Language::English).lines().filter(|line| line.starts_with(char::is_alphabetic));
    starts.filter_map(|line| line.split(' ').next())
}

/// `None` if there is no such message.
pub fn format(language: Language, key: &str, values: &FluentArgs) -> Option<String> {
    static ENGLISH: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| load(Language::English, "en"));
    static CHINESE: LazyLock<FluentBundle<FluentResource>> = LazyLock::new(|| load(Language::Chinese, "zh"));
    let bundle = match language {
        Language::English => &ENGLISH,
        Language::Chinese => &CHINESE,
    };
    let pattern = bundle.get_message(key)?.value()?;
    Some(bundle.format_pattern(pattern, Some(values), &mut Vec::new()).into_owned())
}

fn load(language: Language, tag: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(vec![tag.parse().expect("it is a language tag")]);
    // The marks that set values apart for right-to-left text show as boxes on some terminals.
    bundle.set_use_isolating(false);
    let messages = FluentResource::try_new(source(language).to_owned()).map_err(|(_, errors)| errors);
    bundle.add_resource(messages.expect("the files are Fluent")).expect("no key is used twice");
    bundle
}
