//! Learns how long a move takes to show. An age is the time from a move's last tap to the start of a capture.

use std::time::Duration;

use super::millis;

const LONGEST: Duration = millis(2000);

#[derive(Clone, Debug)]
pub struct Latency {
    /// The age at which a capture usually shows the move.
    usual: Duration,
    /// An age by which every move has shown lately; `None` before the first.
    slowest: Option<Duration>,
    /// Whether a capture has ever come too soon.
    has_missed: bool,
}

impl Default for Latency {
    fn default() -> Self {
        Self { usual: millis(150), slowest: None, has_missed: false }
    }
}

impl Latency {
    pub fn usual(&self) -> Duration {
        self.usual
    }

    /// The age past which a move that does not show makes the bot hold back.
    pub fn overdue(&self) -> Duration {
        self.usual.mul_f32(1.15) + millis(30)
    }

    /// The age past which a move that does not show has failed.
    pub fn patience(&self) -> Duration {
        self.slowest.map_or(millis(1300), |slowest| (slowest.max(self.usual).mul_f32(1.25) + millis(100)).min(LONGEST))
    }

    /// A move did not show at the age `unseen`, and did at `seen`.
    pub fn observe(&mut self, unseen: Duration, seen: Duration) {
        let at_most = seen.min(unseen.max(self.usual) + millis(200));
        if unseen + millis(5) >= self.usual {
            self.usual =
                (unseen + millis(25)).max((unseen + at_most) / 2).min(2 * self.usual + millis(100)).min(LONGEST);
            (self.slowest, self.has_missed) = (self.slowest.max(Some(at_most)), true);
        } else {
            // Looking a little sooner each time finds the shortest wait.
            let sooner = match self.has_missed {
                false => 0.9,
                true if self.usual > millis(250) => 0.96,
                true => 0.985,
            };
            self.usual = self.usual.min(seen).mul_f32(sooner);
            self.slowest = Some(self.slowest.map_or(at_most, |slowest| slowest.mul_f32(0.98)));
        }
    }

    /// A move that was given up on has shown after all.
    pub fn was_hasty(&mut self) {
        self.slowest = Some((2 * self.patience()).min(LONGEST));
    }
}
