//! The sparks of something that bursts. They touch nothing.

use carom::Vec2;
use carom::particles::Emitter;
use carom::random::Spread;

use crate::canvas::Canvas;
use crate::demo::Outcome;
use crate::palette::Ink;
use crate::stage::Stage;

/// In seconds.
const LIFETIME: f32 = 0.4;
const COUNT: usize = 14;

/// Throws sparks with this tag as far as `reach` from `centre`.
pub fn burst(stage: &mut Stage, centre: Vec2, reach: f32, tag: u16) -> Outcome {
    let speed = reach / LIFETIME;
    Emitter::new(centre)
        .with_speed(Spread::uniform(0.5 * speed, speed))
        .with_radius(3.0)
        .with_lifetime(LIFETIME)
        .with_tag(f32::from(tag))
        .burst(stage.particles, COUNT, &mut stage.random)
        .map(drop)
}

/// Each shrinks as it ages, in the ink that its tag gives.
pub fn draw(stage: &Stage, canvas: &mut Canvas, ink: impl Fn(u16) -> Ink) {
    for spark in stage.particles.iter() {
        let radius = spark.radius() * (1.0 - spark.age() / spark.lifetime());
        canvas.dot(spark.position(), radius, ink(spark.tag()));
    }
}
