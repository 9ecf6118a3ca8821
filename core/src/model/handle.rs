//! Names for the things in a world.

/// A slot, and the serial number of the thing that was put in it. A world never repeats a serial
/// number within 2³² additions, so a later tenant of the slot is not taken for this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Handle {
    pub slot: u16,
    pub serial: u32,
}

impl Handle {
    #[inline]
    pub const fn new(slot: usize, serial: u32) -> Self {
        Self {
            slot: slot as u16,
            serial,
        }
    }

    const fn to_bytes(self) -> [u8; 6] {
        let ([a, b], [c, d, e, f]) = (self.slot.to_le_bytes(), self.serial.to_le_bytes());
        [a, b, c, d, e, f]
    }

    const fn from_bytes([a, b, serial @ ..]: [u8; 6]) -> Self {
        Self {
            slot: u16::from_le_bytes([a, b]),
            serial: u32::from_le_bytes(serial),
        }
    }
}

/// Names a ball. Once the ball is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BallId(pub(crate) Handle);

/// Names an obstacle. Once the obstacle is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ObstacleId(pub(crate) Handle);

/// Names a link. Once the link or one of its balls is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct LinkId(pub(crate) Handle);

/// Names a body. Once the body is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BodyId(pub(crate) Handle);

/// Names a joint. Once it breaks, or it or one of its ends is removed, every call refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct JointId(pub(crate) Handle);

impl BallId {
    /// A number below the world's ball capacity that no other living ball has: an index for a
    /// table of your own, such as colours. A new ball takes the lowest one that is free.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }

    /// As bytes, to store beside a [saved](crate::WorldView::save) world.
    pub const fn to_bytes(self) -> [u8; 6] {
        self.0.to_bytes()
    }

    /// The handle that gave these bytes. A world refuses one that names nothing in it.
    pub const fn from_bytes(bytes: [u8; 6]) -> Self {
        Self(Handle::from_bytes(bytes))
    }
}

impl ObstacleId {
    /// A number below the world's obstacle capacity that no other living obstacle has.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }

    /// As bytes, to store beside a [saved](crate::WorldView::save) world.
    pub const fn to_bytes(self) -> [u8; 6] {
        self.0.to_bytes()
    }

    /// The handle that gave these bytes. A world refuses one that names nothing in it.
    pub const fn from_bytes(bytes: [u8; 6]) -> Self {
        Self(Handle::from_bytes(bytes))
    }
}

impl LinkId {
    /// A number below the world's link capacity that no other living link has.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }

    /// As bytes, to store beside a [saved](crate::WorldView::save) world.
    pub const fn to_bytes(self) -> [u8; 6] {
        self.0.to_bytes()
    }

    /// The handle that gave these bytes. A world refuses one that names nothing in it.
    pub const fn from_bytes(bytes: [u8; 6]) -> Self {
        Self(Handle::from_bytes(bytes))
    }
}

impl BodyId {
    /// A number below the world's body capacity that no other living body has.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }

    /// As bytes, to store beside a [saved](crate::WorldView::save) world.
    pub const fn to_bytes(self) -> [u8; 6] {
        self.0.to_bytes()
    }

    /// The handle that gave these bytes. A world refuses one that names nothing in it.
    pub const fn from_bytes(bytes: [u8; 6]) -> Self {
        Self(Handle::from_bytes(bytes))
    }
}

impl JointId {
    /// A number below the world's joint capacity that no other living joint has.
    #[inline]
    pub const fn index(self) -> usize {
        self.0.slot as usize
    }

    /// As bytes, to store beside a [saved](crate::WorldView::save) world.
    pub const fn to_bytes(self) -> [u8; 6] {
        self.0.to_bytes()
    }

    /// The handle that gave these bytes. A world refuses one that names nothing in it.
    pub const fn from_bytes(bytes: [u8; 6]) -> Self {
        Self(Handle::from_bytes(bytes))
    }
}
