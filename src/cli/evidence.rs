//! Keeps the last frames of a failed run, with what the bot made of them drawn on.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::bot::Snapshot;
use crate::files::picture;
use crate::report::annotate::annotate;
use crate::words::phrase;

const RUNS_KEPT: usize = 10;
const MOVES_DRAWN: usize = 6;

/// The folder that the frames went to; `None` if there are none, or no folder takes them.
pub fn save(snapshots: &[Snapshot]) -> Option<PathBuf> {
    snapshots.first()?;
    let roots = [
        dirs::cache_dir().map(|cache| cache.join("llk").join("failures")),
        Some(std::env::temp_dir().join("llk-failures")),
    ];
    roots.into_iter().flatten().find_map(|root| {
        save_under(&root, snapshots)
            .inspect_err(|error| {
                log::warn!("{}", phrase!("frames-not-saved", folder = root.display(), cause = error.to_string()))
            })
            .ok()
    })
}

fn save_under(root: &Path, snapshots: &[Snapshot]) -> io::Result<PathBuf> {
    fs::create_dir_all(root)?;
    forget_old_runs(root)?;
    let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let folder = root.join(format!("run-{seconds}-{}", std::process::id()));
    fs::create_dir(&folder)?;
    for (snapshot, number) in snapshots.iter().zip(1..) {
        picture::save(&folder.join(format!("frame-{number}.png")), &snapshot.picture)?;
        if let Some(belief) = &snapshot.belief {
            let moves = &belief.moves[..belief.moves.len().min(MOVES_DRAWN)];
            let drawn =
                annotate(&snapshot.picture, &belief.lattice, &belief.board, &belief.doubtful, &belief.rules, moves);
            picture::save(&folder.join(format!("frame-{number}-annotated.png")), &drawn)?;
        }
    }
    Ok(folder)
}

fn forget_old_runs(root: &Path) -> io::Result<()> {
    let is_run = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().starts_with("run-");
    let mut runs: Vec<PathBuf> = fs::read_dir(root)?.flatten().filter(is_run).map(|entry| entry.path()).collect();
    runs.sort();
    for old in runs.iter().rev().skip(RUNS_KEPT - 1) {
        // Another llk may be clearing up at the same time.
        let _ = fs::remove_dir_all(old);
    }
    Ok(())
}
