//! What llk is doing, and what the page says of it.

use serde_json::{Value, json};

use crate::bot::{Cause, Detail, Wait};
use crate::menu::{Danger, Objection};
use crate::report::ending::Conclusion;
use crate::words::{Phrase, Worded, phrase};

#[derive(Clone, Default)]
pub enum Activity {
    #[default]
    Looking,
    /// The board of this number.
    Playing(u32),
    Paused,
    Waiting(Wait),
    /// With the reason why the device does not answer.
    Reconnecting(Phrase),
    Ended(Conclusion),
}

impl Activity {
    pub fn to_json(&self) -> Value {
        let (phase, (headline, why)) = match self {
            Self::Looking => ("looking", (phrase!("page-looking"), phrase!("page-looking-why"))),
            Self::Playing(number) => ("playing", (phrase!("playing", number = *number), phrase!("playing-why"))),
            Self::Paused => ("paused", (phrase!("paused"), phrase!("paused-why"))),
            Self::Waiting(wait) if asks_for_click(wait) => ("asking", request(wait)),
            Self::Waiting(wait) => ("waiting", reassurance(wait)),
            Self::Reconnecting(_) => ("reconnecting", (phrase!("no-answer"), phrase!("no-answer-why"))),
            Self::Ended(_) => ("ended", (phrase!("ended"), phrase!("ended-why"))),
        };
        let (cause, detail) = match self {
            Self::Waiting(wait) => (json!(wait.cause), Some(wait.phrase())),
            Self::Reconnecting(reason) => (Value::Null, Some(reason.clone())),
            Self::Ended(conclusion) => (conclusion.name.into(), Some(conclusion.reason.clone())),
            _ => (Value::Null, None),
        };
        json!({
            "phase": phase, "cause": cause, "headline": headline.wording(), "why": why.wording(),
            "detail": detail.as_ref().map(Phrase::wording), "takesClicks": matches!(phase, "asking" | "paused"),
        })
    }
}

fn asks_for_click(wait: &Wait) -> bool {
    wait.needs_person && wait.cause != Cause::Paused
}

/// The headline and the advice where llk has no way on.
fn request(wait: &Wait) -> (Phrase, Phrase) {
    match (&wait.detail, wait.cause) {
        (Some(Detail::Spent(_)), _) => (phrase!("ask-spent"), phrase!("ask-spent-why")),
        (Some(Detail::HeldBack { objection: Objection::ScreenAsks(Danger::Consent | Danger::Login), .. }), _) => {
            (phrase!("ask-consent"), phrase!("ask-consent-why"))
        }
        (_, Cause::NoBoard | Cause::Paused) => (phrase!("ask-way-on"), phrase!("ask-way-on-why")),
        (_, Cause::Covered) => (phrase!("covered"), phrase!("ask-covered-why")),
        (_, Cause::Unreadable) => (phrase!("unreadable"), phrase!("ask-unreadable-why")),
        (_, Cause::Frozen) => (phrase!("frozen"), phrase!("taps-unanswered-why")),
        (_, Cause::Dark) => (phrase!("dark"), phrase!("taps-unanswered-why")),
        (_, Cause::DeadEnd) => (phrase!("dead-end"), phrase!("ask-dead-end-why")),
        (_, Cause::OtherWindow) => (phrase!("other-window"), phrase!("other-window-why")),
    }
}

/// The same where llk expects to go on by itself.
fn reassurance(wait: &Wait) -> (Phrase, Phrase) {
    let headline = match (&wait.detail, wait.cause) {
        (Some(Detail::NoLives(_)), _) => phrase!("no-lives"),
        (Some(Detail::GivenUp(_)), _) => phrase!("given-up"),
        (_, Cause::NoBoard | Cause::Paused) => phrase!("between-boards"),
        (_, Cause::Covered) => phrase!("covered"),
        (_, Cause::Unreadable) => phrase!("unreadable"),
        (_, Cause::Frozen) => phrase!("frozen"),
        (_, Cause::Dark) => phrase!("dark"),
        (_, Cause::DeadEnd) => phrase!("dead-end"),
        (_, Cause::OtherWindow) => return (phrase!("other-window"), phrase!("other-window-why")),
    };
    (headline, phrase!("goes-on-alone"))
}
