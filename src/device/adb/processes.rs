//! What starting an adb server needs to know and do about processes on Windows.

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::path::PathBuf;

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::ProcessStatus::K32EnumProcesses;
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_NAME_WIN32, PROCESS_QUERY_LIMITED_INFORMATION, QueryFullProcessImageNameW,
};

const MAX_PROCESSES: usize = 8192;
const MAX_PATH_UNITS: usize = 1024;

/// A child inherits these even when it is given others, so that `llk play | more` would never end.
pub fn keep_standard_handles_from_children() {
    for handle in [io::stdin().as_raw_handle(), io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        // SAFETY: only a flag of the handle changes, and an invalid handle makes the call fail.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// The files of the processes that may be asked for theirs.
pub fn running_programs() -> Vec<PathBuf> {
    let (mut ids, mut bytes) = (vec![0u32; MAX_PROCESSES], 0);
    // SAFETY: the buffer's size in bytes is passed with it.
    unsafe { K32EnumProcesses(ids.as_mut_ptr(), size_of_val(ids.as_slice()) as u32, &mut bytes) };
    ids.into_iter().take(bytes as usize / size_of::<u32>()).filter_map(program_of).collect()
}

fn program_of(id: u32) -> Option<PathBuf> {
    // SAFETY: OpenProcess returns null or a handle that is ours to close.
    let process = unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) };
    let process = OwnedHandle::try_from(process).ok()?;
    let (mut path, mut length) = ([0; MAX_PATH_UNITS], MAX_PATH_UNITS as u32);
    // SAFETY: the handle is open, and `length` holds the buffer's size.
    let found = unsafe {
        QueryFullProcessImageNameW(process.as_raw_handle(), PROCESS_NAME_WIN32, path.as_mut_ptr(), &mut length)
    };
    (found != 0).then(|| OsString::from_wide(&path[..length as usize]).into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn this_program_is_among_the_running_ones() {
        let this = std::env::current_exe().unwrap();
        assert!(super::running_programs().iter().any(|program| program.file_name() == this.file_name()));
    }
}
