//! A chassis on two sprung, driven wheels, and a driver whose head must not touch the ground.

use carom::{Body, BodyId, Joint, JointId, Vec2, WorldView};

use super::tag;
use crate::demo::Outcome;

/// From the middle of the chassis.
const OUTLINE: [[f32; 2]; 6] = [
    [-23.0, -7.0],
    [8.0, -7.0],
    [23.0, -2.0],
    [23.0, 3.0],
    [-20.0, 3.0],
    [-23.0, 0.0],
];
const AXLES: [[f32; 2]; 2] = [[-16.0, 11.0], [16.0, 11.0]];
const NECK: Vec2 = Vec2::new(-4.0, -7.0);
const WHEEL_RADIUS: f32 = 8.0;
const HEAD_RADIUS: f32 = 5.5;
/// How high the chassis is put above the ground.
const HEIGHT: f32 = 20.0;

/// Its parts are on a layer that they do not meet.
const LAYER: u8 = 0b10;

/// In rad/s, forward and back.
const WHEEL_SPEEDS: [f32; 2] = [33.0, -12.0];
/// On each wheel: enough for a slope of 45°, and the little that slows a car that coasts.
const ENGINE_TORQUE: f32 = 22_000.0;
const IDLE_TORQUE: f32 = 800.0;
/// On the chassis, while it flies.
const PITCH_TORQUE: f32 = 15_000.0;
/// In px/s.
const HOP_SPEED: f32 = 175.0;

pub struct Car {
    pub chassis: BodyId,
    pub head: BodyId,
    wheels: [BodyId; 2],
    axles: [JointId; 2],
}

impl Car {
    /// Stands it on `ground`.
    pub fn build(world: &mut WorldView, ground: Vec2) -> Outcome<Self> {
        let middle = ground - Vec2::new(0.0, HEIGHT);
        let add = |world: &mut WorldView, body: Body<_>, mass, tag| {
            world.add_body(
                body.with_mass(mass)
                    .with_layers(LAYER)
                    .with_mask(!LAYER)
                    .with_tag(tag),
            )
        };
        let head = Body::circle(middle + NECK - Vec2::new(0.0, HEAD_RADIUS), HEAD_RADIUS);
        let head = add(world, head.with_touch_events(true), 0.5, tag::DRIVER)?;
        let outline = OUTLINE.map(|corner| middle + corner.into());
        let chassis = Body::polygon(&outline).with_centre_of_mass(middle + Vec2::new(1.0, 3.0));
        let chassis = add(world, chassis.with_angular_drag(1.0), 10.0, tag::CHASSIS)?;
        world.add_joint(Joint::weld(head, chassis, middle + NECK).with_spring(5.0, 0.3))?;

        let [rear, front] = AXLES.map(|axle| -> Outcome<_> {
            let hub = middle + axle.into();
            let wheel = Body::circle(hub, WHEEL_RADIUS).with_friction(1.4);
            let wheel = add(world, wheel, 2.0, tag::WHEEL)?;
            let axle = Joint::wheel(wheel, chassis, hub, [0.0, 1.0]).with_spring(4.0, 0.7);
            Ok((wheel, world.add_joint(axle.with_limits(-7.0, 2.0))?))
        });
        let (rear, front) = (rear?, front?);
        Ok(Self {
            chassis,
            head,
            wheels: [rear.0, front.0],
            axles: [rear.1, front.1],
        })
    }

    pub fn is_grounded(&self, world: &WorldView) -> Outcome<bool> {
        Ok(world.is_grounded(self.wheels[0])? || world.is_grounded(self.wheels[1])?)
    }

    /// A `pedal` of 1 drives it on, and in the air lifts its nose. One of −1 does the opposite.
    pub fn drive(&self, world: &mut WorldView, pedal: f32, is_grounded: bool) -> Outcome {
        let (speed, torque) = match pedal {
            0.0 => (0.0, IDLE_TORQUE),
            _ => (WHEEL_SPEEDS[usize::from(pedal < 0.0)], ENGINE_TORQUE),
        };
        for axle in self.axles {
            world.set_motor(axle, speed, torque)?;
        }
        if is_grounded || pedal == 0.0 {
            return Ok(());
        }
        world.apply_torque(self.chassis, -pedal * PITCH_TORQUE)
    }

    pub fn hop(&self, world: &mut WorldView) -> Outcome {
        for part in [self.chassis, self.head, self.wheels[0], self.wheels[1]] {
            let velocity = world.body(part)?.velocity();
            world.set_velocity(part, velocity - Vec2::new(0.0, HOP_SPEED))?;
        }
        Ok(())
    }
}
