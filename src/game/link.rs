//! Link rules: two tiles of a kind vanish if a path of at most two corners joins them.

use super::{Board, Cell, EMPTY};

/// A (row, column) that may lie on the border: -1, or one past the last.
pub type Waypoint = (i32, i32);

/// The ends and corners of a shortest path among those with the fewest corners.
pub fn path(board: &Board, from: Cell, to: Cell, edge_paths: bool) -> Option<Vec<Waypoint>> {
    if from == to || !board.contains(from) || !board.contains(to) || board[from] <= EMPTY || board[from] != board[to] {
        return None;
    }
    let (start, end) = ((from.row as i32, from.col as i32), (to.row as i32, to.col as i32));
    let rim = i32::from(edge_paths);
    // Every such path has a middle leg along one row or one column; the outer legs may have no length.
    let along_rows = (-rim..board.rows() as i32 + rim).map(|row| [start, (row, start.1), (row, end.1), end]);
    let along_cols = (-rim..board.cols() as i32 + rim).map(|col| [start, (start.0, col), (end.0, col), end]);
    let open = |at: Waypoint| at == start || at == end || board.with_border(at.0, at.1) == Some(EMPTY);
    along_rows
        .chain(along_cols)
        .filter(|points| points.windows(2).all(|leg| leg_points(leg[0], leg[1]).all(open)))
        .map(|points| {
            let mut corners = points.to_vec();
            corners.dedup();
            corners
        })
        .min_by_key(|corners| (corners.len(), length(corners)))
}

/// Every point of a straight leg, both ends included.
pub fn leg_points(from: Waypoint, to: Waypoint) -> impl Iterator<Item = Waypoint> {
    let step = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    (0..=length(&[from, to])).map(move |n| (from.0 + n * step.0, from.1 + n * step.1))
}

fn length(points: &[Waypoint]) -> i32 {
    points.windows(2).map(|leg| (leg[0].0 - leg[1].0).abs() + (leg[0].1 - leg[1].1).abs()).sum()
}
