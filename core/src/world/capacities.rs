//! Spelling out a world's capacities by name.

/// The capacities that [`World!`](crate::World!) takes by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacities {
    /// As `BALLS` in [`World`](struct@crate::World). Default: 0.
    pub balls: usize,
    /// As `OBSTACLES`. Default: 0.
    pub obstacles: usize,
    /// As `LINKS`. Default: 0.
    pub links: usize,
    /// As `EVENTS`. Default: 16.
    pub events: usize,
    /// Bodies, of which a compound one counts once for each part. At most 4,000. Default: 0.
    pub bodies: usize,
    /// Joints. At most 4,000. Default: 0.
    pub joints: usize,
    /// Room for more contacts of bodies, with each other and with walls, than the three that each
    /// body brings. A long body on a fine chain takes one for each segment. Default: 16.
    pub body_contacts: usize,
}

impl Capacities {
    /// The default of each.
    pub const DEFAULT: Self = Self {
        balls: 0,
        obstacles: 0,
        links: 0,
        events: 16,
        bodies: 0,
        joints: 0,
        body_contacts: 16,
    };

    #[doc(hidden)]
    pub const fn pairs(self) -> usize {
        3 * self.bodies + self.body_contacts
    }

    /// How many touches and sensors of bodies can be open at once.
    #[doc(hidden)]
    pub const fn meetings(self) -> usize {
        2 * self.bodies + self.body_contacts + self.balls
    }
}

/// The type of a [`World`](struct@crate::World) that has room for bodies and joints, with its
/// [`Capacities`] by name.
///
/// ```
/// use carom::World;
///
/// type Level = World![bodies: 40, joints: 12, balls: 4, obstacles: 8];
///
/// let world = Level::new();
/// assert_eq!((world.body_capacity(), world.link_capacity()), (40, 0));
/// ```
///
/// | Capacity | Bytes each |
/// | --- | --- |
/// | `bodies` | 606 |
/// | `joints` | 1040 |
/// | `body_contacts` | 120 |
///
/// A ball takes 12 bytes more in such a world.
#[macro_export]
macro_rules! World {
    ($($name:ident: $count:expr),+ $(,)?) => {
        $crate::World![@ {
            let mut all = $crate::Capacities::DEFAULT;
            $(all.$name = $count;)+
            all
        }]
    };
    (@ $all:expr) => {
        $crate::World<
            { $all.balls },
            { $all.obstacles },
            { $all.links },
            { $all.events },
            $crate::BodyArrays<{ $all.bodies }, { $all.joints }, { $all.pairs() }, { $all.meetings() }>,
        >
    };
}
