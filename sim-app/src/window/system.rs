//! Reaching the system's windows, or saying why that cannot be done.

use std::fmt;

use winit::event_loop::EventLoop;

/// No window could be opened, for this cause.
#[derive(Debug)]
pub struct NoScreen(String);

impl NoScreen {
    pub fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        // winit starts with the place in its own source.
        let place = cause
            .split_once(": ")
            .filter(|_| cause.starts_with("os error at "));
        let cause = place.map_or(&*cause, |(_, rest)| rest);
        Self(cause.trim_end_matches('.').to_owned())
    }
}

impl fmt::Display for NoScreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no screen to open a window on ({})", self.0)
    }
}

impl std::error::Error for NoScreen {}

pub fn connect<Event>() -> Result<EventLoop<Event>, NoScreen> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    check_libraries()?;
    EventLoop::with_user_event().build().map_err(NoScreen::new)
}

/// winit panics without the first two of these, and does not say which of the others it lacks.
#[cfg(all(unix, not(target_vendor = "apple")))]
fn check_libraries() -> Result<(), NoScreen> {
    /// Its name, its package on Debian and Ubuntu, and whether it loads.
    type Library = (&'static str, &'static str, fn() -> bool);
    const LIBRARIES: [Library; 6] = [
        ("libxkbcommon", "libxkbcommon0", || {
            xkbcommon_dl::xkbcommon_option().is_some()
        }),
        ("libxkbcommon-x11", "libxkbcommon-x11-0", || {
            xkbcommon_dl::x11::xkbcommon_x11_option().is_some()
        }),
        ("libX11", "libx11-6", || x11_dl::xlib::Xlib::open().is_ok()),
        ("libX11-xcb", "libx11-xcb1", || {
            x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()
        }),
        ("libXcursor", "libxcursor1", || {
            x11_dl::xcursor::Xcursor::open().is_ok()
        }),
        ("libXi", "libxi6", || {
            x11_dl::xinput2::XInput2::open().is_ok()
        }),
    ];

    // This is how winit chooses.
    let is_set = |name| std::env::var(name).is_ok_and(|value| !value.is_empty());
    let needed = if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        &LIBRARIES[..1]
    } else if is_set("DISPLAY") {
        &LIBRARIES
    } else {
        return Ok(());
    };
    match needed.iter().find(|(_, _, loads)| !loads()) {
        Some((name, package, _)) => Err(NoScreen(format!(
            "the system library {name} is missing: on Debian or Ubuntu, install {package}"
        ))),
        None => Ok(()),
    }
}
