//! The manual's two slots, on flash that loses power.

use carom::random::Random;
use carom::{BallId, Edges, LoadError};
use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};

use super::slots::{Level, Notes, SLOT, load, save};
use crate::scene::{SIZE, lattice};

#[derive(Clone)]
struct Flash {
    bytes: Vec<u8>,
    /// How many more bytes it can erase or write. The one after those is left half done.
    power: usize,
}

impl Flash {
    fn change(&mut self, at: usize, new: u8) -> Result<(), NorFlashErrorKind> {
        let Some(power) = self.power.checked_sub(1) else {
            self.bytes[at] = self.bytes[at] & 0x55 | new & 0xAA;
            return Err(NorFlashErrorKind::Other);
        };
        (self.bytes[at], self.power) = (new, power);
        Ok(())
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 32;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        // The label is the last to go, which is the worst order.
        (from..to)
            .rev()
            .try_for_each(|at| self.change(at as usize, 0xFF))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        let mut places = (offset as usize..).zip(bytes);
        places.try_for_each(|(at, byte)| self.change(at, self.bytes[at] & byte))
    }
}

#[test]
fn a_loss_of_power_at_any_byte_leaves_the_last_save_or_the_new_one() {
    let (mut world, mut random) = (Level::new(), Random::new(1));
    world.set_bounds(SIZE, Edges::Bounce).unwrap();
    world.set_gravity([0.0, 360.0]).unwrap();
    let balls: Vec<_> = lattice(12, 0.5, 0.2)
        .map(|ball| world.add_ball(ball).unwrap())
        .collect();
    let mut flash = Flash {
        bytes: vec![0xFF; 2 * SLOT as usize],
        power: 0,
    };
    let open = |flash: &mut Flash| {
        let mut world = Level::new();
        let notes = load(flash, &mut world)?;
        assert!(
            world
                .ball(BallId::from_bytes(*notes.first_chunk().unwrap()))
                .is_ok()
        );
        Ok((world.state_hash(), notes))
    };
    let mut old = Err(LoadError::Erased);
    for player in &balls[..4] {
        (0..40).for_each(|_| world.step());
        random.bits();
        let notes: Notes = [&player.to_bytes()[..], &random.to_bytes()]
            .concat()
            .try_into()
            .unwrap();
        let new = Ok((world.state_hash(), notes));
        for power in 0.. {
            let mut trial = Flash {
                power,
                ..flash.clone()
            };
            let is_done = save(&mut trial, &world, notes).is_ok();
            let found = open(&mut trial);
            assert!(
                found == new || (found == old && !is_done),
                "{power}: {found:?}"
            );

            // The next save works, whatever was left.
            trial.power = usize::MAX;
            if is_done {
                assert!(power > SLOT as usize + world.saved_size());
                flash = trial;
                break;
            }
            save(&mut trial, &world, notes).unwrap();
            assert_eq!(open(&mut trial), new);
        }
        old = new;
    }
}

#[test]
fn the_manual_shows_the_code_that_is_tested() {
    let manual = include_str!("../../../../docs/saving.md");
    let lines = |text: &'static str| text.lines().collect::<Vec<_>>().join("\n");
    assert!(lines(manual).contains(&lines(include_str!("slots.rs"))));
}
