//! The pictures that the page was sent. An action names the one that the person was looking at.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, RgbImage, imageops};
use serde_json::{Value, json};

use super::refusal::Refusal;

const KEPT: usize = 6;
/// One for each page that may be editing at a time.
const HELD: usize = 4;
/// A screen is shrunk by a whole factor until its long side is at most this.
const LONGEST_SIDE: u32 = 1400;

#[derive(Default)]
pub struct Gallery {
    /// The latest last.
    stills: VecDeque<Still>,
    /// Those that a person draws on, which must outlast whatever other pages are sent meanwhile.
    held: VecDeque<Still>,
    admitted: u64,
}

#[derive(Clone)]
pub struct Still {
    pub id: u64,
    picture: Arc<RgbImage>,
}

impl Gallery {
    /// A screen that has not changed keeps its id, so that it is sent only once.
    pub fn admit(&mut self, picture: Arc<RgbImage>) -> Still {
        if let Some(known) = self.stills.back().filter(|still| still.picture == picture) {
            return known.clone();
        }
        self.admitted += 1;
        let still = Still { id: self.admitted, picture };
        self.stills.push_back(still.clone());
        self.stills.drain(..self.stills.len().saturating_sub(KEPT));
        still
    }

    pub fn picture(&self, id: u64) -> Result<Arc<RgbImage>, Refusal> {
        let still = self.stills.iter().chain(&self.held).find(|still| still.id == id);
        still.map(|still| Arc::clone(&still.picture)).ok_or(Refusal::ScreenChanged)
    }

    pub fn hold(&mut self, id: u64) -> Result<(), Refusal> {
        self.held.push_back(Still { id, picture: self.picture(id)? });
        self.held.drain(..self.held.len().saturating_sub(HELD));
        Ok(())
    }
}

impl Still {
    pub fn to_json(&self) -> Value {
        let (width, height) = self.picture.dimensions();
        let factor = width.max(height).div_ceil(LONGEST_SIDE);
        let shrunk = (factor > 1).then(|| imageops::thumbnail(&*self.picture, width / factor, height / factor));
        json!({ "id": self.id, "size": [width, height], "url": data_url(shrunk.as_ref().unwrap_or(&self.picture)) })
    }
}

/// `None` for a picture with no pixels.
pub fn data_url(picture: &RgbImage) -> Option<String> {
    let mut jpeg = Cursor::new(Vec::new());
    picture.write_to(&mut jpeg, ImageFormat::Jpeg).ok()?;
    Some(jpeg_url(jpeg.get_ref()))
}

pub fn jpeg_url(jpeg: &[u8]) -> String {
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg))
}
