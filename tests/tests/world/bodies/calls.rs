//! Every call for bodies and joints, with ordinary, extreme and non-finite arguments.

use carom::{Body, BodyId, Joint, JointId, Part, Quantity, Thing, Vec2};

use crate::calls::{Arguments, Call};

/// Each call's name, and how often it is made beside the others.
pub const CALLS: [(&str, usize, Call); 14] = [
    ("add_body", 16, |world, draw| {
        let outlines = [draw.outline(), draw.outline(), draw.outline()];
        let count = draw.pick(&[1, 1, 1, 1, 2, 3]);
        let parts: Vec<_> = outlines[..count]
            .iter()
            .map(|outline| draw.part(outline))
            .collect();
        let mut body = draw.settings(Body::compound(&parts));
        if draw.random.chance(0.1) {
            body = body.with_centre_of_mass(draw.place());
        }
        world.add_body(body).map(|id| draw.handles.bodies.push(id))
    }),
    ("remove_body", 3, |world, draw| {
        world.remove_body(draw.body_id()).map(drop)
    }),
    ("set_body", 2, |world, draw| {
        let id = draw.body_id();
        world.set_body(id, draw.settings(world.body(id)?))
    }),
    ("set_position", 2, |world, draw| {
        world.set_position(draw.body_id(), draw.place())
    }),
    ("apply_impulse_at", 2, |world, draw| {
        world.apply_impulse_at(
            draw.body_id(),
            draw.vector(Quantity::Velocity, 900.0),
            draw.place(),
        )
    }),
    ("apply_force_at", 1, |world, draw| {
        world.apply_force_at(
            draw.body_id(),
            draw.vector(Quantity::Acceleration, 9000.0),
            draw.place(),
        )
    }),
    ("apply_torque", 1, |world, draw| {
        let torque = draw.number(Quantity::Acceleration, -9000.0, 9000.0);
        if draw.pick(&[true, false]) {
            world.apply_torque(draw.body_id(), torque)
        } else {
            world.apply_torque(draw.ball_id(), torque)
        }
    }),
    ("apply_blast", 1, |world, draw| {
        world.apply_blast(
            draw.place(),
            draw.length(),
            draw.number(Quantity::Strength, 0.0, 50.0),
        )
    }),
    ("grab", 1, |world, draw| {
        world.grab(draw.body_id(), draw.place())
    }),
    ("add_joint", 8, |world, draw| {
        world
            .add_joint(draw.joint())
            .map(|id| draw.handles.joints.push(id))
    }),
    ("set_joint", 1, |world, draw| {
        world.set_joint(draw.joint_id(), draw.joint())
    }),
    ("set_motor", 1, |world, draw| {
        world.set_motor(
            draw.joint_id(),
            draw.number(Quantity::MotorSpeed, -20.0, 20.0),
            draw.number(Quantity::Strength, 0.0, 1e6),
        )
    }),
    ("remove_joint", 1, |world, draw| {
        world.remove_joint(draw.joint_id()).map(drop)
    }),
    ("queries", 2, |world, draw| {
        let id = draw.body_id();
        assert!(
            world
                .body_at(draw.place())
                .is_none_or(|id| world.body(id).is_ok())
        );
        assert!(
            world
                .touching(id)?
                .all(|touch| touch.point().is_finite() && touch.normal().is_finite())
        );
        world.is_grounded(id).map(drop)
    }),
];

impl Arguments<'_> {
    fn body_id(&mut self) -> BodyId {
        self.recent(self.handles.bodies.clone())
    }

    fn joint_id(&mut self) -> JointId {
        self.recent(self.handles.joints.clone())
    }

    fn part<'a>(&mut self, outline: &'a [Vec2]) -> Part<'a> {
        match self.pick(&["circle", "capsule", "rect", "rect", "polygon"]) {
            "circle" => Part::circle(self.place(), self.radius()),
            "capsule" => Part::capsule(self.place(), self.place(), self.radius()),
            "rect" => Part::rect(
                self.place(),
                [0; 2].map(|_| self.number(Quantity::Size, 1.0, 50.0)),
            )
            .with_angle(self.angle()),
            _ => Part::polygon(outline),
        }
    }

    fn settings<S: Copy>(&mut self, mut body: Body<S>) -> Body<S> {
        type Setter<S> = fn(Body<S>, f32) -> Body<S>;
        let options: [(Quantity, f32, Setter<S>); 9] = [
            (Quantity::Mass, 100.0, Body::with_mass),
            (Quantity::Inertia, 1e5, Body::with_inertia),
            (Quantity::Angle, 9.0, Body::with_angle),
            (Quantity::ObstacleSpin, 30.0, Body::with_spin),
            (Quantity::Restitution, 1.0, Body::with_restitution),
            (Quantity::Friction, 1.0, Body::with_friction),
            (Quantity::GravityScale, 2.0, Body::with_gravity_scale),
            (Quantity::Drag, 5.0, Body::with_drag),
            (Quantity::Drag, 5.0, Body::with_angular_drag),
        ];
        for (quantity, high, set) in options {
            body = self
                .maybe(quantity, high)
                .map_or(body, |value| set(body, value));
        }
        body.with_velocity(self.vector(Quantity::Velocity, 900.0))
            .with_locked_angle(self.pick(&[false, false, false, true]))
            .with_layers(self.pick(&[1, 1, 1, 2]))
            .with_mask(self.pick(&[255, 255, 255, 1, 2]))
            .with_touch_events(self.pick(&[true, false]))
    }

    fn joint(&mut self) -> Joint {
        let (body, other, anchor, axis) = (
            self.body_id(),
            self.body_id(),
            self.place(),
            self.vector(Quantity::Position, 1.0),
        );
        let ends = [
            other.into(),
            self.ball_id().into(),
            Thing::from(self.place()),
        ];
        let (other, end, length) = (
            self.pick(&[Some(other), Some(other), None]),
            self.pick(&ends),
            self.length(),
        );
        let mut joint = match self.pick(&[
            "hinge", "hinge", "slider", "weld", "wheel", "rod", "rope", "spring",
        ]) {
            "hinge" => Joint::hinge(body, other, anchor),
            "slider" => Joint::slider(body, other, anchor, axis),
            "weld" => Joint::weld(body, other, anchor),
            "wheel" => Joint::wheel(body, other, anchor, axis),
            "rod" => Joint::rod(body, anchor, end, length),
            "rope" => Joint::rope(body, anchor, end, length),
            _ => Joint::spring(body, anchor, end, length, 3.0, 0.1),
        };
        for _ in 0..self.random.below(3) {
            joint = match self.pick(&[
                "limits",
                "motor",
                "spring",
                "far anchor",
                "force",
                "collisions",
            ]) {
                "limits" => joint.with_limits(
                    self.number(Quantity::Limit, -20.0, 0.0),
                    self.number(Quantity::Limit, 0.0, 20.0),
                ),
                "motor" => joint.with_motor(
                    self.number(Quantity::MotorSpeed, -20.0, 20.0),
                    self.number(Quantity::Strength, 0.0, 1e6),
                ),
                "spring" => joint.with_spring(
                    self.number(Quantity::Frequency, 0.0, 10.0),
                    self.number(Quantity::DampingRatio, 0.0, 1.0),
                ),
                "far anchor" => joint.with_far_anchor(self.place()),
                "force" => joint.with_breaking_force(self.number(Quantity::Strength, 0.0, 1e6)),
                _ => joint.with_collisions(true),
            };
        }
        joint
    }
}
