//! Turns what happens into events. Nothing here changes how anything moves.

mod change;
mod hits;
mod sensors;
mod touches;

pub use change::Change;
pub(crate) use hits::{Blow, Echoes};
pub(crate) use sensors::Leg;
pub(crate) use touches::Presence;

use crate::broad::Obstacles;
use crate::geometry::Bounds;
use crate::model::{Event, EventQueue, Partner, PartnerKind, Profile, Settings, Thing};

/// What reports ask of the obstacles, through a trait object so that a world without any links
/// none of their code.
pub(crate) trait Witness {
    /// What events call an obstacle or a body.
    fn thing(&self, wall: Partner) -> Option<Thing>;

    /// Reports the sensors that a ball enters and leaves on one leg of its path.
    fn report_leg(&self, leg: &Leg, events: &mut EventQueue<'_>);

    /// Whether an obstacle touches a ball, `seconds` into the step.
    fn touches(&self, slot: usize, ball: &Presence, seconds: f32) -> bool;

    /// The lowest slot, from `first` on, of an obstacle in `area`.
    fn next_in(&self, area: Bounds, first: usize) -> Option<usize>;
}

/// The reports of one step.
pub(crate) struct Reporter<'a> {
    events: EventQueue<'a>,
    settings: &'a Settings,
    obstacles: Option<&'a dyn Witness>,
    has_sensors: bool,
    /// How many events waited as the step began.
    earlier_events: usize,
    echoes: &'a mut Echoes,
}

impl<'a> Reporter<'a> {
    #[inline]
    pub fn new(
        events: EventQueue<'a>,
        echoes: &'a mut Echoes,
        settings: &'a Settings,
        obstacles: Option<&'a dyn Witness>,
        has_sensors: bool,
    ) -> Self {
        Self {
            earlier_events: events.len(),
            events,
            settings,
            obstacles,
            has_sensors,
            echoes,
        }
    }

    pub fn tell(&mut self, event: Event) {
        self.events.push(event);
    }

    fn thing(&self, profiles: &[Profile], partner: Partner) -> Option<Thing> {
        match partner.kind() {
            PartnerKind::Ball(slot) => Some(profiles.get(slot)?.id(slot).into()),
            PartnerKind::Edge(side) => Some(side.into()),
            PartnerKind::Obstacle(_) | PartnerKind::Body(_) => self.obstacles?.thing(partner),
        }
    }
}

impl Witness for Obstacles<'_> {
    fn thing(&self, wall: Partner) -> Option<Thing> {
        let PartnerKind::Obstacle(slot) = wall.kind() else {
            return None;
        };
        Some(self.of(wall)?.id(slot).into())
    }

    fn report_leg(&self, leg: &Leg, events: &mut EventQueue<'_>) {
        sensors::report_leg(self, leg, events);
    }

    fn touches(&self, slot: usize, ball: &Presence, seconds: f32) -> bool {
        let obstacle = self.slots.get(slot).and_then(Option::as_ref);
        obstacle.is_some_and(|obstacle| ball.touches_obstacle(obstacle, self.points, seconds))
    }

    fn next_in(&self, area: Bounds, first: usize) -> Option<usize> {
        let mut lowest = None;
        self.search(area, u8::MAX, |node, _| {
            let slot = usize::from(node.slot);
            if slot >= first && lowest.is_none_or(|lowest| slot < lowest) {
                lowest = Some(slot);
            }
        });
        lowest
    }
}
