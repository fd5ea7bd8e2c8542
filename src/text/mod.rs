//! From a picture to lines of text, with PaddleOCR's two models: one finds the lines, the other spells each.

mod find;
mod line;
mod models;
mod reader;
mod spell;

pub use line::Line;
pub use models::{HUB, MODELS, Model};
pub use reader::{Reader, TextError};
