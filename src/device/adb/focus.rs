//! Which window receives the taps, read from `dumpsys window`.

use std::collections::BTreeMap;

use super::screen::leading_number;
use crate::device::Focus;

/// The whole dump runs to hundreds of kilobytes.
pub const QUERY: &str = "dumpsys window | grep -E \
    'WINDOW MANAGER|Display: mDisplayId|mCurrentFocus|mFocusedApp|mShowingLockscreen|KeyguardShowing|StatusBarKeyguard'";

const LOCK_FLAGS: [&str; 3] = ["mShowingLockscreen=", "isKeyguardShowing=", "isStatusBarKeyguard="];
const POPUPS: [&str; 2] = ["PopupWindow", "Pop-Up Window"];
const SYSTEM_PACKAGES: [&str; 2] = ["android", "com.android.systemui"];

/// The focus on the display with this input id.
pub fn parse(dump: &str, display: u32) -> Focus {
    // The dump may open with a copy of itself from the last hang, so later lines overrule earlier ones.
    let (mut window, mut app, mut lock_flags, mut section) = (None, None, BTreeMap::new(), 0);
    for line in dump.lines().map(str::trim) {
        if line.starts_with("WINDOW MANAGER") {
            section = 0;
        } else if let Some(id) = line.strip_prefix("Display: mDisplayId=").and_then(leading_number) {
            section = id;
        } else if let Some(value) = line.strip_prefix("mCurrentFocus=").filter(|_| section == display) {
            window = Some(value);
        } else if let Some(value) = line.strip_prefix("mFocusedApp=").filter(|_| section == display) {
            app = value.split_whitespace().find_map(package);
        }
        for flag in LOCK_FLAGS {
            if let Some((_, value)) = line.split_once(flag) {
                lock_flags.insert(flag, value.starts_with("true"));
            }
        }
    }
    if lock_flags.into_values().any(|locked| locked) {
        return Focus::System("the lock screen".into());
    }
    match window {
        Some("null") => Focus::System("no window".into()),
        Some(window) => title(window).map_or(Focus::Unknown, |title| owner(title, app)),
        None => Focus::Unknown,
    }
}

/// From `Window{HASH uUSER TITLE}`.
fn title(window: &str) -> Option<&str> {
    let (_hash, rest) = window.strip_prefix("Window{")?.rsplit_once('}')?.0.split_once(' ')?;
    let is_user = |word: &str| word.strip_prefix('u').is_some_and(|id| id.parse::<u32>().is_ok());
    Some(rest.split_once(' ').filter(|(word, _)| is_user(word)).map_or(rest, |(_, title)| title))
}

/// From `PACKAGE/ACTIVITY`.
fn package(component: &str) -> Option<&str> {
    let (package, _) = component.split_once('/')?;
    let is_name = package.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
    (is_name && (package.contains('.') || package == "android")).then_some(package)
}

fn owner(title: &str, focused_app: Option<&str>) -> Focus {
    // A popup's title names no package. Any other title without one may be the system's, so it counts as such.
    let of_focused_app = focused_app.filter(|&app| title == app || POPUPS.iter().any(|popup| title.starts_with(popup)));
    match title.split_whitespace().find_map(package).or(of_focused_app) {
        Some(package) if !SYSTEM_PACKAGES.contains(&package) => Focus::App(package.to_owned()),
        _ => Focus::System(title.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn game() -> Focus {
        Focus::App("org.game".into())
    }

    fn dump(title: &str) -> String {
        format!(
            "  mCurrentFocus=Window{{9c1 u0 {title}}}\r\n  mFocusedApp=AppWindowToken{{1 token=Token{{2 \
             ActivityRecord{{3 u0 org.game/.Main t7}}}}}}\r\n"
        )
    }

    #[test]
    fn an_apps_dialogs_and_popups_are_the_app() {
        for title in
            ["org.game/org.game.Main", "org.game/com.ads.Dialog", "PopupWindow:3f2", "SurfaceView - org.game/.A"]
        {
            assert_eq!(parse(&dump(title), 0), game(), "{title}");
        }
        assert_eq!(parse(&dump("com.shop/.Buy"), 0), Focus::App("com.shop".into()));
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
        let locked = dump("org.game/.Main") + "mShowingLockscreen=true mShowingDream=false";
        assert_eq!(parse(&locked, 0), Focus::System("the lock screen".into()));
    }

    #[test]
    fn each_display_has_its_own_focus() {
        let text = format!(
            "Display: mDisplayId=0 rootTasks=2\n{}Display: mDisplayId=2\nmCurrentFocus=null",
            dump("org.game/.A")
        );
        assert_eq!(parse(&text, 0), game());
        assert_eq!(parse(&text, 2), Focus::System("no window".into()));
        assert_eq!(parse(&text, 3), Focus::Unknown);
        let old =
            format!("Display: mDisplayId=0\nDisplay: mDisplayId=1\nWINDOW MANAGER WINDOWS\n{}", dump("org.game/.A"));
        assert_eq!(parse(&old, 0), game());
    }

    #[test]
    fn the_record_of_an_old_hang_is_ignored() {
        let hang = format!("WINDOW MANAGER LAST ANR\n{}isKeyguardShowing=true\n", dump("com.shop/.Buy"));
        let now = format!("WINDOW MANAGER WINDOWS\n{}isKeyguardShowing=false\n", dump("org.game/.A"));
        assert_eq!(parse(&(hang + &now), 0), game());
    }

    #[test]
    fn silence_and_errors_are_unknown() {
        for text in ["", "Can't find service: window", "mCurrentFocus=Window{9c1 u0 org.ga"] {
            assert_eq!(parse(text, 0), Focus::Unknown);
        }
    }

    proptest! {
        #[test]
        fn an_app_is_named_only_if_the_text_names_it(
            text in "(mCurrentFocus=|mFocusedApp=|Window\\{1 |u0 |PopupWindow|a\\.b|[/{} \n界]){0,14}",
        ) {
            if let Focus::App(package) = parse(&text, 0) {
                prop_assert!(text.contains(&(package + "/")));
            }
        }
    }
}
