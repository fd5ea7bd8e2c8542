//! Taps through Android's `input` command.

use std::time::Duration;

use super::shell::is_noise;
use crate::device::{DeviceError, Point};
use crate::words::phrase;

/// From Android 12, `input` is only a script that calls `cmd input`.
const CMD_INPUT_SDK: u32 = 31;
/// Beyond this, `input` is starting a Java process for each tap.
const SLOW_TAP: Duration = Duration::from_millis(120);
/// A key that means nothing to any app, but counts as the user's activity.
pub const IDLE_KEY: &str = "keyevent 0";
pub const BACK_KEY: &str = "keyevent 4";

/// How taps reach the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputMethod {
    /// Android's `input` command: fast from Android 12
    #[default]
    Input,
    /// Android's `monkey` server: much faster on Android 11 and older
    Monkey,
}

/// From Android 12 a slow `input` has another cause, and monkey may not even work.
pub fn monkey_would_help(sdk: Option<u32>, tap_cost: Duration) -> bool {
    sdk < Some(CMD_INPUT_SDK) && tap_cost > SLOW_TAP
}

pub fn command(sdk: Option<u32>, display: u32, arguments: &str) -> String {
    let program = if sdk >= Some(CMD_INPUT_SDK) { "cmd input" } else { "input" };
    // Old releases lack the flag.
    if display == 0 { format!("{program} {arguments}") } else { format!("{program} -d {display} {arguments}") }
}

pub fn tap_arguments(Point { x, y }: Point, hold: Duration) -> String {
    match hold.as_millis() {
        0 => format!("tap {x} {y}"),
        millis => format!("swipe {x} {y} {x} {y} {millis}"),
    }
}

/// `input` is silent when it works, and its exit status says nothing.
pub fn check(output: &str) -> Result<(), DeviceError> {
    // Up to Android 9 the exception goes to logcat, and the shell only sees its child die.
    if output.contains("INJECT_EVENTS") || output.split_whitespace().any(|word| word == "Killed") {
        return Err(DeviceError::fatal(phrase!("taps-refused")));
    }
    match output.lines().map(str::trim).find(|line| !is_noise(line)) {
        Some(line) => Err(DeviceError::fatal(phrase!("input-failed", output = format!("{line:?}")))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_output_but_the_linkers_is_a_failure() {
        assert_eq!(check("WARNING: linker: [vdso]: unused DT entry\n\n"), Ok(()));
        assert!(check("Unknown command: -d\n").unwrap_err().to_string().contains("Unknown command"));
        let denied = "\nException occurred while executing 'tap':\njava.lang.SecurityException: Injecting input events \
                      requires the caller to have the INJECT_EVENTS permission.";
        for output in [denied, "Killed \n"] {
            assert!(check(output).unwrap_err().to_string().contains("Security Settings"));
        }
    }

    #[test]
    fn monkey_is_suggested_only_for_a_slow_input_below_android_12() {
        let helps = |(sdk, millis)| monkey_would_help(Some(sdk), Duration::from_millis(millis));
        assert_eq!([(30, 300), (30, 50), (31, 300)].map(helps), [true, false, false]);
    }
}
