//! Holds the two languages and the code to one another.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::{Language, Phrase, catalogue, phrase};

fn is_in_name(mark: char) -> bool {
    mark.is_ascii_alphanumeric() || "-_".contains(mark)
}

/// Each key, with the values that its message uses.
fn messages(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
    for line in catalogue::source(language).lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with(is_in_name) {
            key = line.split(' ').next().unwrap();
        }
        let values = line.split('$').skip(1).filter_map(|rest| rest.split(|mark| !is_in_name(mark)).next());
        messages.entry(key).or_default().extend(values);
    }
    messages
}

/// All the code under `folder`, but for comments and this file.
fn code(folder: &Path) -> String {
    let read = |path: &Path| match path.extension().and_then(|extension| extension.to_str()) {
        _ if path.is_dir() => code(path),
        Some("rs" | "js" | "html") if !path.ends_with(file!()) => {
            fs::read_to_string(path).unwrap().lines().filter(|line| !line.trim_start().starts_with("//")).collect()
        }
        _ => String::new(),
    };
    fs::read_dir(folder).unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The arguments of a call, given all that follows its opening bracket.
fn arguments(call: &str) -> Vec<&str> {
    let (mut arguments, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (index, mark) in call.char_indices() {
        match mark {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth > 0 => depth -= 1,
            ',' | ')' if depth == 0 => {
                arguments.push(call[start..index].trim());
                start = index + 1;
                if mark == ')' {
                    break;
                }
            }
            _ => {}
        }
    }
    arguments
}

#[test]
fn both_languages_have_every_message() {
    let [english, chinese] = [Language::English, Language::Chinese].map(messages);
    let lone: Vec<_> =
        english.keys().chain(chinese.keys()).filter(|key| english.get(*key) != chinese.get(*key)).collect();
    assert!(lone.is_empty(), "in one language only, or with other values: {lone:?}");
    for key in english.into_keys() {
        let wording = Phrase::new(key, Vec::new()).wording();
        assert!(wording.en != key && wording.zh != key, "{key} does not load");
    }
}

#[test]
fn each_phrase_in_the_code_gives_the_values_of_its_message() {
    let (messages, sources) = (messages(Language::English), code(&source_folder()));
    let calls: Vec<_> = sources.split("phrase!(").skip(1).map(arguments).collect();
    assert!(!calls.is_empty());
    for call in calls {
        let given = call[1..].iter().filter_map(|argument| Some(argument.split_once(" =")?.0)).collect();
        assert_eq!(messages.get(call[0].trim_matches('"')), Some(&given), "{}", call[0]);
    }
}

#[test]
fn each_label_of_the_page_is_a_message_without_values() {
    let (messages, page) = (messages(Language::English), code(&source_folder().join("watch/page")));
    let labels: Vec<_> = page.split('"').filter(|text| text.starts_with("page-")).collect();
    assert!(!labels.is_empty());
    for label in labels {
        assert_eq!(messages.get(label), Some(&BTreeSet::new()), "{label}");
    }
}

#[test]
fn no_message_is_unused() {
    let sources = code(&source_folder());
    let mut unused: Vec<_> = messages(Language::English).into_keys().collect();
    unused.retain(|key| !sources.contains(&format!("\"{key}\"")));
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn a_value_stays_text_and_an_inner_phrase_follows_the_language() {
    let inner = Phrase::list([Phrase::verbatim("{ $next }"), Phrase::verbatim("b")]).unwrap();
    let wording = phrase!("lines", first = inner, next = 1_234_567).wording();
    assert_eq!([wording.en, wording.zh], ["{ $next }; b\n1234567", "{ $next }；b\n1234567"]);
}

#[test]
fn any_chinese_locale_is_chinese() {
    let is_chinese = |locale| Language::of_locale(locale) == Language::Chinese;
    assert!(["zh", "zh_CN.UTF-8", "zh-Hant-TW", "ZH.GBK"].into_iter().all(is_chinese));
    assert!(!["", "C", "en-SG", "zha"].into_iter().any(is_chinese));
}
