//! What the outside tells the bot while it plays.

use super::between::{TaughtButton, WayIn};
use super::learn::Profile;
use crate::device::Point;
use crate::text::Line;
use crate::vision::SavedGrid;

#[derive(Clone, Debug)]
pub enum Command {
    Pause,
    Resume,
    Stop,
    /// While a person is watching, the bot waits for them instead of giving up.
    Attended(bool),
    /// Taps once, wherever the person says.
    Tap(Point),
    /// Replaces the taught buttons.
    Buttons(Vec<TaughtButton>),
    /// Reads the board afresh, with this grid as the saved one.
    Grid(SavedGrid),
    /// Later readings find the board by themselves.
    ForgetGrid,
    /// What an earlier run learnt of this game. It counts only before the first match.
    Recall(Profile),
    /// How an earlier run reached a board in the app that has the focus.
    WayIn(WayIn),
    /// Whether the text of screens can be read from now on.
    ReadsText(bool),
    /// The lines of each picture whose text was wanted.
    Text(Vec<Vec<Line>>),
}
