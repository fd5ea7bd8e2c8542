//! The ids by which `screencap` and `input` know a screen.

use std::str::FromStr;

use crate::device::DeviceError;

/// A screen as the user names it: `CAPTURE` or `CAPTURE:INPUT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// A position, from 0, in `dumpsys SurfaceFlinger --display-id`, or an id from that list.
    pub capture: u64,
    /// The id that `input -d` takes; looked up if absent.
    pub input: Option<u32>,
}

pub const LIST_DISPLAYS: &str = "dumpsys SurfaceFlinger --display-id | grep -E '^Display [0-9]'";
pub const LIST_VIEWPORTS: &str = "dumpsys display | grep -E 'DisplayViewport'";

/// One screen as `screencap` and `input` know it. The default is whichever Android picks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DisplayIds {
    pub capture: Option<u64>,
    pub input: u32,
}

impl DisplayIds {
    /// `displays` and `viewports` are the outputs of [`LIST_DISPLAYS`] and [`LIST_VIEWPORTS`].
    pub fn resolve(wanted: Display, displays: &str, viewports: &str) -> Result<Self, DeviceError> {
        let ids = parse_displays(displays);
        let by_position = usize::try_from(wanted.capture).ok().and_then(|position| ids.get(position));
        let capture = match by_position {
            Some(&id) => id,
            // Before Android 10 there is no list, and screencap takes the position.
            None if ids.is_empty() || ids.contains(&wanted.capture) => wanted.capture,
            None => {
                return Err(DeviceError::Fatal(format!(
                    "the device has no display {}. Give --display a number from 0 to {}",
                    wanted.capture,
                    ids.len() - 1
                )));
            }
        };
        // A foldable moves input display 0 to whichever panel is in use.
        let input = wanted.input.or_else(|| input_id(viewports, capture)).unwrap_or(0);
        Ok(Self { capture: Some(capture), input })
    }

    /// The display with this input id, if `screencap` can capture it.
    pub fn of_input(input: u32, displays: &str, viewports: &str) -> Option<Self> {
        let capture = parse_displays(displays).into_iter().find(|&id| input_id(viewports, id) == Some(input))?;
        Some(Self { capture: Some(capture), input })
    }
}

pub fn parse_displays(text: &str) -> Vec<u64> {
    text.lines().filter_map(|line| line.strip_prefix("Display ").and_then(leading_number)).collect()
}

fn input_id(viewports: &str, capture: u64) -> Option<u32> {
    let unique_id = format!("'local:{capture}'");
    let mut entries = viewports.split("DisplayViewport{");
    let entry = entries.find(|entry| entry.contains(&unique_id) && !entry.contains("isActive=false"))?;
    leading_number(entry.split_once("displayId=")?.1)
}

pub fn leading_number<T: FromStr>(text: &str) -> Option<T> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const DISPLAYS: &str = "Display 4619827259835644672 (HWC display 0): port=0\r\nDisplay 4619827259835644673 (HWC \
                            display 3): port=1\n";
    const VIEWPORTS: &str = "  mViewports=[DisplayViewport{type=INTERNAL, isActive=false, displayId=5, \
        uniqueId='local:4619827259835644672'}, DisplayViewport{type=INTERNAL, isActive=true, displayId=2, \
        uniqueId='local:4619827259835644673'}]";

    fn resolve(wanted: &str, displays: &str) -> Result<(u64, u32), DeviceError> {
        let (capture, input) = crate::config::value::display(wanted).unwrap();
        DisplayIds::resolve(Display { capture, input }, displays, VIEWPORTS)
            .map(|ids| (ids.capture.unwrap(), ids.input))
    }

    #[test]
    fn finds_both_ids_of_a_display() {
        assert_eq!(resolve("0", DISPLAYS), Ok((4619827259835644672, 0)));
        assert_eq!(resolve("1", DISPLAYS), Ok((4619827259835644673, 2)));
        assert_eq!(resolve("4619827259835644673:7", DISPLAYS), Ok((4619827259835644673, 7)));
        assert_eq!(resolve("1", ""), Ok((1, 0)));
        assert!(resolve("2", DISPLAYS).unwrap_err().to_string().contains("from 0 to 1"));
    }

    #[test]
    fn finds_the_capture_id_of_an_active_input_display() {
        let capture = |input| DisplayIds::of_input(input, DISPLAYS, VIEWPORTS).and_then(|ids| ids.capture);
        assert_eq!([2, 5, 7].map(capture), [Some(4619827259835644673), None, None]);
    }
}
