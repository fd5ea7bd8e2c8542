//! How a run has ended, in words.

use crate::bot::{Cause, Ending, Settings};
use crate::words::{Phrase, Worded, phrase};

#[derive(Clone)]
pub struct Conclusion {
    /// As JSON names the ending.
    pub name: &'static str,
    /// With advice, where something went wrong.
    pub reason: Phrase,
    pub went_wrong: bool,
}

impl Conclusion {
    /// `taps` are those of the whole run.
    pub fn of(ending: &Ending, taps: u32, settings: &Settings) -> Self {
        match ending {
            Ending::Done => Self::as_asked("done", phrase!("ending-done")),
            Ending::TimeUp => Self::as_asked("time-up", phrase!("ending-time-up")),
            Ending::Planned(_) => Self::as_asked("dry-run", phrase!("ending-dry-run")),
            Ending::Interrupted => Self::as_asked("interrupted", phrase!("ending-interrupted")),
            Ending::Device(error) => Self::trouble("device", error.phrase()),
            Ending::Losses(count) => Self::trouble("losses", phrase!("ending-losses", count = *count)),
            Ending::Stuck(why) => Self::trouble("stuck", phrase!("ending-stuck", why = why.phrase())),
            Ending::NoBoard { wait, seen } => {
                let seen = seen.filter(|_| wait.detail.is_none()).map_or(wait.phrase(), |seen| seen.phrase());
                let advice = match wait.cause {
                    Cause::Paused => phrase!("advice-paused"),
                    Cause::OtherWindow => phrase!("advice-other-window"),
                    _ if taps > 0 || wait.detail.is_some() => phrase!("advice-teach"),
                    _ => phrase!("advice-open-level"),
                };
                let reason = phrase!("ending-no-board", seconds = settings.idle.as_secs(), seen = seen);
                Self::trouble("no-board", reason.above(advice))
            }
        }
    }

    /// For a failure outside the bot, such as a recording that cannot be written.
    pub fn failed(cause: impl ToString) -> Self {
        Self::trouble("failed", Phrase::verbatim(cause))
    }

    fn as_asked(name: &'static str, reason: Phrase) -> Self {
        Self { name, reason, went_wrong: false }
    }

    fn trouble(name: &'static str, reason: Phrase) -> Self {
        Self { name, reason, went_wrong: true }
    }
}
