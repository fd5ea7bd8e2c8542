//! What a person can do on the page.

use serde::Deserialize;

/// `still` is the id of the picture that the person saw, and points and edges are its pixels. A `button` is named by
/// its id, which outlasts a change of its name. Numbers that a person types come as they were typed.
#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Action {
    Pause,
    Resume,
    Stop,
    Tap {
        still: u64,
        at: (u32, u32),
    },
    /// Tap there, and keep the button.
    Teach {
        still: u64,
        at: (u32, u32),
        dead_end: bool,
    },
    ChangeButton {
        button: u64,
        change: Change,
    },
    /// Asks for a screen that shows the button, to adjust it on.
    ShowButton {
        button: u64,
    },
    RecutButton {
        button: u64,
        still: u64,
        region: [u32; 4],
    },
    RemoveButton {
        button: u64,
    },
    RestoreButton {
        button: u64,
    },
    /// Keeps the picture while a person marks the board on it.
    HoldStill {
        still: u64,
    },
    ReadBoard {
        still: u64,
        bounds: [u32; 4],
        #[serde(default)]
        rows: String,
        #[serde(default)]
        cols: String,
    },
    /// `grid` is the id that its reading was given.
    SaveGrid {
        grid: usize,
    },
    ForgetGrid,
    FetchModels,
    DeclineModels,
}

/// One field at a time, so that a field which is refused holds no other back.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    Name(String),
    DeadEnd(bool),
    /// Empty for no limit.
    Budget(String),
}
