use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use image::RgbImage;

use super::device::{Desktop, DesktopOptions};
use super::system::{Area, Placement, Spot, Window, WindowId, WindowSystem, from_bgrx};
use crate::device::{Device, DeviceError, Focus, Point};

const AREA: Area = Area { left: -100, top: 50, width: 80, height: 60 };
const AT: Point = Point { x: 20, y: 40 };

struct Fake {
    seat: u32,
    state: Mutex<State>,
}

struct State {
    placement: Placement,
    pixels_per_unit: u32,
    /// Another window covers all that is left of this.
    covered_until: i32,
    pointer: Spot,
    clicks: Vec<Spot>,
    /// When the button went down or up.
    button_times: Vec<Instant>,
}

impl Fake {
    fn new() -> Arc<Self> {
        static SEATS: AtomicU32 = AtomicU32::new(0);
        let placement = Placement::At(AREA);
        let state = State {
            placement,
            pixels_per_unit: 1,
            covered_until: i32::MIN,
            pointer: (0, 0),
            clicks: vec![],
            button_times: vec![],
        };
        Arc::new(Self { seat: SEATS.fetch_add(1, Ordering::Relaxed), state: Mutex::new(state) })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn open(self: &Arc<Self>, courtesy: Duration) -> Result<Desktop, DeviceError> {
        Desktop::open(self.clone(), &DesktopOptions { title: "On/et".into(), courtesy, ..DesktopOptions::default() })
    }
}

impl WindowSystem for Fake {
    fn seat(&self) -> String {
        format!("fake {} {}", std::process::id(), self.seat)
    }

    fn windows(&self) -> Result<Vec<Window>, DeviceError> {
        Ok(vec![Window { id: 1, title: "On/et".into() }])
    }

    fn placement(&self, _: WindowId) -> Result<Placement, DeviceError> {
        Ok(self.state().placement)
    }

    fn capture(&self, area: Area) -> Result<RgbImage, DeviceError> {
        let scale = self.state().pixels_per_unit;
        Ok(RgbImage::new(area.width * scale, area.height * scale))
    }

    fn is_uncovered(&self, _: WindowId, (x, _): Spot) -> Result<bool, DeviceError> {
        Ok(x >= self.state().covered_until)
    }

    fn pointer(&self) -> Result<Spot, DeviceError> {
        Ok(self.state().pointer)
    }

    fn move_pointer(&self, to: Spot) -> Result<(), DeviceError> {
        self.state().pointer = to;
        Ok(())
    }

    fn set_button(&self, is_down: bool) -> Result<(), DeviceError> {
        let state = &mut *self.state();
        state.button_times.push(Instant::now());
        state.clicks.extend(is_down.then_some(state.pointer));
        Ok(())
    }
}

const FOREVER: Duration = Duration::MAX;

fn game() -> Result<Focus, DeviceError> {
    Ok(Focus::App("window.onet".into()))
}

#[test]
fn clicks_follow_a_moved_window_at_any_scaling() {
    let system = Fake::new();
    let mut desktop = system.open(FOREVER).unwrap();
    desktop.capture().and(desktop.tap(AT, Duration::ZERO)).unwrap();
    system.state().placement = Placement::At(Area { left: 300, ..AREA });
    desktop.tap(AT, Duration::ZERO).unwrap();
    system.state().pixels_per_unit = 2;
    desktop.capture().and(desktop.tap(AT, Duration::ZERO)).unwrap();
    assert_eq!(system.state().clicks, [(-80, 90), (320, 90), (310, 70)]);
    assert_eq!(desktop.focus(), game());
}

#[test]
fn a_click_outlasts_a_frame_of_the_game_and_the_press_asked_for() {
    for (press, least) in [(0, 34), (60, 60)] {
        let system = Fake::new();
        system.open(FOREVER).unwrap().tap(AT, Duration::from_millis(press)).unwrap();
        let times = &system.state().button_times;
        assert!(times[1] - times[0] >= Duration::from_millis(least));
    }
}

#[test]
fn a_resized_window_is_not_clicked_until_it_has_been_seen() {
    let system = Fake::new();
    let mut desktop = system.open(FOREVER).unwrap();
    desktop.capture().unwrap();
    system.state().placement = Placement::At(Area { width: 90, ..AREA });
    desktop.tap(AT, Duration::ZERO).and(desktop.capture()).and(desktop.tap(AT, Duration::ZERO)).unwrap();
    assert_eq!(system.state().clicks, [(-80, 90)]);
}

#[test]
fn only_the_uncovered_part_is_clicked() {
    let system = Fake::new();
    let mut desktop = system.open(FOREVER).unwrap();
    system.state().covered_until = -60;
    desktop.tap(AT, Duration::ZERO).and(desktop.tap(Point { x: 70, y: 0 }, Duration::ZERO)).unwrap();
    assert_eq!(system.state().clicks, [(-30, 50)]);
    assert_eq!((desktop.focus(), desktop.share_in_view()), (game(), Ok(0.5)));
    system.state().covered_until = 0;
    assert_eq!(desktop.focus(), Ok(Focus::System("another window".into())));
}

#[test]
fn a_person_keeps_the_mouse_until_it_has_lain_still() {
    for (courtesy, clicks) in [(FOREVER, 0), (Duration::ZERO, 1)] {
        let system = Fake::new();
        let mut desktop = system.open(courtesy).unwrap();
        system.state().pointer = (1, 0);
        desktop.tap(AT, Duration::ZERO).unwrap();
        assert_eq!(system.state().clicks.len(), clicks);
        assert_eq!(desktop.focus() == game(), clicks > 0);
        assert_eq!(system.state().pointer == (1, 0), clicks == 0);
    }
}

#[test]
fn a_hidden_window_can_come_back_but_not_a_closed_one() {
    let system = Fake::new();
    let mut desktop = system.open(FOREVER).unwrap();
    system.state().placement = Placement::Hidden;
    assert!(matches!(desktop.capture(), Err(DeviceError::Blank(text)) if text.contains("minimised")));
    assert!(matches!(desktop.focus(), Ok(Focus::System(_))));
    system.state().placement = Placement::Closed;
    assert!(matches!(desktop.tap(AT, Duration::ZERO), Err(DeviceError::Fatal(text)) if text.contains("closed")));
    assert_eq!(system.state().clicks, []);
}

#[test]
fn one_mouse_serves_one_llk() {
    let system = Fake::new();
    let first = system.open(FOREVER).unwrap();
    assert!(matches!(system.open(FOREVER), Err(DeviceError::Fatal(text)) if text.contains("another llk")));
    drop(first);
    system.open(FOREVER).unwrap();
}

#[test]
fn padding_is_dropped_and_a_short_capture_refused() {
    let bytes = [1, 2, 3, 0, 9, 9, 9, 9, 4, 5, 6, 0];
    assert_eq!(from_bgrx(&bytes, (1, 2), 8).unwrap().into_raw(), [3, 2, 1, 6, 5, 4]);
    assert!(from_bgrx(&bytes, (2, 2), 8).is_err());
}
