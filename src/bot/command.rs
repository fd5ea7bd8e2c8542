//! What the outside tells the bot while it plays.

use super::buttons::TaughtButton;
use super::learn::Profile;
use crate::device::Point;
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
}
