//! Starts a game again after its process has died, unless a person is using the device.

use std::collections::HashMap;

use super::link::Link;
use super::shell::{Shell, is_noise, quoted};
use crate::device::{DeviceError, package_of};

/// Before Android 7 `pidof` is missing or prints every process, and `ps` still lists those of all users.
const PIDOF_SDK: u32 = 24;
const RESOLVE: &str = "cmd package resolve-activity --brief";
const HOME_INTENT: &str = "-a android.intent.action.MAIN -c android.intent.category.HOME";
const LAUNCH_INTENT: &str = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER";
const HOME_PROCESS: &str = "dumpsys activity processes | grep mHomeProcess";
const CALL_STATES: &str = "dumpsys telephony.registry | grep mCallState=";
/// These answer for the home screen while none is chosen, or before the first unlock.
const STAND_INS: [&str; 2] = ["android", "com.android.settings"];

pub struct Reviver {
    link: Link,
    sdk: Option<u32>,
    /// By package: the way into a game on a device that names no other.
    first_activities: HashMap<String, String>,
}

impl Reviver {
    pub fn new(link: Link, sdk: Option<u32>) -> Self {
        Self { link, sdk, first_activities: HashMap::new() }
    }

    /// Notes an activity that has the focus.
    pub fn note(&mut self, activity: &str) {
        self.first_activities.entry(package_of(activity).to_owned()).or_insert_with(|| activity.to_owned());
    }

    /// `app_in_front` gives the activity that has the focus at that moment, if an app has it.
    pub fn revive(
        &self,
        package: &str,
        app_in_front: impl Fn() -> Result<Option<String>, DeviceError>,
    ) -> Result<bool, DeviceError> {
        let Some(front) = app_in_front()?.filter(|_| is_package(package)) else { return Ok(false) };
        let mut shell = Shell::open(&self.link)?;
        let mut run = |command: &str| shell.run(command).map_err(|error| self.link.lost(error));
        if !self.has_died(package, &mut run)? || !is_home(package_of(&front), &mut run)? {
            return Ok(false);
        }
        if shows_a_call(&run(CALL_STATES)?) {
            return Ok(false);
        }
        let Some(entrance) = self.entrance(package, &mut run)? else {
            log::debug!("the device names no activity that starts {package}");
            return Ok(false);
        };
        // The questions took time, in which a person may have opened something.
        if app_in_front()? != Some(front) {
            return Ok(false);
        }
        let answer = run(&format!("am start {LAUNCH_INTENT} -n {}", quoted(&entrance)))?;
        log::debug!("am start: {answer:?}");
        Ok(has_started(&answer))
    }

    /// A device that does not say counts as running the game.
    fn has_died(&self, package: &str, run: &mut impl Run) -> Result<bool, DeviceError> {
        if self.sdk < Some(PIDOF_SDK)
            && let Some(is_listed) = lists_process(&run("ps")?, package)
        {
            return Ok(!is_listed);
        }
        let answer = run(&format!("pidof {}", quoted(package)))?;
        Ok(answer.lines().all(is_noise))
    }

    /// The activity that the game's icon starts.
    fn entrance(&self, package: &str, run: &mut impl Run) -> Result<Option<String>, DeviceError> {
        let mut entrance = resolved(&run(&format!("{RESOLVE} {LAUNCH_INTENT} {}", quoted(package)))?);
        entrance = entrance.filter(|activity| package_of(activity) == package);
        if entrance.is_none() {
            entrance = launcher_activity(&run(&format!("dumpsys package {}", quoted(package)))?, package);
        }
        Ok(entrance.or_else(|| self.first_activities.get(package).cloned()))
    }
}

/// Runs a command on the device, and gives what it printed.
trait Run: FnMut(&str) -> Result<String, DeviceError> {}
impl<F: FnMut(&str) -> Result<String, DeviceError>> Run for F {}

fn is_home(package: &str, run: &mut impl Run) -> Result<bool, DeviceError> {
    let is_real = |home: &String| !STAND_INS.contains(&home.as_str());
    let chosen = resolved(&run(&format!("{RESOLVE} {HOME_INTENT}"))?);
    let mut home = chosen.map(|activity| package_of(&activity).to_owned()).filter(is_real);
    if home.is_none() {
        home = home_process(&run(HOME_PROCESS)?).filter(is_real);
    }
    Ok(home.map_or_else(|| is_named_as_a_launcher(package), |home| home == package))
}

/// An activity's name would not do: chats and cameras call theirs `Launcher` too.
fn is_named_as_a_launcher(package: &str) -> bool {
    let last_part = package.rsplit('.').next().unwrap_or_default();
    last_part.trim_end_matches(|c: char| c.is_ascii_digit()) == "launcher"
}

fn is_package(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c))
}

fn is_activity(word: &str) -> bool {
    word.split_once('/').is_some_and(|(package, class)| is_package(package) && !class.is_empty())
}

/// The answer to [`RESOLVE`] ends with the activity, on a line of its own.
fn resolved(answer: &str) -> Option<String> {
    let mut lines = answer.lines().map(str::trim);
    lines.rfind(|line| is_activity(line) && !line.contains(char::is_whitespace)).map(str::to_owned)
}

/// From `mHomeProcess: ProcessRecord{HASH PID:PACKAGE/USER}`.
fn home_process(answer: &str) -> Option<String> {
    let (_, record) = answer.split_once("mHomeProcess: ProcessRecord{")?;
    record.split([':', '/']).nth(1).filter(|package| is_package(package)).map(str::to_owned)
}

/// `None` if this is no output of `ps`.
fn lists_process(listing: &str, package: &str) -> Option<bool> {
    let mut rows = listing.lines().skip_while(|line| !line.split_whitespace().any(|word| word == "PID"));
    rows.next()?;
    Some(rows.any(|row| row.split_whitespace().next_back() == Some(package)))
}

/// In `dumpsys package`, each intent filter follows the name of its activity.
fn launcher_activity(dump: &str, package: &str) -> Option<String> {
    let (before, _) = dump.split_once("Category: \"android.intent.category.LAUNCHER\"")?;
    before.split_whitespace().rfind(|word| is_activity(word) && package_of(word) == package).map(str::to_owned)
}

/// There is a state for each SIM card: 0 is idle, 1 ringing and 2 off the hook.
fn shows_a_call(states: &str) -> bool {
    states.split("mCallState=").skip(1).any(|state| state.starts_with(['1', '2']))
}

/// `am` announces the start before it tries, and its exit status says nothing on old releases.
fn has_started(answer: &str) -> bool {
    let is_failure = |line: &str| ["Error", "Exception", "Security", "java."].iter().any(|it| line.starts_with(it));
    answer.contains("Starting:") && !answer.lines().any(is_failure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_name_in_a_real_listing_is_a_process() {
        let listing = "USER PID PPID VSIZE RSS WCHAN PC NAME\r\nu0_a5 71 1 9 9 0 0 S org.game:push\r\n\
                       u0_a6 72 1 9 9 0 0 S org.game.two\r\n";
        assert_eq!(["org.game", "org.game.two"].map(|name| lists_process(listing, name)), [Some(false), Some(true)]);
        assert_eq!(lists_process("sh: ps: not found\n", "org.game"), None);
    }

    #[test]
    fn the_entrance_is_the_activity_with_the_launchers_filter() {
        let dump = "Activity Resolver Table:\n  android.intent.action.MAIN:\n    a1 org.game/.Widget filter b1\n      \
                    Category: \"android.intent.category.DEFAULT\"\n    a2 org.game/.Splash$One filter b2\n      \
                    Action: \"android.intent.action.MAIN\"\n      Category: \"android.intent.category.LAUNCHER\"\n";
        assert_eq!(launcher_activity(dump, "org.game").as_deref(), Some("org.game/.Splash$One"));
        assert_eq!(resolved("priority=0 isDefault=true\r\norg.game/.Main\r\n").as_deref(), Some("org.game/.Main"));
        assert_eq!(["No activity found", "/system/bin/sh: cmd: not found"].map(resolved), [None, None]);
    }

    #[test]
    fn a_name_makes_a_home_screen_only_where_the_device_names_none() {
        let home = |package, process: &str| {
            let answer = |command: &str| if command == HOME_PROCESS { process } else { "android/.ResolverActivity" };
            is_home(package, &mut |command: &str| Ok(answer(command).to_owned())).unwrap()
        };
        let named = "  mHomeProcess: ProcessRecord{4f1 902:com.maker.desk/u0a9}";
        assert!(home("com.maker.desk", named) && !home("com.other.launcher", named));
        assert!(home("com.android.launcher3", "") && !home("com.maker.smarthome", "") && !home("org.gamelauncher", ""));
    }

    #[test]
    fn a_refused_start_is_none() {
        let starting = "Starting: Intent { cmp=org.game/.ErrorFree }\n";
        assert!(has_started(starting));
        for failure in ["Error type 3", "java.lang.SecurityException: Permission Denial", "Security exception: denied"]
        {
            assert!(!has_started(&format!("{starting}{failure}")));
        }
    }
}
