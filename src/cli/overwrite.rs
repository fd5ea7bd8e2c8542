//! Keeps the pictures that a command draws from replacing anything but an earlier drawing.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use image::ImageFormat;

use super::status::Status;
use crate::config::buttons::FOLDER_SUFFIX;
use crate::config::{Config, ConfigFile};
use crate::files::picture::format_to_save;
use crate::files::store::resolve;

/// Refuses a name for a `drawing` or a `gif` that is taken by the `input`, the config or a file of another sort.
pub fn check(
    drawing: Option<&Path>,
    gif: Option<&Path>,
    input: Option<&Path>,
    (file, config): (&ConfigFile, &Config),
) -> anyhow::Result<()> {
    let refuse = |output: &Path, reason: &str| {
        Err(Status::Usage.error(format!("{} {reason}: give the output another name", output.display())))
    };
    for output in drawing.into_iter().chain(gif) {
        let target = resolve(output).unwrap_or_else(|_| output.to_owned());
        let is_output = |other: &Path| resolve(other).is_ok_and(|other| other == target);
        let is_among_buttons = target.parent().is_some_and(|folder| folder.to_string_lossy().ends_with(FOLDER_SUFFIX));
        if input.is_some_and(is_output) || is_output(file.path()) {
            return refuse(output, "is an input");
        }
        if is_among_buttons || config.buttons.values().any(|entry| is_output(&file.beside(&entry.picture))) {
            return refuse(output, "is where a taught button's picture is kept");
        }
        if is_other_than_a_picture(&target) {
            return refuse(output, "exists and is no picture");
        }
        if drawing.is_some_and(is_output) && gif.is_some_and(is_output) {
            return refuse(output, "is named twice");
        }
    }
    match drawing.map(|path| (path, format_to_save(path))) {
        Some((path, Err(error))) => Err(Status::Usage.error(format!("{}: {error}", path.display()))),
        _ => Ok(()),
    }
}

/// Whether it holds something that neither its name nor its first bytes show to be a picture.
fn is_other_than_a_picture(path: &Path) -> bool {
    let mut start = Vec::new();
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
        && ImageFormat::from_path(path).is_err()
        && !File::open(path)
            .and_then(|file| file.take(32).read_to_end(&mut start))
            .is_ok_and(|_| image::guess_format(&start).is_ok())
}
