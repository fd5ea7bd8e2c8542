//! The largest boards that docs/files.md promises to read from a picture.

use llk::game::Board;
use llk::sim::{Look, Overlay, Scene, Wallpaper};

use crate::harness::Sandbox;

/// Draws a full square board in `board.png`, and gives it with its bounds.
fn draw(sandbox: &Sandbox, side: usize) -> (Board, String) {
    let mut tiles: Vec<i32> = (0..side * side).map(|index| (index / 2 % 16 + 1) as i32).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut tiles);
    let board = Board::from_rows(&tiles.chunks(side).collect::<Vec<_>>());
    let look = Look { screen: (1800, 2200), wallpaper: Wallpaper::Gradient, noise: 0, ..Look::random(1) };
    let mut scene = Scene::new(look, side, side);
    scene.draw(&board, &Overlay::default()).save(sandbox.path("board.png")).unwrap();
    (board, format!("{:?}", scene.bounds()))
}

fn assert_read(sandbox: &Sandbox, board: &Board, flags: &[&str]) {
    let answer = sandbox.run(&[&["solve", "board.png", "--json", "--budget-ms", "0"], flags].concat()).json();
    let read: Vec<Vec<i32>> = serde_json::from_value(answer["board"].clone()).unwrap();
    assert_eq!(Board::from_rows(&read), crate::fixtures::in_reading_order(board));
}

#[test]
fn a_board_of_58_a_side_is_found() {
    let sandbox = Sandbox::new();
    let (board, _) = draw(&sandbox, 58);
    assert_read(&sandbox, &board, &[]);
}

#[test]
fn a_board_of_60_a_side_is_read_where_its_grid_is_given() {
    let sandbox = Sandbox::new();
    let (board, bounds) = draw(&sandbox, 60);
    assert_read(&sandbox, &board, &["--grid", "60x60", "--bounds", &bounds]);
}
