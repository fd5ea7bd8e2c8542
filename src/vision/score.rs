//! A decision as one score over named signs: a small network whose weights `tools/corpus` fits.

use std::sync::OnceLock;

use serde::Deserialize;

/// What was measured for one decision. A name that comes several times is a series.
#[derive(Clone, Debug, Default)]
pub struct Signs {
    names: Vec<&'static str>,
    values: Vec<f32>,
}

impl Signs {
    pub fn add(&mut self, name: &'static str, value: f32) {
        self.names.push(name);
        self.values.push(value);
    }

    pub fn flag(&mut self, name: &'static str, is_so: bool) {
        self.add(name, f32::from(u8::from(is_so)));
    }

    /// Grey levels or another amount, of which a doubling means as much at any size.
    pub fn amount(&mut self, name: &'static str, amount: f32) {
        self.add(name, (1.0 + amount.max(0.0)).ln());
    }

    pub fn count(&mut self, name: &'static str, count: usize) {
        self.amount(name, count as f32);
    }

    pub fn amounts(&mut self, name: &'static str, amounts: impl IntoIterator<Item = f32>) {
        amounts.into_iter().for_each(|amount| self.amount(name, amount));
    }

    pub fn series(&mut self, name: &'static str, values: impl IntoIterator<Item = f32>) {
        values.into_iter().for_each(|value| self.add(name, value));
    }

    pub fn extend(&mut self, other: &Self) {
        self.names.extend(&other.names);
        self.values.extend(&other.values);
    }

    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// The names as the weights have them: each with its place in its series.
    pub fn keys(&self) -> Vec<String> {
        let place = |at: usize| self.names[..at].iter().filter(|&&name| name == self.names[at]).count();
        self.names.iter().enumerate().map(|(at, name)| format!("{name} {}", place(at))).collect()
    }
}

/// Gives the chance of each of `N` answers.
pub struct Score<const N: usize> {
    pub name: &'static str,
    weights: &'static str,
    network: OnceLock<Network>,
}

/// The score whose weights are in `weights/NAME.json`.
macro_rules! fitted {
    ($name:literal) => {
        $crate::vision::score::Score::new(
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/vision/weights/", $name, ".json")),
        )
    };
}
pub(super) use fitted;

impl<const N: usize> Score<N> {
    pub const fn new(name: &'static str, weights: &'static str) -> Self {
        Self { name, weights, network: OnceLock::new() }
    }

    pub fn chances(&self, signs: &Signs) -> [f32; N] {
        let scores = self.network(signs).scores(&signs.values);
        let highest = scores.iter().copied().fold(f32::MIN, f32::max);
        let odds: [f32; N] = std::array::from_fn(|answer| scores.get(answer).map_or(1.0, |own| (own - highest).exp()));
        odds.map(|own| own / odds.iter().sum::<f32>())
    }

    /// The `signs`, but with those of some `names` as they usually are where the last answer holds.
    pub fn with_usual(&self, signs: &Signs, names: &[&str]) -> Signs {
        let mut mended = signs.clone();
        for ((name, value), input) in signs.names.iter().zip(&mut mended.values).zip(&self.network(signs).signs) {
            if names.contains(name) {
                *value = input.usual;
            }
        }
        mended
    }

    /// Whether this score is among the `decisions`, with exactly the signs that its weights were fitted on.
    #[cfg(test)]
    pub fn is_fitted_on(&self, decisions: &[Decision]) -> bool {
        let fitted_on = Network::parse(self.weights).signs.into_iter().map(|input| input.key);
        decisions.iter().find(|own| own.score == self.name).is_some_and(|own| fitted_on.eq(own.signs.keys()))
    }

    fn network(&self, signs: &Signs) -> &Network {
        self.network.get_or_init(|| Network::parse(self.weights).arranged_for(&signs.keys()))
    }
}

/// Log-odds are kept within this much of even, since no score is as sure as it may claim.
const CERTAIN: f32 = 12.0;

pub fn log_odds(chance: f32) -> f32 {
    (chance / (1.0 - chance)).ln().clamp(-CERTAIN, CERTAIN)
}

#[derive(Deserialize)]
struct Network {
    signs: Vec<Input>,
    layers: Vec<Layer>,
}

#[derive(Clone, Default, Deserialize)]
struct Input {
    key: String,
    /// The values that were seen in fitting. Beyond them the weights mean nothing.
    range: (f32, f32),
    mean: f32,
    usual: f32,
}

#[derive(Deserialize)]
struct Layer {
    /// For each input, its weight in each output.
    weights: Vec<Vec<f32>>,
    biases: Vec<f32>,
}

impl Network {
    fn parse(weights: &str) -> Self {
        serde_json::from_str(weights).expect("the built-in weights are well formed")
    }

    /// A sign that is newer than the weights counts for nothing, so that the reader runs while it is fitted anew.
    fn arranged_for(mut self, keys: &[String]) -> Self {
        let places: Vec<_> = keys.iter().map(|key| self.signs.iter().position(|input| input.key == *key)).collect();
        fn pick<T: Clone + Default>(items: &[T], places: &[Option<usize>]) -> Vec<T> {
            places.iter().map(|place| place.map(|at| items[at].clone()).unwrap_or_default()).collect()
        }
        self.signs = pick(&self.signs, &places);
        if let Some(first) = self.layers.first_mut() {
            first.weights = pick(&first.weights, &places);
        }
        self
    }

    fn scores(&self, values: &[f32]) -> Vec<f32> {
        let Some((first, rest)) = self.layers.split_first() else { return Vec::new() };
        let centred = |(value, input): (&f32, &Input)| value.max(input.range.0).min(input.range.1) - input.mean;
        let hidden = first.apply(values.iter().zip(&self.signs).map(centred));
        rest.iter().fold(hidden, |values, layer| layer.apply(values.into_iter().map(|value| value.max(0.0))))
    }
}

impl Layer {
    fn apply(&self, inputs: impl Iterator<Item = f32>) -> Vec<f32> {
        let mut outputs = self.biases.clone();
        for (input, weights) in inputs.zip(&self.weights).filter(|&(input, _)| input != 0.0) {
            outputs.iter_mut().zip(weights).for_each(|(output, weight)| *output += input * weight);
        }
        outputs
    }
}

/// One use of a score, kept so that the weights can be fitted on what the reader really meets.
pub struct Decision {
    pub score: &'static str,
    /// The cells that it is about: none, one or two.
    pub cells: Vec<usize>,
    pub signs: Signs,
    pub chances: Vec<f32>,
}

#[derive(Default)]
pub struct Decisions(pub Vec<Decision>);

impl Decisions {
    pub fn weigh<const N: usize>(&mut self, score: &Score<N>, cells: &[usize], signs: Signs) -> [f32; N] {
        let chances = score.chances(&signs);
        self.0.push(Decision { score: score.name, cells: cells.to_vec(), signs, chances: chances.into() });
        chances
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second answer scores what `b` has above 1, up to 3.
    const WEIGHTS: &str = r#"{
        "signs": [{"key": "a 0", "range": [0, 9], "mean": 0, "usual": 0}, {"key": "b 0", "range": [0, 3], "mean": 1, "usual": 2}],
        "layers": [{"weights": [[0], [1]], "biases": [0]}, {"weights": [[0, 1]], "biases": [0, 0]}]
    }"#;

    fn signs(b: f32) -> Signs {
        let mut signs = Signs::default();
        [("b", b), ("new", 7.0), ("a", 5.0)].into_iter().for_each(|(name, value)| signs.add(name, value));
        signs
    }

    #[test]
    fn signs_meet_their_weights_by_name_and_within_their_range() {
        let score = Score::<2>::new("test", WEIGHTS);
        for (b, expected) in [(0.0, 0.0), (2.5, 1.5), (100.0, 2.0), (f32::NAN, 0.0)] {
            assert!((log_odds(score.chances(&signs(b))[1]) - expected).abs() < 1e-4, "{b}");
        }
        assert_eq!(score.with_usual(&signs(0.0), &["b"]).values(), [2.0, 7.0, 5.0]);
        let mut decisions = Decisions::default();
        decisions.weigh(&score, &[], signs(0.0));
        assert!(!score.is_fitted_on(&decisions.0));
    }
}
