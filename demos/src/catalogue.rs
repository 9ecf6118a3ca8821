//! Every demo, in the menu's order.

use crate::body_demos::BodyDemo;
use crate::demo::{Demo, Outcome};
use crate::demos::billiards::Billiards;
use crate::demos::bounce::Bounce;
use crate::demos::bowl::Bowl;
use crate::demos::boxes::Boxes;
use crate::demos::cannon::Cannon;
use crate::demos::click::Click;
use crate::demos::collide::Collide;
use crate::demos::cradle::Cradle;
use crate::demos::drop::Dropping;
use crate::demos::flow::Flow;
use crate::demos::follow::Follow;
use crate::demos::frame_rate::FrameRate;
use crate::demos::glide::Glide;
use crate::demos::hourglass::Hourglass;
use crate::demos::orbit::Orbiting;
use crate::demos::parallax::Parallax;
use crate::demos::pinball::Pinball;
use crate::demos::rays::Rays;
use crate::demos::ship::Ship;
use crate::demos::splash::Splash;
use crate::demos::test_card::TestCard;
use crate::demos::thrust::Thrust;
use crate::demos::tumble::Tumble;
use crate::demos::vectors::Vectors;
use crate::demos::vectors_3d::Vectors3d;
use crate::demos::velocity::Velocity;
use crate::stage::Stage;

pub struct Entry {
    /// At most 10 letters, for the menu.
    pub name: &'static str,
    /// At most two lines of 25 letters, for the smallest panel.
    pub summary: &'static str,
    pub start: fn(&mut Stage) -> Outcome<AnyDemo>,
}

/// The demos that an application offers.
#[derive(Clone, Copy, Default)]
pub struct Catalogue {
    /// Those that not every application has room for.
    pub extras: &'static [Entry],
}

impl Catalogue {
    /// The extras come before the test card, which is last.
    pub fn iter(self) -> impl Iterator<Item = &'static Entry> + Clone {
        let (first, last) = CATALOGUE.split_at(CATALOGUE.len() - 1);
        first.iter().chain(self.extras).chain(last)
    }

    pub fn len(self) -> usize {
        CATALOGUE.len() + self.extras.len()
    }

    /// Past the end, it gives the first.
    pub fn entry(self, index: usize) -> &'static Entry {
        self.iter().nth(index).unwrap_or(&CATALOGUE[0])
    }
}

static CATALOGUE: &[Entry] = &[
    Entry {
        name: "vectors",
        summary: "Sum, difference, dot and cross of two vectors",
        start: |stage| Ok(AnyDemo::Vectors(Vectors::start(stage))),
    },
    Entry {
        name: "vectors-3d",
        summary: "A cross product, turning in space",
        start: |stage| Ok(AnyDemo::Vectors3d(Vectors3d::start(stage))),
    },
    Entry {
        name: "velocity",
        summary: "Constant velocity, reversed at the edges",
        start: |_| Ok(AnyDemo::Velocity(Velocity::start())),
    },
    Entry {
        name: "frame-rate",
        summary: "Why speeds are per second and not per frame",
        start: |stage| Ok(AnyDemo::FrameRate(FrameRate::start(stage))),
    },
    Entry {
        name: "cannon",
        summary: "Shots under gravity, on a predicted path",
        start: |stage| Cannon::start(stage).map(AnyDemo::Cannon),
    },
    Entry {
        name: "thrust",
        summary: "Acceleration, up to a top speed",
        start: |stage| Ok(AnyDemo::Thrust(Thrust::start(stage))),
    },
    Entry {
        name: "drop",
        summary: "A ball that bounces until it rests",
        start: |stage| Dropping::start(stage).map(AnyDemo::Dropping),
    },
    Entry {
        name: "bounce",
        summary: "Balls that pass through one another",
        start: |stage| Bounce::start(stage).map(AnyDemo::Bounce),
    },
    Entry {
        name: "collide",
        summary: "Balls of mixed sizes, to grab and throw",
        start: |stage| Collide::start(stage).map(AnyDemo::Collide),
    },
    Entry {
        name: "click",
        summary: "Collisions with no gravity and no loss",
        start: |stage| Click::start(stage).map(AnyDemo::Click),
    },
    Entry {
        name: "ship",
        summary: "A ship that seeks the pointer, and coasts",
        start: |stage| Ok(AnyDemo::Ship(Ship::start(stage))),
    },
    Entry {
        name: "follow",
        summary: "Pointing, arriving, and steady turning",
        start: |stage| Ok(AnyDemo::Follow(Follow::start(stage))),
    },
    Entry {
        name: "glide",
        summary: "Stopping on a mark, with or without friction",
        start: |stage| Ok(AnyDemo::Glide(Glide::start(stage))),
    },
    Entry {
        name: "splash",
        summary: "Uniform and normal spreads, side by side",
        start: |stage| Splash::start(stage).map(AnyDemo::Splash),
    },
    Entry {
        name: "orbit",
        summary: "Velocity and acceleration in a circle",
        start: |stage| Ok(AnyDemo::Orbiting(Orbiting::start(stage))),
    },
    Entry {
        name: "parallax",
        summary: "Layers that scroll at three speeds",
        start: |stage| Ok(AnyDemo::Parallax(Parallax::start(stage))),
    },
    Entry {
        name: "boxes",
        summary: "Overlap of two boxes, and the push out",
        start: |stage| Ok(AnyDemo::Boxes(Boxes::start(stage))),
    },
    Entry {
        name: "flow",
        summary: "Particles in a changing flow field",
        start: |stage| Flow::start(stage).map(AnyDemo::Flow),
    },
    Entry {
        name: "rays",
        summary: "A reflected beam, and a homing missile",
        start: |stage| Rays::start(stage).map(AnyDemo::Rays),
    },
    Entry {
        name: "tumble",
        summary: "As many balls as fit, under turning gravity",
        start: |stage| Tumble::start(stage).map(AnyDemo::Tumble),
    },
    Entry {
        name: "bowl",
        summary: "Marbles in a round bowl, to tilt",
        start: |stage| Bowl::start(stage).map(AnyDemo::Bowl),
    },
    Entry {
        name: "hourglass",
        summary: "Sand that runs whichever way up it is held",
        start: |stage| Hourglass::start(stage).map(AnyDemo::Hourglass),
    },
    Entry {
        name: "cradle",
        summary: "Newton's cradle, a rope and a spring",
        start: |stage| Cradle::start(stage).map(AnyDemo::Cradle),
    },
    Entry {
        name: "billiards",
        summary: "Aim, shoot, and pot nine balls",
        start: |stage| Billiards::start(stage).map(AnyDemo::Billiards),
    },
    Entry {
        name: "pinball",
        summary: "Flippers, bumpers and a one-way gate",
        start: |stage| Pinball::start(stage).map(AnyDemo::Pinball),
    },
    Entry {
        name: "test-card",
        summary: "Edges, colours and up, to set up a panel",
        start: |_| Ok(AnyDemo::TestCard(TestCard::start())),
    },
];

/// The state of any one demo. With no heap, this stands in for a `Box<dyn Demo>`.
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum AnyDemo {
    Vectors(Vectors),
    Vectors3d(Vectors3d),
    Velocity(Velocity),
    FrameRate(FrameRate),
    Cannon(Cannon),
    Thrust(Thrust),
    Dropping(Dropping),
    Bounce(Bounce),
    Collide(Collide),
    Click(Click),
    Ship(Ship),
    Follow(Follow),
    Glide(Glide),
    Splash(Splash),
    Orbiting(Orbiting),
    Parallax(Parallax),
    Boxes(Boxes),
    Flow(Flow),
    Rays(Rays),
    Tumble(Tumble),
    Bowl(Bowl),
    Hourglass(Hourglass),
    Cradle(Cradle),
    Billiards(Billiards),
    Pinball(Pinball),
    TestCard(TestCard),
    OfBodies(BodyDemo),
}

impl AnyDemo {
    pub fn as_dyn(&self) -> &dyn Demo {
        match self {
            Self::Vectors(demo) => demo,
            Self::Vectors3d(demo) => demo,
            Self::Velocity(demo) => demo,
            Self::FrameRate(demo) => demo,
            Self::Cannon(demo) => demo,
            Self::Thrust(demo) => demo,
            Self::Dropping(demo) => demo,
            Self::Bounce(demo) => demo,
            Self::Collide(demo) => demo,
            Self::Click(demo) => demo,
            Self::Ship(demo) => demo,
            Self::Follow(demo) => demo,
            Self::Glide(demo) => demo,
            Self::Splash(demo) => demo,
            Self::Orbiting(demo) => demo,
            Self::Parallax(demo) => demo,
            Self::Boxes(demo) => demo,
            Self::Flow(demo) => demo,
            Self::Rays(demo) => demo,
            Self::Tumble(demo) => demo,
            Self::Bowl(demo) => demo,
            Self::Hourglass(demo) => demo,
            Self::Cradle(demo) => demo,
            Self::Billiards(demo) => demo,
            Self::Pinball(demo) => demo,
            Self::TestCard(demo) => demo,
            Self::OfBodies(demo) => demo.as_dyn(),
        }
    }

    pub fn as_dyn_mut(&mut self) -> &mut dyn Demo {
        match self {
            Self::Vectors(demo) => demo,
            Self::Vectors3d(demo) => demo,
            Self::Velocity(demo) => demo,
            Self::FrameRate(demo) => demo,
            Self::Cannon(demo) => demo,
            Self::Thrust(demo) => demo,
            Self::Dropping(demo) => demo,
            Self::Bounce(demo) => demo,
            Self::Collide(demo) => demo,
            Self::Click(demo) => demo,
            Self::Ship(demo) => demo,
            Self::Follow(demo) => demo,
            Self::Glide(demo) => demo,
            Self::Splash(demo) => demo,
            Self::Orbiting(demo) => demo,
            Self::Parallax(demo) => demo,
            Self::Boxes(demo) => demo,
            Self::Flow(demo) => demo,
            Self::Rays(demo) => demo,
            Self::Tumble(demo) => demo,
            Self::Bowl(demo) => demo,
            Self::Hourglass(demo) => demo,
            Self::Cradle(demo) => demo,
            Self::Billiards(demo) => demo,
            Self::Pinball(demo) => demo,
            Self::TestCard(demo) => demo,
            Self::OfBodies(demo) => demo.as_dyn_mut(),
        }
    }
}
