//! Particles in a flow field that changes.

use carom::motion::{Orbit, advance, wrap};
use carom::particles::Emitter;
use carom::random::{Noise, Spread};
use carom::{Capacity, Error, Vec2};

use crate::canvas::Canvas;
use crate::controls::Controls;
use crate::demo::{DT, Demo, Outcome};
use crate::hint::Hint;
use crate::palette::{GUIDE, Ink, ORANGE};
use crate::stage::Stage;

const COUNT: usize = 200;
const CELL_SIZE: f32 = 20.0;
/// The same two, under a light load.
const LIGHT_COUNT: usize = 100;
const LIGHT_CELL_SIZE: f32 = 40.0;
const STRENGTH: f32 = 180.0;
const SPEED_LIMIT: f32 = 120.0;
const SOURCE_RADIUS: f32 = 200.0;
/// In radians a second.
const SOURCE_RATE: f32 = 1.0;
/// In seconds. The noise runs forward and back over this, since an `f32` cannot count for ever.
const NOISE_SPAN: f32 = 600.0;
/// Only some cells get an arrow if there would be more than this, or fewer pixels for each.
const MAX_ARROWS: f32 = 256.0;
const MIN_ARROW_PIXELS: f32 = 14.0;

pub struct Flow {
    source: Orbit,
    noise: Noise,
    time: f32,
    is_noisy: bool,
    shows_arrows: bool,
}

impl Flow {
    pub fn start(stage: &mut Stage) -> Outcome<Self> {
        let size = stage.layout.size;
        stage.particles.set_wrap(size)?;
        stage.particles.set_speed_limit(Some(SPEED_LIMIT))?;
        // A stage too large for the field gets larger cells.
        let mut cell_size = if stage.has_light_load {
            LIGHT_CELL_SIZE
        } else {
            CELL_SIZE
        };
        while stage.field.set_grid(size, cell_size) == Err(Error::Full(Capacity::Cells)) {
            cell_size += CELL_SIZE;
        }
        let flow = Self {
            source: Orbit::new(stage.layout.centre(), SOURCE_RADIUS, SOURCE_RATE),
            noise: Noise::new(stage.random.bits().into()).with_wavelength(160.0),
            time: 0.0,
            is_noisy: false,
            shows_arrows: false,
        };
        flow.fill_field(stage);
        replace_the_dead(stage)?;
        Ok(flow)
    }

    fn fill_field(&self, stage: &mut Stage) {
        if self.is_noisy {
            let time = NOISE_SPAN - (self.time - NOISE_SPAN).abs();
            stage.field.fill_from_noise(self.noise, time, STRENGTH);
        } else {
            let source = self.source.position();
            stage
                .field
                .fill(|centre| (centre - source).normalise() * STRENGTH);
        }
    }
}

impl Demo for Flow {
    fn hint(&self, _: &Stage) -> Hint {
        Hint::new(
            "",
            "show field",
            if self.is_noisy { "source" } else { "noise" },
        )
    }

    fn step(&mut self, stage: &mut Stage, controls: &Controls) -> Outcome {
        self.shows_arrows ^= controls.grip.pressed();
        self.is_noisy ^= controls.b.pressed();
        self.source.advance(DT);
        self.time = wrap(advance(self.time, 1.0, DT), 2.0 * NOISE_SPAN);
        self.fill_field(stage);
        stage.particles.step_in(&stage.field, DT);
        replace_the_dead(stage)
    }

    fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        if self.shows_arrows {
            draw_field(stage, canvas);
        }
        for particle in stage.particles.iter() {
            canvas.dot(
                particle.position(),
                particle.radius(),
                Ink::hue(particle.tag()).paler(),
            );
        }
        if !self.is_noisy {
            // The source is mostly off the stage, and then its ring waits at the edge.
            let nearest = stage.layout.area().nearest_point(self.source.position());
            canvas.ring(nearest, 10.0, 2.0, ORANGE);
        }
    }
}

fn replace_the_dead(stage: &mut Stage) -> Outcome {
    let drift = Spread::uniform(-60.0, 60.0);
    let emitter = Emitter::new(stage.layout.centre())
        .with_area(stage.layout.size)
        .with_velocity(drift, drift)
        .with_radius(Spread::uniform(1.0, 4.0))
        .with_tag(Spread::uniform(200.0, 261.0))
        .with_lifetime(Spread::uniform(2.0, 4.0));
    let count = if stage.has_light_load {
        LIGHT_COUNT
    } else {
        COUNT
    };
    for _ in stage.particles.len()..count {
        stage.particles.add(emitter.sample(&mut stage.random))?;
    }
    Ok(())
}

fn draw_field(stage: &Stage, canvas: &mut Canvas) {
    let (size, cell_size) = (stage.layout.size, stage.field.cell_size());
    // On a tiny panel an arrow takes three times the slots.
    let most = if stage.layout.tiny {
        MAX_ARROWS / 3.0
    } else {
        MAX_ARROWS
    };
    let mut pitch = cell_size;
    while pitch < stage.layout.pixels(MIN_ARROW_PIXELS) || size.x * size.y > most * pitch * pitch {
        pitch += cell_size;
    }
    let places = |length: f32| {
        let all = (0u16..).map(move |index| 0.5 * cell_size + f32::from(index) * pitch);
        all.take_while(move |&place| place < length)
    };
    for y in places(size.y) {
        for centre in places(size.x).map(|x| Vec2::new(x, y)) {
            let half = stage.field.at(centre) * (0.3 * pitch / STRENGTH);
            canvas.thin_arrow(centre - half, centre + half, GUIDE.solid());
        }
    }
}
