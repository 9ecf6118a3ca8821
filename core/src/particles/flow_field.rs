//! A grid of accelerations.

use core::f32::consts::TAU;
use core::fmt;
use core::ops::{Deref, DerefMut};

use crate::check::{Capacity, Error, Quantity};
use crate::math::Vec2;
use crate::random::Noise;

/// A grid of up to `CELLS` accelerations, at 8 bytes each. Its methods are those of
/// [`FlowFieldView`].
///
/// The costly function is worked out once for each cell, and each particle only looks it up.
///
/// ```
/// use carom::Vec2;
/// use carom::particles::FlowField;
///
/// let mut field = FlowField::<{ 16 * 12 }>::new();
/// field.set_grid([320.0, 240.0], 20.0)?;
/// let source = Vec2::new(10.0, 10.0);
/// field.fill(|centre| (centre - source).normalise() * 180.0);
/// assert_eq!(field.at([205.0, 3.0]), Vec2::new(180.0, 0.0));
/// # Ok::<(), carom::Error>(())
/// ```
pub struct FlowField<const CELLS: usize>(FlowFieldView<[Vec2; CELLS]>);

/// A flow field of any capacity: `&FlowField<CELLS>` converts to `&FlowFieldView` by itself.
pub struct FlowFieldView<S: ?Sized = [Vec2]> {
    grid: Grid,
    accelerations: S,
}

#[derive(Clone, Copy, Debug)]
struct Grid {
    columns: u16,
    rows: u16,
    cell_size: f32,
    cells_a_pixel: f32,
}

impl Grid {
    const NONE: Self = Self {
        columns: 0,
        rows: 0,
        cell_size: 0.0,
        cells_a_pixel: 0.0,
    };

    /// Row by row.
    fn centres(self) -> impl Iterator<Item = Vec2> + Clone {
        let middle = move |index: u16| (f32::from(index) + 0.5) * self.cell_size;
        (0..self.rows).flat_map(move |row| {
            (0..self.columns).map(move |column| Vec2::new(middle(column), middle(row)))
        })
    }
}

impl<const CELLS: usize> FlowField<CELLS> {
    /// A field with no grid, which pushes nothing. It is all zero bytes.
    pub const fn new() -> Self {
        Self(FlowFieldView {
            grid: Grid::NONE,
            accelerations: [Vec2::ZERO; CELLS],
        })
    }
}

impl FlowFieldView {
    /// Covers a screen of this size with square cells of `cell_size` pixels, all with no push.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for either size; or [`Error::Full`] if the grid has more cells than
    /// the field holds, or more than 65,535 on a side. The field is then as it was.
    pub fn set_grid(&mut self, size: impl Into<Vec2>, cell_size: f32) -> Result<(), Error> {
        /// The part of a cell that is put down to rounding, and gets no column or row of its own.
        const SLIVER: f32 = 1e-3;
        let size = Quantity::Size.check_vector(size.into())?;
        let cell_size = Quantity::Size.check(cell_size)?;
        let count = |length: f32| {
            let cells = libm::ceilf(length / cell_size - SLIVER) as u32;
            u16::try_from(cells.max(1)).map_err(|_| Error::Full(Capacity::Cells))
        };
        let (columns, rows) = (count(size.x)?, count(size.y)?);
        let used = self
            .accelerations
            .get_mut(..usize::from(columns) * usize::from(rows));
        used.ok_or(Error::Full(Capacity::Cells))?.fill(Vec2::ZERO);
        self.grid = Grid {
            columns,
            rows,
            cell_size,
            cells_a_pixel: 1.0 / cell_size,
        };
        Ok(())
    }

    /// The side of a cell, in pixels. It is 0 until a grid is set.
    pub fn cell_size(&self) -> f32 {
        self.grid.cell_size
    }

    /// Sets each cell to the acceleration that `push` gives for its centre, in pixels a second².
    /// One that is not finite, as at the very source of an inverse-square field, becomes zero.
    pub fn fill(&mut self, mut push: impl FnMut(Vec2) -> Vec2) {
        for (cell, centre) in self.accelerations.iter_mut().zip(self.grid.centres()) {
            let acceleration = push(centre);
            *cell = if acceleration.is_finite() {
                acceleration
            } else {
                Vec2::ZERO
            };
        }
    }

    /// Fills the cells with swirls: each pushes at `strength` pixels a second², in a direction that
    /// follows `noise` at `time` seconds.
    pub fn fill_from_noise(&mut self, noise: Noise, time: f32, strength: f32) {
        // Noise is mostly within ±0.5, so a whole turn for each unit reaches every direction.
        self.fill(|centre| Vec2::from_angle(noise.at(centre, time) * TAU, strength));
    }

    /// The acceleration in the cell at `position`, or in the nearest cell if that is off the grid.
    #[inline]
    pub fn at(&self, position: impl Into<Vec2>) -> Vec2 {
        let position = position.into();
        let Grid {
            columns,
            rows,
            cells_a_pixel,
            ..
        } = self.grid;
        if columns == 0 {
            return Vec2::ZERO;
        }
        let nearest = |pixels: f32, count: u16| {
            ((pixels * cells_a_pixel) as u32).min(u32::from(count) - 1) as usize
        };
        let index = nearest(position.y, rows) * usize::from(columns) + nearest(position.x, columns);
        self.accelerations.get(index).copied().unwrap_or_default()
    }

    /// The centre and the acceleration of each cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
        self.grid.centres().zip(self.accelerations.iter().copied())
    }
}

impl<const CELLS: usize> Default for FlowField<CELLS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const CELLS: usize> Deref for FlowField<CELLS> {
    type Target = FlowFieldView;

    fn deref(&self) -> &FlowFieldView {
        &self.0
    }
}

impl<const CELLS: usize> DerefMut for FlowField<CELLS> {
    fn deref_mut(&mut self) -> &mut FlowFieldView {
        &mut self.0
    }
}

impl fmt::Debug for FlowFieldView {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.cells()).finish()
    }
}

impl<const CELLS: usize> fmt::Debug for FlowField<CELLS> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
