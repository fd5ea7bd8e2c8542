//! The ids by which `screencap` and `input` know a screen.

use std::str::FromStr;

use super::link::Link;
use super::shell::Shell;
use crate::device::DeviceError;
use crate::words::phrase;

const LIST_SCREENS: &str = "dumpsys SurfaceFlinger --display-id | grep -E '^Display [0-9]'";
const LIST_VIEWPORTS: &str = "dumpsys display | grep -E 'DisplayViewport'";

/// A screen as the user names it: `CAPTURE` or `CAPTURE:INPUT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// A position, from 0, in `dumpsys SurfaceFlinger --display-id`, or an id from that list.
    pub capture: u64,
    /// The id that `input -d` takes; looked up if absent.
    pub input: Option<u32>,
}

/// One screen as `screencap` and `input` know it. The default is whichever Android picks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DisplayIds {
    pub capture: Option<u64>,
    pub input: u32,
}

/// The device's two lists: of what can be captured, and of where touches can go.
pub struct Displays {
    screens: Vec<Screen>,
    viewports: Vec<Viewport>,
}

struct Screen {
    id: u64,
    port: Option<u32>,
    name: String,
    is_virtual: bool,
}

struct Viewport {
    input: u32,
    unique_id: String,
    port: Option<u32>,
    is_active: bool,
    is_virtual: bool,
}

impl Displays {
    pub fn of(link: &Link) -> Result<Self, DeviceError> {
        let mut shell = Shell::open(link)?;
        let mut run = |command| shell.run(command).map_err(|error| link.lost(error));
        let screens = run(LIST_SCREENS)?;
        // The second list is slow, and one screen leaves nothing to match.
        let viewports = if screens.matches("Display ").count() > 1 { run(LIST_VIEWPORTS)? } else { String::new() };
        Ok(Self::parse(&screens, &viewports))
    }

    fn parse(screens: &str, viewports: &str) -> Self {
        let screen = |line: &str| {
            Some(Screen {
                id: leading_number(line.strip_prefix("Display ")?)?,
                port: number_after(line, " port="),
                name: text_after(line, "displayName=\"", '"'),
                is_virtual: line.contains("(Virtual"),
            })
        };
        let viewport = |entry: &str| {
            Some(Viewport {
                input: number_after(entry, "displayId=")?,
                unique_id: text_after(entry, "uniqueId='", '\''),
                port: number_after(entry, "physicalPort="),
                is_active: !entry.contains("isActive=false"),
                is_virtual: entry.contains("type=VIRTUAL"),
            })
        };
        Self {
            screens: screens.lines().filter_map(screen).collect(),
            viewports: viewports.split("DisplayViewport{").filter_map(viewport).collect(),
        }
    }

    /// In the order in which [`Display`] counts them.
    pub fn ids(&self) -> Vec<u64> {
        self.screens.iter().map(|screen| screen.id).collect()
    }

    pub fn named(&self, wanted: Display) -> Result<DisplayIds, DeviceError> {
        let ids = self.ids();
        let by_position = usize::try_from(wanted.capture).ok().and_then(|position| ids.get(position));
        let capture = match by_position {
            Some(&id) => id,
            // Before Android 10 there is no list, and screencap takes the position.
            None if ids.is_empty() || ids.contains(&wanted.capture) => wanted.capture,
            None => {
                let (wanted, last) = (wanted.capture.to_string(), ids.len() - 1);
                return Err(DeviceError::fatal(phrase!("no-such-display", wanted = wanted, last = last)));
            }
        };
        // A foldable moves input display 0 to whichever panel is in use.
        let viewport = self.active_viewports().find(|viewport| self.screen_behind(viewport) == Some(capture));
        let input = wanted.input.or(viewport.map(|viewport| viewport.input)).unwrap_or(0);
        Ok(DisplayIds { capture: Some(capture), input })
    }

    /// The display with this input id, if it can be captured. The main one always can.
    pub fn with_input(&self, input: u32) -> Option<DisplayIds> {
        let viewport = self.active_viewports().find(|viewport| viewport.input == input);
        let capture = viewport.and_then(|viewport| self.screen_behind(viewport));
        (capture.is_some() || input == 0).then_some(DisplayIds { capture, input })
    }

    fn active_viewports(&self) -> impl Iterator<Item = &Viewport> {
        self.viewports.iter().filter(|viewport| viewport.is_active)
    }

    fn screen_behind(&self, viewport: &Viewport) -> Option<u64> {
        let only = |fits: &dyn Fn(&Screen) -> bool| {
            let mut screens =
                self.screens.iter().filter(|screen| screen.is_virtual == viewport.is_virtual && fits(screen));
            screens.next().filter(|_| screens.next().is_none()).map(|screen| screen.id)
        };
        if viewport.is_virtual {
            // The lists share no id for these: only a name, or being the only one, tells.
            let is_alone = self.viewports.iter().all(|other| !other.is_virtual || other.input == viewport.input);
            only(&|screen| viewport.unique_id.split(',').any(|part| part == screen.name))
                .or_else(|| only(&|_| is_alone))
        } else {
            only(&|screen| viewport.unique_id == format!("local:{}", screen.id))
                .or_else(|| only(&|screen| screen.port.is_some() && screen.port == viewport.port))
        }
    }
}

fn number_after(text: &str, name: &str) -> Option<u32> {
    leading_number(text.split_once(name)?.1)
}

fn text_after(text: &str, opening: &str, closing: char) -> String {
    let value = text.split_once(opening).and_then(|(_, rest)| rest.split(closing).next());
    value.unwrap_or_default().to_owned()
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
        Displays::parse(displays, VIEWPORTS)
            .named(Display { capture, input })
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
        let capture = |input| Displays::parse(DISPLAYS, VIEWPORTS).with_input(input).and_then(|ids| ids.capture);
        assert_eq!([2, 5, 7].map(capture), [Some(4619827259835644673), None, None]);
    }

    fn capture_of(input: u32, screens: &str, viewports: &str) -> Option<Option<u64>> {
        Displays::parse(screens, viewports).with_input(input).map(|ids| ids.capture)
    }

    #[test]
    fn the_main_display_is_the_panel_in_use_by_its_id_or_its_port() {
        let panels = "Display 71 (HWC display 0): port=129 displayName=\"outer\"\nDisplay 72 (HWC display 1): port=4\n";
        let main = |fields: &str| {
            let dark = "DisplayViewport{type=INTERNAL, isActive=false, displayId=1, uniqueId='local:0'}";
            capture_of(0, panels, &format!("[{dark}, DisplayViewport{{type=INTERNAL, displayId=0, {fields}}}]"))
        };
        assert_eq!(main("uniqueId='local:71', physicalPort=null"), Some(Some(71)));
        assert_eq!(main("uniqueId='local:72'"), Some(Some(72)));
        assert_eq!(main("uniqueId='local:inner', physicalPort=4"), Some(Some(72)));
        assert_eq!(main("uniqueId='local:inner'"), Some(None));
    }

    #[test]
    fn a_virtual_display_is_known_by_its_name_or_by_being_the_only_one() {
        let one = "Display 71 (HWC display 0): port=0\nDisplay 90 (Virtual display): displayName=\"cast\"\n";
        let two = format!("{one}Display 91 (Virtual display): displayName=\"mirror\"\n");
        let viewport = |id| format!("DisplayViewport{{type=VIRTUAL, isActive=true, displayId=8, uniqueId='{id}'}}");
        assert_eq!(capture_of(8, one, &viewport("overlay:2")), Some(Some(90)));
        assert_eq!(capture_of(8, &two, &viewport("virtual:org.tool,2000,mirror,0")), Some(Some(91)));
        assert_eq!(capture_of(8, &two, &viewport("overlay:2")), None);
    }
}
