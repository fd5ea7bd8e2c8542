//! llk's folders under the user's home. Each is `None` for a user who has no home.

use std::path::PathBuf;

/// For what llk notes as it runs.
pub fn state_folder() -> Option<PathBuf> {
    Some(redirected().or_else(dirs::state_dir).or_else(dirs::data_local_dir)?.join("llk"))
}

/// For what llk downloads.
pub fn data_folder() -> Option<PathBuf> {
    Some(redirected().or_else(dirs::data_local_dir)?.join("llk"))
}

/// On Windows `dirs` asks the system, which would leave no way to redirect it.
fn redirected() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").filter(|_| cfg!(windows)).map(PathBuf::from)
}
