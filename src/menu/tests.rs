//! Screens are given as lines of text, and drawn with stripes in place of letters.

use image::{Rgb, RgbImage};
use proptest::prelude::*;

use super::*;
use crate::raster::Area;
use crate::text::Line;

const PAPER: [u8; 3] = [245, 238, 220];
const SHADE: [u8; 3] = [30, 34, 44];
const PLATE: [u8; 3] = [40, 150, 70];
const WHITE: [u8; 3] = [255; 3];

/// A dialog on a shaded screen, which is filled from the top down.
struct Screen {
    picture: RgbImage,
    lines: Vec<Line>,
    next_row: u32,
}

impl Screen {
    fn titled(title: &str) -> Self {
        let mut screen = Self { picture: RgbImage::from_pixel(400, 800, Rgb(SHADE)), lines: Vec::new(), next_row: 170 };
        screen.fill([20, 140, 380, 660].into(), PAPER);
        screen.write(title, (200, 190), 40, [70, 40, 20]);
        Self { next_row: 250, ..screen }
    }

    fn fill(&mut self, area: Area, colour: [u8; 3]) {
        area.points().for_each(|(x, y)| self.picture.put_pixel(x, y, Rgb(colour)));
    }

    fn write(&mut self, text: &str, (x, y): (u32, u32), height: u32, ink: [u8; 3]) -> Area {
        let half_width = (text.chars().count() as u32 * height / 5).clamp(height / 2, 170).min(x);
        let area = Area::from([x - half_width, y - height / 2, x + half_width, y + height / 2]);
        for left in (area.left + 6..area.right - 6).step_by(5) {
            self.fill([left, area.top + height / 4, left + 2, area.bottom - height / 4].into(), ink);
        }
        self.lines.push(Line::new(text, area));
        area
    }

    fn row(&mut self) -> u32 {
        self.next_row += 70;
        self.next_row - 70
    }

    fn note(mut self, text: &str) -> Self {
        let y = self.row();
        self.write(text, (200, y), 22, [70, 40, 20]);
        self
    }

    fn button(mut self, label: &str) -> Self {
        let y = self.row();
        self.fill([50, y - 26, 350, y + 26].into(), PLATE);
        self.write(label, (200, y), 28, WHITE);
        self
    }

    /// Draws on the last button, before its words, where `is_inked` says for places from -1 to 1.
    fn with_emblem(mut self, is_inked: impl Fn(f32, f32) -> bool) -> Self {
        let y = self.next_row - 70;
        self.icon((85, y), 14, is_inked);
        self
    }

    /// Likewise, after its words.
    fn with_emblem_after(mut self, is_inked: impl Fn(f32, f32) -> bool) -> Self {
        let y = self.next_row - 70;
        self.icon((300, y), 14, is_inked);
        self
    }

    fn icon(&mut self, (x, y): (u32, u32), reach: u32, is_inked: impl Fn(f32, f32) -> bool) {
        let place = |at: u32, middle: u32| (at as f32 + 0.5 - middle as f32) / reach as f32;
        for (at_x, at_y) in Area::from([x, y, x, y]).grown(reach, reach).points() {
            if is_inked(place(at_x, x), place(at_y, y)) {
                self.picture.put_pixel(at_x, at_y, Rgb(WHITE));
            }
        }
    }

    fn cross(mut self) -> Self {
        self.icon((370, 110), 10, |x, y| (x.abs() - y.abs()).abs() < 0.25);
        self
    }

    fn behind(mut self, label: &str) -> Self {
        self.fill([50, 690, 350, 742].into(), [18, 66, 31]);
        self.write(label, (200, 716), 28, [112; 3]);
        self
    }

    fn menu(&self, in_play: Option<&RgbImage>, situation: Situation) -> Menu {
        Menu::of(&Layout::of(&self.lines, &self.picture, in_play, &Vocabulary::with(&[])), situation)
    }

    fn choice_in(&self, situation: Situation) -> Option<String> {
        self.menu(None, situation).choices().next().map(|choice| choice.label.clone())
    }

    #[track_caller]
    fn taps(&self, stage: Stage, expected: Option<&str>) {
        let situation = Situation { stage, is_a_game: true, may_shuffle: false };
        assert_eq!(self.choice_in(situation).as_deref(), expected, "{:#?}", self.menu(None, situation));
    }
}

fn triangle(x: f32, y: f32) -> bool {
    x >= -1.0 && y.abs() < (1.0 - x) / 2.0
}

fn gem(x: f32, y: f32) -> bool {
    x.hypot(y) < 1.0
}

fn video(x: f32, y: f32) -> bool {
    y.abs() < 0.8 && !triangle(2.0 * x, 2.0 * y)
}

#[test]
fn a_small_button_is_no_part_of_the_score_beside_it() {
    let mut screen = Screen::titled("恭喜过关");
    screen.write("共得分：1148", (150, 300), 22, [70, 40, 20]);
    screen.fill([194, 286, 240, 314].into(), PLATE);
    screen.write("第2关", (216, 300), 22, WHITE);
    screen.lines.last_mut().unwrap().area.left = 178;
    screen.taps(Stage::Start, Some("第2关"));
}

#[test]
fn after_a_win_onward_outranks_again_in_every_language() {
    let dialogs = [
        ["Level complete", "Replay", "Next"],
        ["恭喜过关", "重玩本关", "进入第 12 关"],
        ["過關啦", "再玩一次", "下一關"],
        ["ステージクリア", "もう一度", "次へ"],
        ["Chiến thắng", "Chơi lại", "Tiếp tục"],
    ];
    for [title, again, onward] in dialogs {
        Screen::titled(title).button(again).button(onward).taps(Stage::Start, Some(onward));
        Screen::titled(title).button(again).taps(Stage::Start, Some(again));
    }
    Screen::titled("You win").button("Replay").button("Next 20").taps(Stage::Won, None);
}

#[test]
fn continue_is_free_after_a_win_and_a_purchase_after_a_loss() {
    let screen = Screen::titled("Fruit Link").button("Continue");
    screen.taps(Stage::Won, Some("Continue"));
    for stage in [Stage::Lost, Stage::Gone, Stage::GoingOn] {
        screen.taps(stage, None);
    }
    screen.cross().taps(Stage::Won, Some("✕"));
    Screen::titled("You win").button("Continue").cross().taps(Stage::Won, Some("Continue"));
    Screen::titled("Time's up").button("Continue").taps(Stage::Won, None);
    Screen::titled("Paused").button("Restart").button("Continue").taps(Stage::Gone, Some("Continue"));
}

#[test]
fn a_price_a_gem_or_a_video_on_its_plate_makes_a_purchase() {
    let won = || Screen::titled("You win");
    for priced in ["Next 20", "Next $1", "继续 5 钻石", "Claim x2"] {
        won().button(priced).taps(Stage::Won, None);
    }
    for label in ["Next", "Claim", "Weiter"] {
        won().button(label).taps(Stage::Won, Some(label));
        won().button(label).with_emblem(gem).taps(Stage::Won, None);
        won().button(label).with_emblem(video).taps(Stage::Won, None);
    }
    won().button("Next").with_emblem(triangle).taps(Stage::Won, Some("Next"));
    let outline = |x: f32, y: f32| triangle(x, y) && !triangle(1.6 * x + 0.2, 1.6 * y);
    won().button("Next").with_emblem(outline).taps(Stage::Won, Some("Next"));
}

#[test]
fn where_money_shows_only_a_way_out_is_tapped() {
    let offer = || Screen::titled("Level complete").button("Next").note("Then 4,99 € a week");
    offer().taps(Stage::Won, None);
    offer().button("Not now").taps(Stage::Won, Some("Not now"));
    offer().cross().taps(Stage::Won, Some("✕"));
}

#[test]
fn a_lost_level_is_retried_unless_that_has_a_price() {
    let lost = |note| Screen::titled("Level failed").note(note).button("Continue").button("Retry");
    lost("Keep going for 30 coins?").taps(Stage::Gone, Some("Retry"));
    lost("Watch a video to retry").taps(Stage::Gone, None);
}

#[test]
fn of_two_rewards_the_smaller_is_free() {
    Screen::titled("Daily reward").button("Claim 300").button("Claim 100").taps(Stage::Start, Some("Claim 100"));
    Screen::titled("Daily reward").button("Claim 300").button("No thanks").taps(Stage::Start, Some("No thanks"));
    Screen::titled("Hammers").button("Get 3").taps(Stage::Start, None);
}

#[test]
fn consent_and_logins_are_for_a_person() {
    Screen::titled("Welcome").note("By playing you accept our terms").button("Play").cross().taps(Stage::Start, None);
    Screen::titled("温馨提示").button("同意").button("取消").taps(Stage::Start, None);
    Screen::titled("实名认证").button("跳过").taps(Stage::Start, None);
    Screen::titled("Fruit Link")
        .button("Play")
        .button("Sign in")
        .note("Privacy Policy")
        .taps(Stage::Start, Some("Play"));
}

#[test]
fn a_question_is_not_answered_with_yes() {
    Screen::titled("Are you sure?").button("OK").taps(Stage::Won, None);
    Screen::titled("New tiles ahead").button("OK").taps(Stage::Won, Some("OK"));
    Screen::titled("Hey")
        .note("This will erase your levels")
        .button("Start over")
        .button("Cancel")
        .taps(Stage::Lost, Some("Cancel"));
}

#[test]
fn a_label_behind_a_dialog_or_in_a_banner_is_no_control() {
    Screen::titled("Hello there").behind("Play").taps(Stage::Start, None);
    let mut screen = Screen::titled("Fruit Link");
    screen.fill([0, 720, 400, 800].into(), PAPER);
    screen.fill([250, 740, 390, 784].into(), PLATE);
    screen.write("Ad", (20, 735), 20, SHADE);
    screen.write("Dragon Wars", (130, 762), 20, SHADE);
    screen.write("Play", (320, 762), 24, WHITE);
    screen.taps(Stage::Start, None);
    screen.button("Start").taps(Stage::Start, Some("Start"));
    Screen::titled("Dragon Wars").button("Play").button("Install").taps(Stage::Won, None);
}

#[test]
fn an_advert_that_fills_the_screen_is_left_only_by_a_cross_in_its_corner() {
    let mut advert = Screen::titled("Level cleared").button("Next").button("No thanks");
    advert.fill([0, 0, 400, 60].into(), [0; 3]);
    advert.write("Ad: reward in 9 s", (100, 30), 22, WHITE);
    advert.icon((200, 110), 10, |x, y| (x.abs() - y.abs()).abs() < 0.25);
    advert.taps(Stage::Won, None);
    let choice = advert.cross().menu(None, Situation { is_a_game: true, ..Situation::default() }).controls.remove(0);
    assert_eq!((choice.objection, choice.area.centre()), (None, (370, 110)));
}

#[test]
fn a_badge_on_its_corner_makes_a_button_an_advert_but_not_the_screen() {
    let mut tagged = Screen::titled("You win").button("Claim").button("Replay");
    tagged.write("AD", (335, 226), 18, SHADE);
    tagged.lines.sort_by_key(|line| line.area.top);
    tagged.taps(Stage::Won, Some("Replay"));
    let mut badged = Screen::titled("You win").button("Claim");
    badged.fill([326, 212, 362, 240].into(), SHADE);
    badged.icon((344, 226), 7, triangle);
    badged.taps(Stage::Won, None);
}

#[test]
fn faint_small_print_and_a_title_on_a_ribbon_speak_for_the_screen() {
    let mut faint = Screen::titled("You win").button("Continue");
    faint.write("then $5 a week", (200, 330), 20, [215, 208, 190]);
    faint.taps(Stage::Won, None);
    let mut ribbon = Screen::titled("Hi").button("Special offer").button("Continue");
    ribbon.lines.remove(0);
    ribbon.taps(Stage::Won, None);
}

#[test]
fn a_cross_beside_a_digit_or_among_the_words_closes_nothing() {
    let mut shop = Screen::titled("Shop");
    shop.icon((200, 110), 10, |x, y| (x.abs() - y.abs()).abs() < 0.25);
    shop.fill([214, 98, 220, 120].into(), WHITE);
    shop.taps(Stage::Start, None);
    let mut list = Screen::titled("Shop").note("Hammers").note("Rockets").button("Bombs").note("Clocks");
    list.icon((75, 390), 10, |x, y| (x.abs() - y.abs()).abs() < 0.25);
    list.taps(Stage::Start, None);
}

#[test]
fn after_a_loss_a_new_try_goes_before_giving_up() {
    Screen::titled("Defeat").button("Give up").button("Play again").taps(Stage::Gone, Some("Play again"));
    Screen::titled("No more moves").button("Shuffle 90").button("Restart").taps(Stage::GoingOn, Some("Restart"));
}

#[test]
fn a_level_is_given_up_only_once_it_is_lost_or_in_answer_to_an_offer() {
    for stage in [Stage::Start, Stage::GoingOn, Stage::Gone] {
        Screen::titled("How to play").behind("Surrender").taps(stage, None);
        Screen::titled("Fruit Link").button("Give up").taps(stage, None);
        Screen::titled("Oh no").button("Continue 20").button("Give up").taps(stage, Some("Give up"));
    }
}

#[test]
fn home_is_the_way_on_only_from_a_result_that_has_no_other() {
    Screen::titled("You win").button("Home").taps(Stage::Won, Some("Home"));
    Screen::titled("You win").button("Home").button("Next 20").taps(Stage::Won, None);
    Screen::titled("Fruit Link").button("Home").taps(Stage::Won, None);
}

#[test]
fn nothing_ends_a_level_that_may_be_going_on() {
    let screen = Screen::titled("Fruit Link").button("Restart");
    for stage in [Stage::Start, Stage::GoingOn, Stage::DeadEnd] {
        screen.taps(stage, None);
    }
    screen.taps(Stage::Gone, Some("Restart"));
    screen.button("Continue").taps(Stage::Gone, None);
}

#[test]
fn what_showed_during_play_is_no_news() {
    let screen = Screen::titled("Time up loses").button("Shop $2").button("OK");
    let menu = screen.menu(Some(&screen.picture), Situation { stage: Stage::Won, is_a_game: true, may_shuffle: false });
    assert_eq!((menu.scene.topic, menu.scene.danger, menu.choices().count()), (None, None, 0));
}

#[test]
fn a_shuffle_needs_a_dead_end_and_leave_and_no_price() {
    let shuffles = |screen: Screen, stage, may_shuffle| {
        screen.choice_in(Situation { stage, is_a_game: true, may_shuffle }).is_some()
    };
    let tool = |label| Screen::titled("Fruit Link").button(label);
    assert!(shuffles(tool("洗牌 (2)"), Stage::DeadEnd, true) && shuffles(tool("Shuffle x12"), Stage::DeadEnd, true));
    assert!(
        shuffles(tool("洗牌").with_emblem(gem).with_emblem_after(gem), Stage::DeadEnd, true),
        "its picture and a badge"
    );
    let mut tagged = tool("Shuffle");
    tagged.write("120", (200, 292), 22, SHADE);
    assert!(!shuffles(tagged, Stage::DeadEnd, true));
    assert!(!shuffles(tool("Shuffle"), Stage::DeadEnd, false) && !shuffles(tool("Shuffle"), Stage::GoingOn, true));
    for priced in [
        tool("Shuffle 50"),
        tool("Shuffle (0)"),
        tool("Shuffle 5").with_emblem_after(gem),
        tool("洗牌 (2)").with_emblem(video),
    ] {
        assert!(!shuffles(priced, Stage::DeadEnd, true));
    }
}

#[test]
fn controls_without_a_known_word() {
    Screen::titled("Fruit Link").button("Easy").button("Hard").taps(Stage::Start, Some("Easy"));
    Screen::titled("Great").note("Tap anywhere to continue").taps(Stage::Won, Some("Tap anywhere to continue"));
    Screen::titled("Geschafft").button("Weiter").button("Teilen").taps(Stage::Won, None);
    Screen::titled("Verloren").button("Weiter").taps(Stage::Lost, None);
    let mut title = Screen::titled("Fruit Link");
    title.fill([150, 350, 250, 450].into(), PLATE);
    title.icon((200, 400), 25, triangle);
    title.taps(Stage::Start, Some("▶"));
    title.taps(Stage::Lost, None);
}

#[test]
fn on_a_map_the_furthest_open_level_is_chosen() {
    let mut map = Screen::titled("Forest");
    for level in 0..8 {
        let (x, y) = (80 + 80 * (level % 4), 300 + 100 * (level / 4));
        map.fill(Area::from([x, y, x, y]).grown(30, 30), if level < 5 { PLATE } else { [130; 3] });
        map.write(&(level + 11).to_string(), (x, y), 28, WHITE);
    }
    map.taps(Stage::Won, Some("15"));
}

#[test]
fn in_an_app_that_has_shown_no_board_only_the_start_of_a_game_is_tapped() {
    let choice = |screen: Screen| screen.choice_in(Situation::default());
    for label in ["OK", "Next", "Continue", "Cancel", "Weiter"] {
        assert_eq!(choice(Screen::titled("Setup").button(label).cross()), None, "{label}");
    }
    assert!(choice(Screen::titled("Fruit Link").button("开始游戏")).is_some());
    assert!(choice(Screen::titled("Level 1").button("Los")).is_some());
}

proptest! {
    #![proptest_config(crate::game::arbitrary::seeded(48))]

    #[test]
    fn a_button_that_costs_something_is_never_chosen(
        title in prop::sample::select(&["You win", "Level failed", "Paused", "Daily reward", "No more moves", "Hello"][..]),
        way in prop::sample::select(&["Next", "继续", "Retry", "Claim", "Shuffle", "OK", "Play"][..]),
        cost in prop::sample::select(&["$0.99", "6元", "Watch ad", "分享", "x2 Buy", "Rate us", "Sign in"][..]),
        stage in prop::sample::select(&[Stage::Start, Stage::Won, Stage::Lost, Stage::Gone, Stage::DeadEnd][..]),
    ) {
        let screen = Screen::titled(title).button(&format!("{way} {cost}"));
        prop_assert_eq!(screen.choice_in(Situation { stage, is_a_game: true, may_shuffle: true }), None);
    }

    #[test]
    fn no_line_and_no_picture_is_too_odd(text in "\\PC{0,12}", edges in [0..90_u32, 0..90, 0..90, 0..90], side in 1..60_u32) {
        let (picture, line) = (RgbImage::from_pixel(side, 61 - side, Rgb(PAPER)), Line::new(&text, edges.into()));
        let layout = Layout::of(&[line], &picture, None, &Vocabulary::with(&[]));
        prop_assert!(layout.labels.iter().all(|label| label.area.within(layout.screen) == label.area));
    }
}
