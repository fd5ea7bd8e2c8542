//! How finding a board scales, and what knowing it saves: `cargo bench --bench vision`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use llk::game::{Board, Matching};
use llk::sim::{Art, Face, Look, Overlay, Scene, Wallpaper};
use llk::vision::{self, GridHint};

const RUNS: usize = 7;
const PHONE: (u32, u32) = (1080, 2400);

struct Times {
    finding: Duration,
    reading: Duration,
    recognising: Duration,
}

/// The shortest of several runs, which other programs disturb least.
fn fastest<T>(work: impl Fn() -> T) -> Duration {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..RUNS).map(once).min().unwrap_or_default()
}

fn measure(screen: (u32, u32), (rows, cols): (usize, usize), face: Face) -> Times {
    let look = Look { screen, face, art: Art::Sweets, wallpaper: Wallpaper::Busy, aspect: 1.0, ..Look::random(1) };
    let mut values: Vec<i32> = (0..rows * cols).map(|tile| (tile / 2 % 36) as i32 + 1).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut values);
    let board = Board::from_fn(rows, cols, |cell| values[cell.row * cols + cell.col]);
    let picture = Scene::new(look, rows, cols).draw(&board, &Overlay::default());

    let find = || vision::find(&picture, Matching::Link, &GridHint::default()).expect("the board is found");
    let lattice = find();
    let read = || vision::read(&picture, Matching::Link, &lattice).expect("the board is read");
    let kinds = read().kinds;
    let recognise = || board.cells().map(|cell| kinds.recognise(&picture, &lattice, cell)).collect::<Vec<_>>();
    Times { finding: fastest(find), reading: fastest(read), recognising: fastest(recognise) }
}

fn main() {
    println!("screen     board  tiles       find ms  read ms  re-read ms  first look / re-read  pixels  time");
    let cases = [
        ((540, 1200), (18, 8), Face::Outlined),
        (PHONE, (18, 8), Face::Outlined),
        ((2160, 4800), (18, 8), Face::Outlined),
        (PHONE, (18, 8), Face::Frameless),
        (PHONE, (32, 32), Face::Outlined),
    ];
    let mut smallest = None;
    for (screen, size, face) in cases {
        let Times { finding, reading, recognising } = measure(screen, size, face);
        let (pixels, first_look) = (f64::from(screen.0 * screen.1), finding + reading);
        let (least_pixels, least_time) = *smallest.get_or_insert((pixels, first_look));
        let [finding, reading, re_reading] = [finding, reading, recognising].map(|time| 1000.0 * time.as_secs_f64());
        println!(
            "{:<10} {:<6} {:<10} {finding:>8.1} {reading:>8.1} {re_reading:>11.1} {:>20.0}x {:>6.0}x {:>4.1}x",
            format!("{}x{}", screen.0, screen.1),
            format!("{}x{}", size.0, size.1),
            format!("{face:?}"),
            first_look.div_duration_f64(recognising),
            pixels / least_pixels,
            first_look.div_duration_f64(least_time),
        );
    }
}
