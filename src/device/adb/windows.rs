//! Reads `dumpsys window`: for each display, which window receives the taps and how touches are counted.

use std::collections::BTreeMap;

use super::display::leading_number;
use super::geometry::{Geometry, LAST_UNTURNED_SDK};
use crate::device::focus::{LOCK_SCREEN, NO_WINDOW, REPORTED_LOCK_SCREEN};
use crate::device::{Focus, package_of};

/// From Android 10 this small section says it all.
pub const DISPLAYS_SECTION: &str = "dumpsys window displays";
pub const FILTER: &str = "grep -E 'WINDOW MANAGER|Display: mDisplayId|(^| )cur=[0-9]|^ *mRotation=| mRotation=[0-9]|\
                          mCurrentRotation=|mCurrentFocus|mFocusedApp|mShowingLockscreen|KeyguardShowing|\
                          StatusBarKeyguard'";

const LOCK_FLAGS: [&str; 3] = ["mShowingLockscreen=", "isKeyguardShowing=", "isStatusBarKeyguard="];
/// How Android titles an app's popup: by its class, or in the device's language.
const POPUPS: [&str; 7] =
    ["PopupWindow", "Pop-Up Window", "弹出式窗口", "彈出式視窗", "ポップアップ", "팝업 창", "Cửa sổ bật lên"];
const NULL: &str = "null";
const SYSTEM_PACKAGES: [&str; 2] = ["android", "com.android.systemui"];

/// Runs to hundreds of kilobytes before [`FILTER`]. Releases whose captures llk must turn print the turn only with `-a`.
pub fn whole_dump(sdk: Option<u32>) -> &'static str {
    if sdk.is_some_and(|sdk| sdk <= LAST_UNTURNED_SDK) { "dumpsys window -a" } else { "dumpsys window" }
}

#[derive(Debug, Default)]
pub struct Windows {
    /// By the id that `input` takes.
    displays: BTreeMap<u32, DisplayState>,
    is_locked: bool,
}

#[derive(Debug, Default)]
struct DisplayState {
    focused_window: Option<String>,
    focused_activity: Option<String>,
    size: Option<(u32, u32)>,
    quarter_turns: Option<u32>,
    /// As the orientation sensor's listener knows it, which may lag.
    sensed_quarter_turns: Option<u32>,
}

impl Windows {
    pub fn parse(dump: &str) -> Self {
        // The dump may open with a copy of itself from the last hang, so later lines overrule earlier ones.
        let (mut displays, mut lock_flags, mut id) = (BTreeMap::<u32, DisplayState>::new(), BTreeMap::new(), 0);
        for line in dump.lines().map(str::trim) {
            if line.starts_with("WINDOW MANAGER") {
                id = 0;
            } else if let Some(next) = line.strip_prefix("Display: mDisplayId=").and_then(leading_number) {
                id = next;
            } else {
                displays.entry(id).or_default().read(line);
            }
            for flag in LOCK_FLAGS {
                if let Some((_, value)) = line.split_once(flag) {
                    lock_flags.insert(flag, value.starts_with("true"));
                }
            }
        }
        Self { displays, is_locked: lock_flags.into_values().any(|locked| locked) }
    }

    pub fn names_a_focus(&self) -> bool {
        self.displays.values().any(|display| display.focused_window.is_some())
    }

    pub fn focus(&self, display: u32, ignore_lock_screen: bool) -> Focus {
        match self.focus_behind_lock(display) {
            focus if ignore_lock_screen || !self.is_locked => focus,
            Focus::System(_) => Focus::System(LOCK_SCREEN.into()),
            _ => Focus::System(REPORTED_LOCK_SCREEN.into()),
        }
    }

    /// Only the top display has a focused window. On the others, touches still reach the app that was last in front.
    fn focus_behind_lock(&self, id: u32) -> Focus {
        let Some(display) = self.displays.get(&id) else { return Focus::Unknown };
        let is_in_background =
            !display.has_focused_window() && self.displays.values().any(DisplayState::has_focused_window);
        match &display.focused_activity {
            Some(activity) if is_in_background => display.owner(activity),
            _ => display.focus(),
        }
    }

    /// Whether a key would be read on this display.
    pub fn takes_keys(&self, display: u32) -> bool {
        self.displays.get(&display).is_none_or(|display| display.focused_window.as_deref() != Some(NULL))
    }

    /// The activity that a person would be using, on whichever display.
    pub fn app_in_front(&self, ignore_lock_screen: bool) -> Option<String> {
        let (&id, _) = self.displays.iter().find(|(_, display)| display.has_focused_window())?;
        match self.focus(id, ignore_lock_screen) {
            Focus::App(app) => Some(app),
            _ => None,
        }
    }

    pub fn geometry(&self, display: u32) -> Option<Geometry> {
        let display = self.displays.get(&display)?;
        let quarter_turns = display.quarter_turns.or(display.sensed_quarter_turns).unwrap_or(0);
        Some(Geometry { size: display.size?, quarter_turns })
    }

    /// Some emulators give each app a display of its own, and leave the main one without a focused window.
    pub fn display_of_game(&self, package: Option<&str>, current: u32) -> u32 {
        let rank = |(&id, display): (&u32, &DisplayState)| {
            let focus = self.focus_behind_lock(id);
            let is_named = focus.package().is_some_and(|app| Some(app) == package.map(package_of));
            let is_app_in_use = focus.package().is_some() && display.has_focused_window();
            let is_main_in_use = id == 0 && display.has_focused_window();
            ([is_named, is_main_in_use, is_app_in_use, id == current, id == 0], id)
        };
        self.displays.iter().map(rank).max().map_or(current, |(_, id)| id)
    }
}

impl DisplayState {
    fn read(&mut self, line: &str) {
        if let Some(window) = line.strip_prefix("mCurrentFocus=") {
            self.focused_window = Some(window.to_owned());
        } else if let Some(record) = line.strip_prefix("mFocusedApp=") {
            self.focused_activity = record.split_whitespace().find_map(activity);
        } else if let Some(rotation) = line.strip_prefix("mRotation=") {
            self.quarter_turns = quarter_turns(rotation);
        } else if let Some(turns) = field(line, "mRotation=").and_then(leading_number) {
            self.quarter_turns = Some(turns);
        } else if let Some(turns) = field(line, "mCurrentRotation=") {
            self.sensed_quarter_turns = quarter_turns(turns);
        } else if let Some(size) = field(line, "cur=") {
            let size = size.split_once('x').and_then(|(width, height)| width.parse().ok().zip(leading_number(height)));
            self.size = size.filter(|&(width, height)| width > 0 && height > 0);
        }
    }

    fn has_focused_window(&self) -> bool {
        self.focused_window.as_deref().is_some_and(|window| window != NULL)
    }

    fn focus(&self) -> Focus {
        match self.focused_window.as_deref() {
            Some(NULL) => Focus::System(NO_WINDOW.into()),
            Some(window) => title(window).map_or(Focus::Unknown, |title| self.owner(title)),
            None => Focus::Unknown,
        }
    }

    fn owner(&self, title: &str) -> Focus {
        // A popup's title names no activity. Any other title without one may be the system's, so it counts as such.
        let is_of = |app: &String| title == package_of(app) || POPUPS.iter().any(|popup| title.starts_with(popup));
        match title.split_whitespace().find_map(activity).or_else(|| self.focused_activity.clone().filter(is_of)) {
            Some(app) if !SYSTEM_PACKAGES.contains(&package_of(&app)) => Focus::App(app),
            _ => Focus::System(title.to_owned()),
        }
    }
}

/// The value of the word that begins with `name`.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split_whitespace().find_map(|word| word.strip_prefix(name))
}

/// From `3` or `ROTATION_270`.
fn quarter_turns(rotation: &str) -> Option<u32> {
    let degrees = rotation.strip_prefix("ROTATION_").and_then(leading_number::<u32>);
    degrees.map(|degrees| degrees / 90).or_else(|| leading_number(rotation))
}

/// From `Window{HASH uUSER TITLE}`. Makers add words of their own around the user, such as `mode=0` or `d0`.
fn title(window: &str) -> Option<&str> {
    let (_hash, mut rest) = window.strip_prefix("Window{")?.rsplit_once('}')?.0.split_once(' ')?;
    let is_id = |word: &str| word.strip_prefix(['u', 'd']).is_some_and(|id| id.parse::<u32>().is_ok());
    while let Some((_, after)) = rest.split_once(' ').filter(|(word, _)| is_id(word) || word.contains('=')) {
        rest = after;
    }
    Some(rest)
}

/// `PACKAGE/CLASS` in full, since a class within its package is printed both with the package and without.
fn activity(word: &str) -> Option<String> {
    let (package, class) = word.trim_end_matches('}').split_once('/')?;
    // A window within an activity has its kind in front, as in `Panel:`.
    let package = package.rsplit(':').next()?;
    let is_name = package.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
    let prefix = if class.starts_with('.') { package } else { "" };
    (is_name && (package.contains('.') || package == "android")).then(|| format!("{package}/{prefix}{class}"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn game() -> Focus {
        Focus::App("org.game/org.game.Main".into())
    }

    fn parse(dump: &str, display: u32) -> Focus {
        Windows::parse(dump).focus(display, false)
    }

    fn dump(title: &str) -> String {
        format!(
            "  mCurrentFocus=Window{{9c1 u0 {title}}}\r\n  mFocusedApp=AppWindowToken{{1 token=Token{{2 \
             ActivityRecord{{3 u0 org.game/.Main t7}}}}}}\r\n"
        )
    }

    #[test]
    fn an_activity_has_one_name_for_all_its_windows() {
        for title in [
            "org.game/org.game.Main",
            "org.game",
            "PopupWindow:3f2",
            "弹出式窗口",
            "SurfaceView - org.game/.Main",
            "SubPanel:org.game/org.game.Main",
            "d0 org.game/.Main}",
        ] {
            assert_eq!(parse(&dump(title), 0), game(), "{title}");
        }
        assert_eq!(parse(&dump("org.game/com.ads.Advert"), 0), Focus::App("org.game/com.ads.Advert".into()));
        assert_eq!(parse(&dump("com.shop/.Buy"), 0), Focus::App("com.shop/com.shop.Buy".into()));
    }

    #[test]
    fn system_windows_over_the_app_are_not_the_app() {
        for title in [
            "NotificationShade",
            "StatusBar",
            "Application Not Responding: org.game",
            "com.android.systemui/.recents.RecentsActivity",
            "android/com.android.internal.app.ChooserActivity",
            "On/off",
        ] {
            assert_eq!(parse(&dump(title), 0), Focus::System(title.into()));
        }
        assert_eq!(parse("mCurrentFocus=null\n", 0), Focus::System("no window".into()));
    }

    #[test]
    fn a_makers_own_words_are_no_part_of_a_title() {
        let focus = |title| parse(&format!("mCurrentFocus=Window{{7 mode=1 rootTaskId=40 u10 {title}}}"), 0);
        assert_eq!(["VolumeDialog", "org.game/.Main"].map(focus), [Focus::System("VolumeDialog".into()), game()]);
    }

    #[test]
    fn a_game_behind_another_display_is_still_played() {
        let behind = "Display: mDisplayId=5\nmCurrentFocus=null\nmFocusedApp=ActivityRecord{1 u0 org.game/.Main}\n";
        let windows = Windows::parse(&format!("{behind}Display: mDisplayId=6\n{}", dump("com.shop/.Buy")));
        assert_eq!((windows.focus(5, false), windows.takes_keys(5)), (game(), false));
        assert_eq!([Some("org.game"), None].map(|game| windows.display_of_game(game, 5)), [5, 6]);
        assert_eq!(windows.app_in_front(false).as_deref(), Some("com.shop/com.shop.Buy"));
        assert_eq!(parse(behind, 5), Focus::System("no window".into()));
    }

    #[test]
    fn the_lock_screen_can_be_overruled_but_not_its_window() {
        let locked = |title| Windows::parse(&(dump(title) + "mShowingLockscreen=true mShowingDream=false"));
        let over_game = locked("org.game/.Main");
        assert!(matches!(over_game.focus(0, false), Focus::System(text) if text.contains("--ignore-lock-screen")));
        assert_eq!(over_game.focus(0, true), game());
        assert_eq!(locked("StatusBar").focus(0, false), Focus::System("the lock screen".into()));
        assert_eq!(locked("StatusBar").focus(0, true), Focus::System("StatusBar".into()));
    }

    #[test]
    fn the_game_is_on_the_display_that_is_in_use() {
        let display_of_game = |titles: [&str; 3], package, current| {
            let section = |(id, title): (usize, &&str)| match *title {
                "" => format!("Display: mDisplayId={id}\nmCurrentFocus=null\n"),
                title => format!("Display: mDisplayId={id}\n{}", dump(title)),
            };
            Windows::parse(&titles.iter().enumerate().map(section).collect::<String>())
                .display_of_game(package, current)
        };
        assert_eq!(display_of_game(["", "org.game/.Main", ""], None, 0), 1);
        assert_eq!(display_of_game(["StatusBar", "org.game/.Main", ""], None, 1), 0);
        assert_eq!(display_of_game(["com.home/.A", "org.game/.Main", "com.shop/.Buy"], Some("org.game"), 0), 1);
        assert_eq!(display_of_game(["", "org.game/.Main", "com.shop/.Buy"], None, 1), 1);
        assert_eq!(display_of_game(["", "", ""], None, 1), 1);
        assert_eq!(display_of_game(["", "", ""], None, 7), 0);
    }

    #[test]
    fn reads_the_size_of_touches_and_the_turn() {
        let sizes = "Display: mDisplayId=0\n  init=1080x1920 480dpi base=720x1280 cur=1280x720 app=1184x720\r\n";
        for rotation in [
            "WINDOW MANAGER WINDOWS\n mRotation=3 mAltOrientation=false\n mCurrentRotation=1",
            " mRotation=ROTATION_270",
            " apps=0  mRotation=3\n config={ mAlwaysOnTop=off mRotation=ROTATION_0}",
            "WINDOW MANAGER POLICY STATE\n mUserRotation=0\n mCurrentRotation=3",
        ] {
            let geometry = Windows::parse(&format!("{sizes}{rotation}")).geometry(0);
            assert_eq!(geometry, Some(Geometry { size: (1280, 720), quarter_turns: 3 }));
        }
        assert_eq!(Windows::parse("init=0x0 cur=0x0").geometry(0), None);
        let broken_line = Windows::parse("init=1600x900 base=800x900 noscale\n cur=800x900 app=800x850");
        assert_eq!(broken_line.geometry(0).map(|geometry| geometry.size), Some((800, 900)));
    }

    #[test]
    fn each_display_has_its_own_focus() {
        let text = format!(
            "Display: mDisplayId=0 rootTasks=2\n{}Display: mDisplayId=2\nmCurrentFocus=null",
            dump("org.game/.Main")
        );
        assert_eq!(parse(&text, 0), game());
        assert_eq!(parse(&text, 2), Focus::System("no window".into()));
        assert_eq!(parse(&text, 3), Focus::Unknown);
        let old =
            format!("Display: mDisplayId=0\nDisplay: mDisplayId=1\nWINDOW MANAGER WINDOWS\n{}", dump("org.game/.Main"));
        assert_eq!(parse(&old, 0), game());
    }

    #[test]
    fn the_record_of_an_old_hang_is_ignored() {
        let hang = format!("WINDOW MANAGER LAST ANR\n{}isKeyguardShowing=true\n", dump("com.shop/.Buy"));
        let now = format!("WINDOW MANAGER WINDOWS\n{}isKeyguardShowing=false\n", dump("org.game/.Main"));
        assert_eq!(parse(&(hang + &now), 0), game());
    }

    #[test]
    fn silence_and_errors_are_unknown() {
        for text in ["", "Can't find service: window", "mCurrentFocus=Window{9c1 u0 org.ga"] {
            assert_eq!(parse(text, 0), Focus::Unknown);
        }
    }

    proptest! {
        #![proptest_config(crate::game::arbitrary::seeded(256))]

        #[test]
        fn an_app_is_named_only_if_the_text_names_it(
            text in "(mCurrentFocus=|mFocusedApp=|Window\\{1 |u0 |PopupWindow|a\\.b|[/{} \n界]){0,14}",
        ) {
            if let Focus::App(app) = parse(&text, 0) {
                prop_assert!(text.contains(&(package_of(&app).to_owned() + "/")));
            }
        }
    }
}
