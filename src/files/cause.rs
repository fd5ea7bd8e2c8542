//! Words a failed read or write.

use std::io;

use crate::words::Phrase;

/// llk's own errors carry a phrase; the system's have only their text.
pub fn cause_of(error: &io::Error) -> Phrase {
    let own = error.get_ref().and_then(|inner| inner.downcast_ref::<Phrase>());
    own.cloned().unwrap_or_else(|| Phrase::verbatim(error))
}
