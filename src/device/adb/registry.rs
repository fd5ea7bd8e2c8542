//! Reads Windows' registry.

use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr;

use windows_sys::Win32::Foundation::ERROR_SUCCESS;
use windows_sys::Win32::System::Registry::{HKEY_LOCAL_MACHINE, RRF_RT_REG_SZ, RegGetValueW};

const MAX_UNITS: usize = 1024;

/// The text called `name` in a key under `HKEY_LOCAL_MACHINE`.
pub fn machine_text(key: &str, name: &str) -> Option<OsString> {
    let [key, name] = [key, name].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    let mut text = [0u16; MAX_UNITS];
    let mut bytes = size_of_val(&text) as u32;
    // SAFETY: both names end with a null, and `bytes` holds the buffer's size.
    let status = unsafe {
        let (kind, buffer) = (ptr::null_mut(), text.as_mut_ptr().cast());
        RegGetValueW(HKEY_LOCAL_MACHINE, key.as_ptr(), name.as_ptr(), RRF_RT_REG_SZ, kind, buffer, &mut bytes)
    };
    let length = text.iter().position(|&unit| unit == 0)?;
    (status == ERROR_SUCCESS).then(|| OsString::from_wide(&text[..length]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_text_that_every_windows_has() {
        let read = |name| machine_text(r"SOFTWARE\Microsoft\Windows NT\CurrentVersion", name);
        assert!(read("ProductName").unwrap().to_string_lossy().contains("Windows"));
        assert_eq!(read("no such value"), None);
    }
}
