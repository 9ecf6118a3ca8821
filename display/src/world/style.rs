//! How a world looks.

use core::fmt;

use carom::{Ball, BallId, Body, BodyId, Joint, JointId, Link, LinkId, ObstacleId, ObstacleState};
use embedded_graphics::pixelcolor::{PixelColor, Rgb888, RgbColor, raw::RawData};

use crate::{Blend, Sprite, smooth::Smoother};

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
type LinkColours<'a, C> = &'a dyn Fn(LinkId, Link) -> Option<C>;
type BallLooks<'a, C> = &'a dyn Fn(BallId, Ball) -> Look<C>;
type BodyColours<'a, C> = &'a dyn Fn(BodyId, Body) -> C;
type BodyLooks<'a, C> = &'a dyn Fn(BodyId, Body) -> Look<C>;
type JointColours<'a, C> = &'a dyn Fn(JointId, Joint) -> Option<C>;

/// How a ball or a body is drawn, as [`WorldStyle::with_ball_looks`] and
/// [`with_body_looks`](WorldStyle::with_body_looks) ask.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Look<C: 'static> {
    /// In its own shape, and the style's colours.
    Plain,
    /// As a sprite that turns with it, scaled so that its longer side is the ball's width. On a
    /// body it has the middle and the longer side of the box round that, at an angle of 0.
    Sprite(&'static Sprite<C>),
    /// The same, but it does not turn.
    UprightSprite(&'static Sprite<C>),
    /// Not at all.
    Hidden,
}

impl<C: PixelColor + fmt::Debug> fmt::Debug for Look<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain => f.write_str("Plain"),
            Self::Sprite(sprite) => f.debug_tuple("Sprite").field(sprite).finish(),
            Self::UprightSprite(sprite) => f.debug_tuple("UprightSprite").field(sprite).finish(),
            Self::Hidden => f.write_str("Hidden"),
        }
    }
}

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
    pub(super) ball_looks: Option<BallLooks<'a, C>>,
    pub(super) outline: Option<C>,
    pub(super) mark: Option<C>,
    pub(super) obstacle: C,
    pub(super) obstacle_colours: Option<ObstacleColours<'a, C>>,
    pub(super) ground_colours: Option<ObstacleColours<'a, C>>,
    pub(super) link: C,
    pub(super) link_colours: Option<LinkColours<'a, C>>,
    pub(super) body_colours: Option<BodyColours<'a, C>>,
    pub(super) body_looks: Option<BodyLooks<'a, C>>,
    pub(super) body_outline: Option<C>,
    pub(super) joint_colours: Option<JointColours<'a, C>>,
    pub(super) fraction: f32,
    pub(super) smoother: Option<&'static Smoother<C>>,
    pub(super) is_shaded: bool,
}

impl<C: PixelColor + From<Rgb888>> WorldStyle<'_, C> {
    /// A style for a dark background: balls and bodies in six colours by turns, and all else grey.
    /// A black outline tells touching bodies apart. In one bit everything is lit, and balls have
    /// that outline too.
    pub fn new() -> Self {
        if C::Raw::BITS_PER_PIXEL == 1 {
            return Self::plain(Rgb888::WHITE.into()).with_outlines(Rgb888::BLACK.into());
        }
        Self {
            palette: RAINBOW.map(C::from),
            body_outline: Some(Rgb888::BLACK.into()),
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
            ball_looks: None,
            outline: None,
            mark: None,
            obstacle: colour,
            obstacle_colours: None,
            ground_colours: None,
            link: colour,
            link_colours: None,
            body_colours: None,
            body_looks: None,
            body_outline: None,
            joint_colours: None,
            fraction: 1.0,
            smoother: None,
            is_shaded: false,
        }
    }

    /// Gives the balls these colours by turns, in the order of [`BallId::index`].
    pub const fn with_palette(mut self, palette: [C; 6]) -> Self {
        self.palette = palette;
        self
    }

    /// Asks a function for each ball's colour.
    pub const fn with_ball_colours(mut self, colour: BallColours<'a, C>) -> Self {
        self.ball_colours = Some(colour);
        self
    }

    /// Asks a function whether each ball is a disc, a sprite or hidden. Default: all are discs.
    ///
    /// ```
    /// # use carom::{Ball, BallId};
    /// # use carom_display::{Look, Sprite, WorldStyle};
    /// # use embedded_graphics::{image::ImageRaw, pixelcolor::BinaryColor};
    /// static WHEEL: Sprite<BinaryColor> =
    ///     Sprite::new(&ImageRaw::<BinaryColor>::new(&[0x40, 0xE0, 0x40], 3));
    ///
    /// let look = |_: BallId, ball: Ball| match ball.tag() {
    ///     1 => Look::Sprite(&WHEEL),
    ///     2 => Look::Hidden,
    ///     _ => Look::Plain,
    /// };
    /// let style = WorldStyle::new().with_ball_looks(&look);
    /// ```
    pub const fn with_ball_looks(mut self, look: BallLooks<'a, C>) -> Self {
        self.ball_looks = Some(look);
        self
    }

    /// Asks a function for the colour of the [`Ground`](crate::Ground) under each open chain or
    /// segment. `None` leaves it empty, which is the default.
    pub const fn with_ground_colours(mut self, colour: ObstacleColours<'a, C>) -> Self {
        self.ground_colours = Some(colour);
        self
    }

    /// Asks a function for the colour of each obstacle and sensor. `None` hides it.
    pub const fn with_obstacle_colours(mut self, colour: ObstacleColours<'a, C>) -> Self {
        self.obstacle_colours = Some(colour);
        self
    }

    /// Asks a function for each body's colour. Default: those of balls, by turns.
    pub const fn with_body_colours(mut self, colour: BodyColours<'a, C>) -> Self {
        self.body_colours = Some(colour);
        self
    }

    /// Asks a function whether each body is plain, a sprite or hidden. Default: all are plain.
    pub const fn with_body_looks(mut self, look: BodyLooks<'a, C>) -> Self {
        self.body_looks = Some(look);
        self
    }

    /// Sets the colour of the pixel all round each body and each joint's pin. `None` leaves it out,
    /// which halves the slots of most bodies. Default: black, or none in a [plain](Self::plain) style.
    pub const fn with_body_outlines(mut self, colour: Option<C>) -> Self {
        self.body_outline = colour;
        self
    }

    /// Asks a function for the colour of each joint. `None` hides it. Default: that of links.
    pub const fn with_joint_colours(mut self, colour: JointColours<'a, C>) -> Self {
        self.joint_colours = Some(colour);
        self
    }

    /// Sets the colour of links and joints.
    pub const fn with_link_colour(mut self, colour: C) -> Self {
        self.link = colour;
        self
    }

    /// Asks a function for the colour of each link, in place of that one. `None` hides it.
    pub const fn with_link_colours(mut self, colour: LinkColours<'a, C>) -> Self {
        self.link_colours = Some(colour);
        self
    }

    /// Gives each ball and body an [outline](crate::Disc::with_outline).
    pub const fn with_outlines(mut self, colour: C) -> Self {
        (self.outline, self.body_outline) = (Some(colour), Some(colour));
        self
    }

    /// Gives each ball a [mark](crate::Disc::with_mark) that shows its spin, and so each body
    /// that is one circle and can turn. Default: only those bodies, in the colour of their outline.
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

    /// Gives each ball, and each body that is one circle, [shading](crate::Disc::with_shading), if
    /// the world is drawn smooth. Default: flat colours.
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

    /// Whether every ball is a disc with no trim, in the palette's colours, at the step's end.
    pub(super) fn has_plain_balls(&self) -> bool {
        !self.asks_about_balls() && self.outline.is_none() && self.fraction == 1.0
    }

    /// Whether it needs more of a ball than its place and its size.
    pub(super) fn asks_about_balls(&self) -> bool {
        self.ball_looks.is_some() || self.ball_colours.is_some() || self.mark.is_some()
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
