//! Reports what a call between steps makes a ball enter, leave, touch and cease to touch.

use super::Presence;
use super::sensors::{report_crossing, senses};
use crate::math::Vec2;
use crate::model::{
    BallSlot, Crossing, Event, EventQueue, Meeting, ObstacleId, ObstacleSlot, Profile, Settings,
    Side,
};

/// A ball before and after a call. It is `None` while it is not in the world.
pub struct Change(pub(crate) [Option<Presence>; 2]);

impl Change {
    pub(crate) fn tells_touches(&self) -> bool {
        self.0.iter().flatten().any(|ball| ball.tells_touches)
    }

    /// With an obstacle, as that is before and after.
    pub(crate) fn report_obstacle(
        &self,
        id: ObstacleId,
        obstacle: [Option<&ObstacleSlot>; 2],
        pool: &[Vec2],
        events: &mut EventQueue<'_>,
    ) {
        let both = [0, 1].map(|when| self.0[when].zip(obstacle[when]));
        if let Some((ball, _)) = both[0].or(both[1]) {
            let inside =
                both.map(|both| both.is_some_and(|(ball, obstacle)| senses(obstacle, pool, &ball)));
            report_crossing(
                events,
                Crossing {
                    subject: ball.id,
                    sensor: id,
                },
                inside,
            );
        }
        self.report(events, |ball, when| {
            ball.meeting(id.into()).filter(|_| {
                obstacle[when].is_some_and(|obstacle| ball.touches_obstacle(obstacle, pool, 0.0))
            })
        });
    }

    /// With the edges and these other balls, under the settings before and after.
    #[inline(never)]
    pub(crate) fn report_touches(
        &self,
        balls: &[BallSlot],
        profiles: &[Profile],
        settings: [&Settings; 2],
        events: &mut EventQueue<'_>,
    ) {
        for side in Side::ALL {
            self.report(events, |ball, when| {
                ball.meeting(side.into())
                    .filter(|_| ball.touches_edge(side, settings[when]))
            });
        }
        for (slot, (ball, profile)) in balls.iter().zip(profiles).enumerate() {
            let Some(other) = Presence::of(slot, ball, profile) else {
                continue;
            };
            self.report(events, |ball, when| {
                ball.meeting_with(&other)
                    .filter(|_| ball.id != other.id && ball.touches_ball(&other, settings[when]))
            });
        }
    }

    /// Reports the change in one touch, which `meeting` gives for the ball before (0) and after (1).
    fn report(
        &self,
        events: &mut EventQueue<'_>,
        meeting: impl Fn(&Presence, usize) -> Option<Meeting>,
    ) {
        let [before, after] = [0, 1].map(|when| meeting(self.0[when].as_ref()?, when));
        if before != after {
            let changes = [before.map(Event::TouchEnd), after.map(Event::TouchBegin)];
            changes
                .into_iter()
                .flatten()
                .for_each(|event| events.push(event));
        }
    }
}
