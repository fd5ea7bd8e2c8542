//! Windows. The functions called here check the window handles that they are given, so a stale one is harmless.

use std::{io, ptr};

use image::RgbImage;
use windows_sys::Win32::Foundation::{HWND, LPARAM, POINT, RECT};
use windows_sys::Win32::Graphics::Dwm::{DWMWA_CLOAKED, DwmGetWindowAttribute};
use windows_sys::Win32::Graphics::Gdi::{
    BI_RGB, BITMAPINFO, BITMAPINFOHEADER, BitBlt, ClientToScreen, CreateCompatibleBitmap, CreateCompatibleDC,
    DIB_RGB_COLORS, DeleteDC, DeleteObject, GetDC, GetDIBits, MONITOR_DEFAULTTONULL, MonitorFromPoint, ReleaseDC,
    SRCCOPY, SelectObject,
};
use windows_sys::Win32::UI::HiDpi::{DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    INPUT, INPUT_0, INPUT_MOUSE, MOUSEEVENTF_LEFTDOWN, MOUSEEVENTF_LEFTUP, MOUSEEVENTF_RIGHTDOWN, MOUSEEVENTF_RIGHTUP,
    MOUSEINPUT, SendInput,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    EnumWindows, GA_ROOT, GetAncestor, GetClientRect, GetCursorPos, GetSystemMetrics, GetWindowTextW, IsIconic,
    IsWindowVisible, SM_SWAPBUTTON, SetCursorPos, WindowFromPoint,
};
use windows_sys::core::BOOL;

use super::system::{Area, Placement, Spot, Window, WindowId, WindowSystem, from_bgrx};
use crate::device::DeviceError;
use crate::words::{Phrase, phrase};

const MAX_TITLE: usize = 512;

pub struct Win32;

impl Win32 {
    pub fn connect() -> Result<Self, DeviceError> {
        // Otherwise, on a scaled display, Windows reports made-up coordinates.
        // SAFETY: takes no pointer.
        unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
        Ok(Self)
    }
}

fn handle(window: WindowId) -> HWND {
    ptr::without_provenance_mut(window as usize)
}

/// A window on another virtual desktop, or of a suspended app, counts as visible but is cloaked.
fn is_shown(window: HWND) -> bool {
    let mut cloaked = 0u32;
    // SAFETY: the attribute is a 32-bit number, as is the place given for it.
    unsafe {
        DwmGetWindowAttribute(window, DWMWA_CLOAKED as u32, (&raw mut cloaked).cast(), size_of::<u32>() as u32);
        IsWindowVisible(window) != 0 && cloaked == 0
    }
}

/// The screen and the pointer are out of reach while the lock screen or a security prompt shows.
fn check(succeeded: bool, action: fn() -> Phrase) -> Result<(), DeviceError> {
    if succeeded {
        return Ok(());
    }
    let cause = io::Error::last_os_error().to_string();
    Err(DeviceError::blank(phrase!("windows-denied", action = action(), cause = cause)))
}

impl WindowSystem for Win32 {
    /// Each user has their own folder for claims.
    fn seat(&self) -> String {
        "windows".into()
    }

    fn windows(&self) -> Result<Vec<Window>, DeviceError> {
        unsafe extern "system" fn note(window: HWND, list: LPARAM) -> BOOL {
            // SAFETY: `list` is the vector below, which outlives the enumeration.
            unsafe { &mut *(list as *mut Vec<HWND>) }.push(window);
            true.into()
        }
        let mut handles = Vec::<HWND>::new();
        // SAFETY: `note` is called only before this returns.
        unsafe { EnumWindows(Some(note), &raw mut handles as LPARAM) };
        let describe = |window: HWND| {
            let mut title = [0; MAX_TITLE];
            // SAFETY: the buffer's length is passed with it.
            let length = unsafe { GetWindowTextW(window, title.as_mut_ptr(), MAX_TITLE as i32) };
            Window { id: window.addr() as WindowId, title: String::from_utf16_lossy(&title[..length as usize]) }
        };
        Ok(handles.into_iter().filter(|&window| is_shown(window)).map(describe).collect())
    }

    fn placement(&self, window: WindowId) -> Result<Placement, DeviceError> {
        let (window, mut size, mut corner) = (handle(window), RECT::default(), POINT::default());
        // SAFETY: both pointers are to locals.
        let (exists, is_minimised) = unsafe {
            (GetClientRect(window, &mut size) != 0 && ClientToScreen(window, &mut corner) != 0, IsIconic(window) != 0)
        };
        Ok(match (exists, is_minimised || !is_shown(window)) {
            (false, _) => Placement::Closed,
            (_, true) => Placement::Hidden,
            _ => Placement::At(Area {
                left: corner.x,
                top: corner.y,
                width: size.right as u32,
                height: size.bottom as u32,
            }),
        })
    }

    /// From the screen, since a window that draws with the GPU is black in its own device context.
    fn capture(&self, area: Area) -> Result<RgbImage, DeviceError> {
        let (width, height, stride) = (area.width as i32, area.height as i32, 4 * area.width as usize);
        let top_row_first = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width,
            biHeight: -height,
            biPlanes: 1,
            biBitCount: 32,
            biCompression: BI_RGB,
            ..BITMAPINFOHEADER::default()
        };
        let mut format = BITMAPINFO { bmiHeader: top_row_first, ..BITMAPINFO::default() };
        let mut bytes = vec![0u8; stride * area.height as usize];
        // SAFETY: `bytes` holds the picture that `format` describes. Each object is freed once, and a null one only
        // makes the calls fail.
        unsafe {
            let screen = GetDC(ptr::null_mut());
            let (memory, bitmap) = (CreateCompatibleDC(screen), CreateCompatibleBitmap(screen, width, height));
            let original = SelectObject(memory, bitmap);
            let is_copied = BitBlt(memory, 0, 0, width, height, screen, area.left, area.top, SRCCOPY) != 0;
            SelectObject(memory, original);
            let rows =
                GetDIBits(memory, bitmap, 0, area.height, bytes.as_mut_ptr().cast(), &mut format, DIB_RGB_COLORS);
            let result = check(is_copied && rows == height, || phrase!("windows-capture"));
            DeleteObject(bitmap);
            DeleteDC(memory);
            ReleaseDC(ptr::null_mut(), screen);
            result?;
        }
        from_bgrx(&bytes, (area.width, area.height), stride)
    }

    fn is_uncovered(&self, window: WindowId, (x, y): Spot) -> Result<bool, DeviceError> {
        let point = POINT { x, y };
        // SAFETY: none of these takes a pointer to memory.
        let (monitor, on_top) =
            unsafe { (MonitorFromPoint(point, MONITOR_DEFAULTTONULL), GetAncestor(WindowFromPoint(point), GA_ROOT)) };
        Ok(!monitor.is_null() && on_top == handle(window))
    }

    fn pointer(&self) -> Result<Spot, DeviceError> {
        let mut point = POINT::default();
        // SAFETY: the pointer is to a local.
        check(unsafe { GetCursorPos(&mut point) } != 0, || phrase!("windows-use-mouse")).map(|()| (point.x, point.y))
    }

    fn move_pointer(&self, (x, y): Spot) -> Result<(), DeviceError> {
        // SAFETY: takes no pointer.
        check(unsafe { SetCursorPos(x, y) } != 0, || phrase!("windows-use-mouse"))
    }

    fn set_button(&self, is_down: bool) -> Result<(), DeviceError> {
        // SAFETY: takes no pointer.
        let is_left_handed = unsafe { GetSystemMetrics(SM_SWAPBUTTON) } != 0;
        let flags = match (is_left_handed, is_down) {
            (false, true) => MOUSEEVENTF_LEFTDOWN,
            (false, false) => MOUSEEVENTF_LEFTUP,
            (true, true) => MOUSEEVENTF_RIGHTDOWN,
            (true, false) => MOUSEEVENTF_RIGHTUP,
        };
        let mi = MOUSEINPUT { dwFlags: flags, ..MOUSEINPUT::default() };
        let input = INPUT { r#type: INPUT_MOUSE, Anonymous: INPUT_0 { mi } };
        // SAFETY: the count and the size describe `input`.
        check(unsafe { SendInput(1, &input, size_of::<INPUT>() as i32) } == 1, || phrase!("windows-use-mouse"))
    }
}
