//! Writes each description as a call of its constructor, and one for each setting that it changes.

use carom::{Ball, Body, Joint, JointKind, Link, LinkKind, Obstacle, Outline, Part, Shape, Thing};
use proc_macro2::TokenStream;
use quote::quote;

use crate::code::{Code, call, unknown};

/// Adds `.setter(value)` to `$code` for each getter in which `$thing` differs from `$plain`. Their
/// code is compared, since 0.0 and −0.0 are equal.
macro_rules! changed {
    ($code:ident, $thing:ident, $plain:ident: $($getter:ident => $setter:ident),* $(,)?) => {$(
        let value = $thing.$getter().code();
        if value.to_string() != $plain.$getter().code().to_string() {
            $code.extend(quote!(.$setter(#value)));
        }
    )*};
}

/// The same for getters that give `None` by default.
macro_rules! given {
    ($code:ident, $thing:ident: $($getter:ident => $setter:ident),* $(,)?) => {$(
        $code.extend($thing.$getter().map(|value| {
            let value = value.code();
            quote!(.$setter(#value))
        }));
    )*};
}

impl Code for Ball {
    fn code(&self) -> TokenStream {
        let plain = Self::new(self.position(), self.radius());
        let mut code = call!(Ball::const_new; self.position(), self.radius());
        changed! { code, self, plain:
            velocity => const_with_velocity,
            mass => with_mass,
            angle => with_angle,
            spin => with_spin,
            restitution => with_restitution,
            friction => with_friction,
            gravity_scale => with_gravity_scale,
            drag => with_drag,
            rolling_resistance => with_rolling_resistance,
            has_locked_angle => with_locked_angle,
            layers => with_layers,
            mask => with_mask,
            tag => with_tag,
            has_touch_events => with_touch_events,
        }
        given!(code, self: speed_limit => with_speed_limit);
        code
    }
}

impl Code for Obstacle<'_> {
    fn code(&self) -> TokenStream {
        let (plain, constructor) = (Obstacle::chain(&[]), self.outline().code());
        let mut code = quote!(Obstacle::#constructor);
        changed! { code, self, plain:
            angle => with_angle,
            velocity => const_with_velocity,
            spin => with_spin,
            surface_speed => with_surface_speed,
            layers => with_layers,
            tag => with_tag,
        }
        given! { code, self:
            pivot => const_with_pivot,
            restitution => with_restitution,
            friction => with_friction,
            one_way => const_with_one_way,
        }
        code.extend(self.is_sensor().then(|| quote!(.into_sensor())));
        code
    }
}

/// The constructor, which an obstacle and a part both have.
impl Code for Outline<'_> {
    fn code(&self) -> TokenStream {
        match self {
            Self::Segment(a, b) => call!(const_segment; a, b),
            Self::Chain(points) => call!(chain; points),
            Self::ClosedChain(points) => call!(closed_chain; points),
            Self::Circle(centre, radius) => call!(const_circle; centre, radius),
            Self::Capsule(a, b, radius) => call!(const_capsule; a, b, radius),
            Self::Rect(centre, size) => call!(const_rect; centre, size),
            Self::Polygon(corners) => call!(polygon; corners),
            Self::HollowCircle(centre, radius) => call!(const_hollow_circle; centre, radius),
            Self::Arc(centre, radius, start, sweep) => {
                call!(const_arc; centre, radius, start, sweep)
            }
            _ => unknown(),
        }
    }
}

impl Code for Part<'_> {
    fn code(&self) -> TokenStream {
        let (plain, constructor) = (Part::polygon(&[]), self.outline().code());
        let mut code = quote!(Part::#constructor);
        changed!(code, self, plain: angle => with_angle);
        code
    }
}

impl Code for Body<Shape<'_>> {
    fn code(&self) -> TokenStream {
        let plain = Body::compound(&[]);
        let mut code = match self.parts() {
            [part] => call!(Body::from_part; part),
            parts => call!(Body::compound; parts),
        };
        changed! { code, self, plain:
            angle => with_angle,
            velocity => const_with_velocity,
            spin => with_spin,
            restitution => with_restitution,
            friction => with_friction,
            gravity_scale => with_gravity_scale,
            drag => with_drag,
            angular_drag => with_angular_drag,
            has_locked_angle => with_locked_angle,
            layers => with_layers,
            mask => with_mask,
            tag => with_tag,
            has_touch_events => with_touch_events,
        }
        given! { code, self:
            given_centre_of_mass => const_with_centre_of_mass,
            given_position => const_with_position,
            given_mass => with_mass,
            given_inertia => with_inertia,
        }
        code
    }
}

impl Code for Link {
    fn code(&self) -> TokenStream {
        let [Thing::Ball(ball), to] = self.ends() else {
            return unknown();
        };
        let (length, frequency, damping) = (self.length(), self.frequency(), self.damping_ratio());
        match self.kind() {
            LinkKind::Rod => call!(Link::const_rod; ball, to, length),
            LinkKind::Rope => call!(Link::const_rope; ball, to, length),
            LinkKind::Spring => call!(Link::const_spring; ball, to, length, frequency, damping),
            _ => unknown(),
        }
    }
}

impl Code for Joint {
    fn code(&self) -> TokenStream {
        let ([Thing::Body(body), to], [anchor, _]) = (self.ends(), self.anchors()) else {
            return unknown();
        };
        let other = match to {
            Thing::Body(other) => Some(other),
            _ => None,
        };
        let (axis, length) = (self.axis(), self.length());
        let (frequency, damping) = (self.frequency(), self.damping_ratio());
        let mut code = match self.kind() {
            JointKind::Hinge => call!(Joint::const_hinge; body, other, anchor),
            JointKind::Slider => call!(Joint::const_slider; body, other, anchor, axis),
            JointKind::Weld => call!(Joint::const_weld; body, other, anchor),
            JointKind::Wheel => call!(Joint::const_wheel; body, other, anchor, axis),
            JointKind::Rod => call!(Joint::const_rod; body, anchor, to, length),
            JointKind::Rope => call!(Joint::const_rope; body, anchor, to, length),
            JointKind::Spring => {
                call!(Joint::const_spring; body, anchor, to, length, frequency, damping)
            }
            _ => return unknown(),
        };
        // The defaults of these depend on the kind.
        let (speed, strength) = (self.motor_speed(), self.motor_strength());
        let collides = self.has_collisions();
        code.extend(quote! {
            .with_motor(#speed, #strength).with_spring(#frequency, #damping).with_collisions(#collides)
        });
        code.extend(
            self.limits()
                .map(|[low, high]| quote!(.with_limits(#low, #high))),
        );
        given! { code, self:
            far_anchor => const_with_far_anchor,
            breaking_force => with_breaking_force,
            breaking_torque => with_breaking_torque,
        }
        code
    }
}
