//! What a person can do on the page.

use serde::Deserialize;

/// `still` is the id of the picture that the person saw, and points and edges are its pixels.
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
        name: String,
        new_name: String,
        dead_end: bool,
        budget: Option<u64>,
    },
    /// Asks for a screen that shows the button, to adjust it on.
    ShowButton {
        name: String,
    },
    RecutButton {
        name: String,
        still: u64,
        region: [u32; 4],
    },
    RemoveButton {
        name: String,
    },
    /// `size` is rows and columns.
    ReadBoard {
        still: u64,
        bounds: [u32; 4],
        size: Option<(u64, u64)>,
    },
    /// Keeps the grid that was read last.
    SaveBoard,
}
