//! What has happened to a picture as a whole since its board was last confirmed: to its light, its top and its place.

use std::time::Duration;

use image::RgbImage;

use super::light::{self, Light, Lighting};
use super::push::Landmarks;
use crate::vision::{Lattice, Thumbnail};

/// Android takes a notification away after five seconds.
const NOTIFICATION_PASSES: Duration = Duration::from_millis(5500);
/// It lies within this share of the screen's height, even on its side, and changes at least so much of that.
const NOTIFICATION_ZONE: f64 = 1.0 / 3.0;
const NOTIFICATION_SHARE: f32 = 0.25;
/// Clocks, scores and sparks change less than this of the rest.
const SAME_SCENE: f32 = 0.1;

/// One frame at a glance.
#[derive(Clone)]
struct Glance {
    light: Light,
    /// The light is measured on the board. Dimming shows on the screen even if a dialog hides that.
    board: Thumbnail,
    screen: Thumbnail,
    landmarks: Landmarks,
}

pub struct Overview {
    lattice: Lattice,
    screen_size: (u32, u32),
    latest: Glance,
    confirmed: Glance,
    previous_light: Light,
    /// The screen as it was last confirmed with no notification on it.
    unnotified: Thumbnail,
    /// When its top began to differ from that, and whether a notification can still be the cause.
    top_changed: Option<Duration>,
    has_a_notification: bool,
}

impl Glance {
    fn of(picture: &RgbImage, lattice: &Lattice, light: Light) -> Self {
        let (board, screen) = (Thumbnail::of_board(picture, lattice), Thumbnail::of_screen(picture));
        Self { light, board, screen, landmarks: Landmarks::of(picture) }
    }
}

impl Overview {
    pub fn new(picture: &RgbImage, lattice: Lattice) -> Self {
        let glance = Glance::of(picture, &lattice, Light::AS_READ);
        Self {
            lattice,
            screen_size: picture.dimensions(),
            unnotified: glance.screen.clone(),
            confirmed: glance.clone(),
            latest: glance,
            previous_light: Light::AS_READ,
            top_changed: None,
            has_a_notification: false,
        }
    }

    /// For a `picture` taken `at` this time. Its light counts as unchanged until it is [set](Self::set_light).
    pub fn take_in(&mut self, picture: &RgbImage, at: Duration) {
        self.previous_light = self.latest.light;
        self.latest = Glance::of(picture, &self.lattice, self.latest.light);
        self.top_changed = self.has_only_the_top_changed().then(|| self.top_changed.unwrap_or(at));
        self.has_a_notification = self.top_changed.is_some_and(|since| at < since + NOTIFICATION_PASSES);
    }

    /// The latest frame showed the board as it is believed to be.
    pub fn confirm(&mut self) {
        self.confirmed = self.latest.clone();
        if !self.has_a_notification {
            self.unnotified = self.latest.screen.clone();
        }
    }

    pub fn light(&self) -> Light {
        self.latest.light
    }

    /// The light that the colours of the board suggest. Only its tiles can tell whether that is right.
    pub fn measured_light(&self) -> Light {
        self.confirmed.light.times(self.latest.board.gain_over(&self.confirmed.board))
    }

    pub fn set_light(&mut self, light: Light) {
        self.latest.light = light;
    }

    /// For a frame in which most tiles `are_plain` or not.
    pub fn lighting(&self, are_plain: bool) -> Lighting {
        let (Self { latest, confirmed, .. }, light) = (self, self.light());
        let have_tiles_faded = light != confirmed.light || !are_plain;
        if have_tiles_faded && light::is_dimmed_round_a_dialog(&latest.screen, &confirmed.screen) {
            Lighting::RoundADialog
        } else if [Light::AS_READ, confirmed.light].contains(&light) {
            Lighting::Usual
        } else if light == self.previous_light {
            Lighting::Changed
        } else {
            Lighting::JustChanged
        }
    }

    pub fn has_a_notification(&self) -> bool {
        self.has_a_notification
    }

    /// Whether a notification may lie on the pixels at the height `y`.
    pub fn is_under_a_notification(&self, y: f64) -> bool {
        self.has_a_notification && y < NOTIFICATION_ZONE * f64::from(self.screen_size.1)
    }

    /// How many pixels lower all lies in `picture`, if the screen has been pushed.
    pub fn push_in(&self, picture: &RgbImage) -> Option<i32> {
        self.confirmed.landmarks.push_in(picture)
    }

    /// The board is left out, since it changes anyway.
    fn has_only_the_top_changed(&self) -> bool {
        let (width, height) = (f64::from(self.screen_size.0), f64::from(self.screen_size.1));
        let changed_share = |at_the_top: bool| {
            self.latest.screen.changed_share_where(&self.unnotified, |across, down| {
                (down < NOTIFICATION_ZONE) == at_the_top
                    && self.lattice.cell_at(across * width, down * height).is_none()
            })
        };
        changed_share(true) > NOTIFICATION_SHARE && changed_share(false) < SAME_SCENE
    }
}
