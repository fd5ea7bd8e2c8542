//! Whether wallpaper shows round the art of the tiles, and how far in.

use crate::vision::compare::{Metric, Overlay};
use crate::vision::face::{Face, corners};
use crate::vision::numbers::{colour_gap, median, quantile};

/// Grey levels by which the corners of two twins must differ for the pair to tell anything.
const LEAST_CHANGE: f32 = 8.0;

/// The metric that forgives as much wallpaper as `twins` show; `None` if the tiles hide it.
pub fn metric(faces: &[Face], cols: usize, twins: &[(usize, usize)]) -> Option<Metric> {
    if !corners_follow_place(faces, cols) {
        return None;
    }
    // The shares of a change in the corners that reach the art, and its middle.
    let let_in = |&(a, b): &(usize, usize)| {
        let change = median(corners(1).map(|at| colour_gap(faces[a].colour(at), faces[b].colour(at))));
        let overlay = (change > LEAST_CHANGE).then(|| Overlay::new(&faces[a], &faces[b]))?;
        Some((overlay.distance(Metric::Inner) / change, overlay.distance(Metric::Core) / change))
    };
    let (inner, core): (Vec<f32>, Vec<f32>) = twins.iter().filter_map(let_in).unzip();
    (median(inner) > 0.15).then(|| if quantile(core, 0.7) < 0.3 { Metric::Sprite } else { Metric::Translucent })
}

/// Whether the corners of cells with art are more like those of a neighbour than of a cell far off.
fn corners_follow_place(faces: &[Face], cols: usize) -> bool {
    let figured: Vec<usize> = (0..faces.len()).filter(|&index| faces[index].detail > 5.0).collect();
    let [top_left, top_right, bottom_left, bottom_right] = corners(1);
    let (mut near, mut far, mut count) = (0.0, 0.0, 0.0);
    for (&index, &distant) in figured.iter().zip(figured.iter().cycle().skip(figured.len() / 2)) {
        let facing = [(1, top_right, top_left), (1, bottom_right, bottom_left), (cols, bottom_left, top_left)];
        for (step, own, other) in facing {
            if (step == cols || (index + 1) % cols > 0) && figured.binary_search(&(index + step)).is_ok() {
                let gap =
                    |cell: usize| colour_gap(faces[index].colour(own), faces[cell].colour(other)).min(40.0).sqrt();
                (near, far, count) = (near + gap(index + step), far + gap(distant), count + 1.0);
            }
        }
    }
    far > near + 0.4 * count
}
