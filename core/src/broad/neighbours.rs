//! The balls near a ball, on this side of a wrapping edge or across it.

use core::ops::ControlFlow;

use super::grid::{Entry, Grid};
use super::images::Images;
use crate::geometry::Bounds;
use crate::math::Vec2;
use crate::model::{BallSlot, Settings};

/// A disc that moves by `path` from `start`.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub start: Vec2,
    pub path: Vec2,
    pub radius: f32,
}

/// Takes a neighbour's slot, and the shift that brings the searching ball next to it.
type Visit<'v> = &'v mut dyn FnMut(usize, Vec2) -> ControlFlow<()>;

pub(crate) struct Neighbours<'a> {
    grid: Grid<'a>,
    images: Option<Images>,
}

impl Track {
    fn bounds(self) -> Bounds {
        Bounds::swept(self.start, self.start + self.path, self.radius)
    }
}

impl<'a> Neighbours<'a> {
    /// With no ball filed yet. `entries` and `buckets` need one item for each ball.
    #[inline]
    pub fn new(
        entries: &'a mut [Entry],
        buckets: &'a mut [u16],
        balls: &[BallSlot],
        settings: &Settings,
        has_piles: bool,
    ) -> Self {
        Self {
            grid: Grid::new(entries, buckets, balls, settings.size, has_piles),
            images: Images::new(settings),
        }
    }

    /// Files a ball, for others to find.
    pub fn insert(&mut self, slot: usize, track: Track) {
        self.grid
            .insert(slot, track.start, track.path, track.radius);
        if let Some(images) = &mut self.images {
            images.include(track.bounds());
        }
    }

    #[inline]
    pub fn remove(&mut self, slot: usize) {
        self.grid.remove(slot);
    }

    /// Files a ball, and visits those near it on this side of the edges until `visit` breaks off.
    #[inline(always)]
    pub fn enter(
        &mut self,
        slot: usize,
        track: Track,
        visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        (self.grid.enter(slot, track.start, track.path, track.radius)).visit(visit)
    }

    /// Visits the balls near one that is filed already.
    pub fn look(&mut self, slot: usize, track: Track, visit: Visit<'_>) -> ControlFlow<()> {
        self.look_shifted(slot, track, Vec2::ZERO, visit)?;
        self.look_across(slot, track, visit)
    }

    /// Whether the last ball that was entered stays well inside the world's size.
    #[inline]
    pub fn last_is_clear_of_edges(&self) -> bool {
        self.grid.last_is_clear_of_edges()
    }

    /// Whether any edge wraps.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.images.is_some()
    }

    /// Visits the balls that are near a filed one across an edge that wraps.
    #[inline(never)]
    pub fn look_across(&mut self, slot: usize, track: Track, visit: Visit<'_>) -> ControlFlow<()> {
        let Some(images) = &mut self.images else {
            return ControlFlow::Continue(());
        };
        images.include(track.bounds());
        (images.shifts(track.bounds()))
            .try_for_each(|shift| self.look_shifted(slot, track, shift, visit))
    }

    #[inline(never)]
    fn look_shifted(
        &mut self,
        slot: usize,
        track: Track,
        shift: Vec2,
        visit: Visit<'_>,
    ) -> ControlFlow<()> {
        (self
            .grid
            .look(slot, track.start + shift, track.path, track.radius))
        .visit(|other| visit(other, shift))
    }
}
