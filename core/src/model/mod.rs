//! What a world holds: the values that go in and come out, and the slots that store them.

mod ball;
mod census;
mod edges;
mod event;
mod handle;
mod link;
mod obstacle;
mod partner;
mod query;
mod settings;
mod tempo;
mod thing;

pub use ball::Ball;
pub(crate) use ball::{BallSlot, Balls, Profile, flag};
pub(crate) use census::Census;
pub use edges::{Axis, Edges, Side};
pub(crate) use event::{Backlog, EventQueue};
pub use event::{Crossing, Event, Hit, Meeting};
pub(crate) use handle::Handle;
pub use handle::{BallId, LinkId, ObstacleId};
pub(crate) use link::LinkSlot;
pub use link::{Link, LinkKind};
pub use obstacle::{Obstacle, ObstacleState, ShapeKind};
pub(crate) use obstacle::{ObstacleSlot, POINTS_PER_UNIT};
pub(crate) use partner::{Partner, PartnerKind};
pub use query::{Filter, RayHit, Touch};
pub(crate) use settings::Settings;
pub(crate) use tempo::Tempo;
pub use thing::Thing;
