//! `llk completions`

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Status, output};

const EXAMPLES: &str = "\
Examples:
  llk completions bash > ~/.local/share/bash-completion/completions/llk
  llk completions fish > ~/.config/fish/completions/llk.fish
  llk completions powershell | Out-String | Invoke-Expression";

/// Print a script that completes llk's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    // Into memory first: the generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "llk", &mut script);
    output::print(String::from_utf8_lossy(&script))?;
    Ok(Status::Done)
}
