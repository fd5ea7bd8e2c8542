//! macOS. Positions are in points; a Retina capture has two pixels for each.

use core_foundation::base::{CFType, TCFType};
use core_foundation::dictionary::CFDictionary;
use core_foundation::number::CFNumber;
use core_foundation::string::{CFString, CFStringRef};
use core_graphics::access::ScreenCaptureAccess;
use core_graphics::display::CGDisplay;
use core_graphics::event::{CGEvent, CGEventTapLocation, CGEventType, CGMouseButton, EventField};
use core_graphics::event_source::{CGEventSource, CGEventSourceStateID};
use core_graphics::geometry::{CGPoint, CGRect, CGSize};
use core_graphics::window::{
    CGWindowID, CGWindowListOption, copy_window_info, create_image, kCGNullWindowID, kCGWindowAlpha, kCGWindowBounds,
    kCGWindowImageDefault, kCGWindowIsOnscreen, kCGWindowLayer, kCGWindowListOptionAll,
    kCGWindowListOptionIncludingWindow, kCGWindowListOptionOnScreenAboveWindow, kCGWindowListOptionOnScreenOnly,
    kCGWindowName, kCGWindowNumber,
};
use image::RgbImage;

use super::system::{Area, Placement, Spot, Window, WindowId, WindowSystem, from_bgrx};
use crate::device::DeviceError;
use crate::words::phrase;

/// From the Dock's layer up, the system keeps windows over a whole display that show nothing and let clicks through.
const DOCK_LAYER: f64 = 20.0;
/// The pointer is listed as a window too.
const CURSOR_LAYER: f64 = 2_147_483_630.0;

#[link(name = "ApplicationServices", kind = "framework")]
unsafe extern "C" {
    safe fn AXIsProcessTrusted() -> u8;
}

pub struct Quartz;

/// What the window server says of one window.
struct Info {
    id: WindowId,
    title: String,
    bounds: CGRect,
    layer: f64,
    is_shown: bool,
}

impl Quartz {
    pub fn connect() -> Result<Self, DeviceError> {
        // Without it, windows have no titles and captures show only the wallpaper.
        if ScreenCaptureAccess.preflight() || ScreenCaptureAccess.request() {
            return Ok(Self);
        }
        Err(DeviceError::fatal(phrase!("macos-needs-screen-recording")))
    }
}

/// Front to back.
fn list(which: CGWindowListOption, relative_to: WindowId) -> Vec<Info> {
    let Some(entries) = copy_window_info(which, relative_to as CGWindowID) else { return Vec::new() };
    // SAFETY: each entry of this list is a dictionary with strings for keys.
    entries.iter().filter_map(|entry| read(&unsafe { CFDictionary::wrap_under_get_rule(entry.cast()) })).collect()
}

fn read(entry: &CFDictionary<CFString, CFType>) -> Option<Info> {
    // SAFETY: these are constant strings of the framework's.
    let [number, name, bounds, layer, alpha, is_on_screen] = unsafe {
        [kCGWindowNumber, kCGWindowName, kCGWindowBounds, kCGWindowLayer, kCGWindowAlpha, kCGWindowIsOnscreen]
            .map(|key: CFStringRef| entry.find(CFString::wrap_under_get_rule(key)))
    };
    let value = |value: &CFType| value.downcast::<CFNumber>()?.to_f64();
    Some(Info {
        id: value(&*number?)? as WindowId,
        title: name.and_then(|name| name.downcast::<CFString>()).map(|name| name.to_string()).unwrap_or_default(),
        bounds: CGRect::from_dict_representation(&bounds?.downcast::<CFDictionary>()?)?,
        layer: value(&*layer?)?,
        // The key is absent for a window that is not on the screen.
        is_shown: is_on_screen.is_some() && value(&*alpha?)? > 0.0,
    })
}

fn point((x, y): Spot) -> CGPoint {
    CGPoint::new(x.into(), y.into())
}

fn event(make: impl FnOnce(CGEventSource) -> Result<CGEvent, ()>) -> Result<CGEvent, DeviceError> {
    let event = CGEventSource::new(CGEventSourceStateID::HIDSystemState).and_then(make);
    event.map_err(|()| DeviceError::fatal(phrase!("macos-no-mouse")))
}

fn mouse_event(kind: CGEventType, at: Spot) -> Result<CGEvent, DeviceError> {
    event(|source| CGEvent::new_mouse_event(source, kind, point(at), CGMouseButton::Left))
}

impl WindowSystem for Quartz {
    /// Each user has their own folder for claims.
    fn seat(&self) -> String {
        "macos".into()
    }

    fn windows(&self) -> Result<Vec<Window>, DeviceError> {
        let of_apps =
            list(kCGWindowListOptionOnScreenOnly, kCGNullWindowID.into()).into_iter().filter(|it| it.layer == 0.0);
        Ok(of_apps.map(|Info { id, title, .. }| Window { id, title }).collect())
    }

    fn placement(&self, window: WindowId) -> Result<Placement, DeviceError> {
        let find = |which, relative_to| list(which, relative_to).into_iter().find(|info| info.id == window);
        // A minimised window is only in the list of all, which is long.
        let info = find(kCGWindowListOptionIncludingWindow, window);
        Ok(match info.or_else(|| find(kCGWindowListOptionAll, kCGNullWindowID.into())) {
            None => Placement::Closed,
            Some(Info { is_shown: false, .. }) => Placement::Hidden,
            Some(Info { bounds: CGRect { origin, size }, .. }) => Placement::At(Area {
                left: origin.x as i32,
                top: origin.y as i32,
                width: size.width as u32,
                height: size.height as u32,
            }),
        })
    }

    fn capture(&self, area: Area) -> Result<RgbImage, DeviceError> {
        let bounds = CGRect::new(&point((area.left, area.top)), &CGSize::new(area.width.into(), area.height.into()));
        let image = create_image(bounds, kCGWindowListOptionOnScreenOnly, kCGNullWindowID, kCGWindowImageDefault);
        let image = image.filter(|image| image.bits_per_pixel() == 32 && image.bits_per_component() == 8);
        let image = image.ok_or_else(|| DeviceError::blank(phrase!("macos-no-picture")))?;
        from_bgrx(image.data().bytes(), (image.width() as u32, image.height() as u32), image.bytes_per_row())
    }

    fn is_uncovered(&self, window: WindowId, spot: Spot) -> Result<bool, DeviceError> {
        let displays =
            CGDisplay::active_displays().unwrap_or_default().into_iter().map(|id| CGDisplay::new(id).bounds());
        let Some(display) = displays.into_iter().find(|display| display.contains(&point(spot))) else {
            return Ok(false);
        };
        let covers = |Info { bounds, layer, is_shown, .. }: &Info| {
            let fills_display = bounds.size.width >= display.size.width && bounds.size.height >= display.size.height;
            let is_overlay = *layer >= CURSOR_LAYER || (*layer >= DOCK_LAYER && fills_display);
            *is_shown && !is_overlay && bounds.contains(&point(spot))
        };
        Ok(!list(kCGWindowListOptionOnScreenAboveWindow, window).iter().any(covers))
    }

    fn check_may_click(&self) -> Result<(), DeviceError> {
        if AXIsProcessTrusted() != 0 { Ok(()) } else { Err(DeviceError::fatal(phrase!("macos-needs-accessibility"))) }
    }

    fn pointer(&self) -> Result<Spot, DeviceError> {
        let CGPoint { x, y } = event(CGEvent::new)?.location();
        Ok((x.round() as i32, y.round() as i32))
    }

    fn move_pointer(&self, to: Spot) -> Result<(), DeviceError> {
        mouse_event(CGEventType::MouseMoved, to).map(|event| event.post(CGEventTapLocation::HID))
    }

    fn set_button(&self, is_down: bool) -> Result<(), DeviceError> {
        let kind = if is_down { CGEventType::LeftMouseDown } else { CGEventType::LeftMouseUp };
        let event = mouse_event(kind, self.pointer()?)?;
        event.set_integer_value_field(EventField::MOUSE_EVENT_CLICK_STATE, 1);
        event.post(CGEventTapLocation::HID);
        Ok(())
    }
}
