//! A tilt toy: marbles in a tray, with a note for each hit. `fill` and `play` are all that a board
//! needs. `main` stands in for the board: it rocks the tray for 8 seconds, and saves the panel as
//! `tilt.png` and the sound as `tilt.wav`.
//!
//! `cargo run --example tilt`

use std::f32::consts::TAU;

use carom::{Ball, Edges, Error, Event, Obstacle, Vec2, World, WorldView};
use carom_display::{Camera, Renderer, Shapes, WorldStyle};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_graphics_simulator::{OutputSettings, SimulatorDisplay};

/// Each marble's note, in hertz: a pentatonic scale.
const NOTES: [u16; 8] = [523, 587, 659, 784, 880, 1047, 1175, 1319];
/// What an accelerometer's 1 g stands for, in px/s².
const ONE_G: f32 = 900.0;
/// The closing speed of the loudest note, in px/s.
const LOUDEST: f32 = 600.0;
const SAMPLE_RATE: usize = 24_000;

fn fill(world: &mut WorldView) -> Result<(), Error> {
    world.set_bounds([240.0, 240.0], Edges::Bounce)?;
    world.set_hit_threshold(30.0)?;
    world.add_obstacle(Obstacle::circle([120.0, 120.0], 24.0))?;
    for (index, hertz) in NOTES.into_iter().enumerate() {
        let marble = Ball::new([20.0 + 29.0 * index as f32, 30.0], 14.0 - index as f32);
        world.add_ball(marble.with_restitution(0.6).with_tag(hertz))?;
    }
    Ok(())
}

/// Plays 1/60 s at this `tilt`, in g, and gives `sound` each hit's hertz and loudness.
fn play(world: &mut WorldView, tilt: Vec2, mut sound: impl FnMut(u16, f32)) -> Result<(), Error> {
    world.set_gravity(tilt * ONE_G)?;
    world.step();
    while let Some(event) = world.next_event() {
        if let Event::Hit(hit) = event {
            let loudness = (hit.closing_speed() / LOUDEST).min(1.0);
            sound(world.ball(hit.ball())?.tag(), loudness);
        }
    }
    Ok(())
}

/// Adds a note that dies away to the start of `track`.
fn ring(track: &mut [f32], hertz: u16, loudness: f32) {
    for (index, sample) in track.iter_mut().take(SAMPLE_RATE / 4).enumerate() {
        let time = index as f32 / SAMPLE_RATE as f32;
        *sample += 0.25 * loudness * (TAU * f32::from(hertz) * time).sin() * (-25.0 * time).exp();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut panel = SimulatorDisplay::new(Size::new(240, 240));
    let mut track = vec![0.0; 8 * SAMPLE_RATE];
    let mut world = World::<8, 1>::new();
    fill(&mut world)?;
    let mut shapes = Shapes::<_, 9>::new();
    let mut renderer = Renderer::<_, 9>::new();
    let style = WorldStyle::new().with_marks(Rgb565::BLACK);
    for frame in 0..8 * 60 {
        let tilt = Vec2::from_angle(frame as f32 / 40.0, 1.0);
        let from_now = &mut track[frame * SAMPLE_RATE / 60..];
        play(&mut world, tilt, |hertz, loudness| {
            ring(from_now, hertz, loudness)
        })?;
        shapes.clear();
        shapes.add_world(&world, Camera::new(), &style)?;
        renderer.present(
            &shapes,
            Rgb565::BLACK,
            &mut [Rgb565::BLACK; 240],
            &mut panel,
        )?;
    }

    let picture = panel.to_rgb_output_image(&OutputSettings::default());
    picture.save_png("tilt.png")?;
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE as u32,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut wav = hound::WavWriter::create("tilt.wav", format)?;
    track
        .into_iter()
        .try_for_each(|sample| wav.write_sample(sample))?;
    wav.finalize()?;
    println!("wrote tilt.png and tilt.wav");
    Ok(())
}

#[test]
fn a_shaky_hand_keeps_it_quiet_and_turning_it_over_rings() -> Result<(), Error> {
    let mut world = World::<8, 1>::new();
    fill(&mut world)?;
    let mut random = carom::random::Random::new(1);
    let mut notes_in = |seconds: u32, down: f32| -> Result<usize, Error> {
        let mut notes = 0;
        for _ in 0..seconds * 60 {
            let tilt = Vec2::new(0.2, down) + random.direction() * 0.02;
            play(&mut world, tilt, |_, _| notes += 1)?;
        }
        Ok(notes)
    };
    assert!(notes_in(10, 1.0)? >= NOTES.len());
    assert_eq!(notes_in(10, 1.0)?, 0);
    assert!(notes_in(2, -1.0)? >= NOTES.len());
    Ok(())
}
