//! Keeps the last few frames that differ from one another, to be saved if the run ends badly.

use std::collections::VecDeque;
use std::sync::Arc;

use image::RgbImage;

use super::event::Snapshot;
use crate::vision::Thumbnail;

const KEPT: usize = 3;

#[derive(Default)]
pub struct Snapshots(VecDeque<(Snapshot, Thumbnail)>);

impl Snapshots {
    pub fn add(&mut self, snapshot: Snapshot, screen: Thumbnail) {
        if self.0.back().is_some_and(|(_, last)| last.same_as(&screen)) {
            self.0.pop_back();
        }
        self.0.push_back((snapshot, screen));
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    pub fn latest_picture(&self) -> Option<&Arc<RgbImage>> {
        self.0.back().map(|(snapshot, _)| &snapshot.picture)
    }

    /// The oldest first.
    pub fn take_all(&mut self) -> Vec<Snapshot> {
        self.0.drain(..).map(|(snapshot, _)| snapshot).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_that_stays_pushes_no_earlier_one_out() {
        let mut snapshots = Snapshots::default();
        for shade in [0, 60, 120, 180, 180, 180] {
            let picture = Arc::new(RgbImage::from_pixel(32, 32, image::Rgb([shade; 3])));
            snapshots.add(Snapshot { picture: picture.clone(), belief: None }, Thumbnail::of_screen(&picture));
        }
        let shades: Vec<u8> = snapshots.take_all().iter().map(|snapshot| snapshot.picture[(0, 0)][0]).collect();
        assert_eq!(shades, [60, 120, 180]);
    }
}
