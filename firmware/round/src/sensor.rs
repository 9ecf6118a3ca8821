//! The accelerometer of a QMI8658.

use carom::Vec2;
use embedded_hal::i2c::I2c;

const ADDRESS: u8 = 0x6B;

const WHO_AM_I: u8 = 0x00;
const IDENTITY: u8 = 0x05;
/// The low byte of x. Its high byte follows, and then y.
const ACCELERATION: u8 = 0x35;

/// Each register with its value.
const SETTINGS: [[u8; 2]; 3] = [
    // CTRL1, as the maker's sample has it: a read goes on to the next register.
    [0x02, 0x60],
    // CTRL2: ±8 g, 125 times a second.
    [0x03, 0x26],
    // CTRL7: the accelerometer on, and the gyroscope off.
    [0x08, 0x01],
];
const G_PER_COUNT: f32 = 1.0 / 4096.0;

pub struct Sensor<Bus> {
    bus: Bus,
    is_set_up: bool,
}

impl<Bus: I2c> Sensor<Bus> {
    pub fn new(bus: Bus) -> Self {
        Self {
            bus,
            is_set_up: false,
        }
    }

    /// Gravity in the panel's plane, in g. A sensor that does not answer is set up again at the next
    /// call, in case it has lost power.
    pub fn tilt(&mut self) -> Option<Vec2> {
        if !self.is_set_up {
            self.set_up()?;
        }
        let bytes = self.read(ACCELERATION);
        self.is_set_up = bytes.is_some();
        let [x_low, x_high, y_low, y_high] = bytes?;
        let [x, y] = [[x_low, x_high], [y_low, y_high]].map(i16::from_le_bytes);
        // It feels what holds it up, the opposite of gravity. Its x points down the panel, and its
        // y to the left.
        Some(Vec2::new(f32::from(y), -f32::from(x)) * G_PER_COUNT)
    }

    fn set_up(&mut self) -> Option<()> {
        self.read(WHO_AM_I).filter(|&answer| answer == [IDENTITY])?;
        (SETTINGS.iter()).try_for_each(|setting| self.bus.write(ADDRESS, setting).ok())
    }

    fn read<const COUNT: usize>(&mut self, first: u8) -> Option<[u8; COUNT]> {
        let mut bytes = [0; COUNT];
        self.bus.write_read(ADDRESS, &[first], &mut bytes).ok()?;
        Some(bytes)
    }
}
