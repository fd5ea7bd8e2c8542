//! Loads the models and runs them.

use std::path::{Path, PathBuf};

use image::RgbImage;
use rayon::prelude::*;
use rten_tensor::prelude::*;
use rten_tensor::{NdTensor, Tensor};

use super::models::{FINDER, Model, SPELLER};
use super::{Line, find, spell};
use crate::raster::Area;

pub struct Reader {
    finder: rten::Model,
    speller: rten::Model,
    /// The character of each of the speller's classes.
    alphabet: Vec<char>,
}

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("{} is no text model that llk can use ({cause}); `llk models --fetch` gets it anew", path.display())]
    Unusable { path: PathBuf, cause: String },
    #[error("a text model failed ({0}); `llk models` checks the files")]
    Failed(String),
}

impl Reader {
    /// `folder` holds the [`MODELS`](super::MODELS) under their names.
    pub fn load(folder: &Path) -> Result<Self, TextError> {
        let unusable = |model: Model, cause: String| TextError::Unusable { path: folder.join(model.name), cause };
        let load = |model: Model| {
            rten::Model::load_file(folder.join(model.name)).map_err(|error| unusable(model, error.to_string()))
        };
        let (finder, speller) = (load(FINDER)?, load(SPELLER)?);
        let characters = speller.metadata().get("character");
        let alphabet = spell::alphabet(characters.ok_or_else(|| unusable(SPELLER, "it lists no characters".into()))?);
        Ok(Self { finder, speller, alphabet })
    }

    /// The lines of text in `picture`, from the top down.
    pub fn read(&self, picture: &RgbImage) -> Result<Vec<Line>, TextError> {
        let areas = find::lines(run(&self.finder, &find::input(picture))?.data().unwrap_or_default(), picture);
        let spell = |area: Area| {
            let chances = run(&self.speller, &spell::input(picture, area))?;
            Ok(spell::line(chances.data().unwrap_or_default(), &self.alphabet, area))
        };
        // One line is too little work to share among threads.
        let spelt: Result<Vec<_>, TextError> = rten::thread_pool().run(|| areas.into_par_iter().map(spell).collect());
        let mut lines: Vec<Line> = spelt?.into_iter().flatten().collect();
        lines.sort_by_key(|line| (line.area.top, line.area.left));
        Ok(lines)
    }
}

/// Both models take blue, green and red planes with levels from -1 to 1.
fn run(model: &rten::Model, picture: &RgbImage) -> Result<Tensor<f32>, TextError> {
    let shape = [1, 3, picture.height() as usize, picture.width() as usize];
    let plane = |channel: usize| picture.pixels().map(move |pixel| f32::from(pixel[channel]) / 127.5 - 1.0);
    let input = NdTensor::from_data(shape, [2, 1, 0].into_iter().flat_map(plane).collect::<Vec<f32>>());
    let output = model.run_one(input.into(), None).map_err(|error| TextError::Failed(error.to_string()))?;
    output.try_into().map_err(|error: rten::TryFromValueError| TextError::Failed(error.to_string()))
}
