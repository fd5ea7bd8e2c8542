//! Whether wallpaper shows round the art of the tiles, and how far in.

use crate::vision::compare::{Metric, Overlay};
use crate::vision::contrast::{FLAT, UNLIKE};
use crate::vision::face::{Face, corners};
use crate::vision::numbers::{colour_gap, median, quantile};

/// The share of a change in the corners that reaches the art of a tile which lets wallpaper through.
const LETS_IN: f32 = 0.15;
/// In this share of the pairs, less than that share of the change reaches the middle of an opaque sprite.
const OPAQUE: (f32, f32) = (0.7, 0.3);

/// The metric that forgives as much wallpaper as `twins` show; `None` if the tiles hide it.
pub fn metric(faces: &[Face], cols: usize, figured: &[usize], twins: &[(usize, usize)]) -> Option<Metric> {
    if !corners_follow_place(faces, cols, figured) {
        return None;
    }
    // The shares of a change in the corners that reach the art, and its middle.
    let let_in = |&(a, b): &(usize, usize)| {
        let change = median(corners(1).map(|at| colour_gap(faces[a].colour(at), faces[b].colour(at))));
        let overlay = (change > FLAT).then(|| Overlay::new(&faces[a], &faces[b]))?;
        Some((overlay.distance(Metric::Inner) / change, overlay.distance(Metric::Core) / change))
    };
    let (inner, core): (Vec<f32>, Vec<f32>) = twins.iter().filter_map(let_in).unzip();
    (median(inner) > LETS_IN)
        .then(|| if quantile(core, OPAQUE.0) < OPAQUE.1 { Metric::Sprite } else { Metric::Translucent })
}

/// Whether the corners of the `figured` cells are more like those of a neighbour than of a cell far off.
fn corners_follow_place(faces: &[Face], cols: usize, figured: &[usize]) -> bool {
    /// Roots of grey levels by which they must be, on average; noise and art make less.
    const LEAD: f32 = 0.4;
    let [top_left, top_right, bottom_left, bottom_right] = corners(1);
    let (mut near, mut far, mut count) = (0.0, 0.0, 0.0);
    for (&index, &distant) in figured.iter().zip(figured.iter().cycle().skip(figured.len() / 2)) {
        let facing = [(1, top_right, top_left), (1, bottom_right, bottom_left), (cols, bottom_left, top_left)];
        for (step, own, other) in facing {
            if (step == cols || (index + 1) % cols > 0) && figured.binary_search(&(index + step)).is_ok() {
                let gap =
                    |cell: usize| colour_gap(faces[index].colour(own), faces[cell].colour(other)).min(UNLIKE).sqrt();
                (near, far, count) = (near + gap(index + step), far + gap(distant), count + 1.0);
            }
        }
    }
    far > near + LEAD * count
}
