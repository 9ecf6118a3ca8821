//! How a world looks.

use core::fmt;

use carom::{Ball, BallId, ObstacleId, ObstacleState};
use embedded_graphics::pixelcolor::{PixelColor, Rgb888, RgbColor, raw::RawData};

use crate::{Blend, smooth::Smoother};

const RAINBOW: [Rgb888; 6] = [
    Rgb888::new(248, 72, 72),
    Rgb888::new(248, 148, 56),
    Rgb888::new(248, 208, 72),
    Rgb888::new(72, 208, 112),
    Rgb888::new(64, 208, 216),
    Rgb888::new(184, 112, 248),
];
const GREY: Rgb888 = Rgb888::new(144, 156, 184);

type BallColours<'a, C> = &'a dyn Fn(BallId, Ball) -> C;
type ObstacleColours<'a, C> = &'a dyn Fn(ObstacleId, ObstacleState) -> Option<C>;

/// The colours and options of [`add_world`](crate::ShapesView::add_world).
///
/// ```
/// use carom::{Ball, BallId};
/// use carom_display::WorldStyle;
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
///
/// let colour = |_: BallId, ball: Ball| if ball.is_asleep() { Rgb565::BLUE } else { Rgb565::RED };
/// let style = WorldStyle::new().with_ball_colours(&colour).with_marks(Rgb565::BLACK);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct WorldStyle<'a, C: 'static> {
    pub(super) palette: [C; RAINBOW.len()],
    pub(super) ball_colours: Option<BallColours<'a, C>>,
    pub(super) outline: Option<C>,
    pub(super) mark: Option<C>,
    pub(super) obstacle: C,
    pub(super) obstacle_colours: Option<ObstacleColours<'a, C>>,
    pub(super) link: C,
    pub(super) fraction: f32,
    pub(super) smoother: Option<&'static Smoother<C>>,
    pub(super) is_shaded: bool,
}

impl<C: PixelColor + From<Rgb888>> WorldStyle<'_, C> {
    /// A style for a dark background: balls in six colours by turns, and all else grey. In one bit
    /// everything is lit, and a dark outline tells touching balls apart.
    pub fn new() -> Self {
        if C::Raw::BITS_PER_PIXEL == 1 {
            return Self::plain(Rgb888::WHITE.into()).with_outlines(Rgb888::BLACK.into());
        }
        Self {
            palette: RAINBOW.map(C::from),
            ..Self::plain(GREY.into())
        }
    }
}

impl<C: PixelColor + From<Rgb888>> Default for WorldStyle<'_, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, C: PixelColor> WorldStyle<'a, C> {
    /// Everything in one colour, with no outlines.
    pub const fn plain(colour: C) -> Self {
        Self {
            palette: [colour; RAINBOW.len()],
            ball_colours: None,
            outline: None,
            mark: None,
            obstacle: colour,
            obstacle_colours: None,
            link: colour,
            fraction: 1.0,
            smoother: None,
            is_shaded: false,
        }
    }

    /// Asks a function for each ball's colour.
    pub const fn with_ball_colours(mut self, colour: BallColours<'a, C>) -> Self {
        self.ball_colours = Some(colour);
        self
    }

    /// Asks a function for the colour of each obstacle and sensor. `None` hides it.
    pub const fn with_obstacle_colours(mut self, colour: ObstacleColours<'a, C>) -> Self {
        self.obstacle_colours = Some(colour);
        self
    }

    /// Sets the colour of links.
    pub const fn with_link_colour(mut self, colour: C) -> Self {
        self.link = colour;
        self
    }

    /// Gives each ball an [outline](crate::Disc::with_outline).
    pub const fn with_outlines(mut self, colour: C) -> Self {
        self.outline = Some(colour);
        self
    }

    /// Gives each ball a [mark](crate::Disc::with_mark) that shows its spin. Default: none.
    pub const fn with_marks(mut self, colour: C) -> Self {
        self.mark = Some(colour);
        self
    }

    /// Gives the world blended edges even in a crisp list, as
    /// [`set_smooth`](crate::ShapesView::set_smooth) would. Default: it is as the list is.
    pub const fn with_smooth_edges(mut self) -> Self
    where
        C: Blend,
    {
        self.smoother = Smoother::new();
        self
    }

    /// Gives each ball [shading](crate::Disc::with_shading), if the world is drawn smooth.
    /// Default: flat colours.
    pub const fn with_shading(mut self) -> Self {
        self.is_shaded = true;
        self
    }

    /// Shows the moment `fraction` of the way through the last step, as
    /// [`Clock::fraction`](carom::Clock::fraction) gives it, for smooth motion at any frame rate.
    /// Default: 1, the step's end.
    pub const fn with_fraction(mut self, fraction: f32) -> Self {
        self.fraction = fraction;
        self
    }
}

impl<C: fmt::Debug> fmt::Debug for WorldStyle<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldStyle")
            .field("outline", &self.outline)
            .field("mark", &self.mark)
            .field("fraction", &self.fraction)
            .finish_non_exhaustive()
    }
}
