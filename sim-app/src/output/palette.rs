//! The few colours that stand for all of a GIF's frame.

use std::collections::HashMap;

type Colour = [u8; 3];

pub struct Palette {
    pub colours: Vec<Colour>,
    /// For each colour of the frame, the index of the nearest.
    indices: HashMap<Colour, u8>,
}

/// A colour of the frame, as the palette is being chosen.
struct Wanted {
    colour: Colour,
    pixels: u64,
    nearest: u8,
    /// The square of its distance from the nearest.
    error: u32,
}

impl Palette {
    /// Takes up to `most` of the pixels' own colours, each time the one whose pixels are the worst
    /// off in all. So a background stays exact from frame to frame, and what moves leaves no trail.
    pub fn new(pixels: impl Iterator<Item = Colour>, most: u8) -> Self {
        let mut counts = HashMap::new();
        pixels.for_each(|colour| *counts.entry(colour).or_default() += 1);
        let unmatched = |(colour, pixels)| Wanted {
            colour,
            pixels,
            nearest: 0,
            error: u32::MAX,
        };
        let mut all: Vec<_> = counts.into_iter().map(unmatched).collect();
        let mut colours = Vec::new();
        for index in 0..most {
            let losses = (all.iter().filter(|wanted| wanted.error > 0))
                .map(|wanted| (wanted.pixels * u64::from(wanted.error), wanted.colour));
            let Some((_, chosen)) = losses.max() else {
                break;
            };
            colours.push(chosen);
            for wanted in &mut all {
                let error = squared_distance(wanted.colour, chosen);
                if error < wanted.error {
                    (wanted.nearest, wanted.error) = (index, error);
                }
            }
        }
        let indices = all.iter().map(|wanted| (wanted.colour, wanted.nearest));
        Self {
            colours,
            indices: indices.collect(),
        }
    }

    /// The index of the nearest to one of the pixels' colours.
    pub fn index_of(&self, colour: Colour) -> u8 {
        self.indices[&colour]
    }
}

fn squared_distance(a: Colour, b: Colour) -> u32 {
    let square = |(a, b): (u8, u8)| u32::from(a.abs_diff(b)).pow(2);
    a.into_iter().zip(b).map(square).sum()
}
