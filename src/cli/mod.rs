//! Flags and the glue between the parts; one file a command.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;

use crate::game::{Gravity, Matching, Rules, text};
use crate::{plan, vision};

#[derive(Parser)]
enum Command {
    Solve {
        file: PathBuf,
        #[arg(long)]
        json: bool,
        #[arg(long, default_value = "link")]
        rules: String,
        #[arg(long, default_value = "none")]
        gravity: Gravity,
        #[arg(long, default_value = "yes")]
        edge_paths: String,
        #[arg(long, default_value_t = 1000)]
        budget_ms: u64,
        #[arg(long)]
        grid: Option<String>,
        #[arg(long, value_delimiter = ',')]
        bounds: Vec<f64>,
    },
}

pub fn run() -> ExitCode {
    solve(Command::parse()).unwrap_or_else(|error| {
        eprintln!("llk: {error:#}");
        ExitCode::from(if error.is::<vision::NoBoard>() { 4 } else { 1 })
    })
}

fn solve(command: Command) -> anyhow::Result<ExitCode> {
    let Command::Solve { file, rules, gravity, edge_paths, budget_ms, grid, bounds, .. } = command;
    let matching = if rules == "cross" { Matching::Cross } else { Matching::Link };
    let rules = Rules { matching, gravity, edge_paths: edge_paths == "yes", ..Rules::default() };
    let bytes = std::fs::read(file)?;
    let (lattice, board) = match std::str::from_utf8(&bytes) {
        Ok(lines) => (None, text::parse(lines)?),
        Err(_) => {
            let picture = image::load_from_memory(&bytes)?.into_rgb8();
            let lattice = match (grid.as_ref().and_then(|grid| grid.split_once('x')), &bounds[..]) {
                (Some((rows, cols)), &[left, top, right, bottom]) => {
                    vision::Lattice { left, top, right, bottom, rows: rows.parse()?, cols: cols.parse()? }
                }
                _ => vision::find(&picture, matching, &vision::GridHint::default())?,
            };
            let reading = vision::read(&picture, matching, &lattice)?;
            (Some(reading.lattice), reading.board)
        }
    };
    let deadline = Instant::now() + Duration::from_millis(budget_ms);
    let budget = plan::Budget { work: u64::MAX, expired: &|| Instant::now() >= deadline };
    let plan = plan::solve(&board, &rules, &plan::Hints::default(), budget);
    let taps = |step: &crate::game::Move| step.taps().iter().map(|cell| [cell.row, cell.col]).collect::<Vec<_>>();
    let moves: Vec<_> = plan.moves.iter().map(|step| serde_json::json!({ "taps": taps(step) })).collect();
    let answer = serde_json::json!({
        "grid": lattice, "board": board.to_rows(), "moves": moves, "remaining": plan.remaining, "outcome": plan.outcome,
    });
    println!("{answer}");
    Ok(ExitCode::from(if plan.remaining == 0 { 0 } else { 3 }))
}
