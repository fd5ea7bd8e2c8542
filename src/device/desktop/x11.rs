//! X11, with or without a window manager.

use std::env;
use std::fmt::Display;

use image::{RgbImage, imageops};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::errors::ReplyError;
use x11rb::image::{BitsPerPixel, ColorComponent, Image, ImageOrder, PixelLayout, ScanlinePad};
use x11rb::protocol::xproto::{self, Atom, AtomEnum, ConnectionExt as _, GetPropertyReply, MapState, Screen};
use x11rb::protocol::xtest::{self, ConnectionExt as _};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::system::{Area, Placement, Spot, Window, WindowId, WindowSystem, from_bgrx};
use crate::device::DeviceError;
use crate::words::phrase;

/// In words of four bytes.
const MAX_PROPERTY: u32 = 4096;
/// How deep a window manager's frames are searched for the window inside.
const FRAME_DEPTH: u32 = 2;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_CLIENT_LIST, _NET_WM_NAME, }
}

pub struct X11 {
    connection: RustConnection,
    screen: Screen,
    atoms: Atoms,
}

impl X11 {
    pub fn connect() -> Result<Self, DeviceError> {
        // XWayland would answer, but shows neither the other windows nor what covers its own.
        if env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty()) {
            return Err(DeviceError::fatal(phrase!("desktop-wayland")));
        }
        let (connection, screen) = RustConnection::connect(None)
            .map_err(|error| DeviceError::fatal(phrase!("x11-missing", cause = error.to_string())))?;
        let atoms = Atoms::new(&connection).map_err(lost)?.reply().map_err(lost)?;
        Ok(Self { screen: connection.setup().roots[screen].clone(), connection, atoms })
    }

    fn property(&self, window: u32, name: impl Into<Atom>) -> Result<GetPropertyReply, ReplyError> {
        self.connection.get_property(false, window, name, AtomEnum::ANY, 0, MAX_PROPERTY)?.reply()
    }

    fn titled(&self, window: u32) -> Result<Option<Window>, ReplyError> {
        let mut name = self.property(window, self.atoms._NET_WM_NAME)?;
        if name.value.is_empty() {
            name = self.property(window, AtomEnum::WM_NAME)?;
        }
        let is_latin1 = name.type_ == Atom::from(AtomEnum::STRING);
        let title =
            if is_latin1 { encoding_rs::mem::decode_latin1(&name.value) } else { String::from_utf8_lossy(&name.value) };
        Ok((!title.is_empty()).then(|| Window { id: window.into(), title: title.into_owned() }))
    }

    fn is_viewable(&self, window: u32) -> Result<bool, ReplyError> {
        Ok(self.connection.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE)
    }

    /// For a desktop on which no window manager keeps a list.
    fn search(&self, parent: u32, depth: u32) -> Result<Vec<Window>, ReplyError> {
        let within = |child| match self.is_viewable(child)?.then(|| self.titled(child)).transpose()? {
            Some(None) if depth > 0 => self.search(child, depth - 1),
            titled => Ok(titled.flatten().into_iter().collect()),
        };
        let mut windows = Vec::new();
        for child in self.connection.query_tree(parent)?.reply()?.children {
            windows.extend(unless_closed(within(child))?.unwrap_or_default());
        }
        Ok(windows)
    }

    fn list(&self) -> Result<Vec<Window>, ReplyError> {
        let managed = self.property(self.screen.root, self.atoms._NET_CLIENT_LIST)?;
        let Some(ids) = managed.value32() else { return self.search(self.screen.root, FRAME_DEPTH) };
        ids.filter_map(|id| unless_closed(self.titled(id)).map(Option::flatten).transpose()).collect()
    }

    fn place(&self, window: u32) -> Result<Placement, ReplyError> {
        let size = self.connection.get_geometry(window)?;
        let corner = self.connection.translate_coordinates(window, self.screen.root, 0, 0)?;
        let is_viewable = self.is_viewable(window)?;
        let (size, corner) = (size.reply()?, corner.reply()?);
        let (left, top, width, height) =
            (corner.dst_x.into(), corner.dst_y.into(), size.width.into(), size.height.into());
        Ok(if is_viewable { Placement::At(Area { left, top, width, height }) } else { Placement::Hidden })
    }

    /// The part of `area` that is on the screen, whose size can change.
    fn on_screen(&self, area: Area) -> Result<Option<Area>, ReplyError> {
        let screen = self.connection.get_geometry(self.screen.root)?.reply()?;
        let clip = |start: i32, length: u32, end: u16| {
            let (start, end) = (start.max(0), start.saturating_add_unsigned(length).min(end.into()));
            (start < end).then(|| (start, end.abs_diff(start)))
        };
        let spans = clip(area.left, area.width, screen.width).zip(clip(area.top, area.height, screen.height));
        Ok(spans.map(|((left, width), (top, height))| Area { left, top, width, height }))
    }

    fn grab(&self, Area { left, top, width, height }: Area) -> Result<Vec<u8>, ReplyError> {
        let (image, visual) =
            Image::get(&self.connection, self.screen.root, left as i16, top as i16, width as u16, height as u16)?;
        let mut visuals = self.screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let visual = visuals.find(|known| known.visual_id == visual).ok_or(x11rb::errors::ParseError::InvalidValue)?;
        let byte = |shift| ColorComponent::new(8, shift);
        let bgrx = PixelLayout::new(byte(16)?, byte(8)?, byte(0)?);
        let image = image.reencode(PixelLayout::from_visual_type(*visual)?, bgrx, self.connection.setup())?;
        Ok(image.convert(ScanlinePad::Pad32, BitsPerPixel::B32, ImageOrder::LsbFirst).data().to_vec())
    }

    fn reaches(&self, window: u32, (x, y): Spot) -> Result<bool, ReplyError> {
        if self.on_screen(Area { left: x, top: y, width: 1, height: 1 })?.is_none() {
            return Ok(false);
        }
        let (root, mut inner) = (self.screen.root, self.screen.root);
        while inner != window && inner != NONE {
            inner = self.connection.translate_coordinates(root, inner, x as i16, y as i16)?.reply()?.child;
        }
        Ok(inner == window)
    }

    fn fake_input(&self, event: u8, detail: u8, (x, y): Spot) -> Result<(), DeviceError> {
        let sent =
            self.connection.xtest_fake_input(event, detail, CURRENT_TIME, self.screen.root, x as i16, y as i16, 0);
        sent.map_err(lost)?.check().map_err(lost)
    }
}

/// Any window can close between two requests.
fn unless_closed<T>(result: Result<T, ReplyError>) -> Result<Option<T>, ReplyError> {
    match result {
        Err(ReplyError::X11Error(_)) => Ok(None),
        result => result.map(Some),
    }
}

fn lost(error: impl Display) -> DeviceError {
    DeviceError::fatal(phrase!("x11-failed", cause = error.to_string()))
}

impl WindowSystem for X11 {
    fn seat(&self) -> String {
        let display = x11rb::reexports::x11rb_protocol::parse_display::parse_display(None);
        display.map(|display| format!("{}:{}", display.host, display.display)).unwrap_or_default()
    }

    fn windows(&self) -> Result<Vec<Window>, DeviceError> {
        self.list().map_err(lost)
    }

    fn placement(&self, window: WindowId) -> Result<Placement, DeviceError> {
        Ok(unless_closed(self.place(window as u32)).map_err(lost)?.unwrap_or(Placement::Closed))
    }

    fn capture(&self, area: Area) -> Result<RgbImage, DeviceError> {
        let beyond = || DeviceError::blank(phrase!("window-off-screen"));
        let part = self.on_screen(area).map_err(lost)?.ok_or_else(beyond)?;
        let picture = from_bgrx(&self.grab(part).map_err(lost)?, (part.width, part.height), 4 * part.width as usize)?;
        if part == area {
            return Ok(picture);
        }
        let mut whole = RgbImage::new(area.width, area.height);
        imageops::replace(&mut whole, &picture, (part.left - area.left).into(), (part.top - area.top).into());
        Ok(whole)
    }

    fn is_uncovered(&self, window: WindowId, spot: Spot) -> Result<bool, DeviceError> {
        Ok(unless_closed(self.reaches(window as u32, spot)).map_err(lost)? == Some(true))
    }

    fn check_may_click(&self) -> Result<(), DeviceError> {
        let xtest = self.connection.extension_information(xtest::X11_EXTENSION_NAME).map_err(lost)?;
        let missing = || DeviceError::fatal(phrase!("x11-no-xtest"));
        xtest.map(drop).ok_or_else(missing)
    }

    fn pointer(&self) -> Result<Spot, DeviceError> {
        let pointer = self.connection.query_pointer(self.screen.root).map_err(lost)?.reply().map_err(lost)?;
        Ok((pointer.root_x.into(), pointer.root_y.into()))
    }

    fn move_pointer(&self, to: Spot) -> Result<(), DeviceError> {
        self.fake_input(xproto::MOTION_NOTIFY_EVENT, 0, to)
    }

    fn set_button(&self, is_down: bool) -> Result<(), DeviceError> {
        // For a left hand, another button is mapped to the first.
        let buttons = self.connection.get_pointer_mapping().map_err(lost)?.reply().map_err(lost)?.map;
        let primary = buttons.iter().position(|&button| button == 1).unwrap_or(0) as u8 + 1;
        let event = if is_down { xproto::BUTTON_PRESS_EVENT } else { xproto::BUTTON_RELEASE_EVENT };
        self.fake_input(event, primary, (0, 0))
    }
}
