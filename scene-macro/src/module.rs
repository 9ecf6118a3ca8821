//! Reads the file, and writes the module.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use carom::scene::Item;
use carom::{Capacities, IntegerWorld, World};
use carom_scene::{Arena, Description, Error, limits};
use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use crate::code::Code;
use crate::field;
use crate::request::Request;

/// Each ball brings room for three contacts. That does for a large heap, but in a small one most
/// balls touch a wall or a body too. So a scene gets as many spare balls as it has, up to this.
const SPARE_BALLS: usize = 16;

/// It never steps, so it needs no more room for events or contacts.
type LargestWorld = World![
    balls: limits::BALLS,
    obstacles: limits::OBSTACLES,
    links: limits::LINKS,
    bodies: limits::BODIES,
    joints: limits::JOINTS,
];
type LargestIntegerWorld = IntegerWorld<{ limits::INTEGER_BALLS }, { limits::INTEGER_OBSTACLES }>;

// They take megabytes, which the compiler's stack may not have.
static WORLD: Mutex<LargestWorld> = Mutex::new(World::new());
static INTEGER_WORLD: Mutex<LargestIntegerWorld> = Mutex::new(IntegerWorld::new());

/// The request's path is from `folder`.
pub fn write(request: &Request, folder: &Path) -> syn::Result<TokenStream> {
    let refuse = |error: Error| syn::Error::new(request.path.span(), error);
    let arena = Arena::default();
    let description = read(request, &folder.join(request.path.value()), &arena).map_err(refuse)?;
    let fields = field::fields(&description).map_err(refuse)?;

    let Request {
        attributes,
        visibility,
        name,
        path,
        ..
    } = request;
    let path = if Path::new(&path.value()).is_absolute() {
        quote!(#path)
    } else {
        quote!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #path))
    };
    let capacities = capacities(description.scene.capacities(), request.is_integer);
    let (loading, style) = (loading(&description, &fields), style(&description));
    let scene = description.scene.code();
    Ok(quote! {
        #(#attributes)*
        #[doc = ""]
        #[doc = "A compiled scene."]
        #[allow(dead_code, unused_imports, long_running_const_eval, clippy::all, clippy::pedantic)]
        #visibility mod #name {
            use ::carom::scene::{Action, Change, Handles, Item, Motion, Scene, Settings};
            use ::carom::{
                AsWorldMut, Axis, Ball, BallId, Body, BodyId, Edges, Error, Joint, JointId, Link,
                LinkId, Obstacle, ObstacleId, Part, Side, Thing, Vec2,
            };
            use ::carom_display::pixelcolor::{PixelColor, Rgb888};
            use ::carom_display::{SceneLooks, WorldStyle};

            // This is what tells Cargo to watch the file. Nothing of it is linked.
            const _: &[u8] = ::core::include_bytes!(#path);

            /// Its settings, its things and its changes.
            pub static SCENE: Scene<'static> = #scene;

            #capacities
            #loading
            #style
        }
    })
}

fn read<'a>(request: &Request, path: &Path, arena: &'a Arena) -> Result<Description<'a>, Error> {
    // Reading empties the world first, so it does not matter how that was left.
    if request.is_integer {
        let mut world = INTEGER_WORLD.lock().unwrap_or_else(PoisonError::into_inner);
        Description::read(path, request.seed, &mut world, arena)
    } else {
        let mut world = WORLD.lock().unwrap_or_else(PoisonError::into_inner);
        Description::read(path, request.seed, &mut world, arena)
    }
}

fn capacities(needs: Capacities, is_integer: bool) -> TokenStream {
    let Capacities {
        balls,
        obstacles,
        links,
        bodies,
        joints,
        ..
    } = needs;
    let most_balls = if is_integer {
        limits::INTEGER_BALLS
    } else {
        limits::BALLS
    };
    let balls = most_balls.min(balls + balls.min(SPARE_BALLS));
    let world = match (is_integer, bodies) {
        (true, _) => quote!(::carom::IntegerWorld<BALLS, OBSTACLES>),
        (false, 0) => quote!(::carom::World<BALLS, OBSTACLES, LINKS>),
        (false, _) => quote! {
            ::carom::World![balls: BALLS, obstacles: OBSTACLES, links: LINKS, bodies: BODIES, joints: JOINTS]
        },
    };
    quote! {
        /// The capacity that its balls need, with a few to spare for the contacts of a small heap.
        pub const BALLS: usize = #balls;
        /// The capacity that its obstacles need.
        pub const OBSTACLES: usize = #obstacles;
        /// The capacity that its links between balls need.
        pub const LINKS: usize = #links;
        /// The capacity that its bodies need.
        pub const BODIES: usize = #bodies;
        /// The capacity that its joints, and its links on bodies, need.
        pub const JOINTS: usize = #joints;
        /// A world with just those capacities.
        pub type World = #world;
    }
}

fn loading(description: &Description, fields: &[Ident]) -> TokenStream {
    let handles = description.names.iter().map(|name| {
        let number = name.item.number();
        match name.item {
            Item::Ball(_) => (quote!(BallId), quote!(ball(#number))),
            Item::Obstacle(_) => (quote!(ObstacleId), quote!(obstacle(#number))),
            Item::Link(_) => (quote!(LinkId), quote!(link(#number))),
            Item::Body(_) => (quote!(BodyId), quote!(body(#number))),
            Item::Joint(_) => (quote!(JointId), quote!(joint(#number))),
        }
    });
    let (types, calls): (Vec<_>, Vec<_>) = handles.unzip();
    quote! {
        /// The handle of each thing that has a name, in the world that the scene has filled.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Loaded {
            #(
                /// The handle of the thing of this name.
                pub #fields: #types,
            )*
            // No name gives a field that has a letter after its first `_`.
            _all: Handles,
        }

        /// Empties a world, and fills it. One that is too small is refused, and stays as it was.
        pub fn load(world: &mut (impl AsWorldMut + ?Sized)) -> Result<Loaded, Error> {
            SCENE.fill(world).map(|handles| Loaded::from_bits(handles.to_bits()))
        }

        impl Loaded {
            /// Makes the changes that are due once `step` steps have run. Call it before each step.
            pub fn apply_changes(
                &self,
                step: u64,
                world: &mut (impl AsWorldMut + ?Sized),
            ) -> Result<(), Error> {
                SCENE.apply_changes(step, &self._all, world)
            }

            /// The handle of each thing, named or not, by its number.
            pub const fn handles(&self) -> Handles {
                self._all
            }

            /// One number to store beside a saved world.
            pub const fn to_bits(&self) -> u32 {
                self._all.to_bits()
            }

            /// The handles that gave these bits.
            pub fn from_bits(bits: u32) -> Self {
                let handles = SCENE.handles_from_bits(bits);
                Self {
                    #(#fields: handles.#calls,)*
                    _all: handles,
                }
            }
        }
    }
}

fn style(description: &Description) -> TokenStream {
    let looks = description.looks.code();
    quote! {
        /// Its colours, and its background.
        pub static LOOKS: SceneLooks<'static> = #looks;

        /// How the simulator draws it, in any colour type.
        pub fn style<C: PixelColor + From<Rgb888>>() -> WorldStyle<'static, C> {
            (LOOKS.bare_style())
                .with_ball_colours(&|id, _| LOOKS.ball(id))
                .with_body_colours(&|id, _| LOOKS.body(id))
                .with_obstacle_colours(&|id, _| Some(LOOKS.obstacle(id)))
                .with_joint_colours(&|id, _| Some(LOOKS.joint(id)))
        }
    }
}
