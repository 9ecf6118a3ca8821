//! Moving shapes on small displays, with no flicker, no frame buffer and few bytes.
//!
//! Each frame, list what is on screen in [`Shapes`], back to front. A [`Renderer`] compares the
//! list with the last one and sends what changed, in its final colour, to any embedded-graphics
//! `DrawTarget`, or hands it over as [`Patch`]es for DMA and async drivers.
//!
//! ```
//! use carom_display::{Disc, Label, Renderer, Shapes};
//! use embedded_graphics::{mono_font::ascii::FONT_6X10, pixelcolor::Rgb565, prelude::*};
//! # let mut display = embedded_graphics::mock_display::MockDisplay::new();
//! # display.set_allow_overdraw(true);
//!
//! let mut shapes = Shapes::<Rgb565, 16>::new();
//! let mut renderer = Renderer::<Rgb565, 16>::new();
//! let mut buffer = [Rgb565::BLACK; 640];
//! for x in 10..50 {
//!     shapes.clear();
//!     shapes.add(Disc::new([x as f32, 30.0], 8.0, Rgb565::RED))?;
//!     shapes.add(Label::new([2.0, 2.0], format_args!("x = {x}"), &FONT_6X10, Rgb565::WHITE))?;
//!     renderer.present(&shapes, Rgb565::BLACK, &mut buffer, &mut display)?;
//! }
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! [`ShapesView::add_world`] lists a whole `carom` world in one call.
//!
//! Coordinates are pixels with y down. The pixel in column `i` spans `i` to `i + 1`. Shapes land on
//! whole pixels, unless the list is [smooth](ShapesView::set_smooth). Whatever lies off the panel
//! is clipped. A shape with no size, or with a NaN in it, is skipped, and so is a disc, ring,
//! polygon or ground that reaches past ±10,000,000.

#![no_std]

mod area;
mod background;
mod blend;
mod camera;
mod error;
mod hsl;
mod list;
mod raster;
mod render;
mod shape;
mod slot;
mod smooth;
mod sprite;
mod world;

pub use background::{Backdrop, Background, Wallpaper};
pub use blend::Blend;
pub use camera::Camera;
pub use error::{Error, PresentError};
pub use hsl::Hsl;
pub use list::{Shapes, ShapesView};
pub use render::{Frame, Patch, Renderer};
pub use shape::{Arrow, Disc, Ground, Image, Label, Line, Polygon, Rect, Ring, Shape};
pub use sprite::Sprite;
pub use world::{Look, SceneLooks, WorldStyle};

// For the code that `include_scene!` writes, whose crate may not depend on embedded-graphics.
#[doc(hidden)]
pub use embedded_graphics::pixelcolor;
