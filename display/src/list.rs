//! The list of what is on screen.

use core::{
    fmt,
    ops::{Deref, DerefMut, Range},
};

use embedded_graphics::pixelcolor::PixelColor;

use crate::{
    Blend, Error, Shape,
    slot::{Kind, Slot, split_shape},
    smooth::Smoother,
};

/// What is on screen, from back to front, in colours of type `C` and at most `SLOTS` slots.
///
/// Its methods are those of [`ShapesView`]. A list owns its text and is `Send`. A new one is all
/// zero bytes, so a `static` costs no flash.
///
/// | Shape | Slots |
/// | --- | --- |
/// | [`Disc`](crate::Disc), [`Image`](crate::Image), [`Rect`](crate::Rect) | 1 |
/// | [`Line`](crate::Line), [`Arrow`](crate::Arrow), a `Rect` with a border | 2 |
/// | An `Image` that is turned, flipped or scaled | 3 |
/// | [`Ring`](crate::Ring) | 3, or 4 as an arc |
/// | [`Polygon`](crate::Polygon), [`Ground`](crate::Ground) | 1, and 1 for each corner |
/// | [`Label`](crate::Label) | for each line 2, and 1 for each 10 bytes or part of them |
///
/// On a 32-bit chip a slot is 12 bytes, or 20 with colours of more than 16 bits.
#[derive(Clone)]
pub struct Shapes<C: 'static, const SLOTS: usize>(ShapesView<C, [Slot<C>; SLOTS]>);

impl<C: PixelColor, const SLOTS: usize> Shapes<C, SLOTS> {
    /// An empty list.
    pub const fn new() -> Self {
        Self(ShapesView {
            smoother: None,
            is_smooth: false,
            spare: 0..0,
            len: 0,
            slots: [Slot::Empty; SLOTS],
        })
    }
}

impl<C: PixelColor, const SLOTS: usize> Default for Shapes<C, SLOTS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C, const SLOTS: usize> Deref for Shapes<C, SLOTS> {
    type Target = ShapesView<C>;

    fn deref(&self) -> &ShapesView<C> {
        &self.0
    }
}

impl<C, const SLOTS: usize> DerefMut for Shapes<C, SLOTS> {
    fn deref_mut(&mut self) -> &mut ShapesView<C> {
        &mut self.0
    }
}

impl<C: PixelColor, const SLOTS: usize> fmt::Debug for Shapes<C, SLOTS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// A [`Shapes`] of any capacity, for functions to take. Leave `S` at its default.
///
/// ```
/// use carom_display::{Error, Ring, Shapes, ShapesView};
/// use embedded_graphics::pixelcolor::BinaryColor;
///
/// fn list_target(shapes: &mut ShapesView<BinaryColor>) -> Result<(), Error> {
///     shapes.add(Ring::new([64.0, 32.0], 10.0, BinaryColor::On))
/// }
///
/// assert_eq!(list_target(&mut Shapes::<_, 8>::new()), Ok(()));
/// assert_eq!(list_target(&mut Shapes::<_, 2>::new()), Err(Error::ListFull));
/// ```
#[derive(Clone)]
pub struct ShapesView<C: 'static, S: ?Sized = [Slot<C>]> {
    /// It is there once the list has been smooth, so whenever it may hold a smooth shape.
    smoother: Option<&'static Smoother<C>>,
    /// Whether the shapes that are added now are smooth.
    is_smooth: bool,
    /// The slots of the shapes that give way when room runs out.
    spare: Range<usize>,
    len: usize,
    slots: S,
}

impl<C: PixelColor> ShapesView<C> {
    /// Empties the list, for the next frame.
    pub fn clear(&mut self) {
        (self.len, self.spare) = (0, 0..0);
    }

    /// Puts a shape in front of those listed so far.
    ///
    /// # Errors
    ///
    /// [`Error::ListFull`], and the list is as it was, but that it has lost the copies that
    /// [`add_world`](Self::add_world) makes across edges that wrap.
    #[inline]
    pub fn add(&mut self, shape: impl Shape<C>) -> Result<(), Error> {
        self.all_or_nothing(|list| shape.store(list))
    }

    /// Gives the shapes that are added from now on blended edges, or crisp ones. The default is
    /// crisp. It lasts through [`clear`](Self::clear), and one bit is always crisp.
    ///
    /// Smooth discs, rings, lines and arrows are placed and sized to a quarter of a pixel, and the
    /// corners of polygons and ground to a sixteenth. Rectangles, text, images and stipples stay
    /// crisp.
    ///
    /// ```
    /// use carom_display::{Disc, Shapes};
    /// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
    ///
    /// let mut shapes = Shapes::<Rgb565, 1>::new();
    /// shapes.set_smooth(true);
    /// shapes.add(Disc::new([20.25, 20.5], 2.5, Rgb565::RED))?;
    /// # Ok::<(), carom_display::Error>(())
    /// ```
    pub fn set_smooth(&mut self, is_smooth: bool)
    where
        C: Blend,
    {
        self.use_smoother(if is_smooth { Smoother::new() } else { None });
    }

    /// Whether the shapes that are added now are smooth.
    #[inline]
    pub fn is_smooth(&self) -> bool {
        self.is_smooth
    }

    /// The slots in use.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether nothing is listed.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The slots that there are.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// Makes the next shapes smooth with this, or crisp.
    pub(crate) fn use_smoother(&mut self, smoother: Option<&'static Smoother<C>>) {
        self.is_smooth = smoother.is_some();
        self.smoother = smoother.or(self.smoother);
    }

    pub(crate) fn smoother(&self) -> Option<&'static Smoother<C>> {
        self.smoother
    }

    /// The kind that a shape is to be stored as.
    pub(crate) fn choose(&self, crisp: Kind, smooth: Kind) -> Kind {
        if self.is_smooth { smooth } else { crisp }
    }

    #[inline]
    pub(crate) fn all_or_nothing(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mark = self.mark();
        add(self).inspect_err(|_| self.truncate(mark))
    }

    /// Adds as many shapes as fit, and moves them back to `mark`, or to the spare shapes that there
    /// are already. They give way to any that are added later.
    pub(crate) fn add_spare(
        &mut self,
        mark: usize,
        add: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) {
        // While these are added, none gives way.
        let (earlier, start) = (core::mem::take(&mut self.spare), self.len);
        let (Ok(()) | Err(_)) = add(self);
        let run = if earlier.is_empty() {
            mark..mark
        } else {
            earlier
        };
        let (front, added) = self.slots[run.end..self.len].split_at_mut(start - run.end);
        self.spare = run.start..run.end + added.len();
        if !added.is_empty() {
            front.reverse();
            added.reverse();
            self.slots[run.end..self.len].reverse();
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, slot: Slot<C>) -> Result<(), Error> {
        if let Some(free) = self.slots.get_mut(self.len) {
            *free = slot;
        } else {
            *self.make_room()? = slot;
        }
        self.len += 1;
        Ok(())
    }

    /// Drops the first spare shape, if there is one, and gives the slot that is then free.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self) -> Result<&mut Slot<C>, Error> {
        let Range { start, end } = self.spare;
        let count = split_shape(&self.slots[start..end]).0.len();
        self.slots.copy_within(start + count..self.len, start);
        (self.len, self.spare.end) = (self.len - count, end - count);
        self.slots.get_mut(self.len).ok_or(Error::ListFull)
    }

    pub(crate) fn extend(&mut self, slots: &[Slot<C>]) -> Result<(), Error> {
        slots.iter().try_for_each(|&slot| self.push(slot))
    }

    /// The place of the next slot. It leaves out the spare ones, so it holds as they give way.
    #[inline]
    pub(crate) fn mark(&self) -> usize {
        self.len - (self.spare.end - self.spare.start)
    }

    /// The slots that were added after a mark was taken.
    pub(crate) fn since(&mut self, mark: usize) -> &mut [Slot<C>] {
        &mut self.slots[mark + self.spare.len()..self.len]
    }

    pub(crate) fn truncate(&mut self, mark: usize) {
        self.len = mark + self.spare.len();
    }

    pub(crate) fn slots(&self) -> &[Slot<C>] {
        &self.slots[..self.len]
    }

    /// Its slots in two runs: all of them if they fit in `room`, or else all but the spare ones.
    pub(crate) fn fitted(&self, room: usize) -> Option<[&[Slot<C>]; 2]> {
        let slots = self.slots();
        if slots.len() <= room {
            return Some([slots, &[]]);
        }
        (self.mark() <= room).then(|| [&slots[..self.spare.start], &slots[self.spare.end..]])
    }

    /// Takes two runs of slots that are known to fit, and what draws their smooth shapes.
    pub(crate) fn replace(
        &mut self,
        [front, back]: [&[Slot<C>]; 2],
        smoother: Option<&'static Smoother<C>>,
    ) {
        (self.len, self.smoother) = (front.len() + back.len(), smoother);
        self.slots[..front.len()].copy_from_slice(front);
        self.slots[front.len()..self.len].copy_from_slice(back);
    }
}

impl<C: PixelColor> fmt::Debug for ShapesView<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shapes")
            .field("len", &self.len)
            .field("capacity", &self.capacity())
            .finish_non_exhaustive()
    }
}
