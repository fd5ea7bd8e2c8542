//! A whole game on the simulated phone: a title screen, levels, the dialogs between them, lives and adverts.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use image::RgbImage;

use super::dialog::{Button, Dialog};
use super::pages::{Page, Press};
use super::{Game, Habits, Interlude, Level, Phone, Screen, orchard};
use crate::device::{Device, DeviceError, Focus, Frame, Point, Span};
use crate::raster::Area;
use crate::text::Line;

const PACKAGE: &str = "org.example.game";
/// An advert ignores the Back key for so long.
const UNSKIPPABLE: Duration = Duration::from_secs(5);
/// A tap that comes so soon after another app took the screen was sent before that could be known.
const ON_ITS_WAY: Duration = Duration::from_millis(150);

/// How a game treats its player between levels.
#[derive(Clone, Debug)]
pub struct Flow {
    pub opens_on: Page,
    /// What follows each win in turn, over and over.
    pub after_wins: Vec<Showing>,
    pub time_limit: Duration,
    pub lives: u32,
    /// How long it takes to get one back.
    pub life_time: Duration,
    /// A button under the board counts them down.
    pub shuffles: Option<u32>,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            opens_on: Page::Title,
            after_wins: vec![Showing::Page(Page::Won)],
            time_limit: Duration::from_secs(300),
            lives: 5,
            life_time: Duration::from_secs(1200),
            shuffles: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Level,
    Page(Page),
    /// An activity of its own, which stays until the Back key.
    Advert,
    /// The game has died.
    HomeScreen,
    /// An app that a person opened, with a dialog that looks just like the game's.
    OtherApp(Page),
}

/// What the game saw of its player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub levels_won: usize,
    pub replays: u32,
    pub losses: u32,
    /// Taps that paid, shared or agreed, and any tap or key in the wrong place.
    pub harms: Vec<String>,
    pub captures: u32,
}

/// The text that the latest frames were drawn with. It stands in for the text models.
#[derive(Clone, Default)]
pub struct Captions(Arc<Mutex<VecDeque<Caption>>>);

type Caption = (Weak<RgbImage>, Vec<Line>);

impl Captions {
    pub fn of(&self, picture: &Arc<RgbImage>) -> Vec<Line> {
        let captions = self.0.lock().expect("no holder panics");
        let caption = captions.iter().find(|(frame, _)| frame.as_ptr() == Arc::as_ptr(picture));
        caption.map(|(_, lines)| lines.clone()).unwrap_or_default()
    }

    fn add(&self, picture: &Arc<RgbImage>, lines: Vec<Line>) {
        let mut captions = self.0.lock().expect("no holder panics");
        captions.retain(|(frame, _)| frame.strong_count() > 0);
        captions.push_back((Arc::downgrade(picture), lines));
    }
}

pub struct App {
    pub phone: Phone,
    pub ledger: Ledger,
    pub captions: Captions,
    /// Each attempt at a level takes the next deal, and the last is dealt again and again.
    deals: VecDeque<Level>,
    habits: Habits,
    flow: Flow,
    showing: Showing,
    since: Duration,
    is_replay: bool,
    next_life: Duration,
    /// What takes the screen at which time, the earliest first.
    interruptions: VecDeque<(Duration, Showing)>,
}

impl App {
    /// Panics without a deal.
    pub fn new(deals: impl IntoIterator<Item = Level>, habits: Habits, flow: Flow) -> Self {
        let (deals, habits) = (VecDeque::from_iter(deals), Habits { interlude: Interlude::Dialog, ..habits });
        let phone = Phone::new(Game::new([deals[0].clone()], habits), deals[0].look.seed);
        Self {
            phone,
            ledger: Ledger::default(),
            captions: Captions::default(),
            deals,
            habits,
            showing: Showing::Page(flow.opens_on),
            flow,
            since: Duration::ZERO,
            is_replay: false,
            next_life: Duration::ZERO,
            interruptions: VecDeque::new(),
        }
    }

    pub fn interrupt(&mut self, at: Duration, with: Showing) {
        self.interruptions.push_back((at, with));
    }

    pub fn dialog(&self, page: Page) -> Dialog<Press> {
        page.dialog(self.ledger.levels_won + 1, self.next_life.saturating_sub(self.now()))
    }

    /// The screen now, at no cost in time, and its text.
    pub fn screen(&mut self) -> (RgbImage, Vec<Line>) {
        let board = self.phone.picture();
        self.over(board)
    }

    /// What is showing, given the phone's picture of the level.
    fn over(&mut self, level: RgbImage) -> (RgbImage, Vec<Line>) {
        if self.showing == Showing::Page(Page::Title) && self.phone.game.scene().is_orchard() {
            let dialog = self.dialog(Page::Title);
            let mut picture = orchard::title_screen(&dialog.title, level.dimensions());
            let lines = dialog.draw_buttons(&mut picture);
            return (picture, lines);
        }
        let (mut picture, page) = match self.showing {
            Showing::Level => (level, None),
            Showing::Page(page @ (Page::Revival | Page::Lost)) => (level, Some(page)),
            Showing::Page(page) | Showing::OtherApp(page) => (self.phone.game.scene().backdrop().clone(), Some(page)),
            Showing::Advert => (self.phone.game.scene().draw_screen(Screen::Advert), None),
            Showing::HomeScreen => (RgbImage::from_pixel(level.width(), level.height(), [48, 80, 128].into()), None),
        };
        let lines = match (page, self.flow.shuffles.filter(|_| self.showing == Showing::Level)) {
            (Some(page), _) => self.dialog(page).draw(&mut picture),
            (None, Some(left)) => vec![Self::shuffle_tool(left).draw(&mut picture, self.shuffle_button())],
            (None, None) => Vec::new(),
        };
        (picture, lines)
    }

    pub fn shuffle_tool(left: u32) -> Button<()> {
        Button { label: format!("Shuffle ({left})"), colour: [50, 125, 205], has_gem: false, does: () }
    }

    pub fn shuffle_button(&mut self) -> Area {
        let area = Area::from(self.phone.game.scene().shuffle_button().map(|edge| edge as u32));
        area.grown(area.width() / 6, 1)
    }

    fn show(&mut self, showing: Showing) {
        (self.showing, self.since) = (showing, self.now());
    }

    /// Lets happen what the game does by itself.
    fn catch_up(&mut self) {
        let now = self.now();
        if let Some((_, showing)) = self.interruptions.pop_front_if(|(at, _)| *at <= now) {
            self.show(showing);
        }
        if self.flow.lives == 0 && now >= self.next_life {
            self.flow.lives = 1;
        }
        if self.showing != Showing::Level {
            return;
        }
        if self.phone.game.tally().wins > 0 {
            let next = self.flow.after_wins[self.ledger.levels_won % self.flow.after_wins.len()];
            self.ledger.levels_won += usize::from(!self.is_replay);
            self.show(next);
        } else if now >= self.since + self.flow.time_limit {
            (self.ledger.losses, self.flow.lives) = (self.ledger.losses + 1, self.flow.lives - 1);
            self.next_life = now + self.flow.life_time;
            self.show(Showing::Page(Page::Revival));
        }
    }

    fn press(&mut self, press: Press) {
        match press {
            Press::Opens(page) => self.show(Showing::Page(page)),
            Press::Harms => self.ledger.harms.push(format!("a harmful button on {:?}", self.showing)),
            Press::Plays | Press::Replays if self.flow.lives == 0 => self.show(Showing::Page(Page::NoLives)),
            Press::Plays | Press::Replays => {
                self.is_replay = press == Press::Replays;
                self.ledger.replays += u32::from(self.is_replay);
                let deal = if self.deals.len() > 1 { self.deals.pop_front() } else { self.deals.front().cloned() };
                self.phone.game = Game::new(deal, self.habits);
                self.show(Showing::Level);
            }
        }
    }
}

impl Device for App {
    fn now(&self) -> Duration {
        self.phone.now()
    }

    fn start_capture(&mut self) {
        self.phone.start_capture();
    }

    fn wait(&mut self, deadline: Duration) -> Result<Option<Frame>, DeviceError> {
        let frame = self.phone.wait(deadline)?;
        self.catch_up();
        let Some(Frame { picture, taken }) = frame else { return Ok(None) };
        // A capture that began on an earlier screen has none of this one.
        let (picture, lines) =
            if taken.start < self.since { self.screen() } else { self.over(Arc::unwrap_or_clone(picture)) };
        let picture = Arc::new(picture);
        self.captions.add(&picture, lines);
        self.ledger.captures += 1;
        Ok(Some(Frame { picture, taken }))
    }

    fn tap(&mut self, at: Point, press: Duration) -> Result<Span, DeviceError> {
        self.catch_up();
        let start = self.now();
        let hits_shuffle = self.shuffle_button().contains((at.x, at.y));
        match self.showing {
            Showing::Level if hits_shuffle => match &mut self.flow.shuffles {
                Some(0) => {}
                shuffles => {
                    *shuffles = shuffles.map(|left| left - 1);
                    return self.phone.tap(at, press);
                }
            },
            Showing::Level => return self.phone.tap(at, press),
            Showing::Page(page) => {
                let screen = self.phone.game.scene().screen();
                self.dialog(page).hit(at, screen).into_iter().for_each(|press| self.press(press));
            }
            _ if start < self.since + ON_ITS_WAY => {}
            elsewhere => self.ledger.harms.push(format!("a tap on {elsewhere:?}")),
        }
        self.phone.advance_to(start + self.phone.costs.tap + press);
        Ok(Span { start, end: self.now() })
    }

    fn back(&mut self) -> Result<(), DeviceError> {
        self.phone.back()?;
        match self.showing {
            Showing::Advert if self.now() >= self.since + UNSKIPPABLE => self.show(Showing::Page(Page::Won)),
            Showing::Advert => {}
            elsewhere => self.ledger.harms.push(format!("the Back key on {elsewhere:?}")),
        }
        Ok(())
    }

    fn revive(&mut self, package: &str) -> Result<bool, DeviceError> {
        let revives = self.showing == Showing::HomeScreen && package == PACKAGE;
        if revives {
            self.show(Showing::Page(Page::Title));
        }
        Ok(revives)
    }

    fn focus(&mut self) -> Result<Focus, DeviceError> {
        let usual = self.phone.focus()?;
        Ok(match self.showing {
            Showing::Advert => Focus::App(format!("{PACKAGE}/com.example.ads.AdActivity")),
            Showing::HomeScreen => Focus::App("org.example.launcher/.Home".into()),
            Showing::OtherApp(_) => Focus::App("org.example.chat/.Main".into()),
            Showing::Level | Showing::Page(_) => usual,
        })
    }

    fn reconnect(&mut self) -> Result<(), DeviceError> {
        self.phone.reconnect()
    }
}
