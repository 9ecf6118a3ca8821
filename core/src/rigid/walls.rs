//! Bodies as balls meet them: each part is an obstacle that moves evenly over the stride.

use super::Engine;
use super::search::near;
use crate::broad::{Node, Obstacles};
use crate::geometry::{Arc, Bounds};
use crate::math::Vec2;
use crate::model::{BallSlot, EventQueue, Partner, Profile, Tempo, Thing, flag};
use crate::report::{Leg, Presence, Witness};
use crate::tuning::{GIVE, MARGIN};
use crate::wall::{Course, Near, Solids, Surface, Traveller, Wall, slide_along};

impl Engine<'_> {
    /// Calls `visit` with each part in `area` that a ball with these layers and this mask meets.
    fn for_parts(
        &self,
        area: Bounds,
        [layers, mask]: [u8; 2],
        visit: &mut dyn FnMut(&Obstacles<'_>),
    ) {
        let solver = self.solver.borrow();
        let store = &solver.store;
        near(
            store.rank,
            store.upkeep.axis,
            area,
            self.stage.settings,
            |slot, shift| {
                let member = &store.members[slot];
                for part in store.parts[member.body.parts()]
                    .iter()
                    .filter(|_| member.body.meets(layers, mask))
                {
                    let mut obstacle = member.body.as_obstacle(part, member.way, solver.tempo.dt);
                    obstacle.state.position -= shift;
                    obstacle.state.layers = mask;
                    visit(&Obstacles {
                        slots: &[Some(obstacle)],
                        points: part.points(),
                        trees: [&[Node::new(0, 0..1, area)], &[]],
                        first: Partner::body(slot),
                    });
                }
            },
        );
    }
}

/// A body's way starts with each stride.
fn first_stride(tempo: &Tempo) -> Tempo {
    Tempo {
        stride: 0,
        ..*tempo
    }
}

impl Solids for Engine<'_> {
    fn near(&self, course: &Course, tempo: &Tempo, near: &mut Near) {
        self.stage.obstacles.near(course, tempo, near);
        self.for_parts(
            course.bounds(MARGIN * course.radius),
            [course.layers, course.mask],
            &mut |part| {
                part.near(course, &first_stride(tempo), near);
            },
        );
    }

    fn sweep(
        &self,
        course: &Course,
        tempo: &Tempo,
        traveller: &dyn Traveller,
    ) -> Option<(f32, Wall)> {
        let mut first = self.stage.obstacles.sweep(course, tempo, traveller);
        self.for_parts(
            course.bounds(0.0),
            [course.layers, course.mask],
            &mut |part| {
                if let Some((time, wall)) = part.sweep(course, &first_stride(tempo), traveller)
                    && first.is_none_or(|(first, _)| time < first)
                {
                    first = Some((time, wall));
                }
            },
        );
        first
    }

    fn arc(&self, wall: Partner, seconds: f32) -> Option<Arc> {
        self.stage.obstacles.arc(wall, seconds)
    }

    fn slide(&self, ball: &BallSlot, profile: &Profile, mut way: Vec2, tempo: &Tempo) -> Vec2 {
        let (mut disc, give) = (ball.disc(), GIVE * ball.radius);
        if ball.is(flag::LINKED) {
            // A rope that tightens under a body lifts it by sinking in, so only the ball's middle is stopped.
            disc.radius = give;
        }
        // A body is moved out of any less.
        if way.extent() > give {
            let area = Bounds::swept(disc.centre, disc.centre + way, disc.radius);
            self.for_parts(area, [profile.layers, profile.mask], &mut |part| {
                way = slide_along(part, disc, profile.mask, way, tempo.dt) - disc.centre;
            });
        }
        self.stage.obstacles.slide(ball, profile, way, tempo)
    }

    fn surface(
        &self,
        wall: Partner,
        ball: &BallSlot,
        normal: Vec2,
        time: f32,
        tempo: &Tempo,
    ) -> Option<Surface> {
        if !wall.is_body() {
            return self
                .stage
                .obstacles
                .surface(wall, ball, normal, time, tempo);
        }
        let (solver, settings) = (self.solver.borrow(), self.stage.settings);
        let member = solver.store.members.get(wall.body_slot())?;
        let (body, fall) = (
            &member.body,
            member.falling(settings.gravity) * (time * tempo.dt - solver.time),
        );
        Some(Surface {
            velocity: body.motion.at(member.arm_at(ball, normal, time, settings)) + fall,
            spin: if body.arm > 0.0 {
                body.motion.spin
            } else {
                0.0
            },
            is_moving: true,
            is_free: true,
            restitution: 0.5 * (ball.restitution() + body.nature.restitution),
            friction: member.friction_with(ball),
            centrifugal: 0.0,
        })
    }
}

impl Witness for Engine<'_> {
    fn thing(&self, wall: Partner) -> Option<Thing> {
        self.solver.borrow().scene().thing(wall)
    }

    fn report_leg(&self, leg: &Leg, events: &mut EventQueue<'_>) {
        self.stage.obstacles.report_leg(leg, events);
    }

    fn touches(&self, slot: usize, ball: &Presence, seconds: f32) -> bool {
        self.stage.obstacles.touches(slot, ball, seconds)
    }

    fn next_in(&self, area: Bounds, first: usize) -> Option<usize> {
        self.stage.obstacles.next_in(area, first)
    }
}
