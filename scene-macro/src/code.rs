//! Writes plain values as the constant expressions that give them back.

use carom::scene::{Action, Change, Item, Motion, Scene, Settings};
use carom::{Axis, BallId, BodyId, Edges, JointId, LinkId, ObstacleId, Side, Thing, Vec2};
use carom_scene::Looks;
use embedded_graphics_core::pixelcolor::{Rgb888, RgbColor};
use proc_macro2::TokenStream;
use quote::quote;

pub trait Code {
    /// An expression that is this, to the bit, among the imports of the module.
    fn code(&self) -> TokenStream;
}

/// For a variant that a later `carom` has, and that this cannot write.
pub fn unknown() -> TokenStream {
    quote!(::core::compile_error!(
        "carom-scene-macro is older than carom; update it"
    ))
}

/// An `f32` is written with the fewest digits that give it back.
macro_rules! literals {
    ($($type:ty),*) => {$(
        impl Code for $type {
            fn code(&self) -> TokenStream {
                quote!(#self)
            }
        }
    )*};
}

literals!(bool, u8, u16, u64, f32);

macro_rules! handles {
    ($($type:ident),*) => {$(
        impl Code for $type {
            fn code(&self) -> TokenStream {
                let number = self.index() as u16;
                quote!($type::numbered(#number))
            }
        }
    )*};
}

handles!(BallId, ObstacleId, LinkId, BodyId, JointId);

/// A field that is left out here fails to compile.
macro_rules! structs {
    ($($type:ty as $name:ident { $($field:ident),* })*) => {$(
        impl Code for $type {
            fn code(&self) -> TokenStream {
                let Self { $($field),* } = self;
                let fields = [$({
                    let value = $field.code();
                    quote!($field: #value)
                }),*];
                quote!($name { #(#fields),* })
            }
        }
    )*};
}

structs! {
    Scene<'_> as Scene { settings, obstacles, bodies, balls, joints, links, changes }
    Settings as Settings {
        size, edges, gravity, edge_restitution, edge_friction, drag, step_rate, hit_threshold, may_sleep
    }
    Change as Change { step, action }
    Motion as Motion { position, angle, velocity, spin, impulse, point, angular_impulse }
    Looks as SceneLooks { background, has_spin_marks, balls, obstacles, bodies, joints }
}

/// `call!(Type::function; a, b)` writes a call with the values of `a` and `b`.
macro_rules! call {
    ($($path:ident)::+; $($argument:expr),*) => {{
        let arguments = [$($argument.code()),*];
        quote!($($path)::+(#(#arguments),*))
    }};
}

pub(crate) use call;

impl<T: Code> Code for Option<T> {
    fn code(&self) -> TokenStream {
        self.as_ref()
            .map_or(quote!(None), |value| call!(Some; value))
    }
}

impl<T: Code> Code for [T] {
    fn code(&self) -> TokenStream {
        let items = self.iter().map(Code::code);
        quote!(&[#(#items),*])
    }
}

impl Code for Vec2 {
    fn code(&self) -> TokenStream {
        call!(Vec2::new; self.x, self.y)
    }
}

impl Code for Rgb888 {
    fn code(&self) -> TokenStream {
        call!(Rgb888::new; self.r(), self.g(), self.b())
    }
}

impl Code for Edges {
    fn code(&self) -> TokenStream {
        let calls = [
            (self.bounces(Side::Left), quote!(with_bounce(Side::Left))),
            (self.bounces(Side::Right), quote!(with_bounce(Side::Right))),
            (self.bounces(Side::Top), quote!(with_bounce(Side::Top))),
            (
                self.bounces(Side::Bottom),
                quote!(with_bounce(Side::Bottom)),
            ),
            (self.wraps(Axis::X), quote!(with_wrap(Axis::X))),
            (self.wraps(Axis::Y), quote!(with_wrap(Axis::Y))),
        ];
        let calls = calls
            .into_iter()
            .filter_map(|(holds, call)| holds.then_some(call));
        quote!(Edges::Open #(.#calls)*)
    }
}

impl Code for Thing {
    fn code(&self) -> TokenStream {
        match self {
            Self::Ball(id) => call!(Thing::Ball; id),
            Self::Body(id) => call!(Thing::Body; id),
            Self::Point(point) => call!(Thing::Point; point),
            _ => unknown(),
        }
    }
}

impl Code for Item {
    fn code(&self) -> TokenStream {
        match self {
            Self::Ball(id) => call!(Item::Ball; id),
            Self::Obstacle(id) => call!(Item::Obstacle; id),
            Self::Link(id) => call!(Item::Link; id),
            Self::Body(id) => call!(Item::Body; id),
            Self::Joint(id) => call!(Item::Joint; id),
        }
    }
}

impl Code for Action {
    fn code(&self) -> TokenStream {
        match self {
            Self::SetGravity(gravity) => call!(Action::SetGravity; gravity),
            Self::MoveBall(id, motion) => call!(Action::MoveBall; id, motion),
            Self::MoveObstacle(id, motion) => call!(Action::MoveObstacle; id, motion),
            Self::MoveBody(id, motion) => call!(Action::MoveBody; id, motion),
            Self::SetMotor {
                joint,
                speed,
                strength,
            } => {
                let (joint, speed, strength) = (joint.code(), speed.code(), strength.code());
                quote!(Action::SetMotor { joint: #joint, speed: #speed, strength: #strength })
            }
            Self::Blast {
                centre,
                radius,
                impulse,
            } => {
                let centre = centre.code();
                quote!(Action::Blast { centre: #centre, radius: #radius, impulse: #impulse })
            }
            Self::Remove(item) => call!(Action::Remove; item),
            _ => unknown(),
        }
    }
}
