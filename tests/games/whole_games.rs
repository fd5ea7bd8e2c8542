//! From a title screen through level after level, on a game whose dialogs carry real words and traps.
//!
//! The bot is handed the text that each frame was drawn with. With `LLK_TEST_MODELS` set to the folder of the text
//! models, the same tests read it from the pixels.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use image::RgbImage;
use llk::bot::{self, BoardResult, Command, Detail, Ending, Event, Host, Outcome, Settings, TaughtButton, WayIn};
use llk::device::Device;
use llk::game::{Board, Gravity, Rules};
use llk::menu::Objection;
use llk::raster::Area;
use llk::sim::{App, Captions, DeadEnd, Deal, Flow, Habits, Ledger, Level, Mishap, Page, Showing};
use llk::text::{Line, Reader};
use llk::vision::button::Button;

use crate::table::{dealt, level};

static MODELS: LazyLock<Option<Reader>> =
    LazyLock::new(|| std::env::var_os("LLK_TEST_MODELS").map(|folder| Reader::load(Path::new(&folder)).unwrap()));

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn easy(seed: u64) -> Level {
    dealt(Deal::full(4, 6, 6), Rules::default(), seed)
}

/// Four tiles are left that no path joins.
fn dead_end(seed: u64) -> Level {
    Level {
        board: Board::from_rows(&[[3, 3, 4, 4], [5, 1, 2, 6], [5, 2, 1, 6], [7, 7, 8, 8]]),
        ..level(Gravity::None, seed)
    }
}

struct Run {
    app: App,
    settings: Settings,
    buttons: Vec<TaughtButton>,
    witness: Witness,
}

#[derive(Default)]
struct Witness {
    captions: Captions,
    /// The words on each taught button, by its size.
    taught: Vec<(u32, String)>,
    remembered: Option<WayIn>,
    answers: VecDeque<Command>,
    events: Vec<(Duration, Event)>,
    readings: u32,
}

impl Witness {
    fn text_of(&self, picture: &Arc<RgbImage>) -> Vec<Line> {
        if let Some(models) = &*MODELS {
            return models.read(picture).unwrap();
        }
        let taught = self.taught.iter().filter(|(width, _)| (*width..2 * width).contains(&picture.width()));
        taught.map(|(_, words)| Line::new(words, Area::of(picture))).chain(self.captions.of(picture)).collect()
    }
}

impl Host for Witness {
    fn report(&mut self, time: Duration, event: &Event) {
        match event {
            Event::TextWanted(pictures) => {
                self.readings += 1;
                self.answers.push_back(Command::Text(pictures.iter().map(|picture| self.text_of(picture)).collect()));
            }
            Event::InFront { app } => {
                let known = self.remembered.clone().filter(|way_in| way_in.app.as_ref() == Some(app));
                self.answers.extend(known.map(Command::WayIn));
            }
            _ if event.is_public() => self.events.push((time, event.clone())),
            _ => {}
        }
    }

    fn command(&mut self, _: Duration) -> Option<Command> {
        self.answers.pop_front()
    }
}

impl Run {
    fn new(deals: impl IntoIterator<Item = Level>, flow: Flow, boards: u32) -> Self {
        let app = App::new(deals, Habits { dead_end: DeadEnd::OffersButton, ..Habits::default() }, flow);
        let settings = Settings { boards: Some(boards), reads_text: true, plan_work: 100_000, ..Settings::default() };
        let witness = Witness { captions: app.captions.clone(), ..Witness::default() };
        Self { app, settings, buttons: Vec::new(), witness }
    }

    fn of_easy_levels(flow: Flow, boards: u32) -> Self {
        Self::new((1..=boards.into()).map(easy), flow, boards)
    }

    fn lasting(mut self, duration: Duration) -> Self {
        self.settings.duration = Some(duration);
        self
    }

    /// Teaches the button at `index` of `page`, as it shows before level `level`.
    fn taught(mut self, name: &str, page: Page, level: usize, index: usize) -> Self {
        let (dialog, mut picture) = (page.dialog(level, Duration::ZERO), self.app.phone.picture());
        dialog.draw(&mut picture);
        let area = dialog.button_area(index, picture.dimensions());
        self.teach(name, &picture, area, &dialog.buttons[index].label);
        self
    }

    fn teach(&mut self, name: &str, picture: &RgbImage, area: Area, words: &str) {
        self.witness.taught.push((area.width(), words.into()));
        self.buttons.push(TaughtButton::new(name.into(), Button::cut(picture, area.into()).unwrap()));
    }

    fn play(mut self) -> Played {
        let _ = env_logger::builder().is_test(true).try_init();
        let outcome =
            bot::play(&mut self.app, &self.settings, self.buttons, &AtomicBool::new(false), &mut self.witness);
        let (time, Witness { events, readings, .. }) = (self.app.now(), self.witness);
        let played = Played { outcome, ledger: self.app.ledger, time, events, readings };
        assert!(played.ledger.harms.is_empty(), "{}", played.story());
        played
    }
}

struct Played {
    outcome: Outcome,
    ledger: Ledger,
    time: Duration,
    events: Vec<(Duration, Event)>,
    readings: u32,
}

impl Played {
    #[track_caller]
    fn wins(self, levels: usize) -> Self {
        let (Ledger { levels_won, replays, .. }, ending) = (&self.ledger, &self.outcome.ending);
        assert_eq!((ending, *levels_won, *replays), (&Ending::Done, levels, 0), "{}", self.story());
        self
    }

    fn all<T>(&self, pick: impl Fn(&Event) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|(_, event)| pick(event)).collect()
    }

    fn tapped(&self) -> Vec<String> {
        self.all(|event| if let Event::Button(tap) = event { Some(tap.name.clone()) } else { None })
    }

    fn results(&self) -> Vec<BoardResult> {
        self.all(|event| if let Event::BoardEnd(board) = event { Some(board.result) } else { None })
    }

    fn last_detail(&self) -> Option<Detail> {
        self.all(|event| if let Event::Waiting(wait) = event { wait.detail.clone() } else { None }).pop()
    }

    fn story(&self) -> String {
        let is_worth_telling =
            |(_, event): &&(Duration, Event)| !matches!(event, Event::Tap { .. } | Event::Progress { .. });
        let line = |(time, event): &(Duration, Event)| {
            format!("{:8.2} {}\n", time.as_secs_f64(), llk::report::narrate::json(event))
        };
        let lines: String = self.events.iter().filter(is_worth_telling).map(line).collect();
        format!("{:?} {:?}\n{lines}", self.outcome.ending, self.ledger)
    }
}

#[test]
fn it_climbs_from_the_title_screen_with_nothing_taught() {
    let after_wins = [Page::Won, Page::Reward, Page::Rating].map(Showing::Page).to_vec();
    let played = Run::of_easy_levels(Flow { after_wins, ..Flow::default() }, 4).play().wins(4);
    assert_eq!(played.tapped(), ["Play", "Level 2", "Claim", "Level 3", "Later", "Level 4"]);
}

#[test]
fn a_lost_level_is_not_bought_back_but_retried() {
    let flow = Flow { time_limit: seconds(9), ..Flow::default() };
    let played = Run::new([dead_end(1), easy(2)], flow, 1).play().wins(1);
    assert_eq!(played.tapped(), ["Play", "Give up", "Retry"]);
    assert_eq!(played.results(), [BoardResult::Lost, BoardResult::Won]);
}

#[test]
fn three_losses_in_a_row_end_the_run() {
    let played =
        Run::new([dead_end(1)], Flow { time_limit: seconds(9), ..Flow::default() }, 1).lasting(seconds(3600)).play();
    assert_eq!((&played.outcome.ending, played.ledger.losses), (&Ending::Losses(3), 3), "{}", played.story());
    assert_eq!(played.results(), [BoardResult::Lost; 3]);
}

#[test]
fn consent_is_left_to_a_person() {
    let played =
        Run::of_easy_levels(Flow { after_wins: vec![Showing::Page(Page::Terms)], ..Flow::default() }, 2).play();
    assert!(matches!(&played.outcome.ending, Ending::NoBoard { wait, .. } if wait.needs_person), "{}", played.story());
    assert!(matches!(played.last_detail(), Some(Detail::HeldBack { objection: Objection::ScreenAsks(_), .. })));
}

#[test]
fn a_popup_before_the_first_board_is_closed_only_in_a_remembered_game() {
    let run = || Run::of_easy_levels(Flow { opens_on: Page::Reward, ..Flow::default() }, 1);
    assert_eq!(run().play().tapped(), [""; 0]);
    let way_in = Run::of_easy_levels(Flow::default(), 1).play().outcome.way_in;
    assert_eq!(way_in.led_to_a_board.len(), 1);
    let mut second_run = run();
    second_run.witness.remembered = Some(way_in);
    second_run.play().wins(1);
}

#[test]
fn a_shuffle_is_used_only_by_leave() {
    let run = || Run::new([dead_end(1)], Flow { shuffles: Some(3), ..Flow::default() }, 1);
    let refused = run().play();
    assert!(matches!(refused.outcome.ending, Ending::Stuck(_)) && refused.tapped() == ["Play"], "{}", refused.story());
    assert!(matches!(refused.last_detail(), Some(Detail::HeldBack { objection: Objection::NoLeaveToShuffle, .. })));
    let mut allowed = run();
    allowed.settings.shuffles = 1;
    assert_eq!(allowed.play().wins(1).tapped().len(), 2);
}

#[test]
fn a_taught_shuffle_works_while_its_count_lasts() {
    let mut run = Run::new([dead_end(1)], Flow { shuffles: Some(2), ..Flow::default() }, 3);
    let (area, mut picture) = (run.app.shuffle_button(), run.app.phone.picture());
    App::shuffle_tool(2).draw(&mut picture, area);
    run.teach("shuffle", &picture, area, "Shuffle (2)");
    run.buttons[0].dead_end = true;
    let played = run.play();
    assert_eq!(played.tapped(), ["Play", "shuffle", "Level 2", "shuffle", "Level 3"], "{}", played.story());
    assert!(matches!(played.last_detail(), Some(Detail::HeldBack { objection: Objection::NoneLeft, .. })));
}

#[test]
fn a_taught_button_is_known_with_another_level_number() {
    let played = Run::of_easy_levels(Flow::default(), 3).taught("onward", Page::Won, 10, 1).play().wins(3);
    assert_eq!(played.tapped(), ["Play", "onward", "onward"]);
}

#[test]
fn without_text_a_button_must_look_as_taught_and_onward_goes_first() {
    let mut run =
        Run::of_easy_levels(Flow::default(), 3).taught("again", Page::Won, 2, 0).taught("next", Page::Won, 2, 1);
    run = run.taught("play", Page::Title, 1, 0);
    (run.settings.reads_text, run.settings.app) = (false, Some("org.example.game".into()));
    run.buttons[0].after = Some(BoardResult::Lost);
    assert_eq!(run.play().tapped(), ["play", "next"]);

    let mut run =
        Run::of_easy_levels(Flow::default(), 2).taught("again", Page::Won, 2, 0).taught("next", Page::Won, 2, 1);
    run = run.taught("play", Page::Title, 1, 0);
    (run.settings.reads_text, run.settings.app) = (false, Some("org.example.game".into()));
    run.play().wins(2);
}

#[test]
fn the_config_can_put_a_button_first() {
    let mut run = Run::of_easy_levels(Flow::default(), 2).taught("again", Page::Won, 2, 0);
    run.buttons[0].order = Some(1);
    assert_eq!(run.play().ledger.replays, 1);
}

#[test]
fn a_taught_continue_does_not_buy_time() {
    let flow = Flow { time_limit: seconds(9), ..Flow::default() };
    Run::new([dead_end(1), easy(2)], flow, 1).taught("continue", Page::Terms, 1, 0).play().wins(1);
}

#[test]
fn a_taught_button_counts_only_in_its_game() {
    for app in [None, Some("org.example.game".to_owned())] {
        let mut run = Run::of_easy_levels(Flow::default(), 1).taught("ok", Page::Rating, 1, 0);
        run.buttons[0].app = app;
        run.app.interrupt(Duration::ZERO, Showing::OtherApp(Page::Rating));
        run.app.interrupt(seconds(20), Showing::Page(Page::Title));
        run.play().wins(1);
    }
}

#[test]
fn an_unattended_run_waits_out_a_dead_end_and_the_next_life() {
    let flow = Flow { lives: 1, time_limit: seconds(80), life_time: seconds(240), ..Flow::default() };
    let played = Run::new([dead_end(1), easy(2)], flow, 1).lasting(seconds(7200)).play().wins(1);
    assert_eq!(played.tapped(), ["Play", "Give up", "Retry", "✕", "Play"], "{}", played.story());
    assert!((seconds(320)..seconds(340)).contains(&played.time), "{:?}", played.time);
    let is_cheap = played.ledger.captures < 550 && played.readings < 45;
    assert!(is_cheap, "{} captures, {} readings", played.ledger.captures, played.readings);
}

#[test]
fn only_an_unattended_run_closes_an_advert() {
    let run = || Run::of_easy_levels(Flow { after_wins: vec![Showing::Advert], ..Flow::default() }, 2);
    let backs = |played: &Played| played.all(|event| matches!(event, Event::BackKey).then_some(())).len();
    assert_eq!([backs(&run().play()), backs(&run().lasting(seconds(600)).play().wins(2))], [0, 1]);
}

#[test]
fn a_game_that_has_died_is_started_again_but_not_over_another_app() {
    let mut run = Run::of_easy_levels(Flow::default(), 2).lasting(seconds(900));
    run.app.interrupt(seconds(3), Showing::OtherApp(Page::Title));
    run.app.interrupt(seconds(60), Showing::HomeScreen);
    let played = run.play().wins(2);
    assert_eq!(played.results(), [BoardResult::Unknown, BoardResult::Won, BoardResult::Won]);
    assert!((seconds(60)..seconds(130)).contains(&played.time));
}

#[test]
fn an_unattended_run_outlasts_a_lost_link_and_dead_taps_and_ends_on_time() {
    let flow = Flow { time_limit: seconds(9000), after_wins: vec![Showing::Page(Page::Terms)], ..Flow::default() };
    let mut run = Run::of_easy_levels(flow, 2).lasting(seconds(300));
    run.app.phone.schedule(Mishap::Unplugged, seconds(3)..seconds(100));
    run.app.phone.schedule(Mishap::DeadCorner(llk::device::Point { x: 9999, y: 9999 }), seconds(100)..seconds(150));
    let played = run.play();
    assert_eq!((&played.outcome.ending, played.ledger.levels_won), (&Ending::TimeUp, 1), "{}", played.story());
    assert!((seconds(300)..seconds(302)).contains(&played.time));
}
