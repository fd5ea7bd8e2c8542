//! Picks the window that the user means by part of its title.

use super::system::Window;
use crate::device::DeviceError;
use crate::words::phrase;

/// Case does not matter, and a whole title beats any that only holds the text.
pub fn choose(mut windows: Vec<Window>, text: &str) -> Result<Window, DeviceError> {
    // A terminal shows the running command as its title.
    windows.retain(|window| !window.title.trim().is_empty() && !window.title.contains("--window"));
    let wanted = text.trim().to_lowercase();
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<&Window> {
        windows.iter().filter(|window| fits(window.title.trim().to_lowercase().as_str())).collect()
    };
    let whole = those(&|title| title == wanted);
    let matches = if whole.is_empty() { those(&|title| title.contains(&wanted)) } else { whole };
    let problem = match matches.as_slice() {
        [only] => return Ok((*only).clone()),
        [] if windows.is_empty() => phrase!("window-none-open"),
        [] => phrase!("window-no-match", text = format!("{text:?}"), titles = list(&windows)),
        several => phrase!("window-several-match", text = format!("{text:?}"), titles = list(several.iter().copied())),
    };
    Err(DeviceError::fatal(problem))
}

/// Quoted, since a web page chooses its own title.
fn list<'a>(windows: impl IntoIterator<Item = &'a Window>) -> String {
    windows.into_iter().map(|window| format!("\n  {:?}", window.title)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(titles: &[&str], text: &str) -> Result<u64, String> {
        let windows = titles.iter().zip(0..).map(|(title, id)| Window { id, title: title.to_string() }).collect();
        super::choose(windows, text).map(|window| window.id).map_err(|error| error.to_string())
    }

    #[test]
    fn part_of_a_title_will_do_but_not_of_the_terminals() {
        assert_eq!(choose(&["llk play --window shisen", "Mail", "Shisen-Sho"], "shisen"), Ok(2));
        assert_eq!(choose(&["连连看 - 帮助", "连连看"], "连连看"), Ok(1));
    }

    #[test]
    fn none_or_several_are_listed_as_plain_text() {
        let titles = ["Onet 1", "Onet 2", "\x1b[2JMail"];
        assert!(choose(&titles, "Onet").unwrap_err().ends_with("others:\n  \"Onet 1\"\n  \"Onet 2\""));
        assert!(choose(&titles, "Tiles").unwrap_err().ends_with("\"Onet 2\"\n  \"\\u{1b}[2JMail\""));
        assert!(choose(&[""], "Onet").unwrap_err().contains("Start the game"));
    }
}
