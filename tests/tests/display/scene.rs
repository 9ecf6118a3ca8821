//! Random scenes of every shape, and random ways for them to change.

use carom::{Axis, Vec2};
use carom_display::{
    Arrow, Disc, Error, Ground, Image, Label, Line, Polygon, Rect, Ring, ShapesView, Sprite,
};
use embedded_graphics::{
    image::GetPixel,
    mono_font::{MonoFont, ascii::FONT_4X6, iso_8859_1::FONT_6X10},
    pixelcolor::Rgb888,
    prelude::*,
    text::Alignment,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::panel::Colour;

const PALETTE: [Rgb888; 4] = [Rgb888::BLACK, Rgb888::WHITE, Rgb888::YELLOW, Rgb888::BLUE];
const FONTS: [&MonoFont; 2] = [&FONT_4X6, &FONT_6X10];
/// The kinds of shape. Any higher number is a small disc.
const KINDS: u8 = 28;
const EXTREMES: [f32; 14] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    f32::MIN_POSITIVE,
    0.0,
    1e-3,
    16_384.0,
    24_000.0,
    32_000.0,
    32_767.5,
    65_536.0,
    1e7,
    2_147_483_648.0,
    1e20,
];

pub fn colour<C: Colour>(index: usize) -> C {
    PALETTE[index % PALETTE.len()].into()
}

/// An image of diagonal stripes, in any colour type.
struct Stripes<C>([C; 3]);

impl<C> OriginDimensions for Stripes<C> {
    fn size(&self) -> Size {
        Size::new(31, 19)
    }
}

impl<C: Colour> GetPixel for Stripes<C> {
    type Color = C;

    fn pixel(&self, point: Point) -> Option<C> {
        assert!(self.bounding_box().contains(point));
        Some(self.0[(point.x + point.y) as usize / 2 % 3])
    }
}

pub fn sprite<C: Colour>() -> &'static Sprite<C> {
    let stripes = Box::leak(Box::new(Stripes([0, 1, 3].map(colour::<C>))));
    Box::leak(Box::new(Sprite::new(stripes).with_transparent(colour(0))))
}

/// The makings of any shape. Each kind uses what it needs.
#[derive(Clone, Debug)]
pub struct Item {
    kind: u8,
    is_smooth: bool,
    /// The start and the sweep of an arc, or the turn of anything else.
    angles: [f32; 2],
    colour: usize,
    points: [Vec2; 4],
    size: f32,
    width: f32,
    text: String,
}

impl Item {
    pub fn list<C: Colour>(
        &self,
        shapes: &mut ShapesView<C>,
        sprite: &'static Sprite<C>,
    ) -> Result<(), Error> {
        let Self {
            points: [a, b, c, d],
            size,
            width,
            angles: [angle, sweep],
            ..
        } = *self;
        let [ink, second, third] = [0, 1, 2].map(|step| colour::<C>(self.colour + step));
        let label = |font: usize| Label::new(a, &self.text, FONTS[font], ink);
        let arc = Ring::new(a, size, ink).with_arc(angle, sweep);
        shapes.set_smooth(self.is_smooth);
        match self.kind {
            0 => shapes.add(Disc::new(a, size, ink).with_outline(second)),
            1 => shapes.add(
                Disc::new(a, size, ink)
                    .with_mark(angle, second)
                    .with_outline(second),
            ),
            2 => shapes.add(
                Disc::new(a, size, ink)
                    .with_mark(angle, second)
                    .with_outline(third),
            ),
            3 => shapes.add(Ring::new(a, size, ink).with_width(width)),
            4 => shapes.add(Ring::new(a, size, ink).with_width(width).with_stipple()),
            5 => shapes.add(Line::new(a, b, ink)),
            6 => shapes.add(Line::new(a, b, ink).with_width(width)),
            7 => shapes.add(Line::new(a, b, ink).with_width(width).with_dashes(3.0)),
            8 => shapes.add(Arrow::new(a, b, ink).with_width(width)),
            9 => shapes.add(Arrow::new(a, b, ink).with_dashes(2.0)),
            10 => shapes.add(Rect::from_corner(a, [size * 2.0, b.y], ink)),
            11 => shapes.add(Rect::from_centre(a, [size * 2.0, b.y], ink).with_border(width)),
            12 => shapes.add(Rect::from_corner(a, [size, size], ink).with_stipple()),
            13 => shapes.add(Polygon::new([a, b, c], ink)),
            14 => shapes.add(Polygon::new([a, b, c, d], ink).with_stipple()),
            15 => shapes.add(label(0)),
            16 => shapes.add(
                label(1)
                    .with_alignment(Alignment::Center)
                    .with_background(second),
            ),
            17 => shapes.add(Image::from_centre(a, sprite)),
            18 => shapes.add(Disc::new(a, size, ink)),
            19 => shapes.add(Disc::new(a, size, ink).with_shading()),
            20 => shapes.add(
                Disc::new(a, size, ink)
                    .with_shading()
                    .with_mark(angle, second),
            ),
            21 => shapes.add(arc.with_width(width)),
            22 => shapes.add(arc.with_width(size)),
            23 => shapes.add(arc.with_width(width).with_stipple()),
            24 => shapes.add(Polygon::new([a, b, c, d], ink)),
            25 => shapes.add(Ground::new([a, b, c, d], ink)),
            26 => shapes.add(
                Image::from_centre(a, sprite)
                    .with_angle(angle)
                    .with_scale(width),
            ),
            27 => shapes.add(Image::from_corner(a, sprite).with_flip(Axis::X)),
            kind if kind % 2 == 0 => shapes.add(Disc::new(a, 3.0, ink).with_shading()),
            _ => shapes.add(Disc::new(a, 3.0, ink)),
        }
    }
}

/// A number from `usual`, and now and then an extreme one.
pub fn number(usual: std::ops::Range<f32>) -> impl Strategy<Value = f32> {
    let extreme = (select(&EXTREMES), select(&[-1.0, 1.0])).prop_map(|(size, sign)| size * sign);
    prop_oneof![60 => usual, 2 => extreme, 1 => -40_000f32..40_000.0, 1 => any::<u32>().prop_map(f32::from_bits)]
}

fn text() -> impl Strategy<Value = String> {
    vec(select(&['0', '1', 'W', ' ', 'é', '€', '😀', '\n']), 0..14).prop_map(String::from_iter)
}

fn item() -> impl Strategy<Value = Item> {
    let point = || (number(-20.0..110.0), number(-20.0..90.0)).prop_map(|(x, y)| Vec2::new(x, y));
    let points = [point(), point(), point(), point()];
    (
        (0..KINDS + 12, any::<bool>()),
        [number(-7.0..7.0), number(-7.0..7.0)],
        0..4usize,
        points,
        number(0.0..24.0),
        number(0.0..7.0),
        text(),
    )
        .prop_map(
            |((kind, is_smooth), angles, colour, points, size, width, text)| Item {
                kind,
                is_smooth,
                angles,
                colour,
                points,
                size,
                width,
                text,
            },
        )
}

#[derive(Clone, Debug)]
pub enum Edit {
    Insert(Item),
    Remove,
    Duplicate,
    BringToFront,
    Move(f32, f32),
    MoveAllAfter(f32, f32),
    Resize(f32),
    Turn(usize, f32),
    MoveCorner(usize, f32, f32),
    Resmooth,
    Recolour,
    Retype(String),
    Become(u8),
}

impl Edit {
    pub fn apply(&self, items: &mut Vec<Item>, place: usize) {
        if let Self::Insert(item) = self {
            return items.insert(place % (items.len() + 1), item.clone());
        }
        let Some(at) = place.checked_rem(items.len()) else {
            return;
        };
        let shift = |item: &mut Item, x, y| item.points = item.points.map(|p| p + Vec2::new(x, y));
        match *self {
            Self::Insert(_) => unreachable!(),
            Self::Remove => drop(items.remove(at)),
            Self::Duplicate => items.push(items[at].clone()),
            Self::BringToFront => items[at..].rotate_left(1),
            Self::Move(x, y) => shift(&mut items[at], x, y),
            Self::MoveAllAfter(x, y) => items[at..].iter_mut().for_each(|item| shift(item, x, y)),
            Self::Resize(by) => items[at].size += by,
            Self::Turn(which, by) => items[at].angles[which] += by,
            Self::MoveCorner(which, x, y) => items[at].points[which] += Vec2::new(x, y),
            Self::Resmooth => items[at].is_smooth ^= true,
            Self::Recolour => items[at].colour += 1,
            Self::Retype(ref text) => items.iter_mut().for_each(|item| item.text.clone_from(text)),
            Self::Become(kind) => items[at].kind = kind,
        }
    }
}

fn edit() -> impl Strategy<Value = Edit> {
    let step = || (-3f32..3.0, -3f32..3.0);
    prop_oneof![
        2 => item().prop_map(Edit::Insert),
        2 => Just(Edit::Remove),
        1 => Just(Edit::Duplicate),
        2 => Just(Edit::BringToFront),
        6 => step().prop_map(|(x, y)| Edit::Move(x, y)),
        1 => step().prop_map(|(x, y)| Edit::MoveAllAfter(x, y)),
        2 => (-3f32..3.0).prop_map(Edit::Resize),
        2 => (0..2usize, -1f32..1.0).prop_map(|(which, by)| Edit::Turn(which, by)),
        2 => (0..4usize, step()).prop_map(|(which, (x, y))| Edit::MoveCorner(which, 9.0 * x, 9.0 * y)),
        1 => Just(Edit::Resmooth),
        1 => Just(Edit::Recolour),
        1 => text().prop_map(Edit::Retype),
        1 => (0..KINDS).prop_map(Edit::Become),
    ]
}

/// A sequence of frames, each a few edits away from the last.
pub fn film() -> impl Strategy<Value = Vec<Vec<Item>>> {
    film_of(0..40)
}

/// The same, starting with this many items.
pub fn film_of(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec<Item>>> {
    let frames = vec(vec((edit(), 0..1000usize), 0..5), 1..8);
    (vec(item(), count), frames).prop_map(|(mut items, frames)| {
        let mut film = vec![items.clone()];
        for edits in frames {
            edits
                .iter()
                .for_each(|(edit, place)| edit.apply(&mut items, *place));
            film.push(items.clone());
        }
        film
    })
}

/// Lists as many of the items as fit, and checks that one which does not changes nothing.
pub fn list<C: Colour>(items: &[Item], shapes: &mut ShapesView<C>, sprite: &'static Sprite<C>) {
    shapes.clear();
    for item in items {
        let len = shapes.len();
        if let Err(error) = item.list(shapes, sprite) {
            assert_eq!((error, shapes.len()), (Error::ListFull, len));
        }
    }
}
