//! The balls, as the bodies see them within a stride.

use super::links::{Links, Substep};
use super::{Hosts, pass};
use crate::model::flag;

/// When the bodies take their turn.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    /// Before the first sub-step's pass.
    Begin,
    /// After each pass.
    Substep,
    /// Once the balls' paths have ended.
    End,
}

pub(super) type TakeTurn<'r> = &'r mut dyn FnMut(Turn, &mut Guests<'_, '_, '_>);

pub(crate) struct Guests<'r, 's, 'a> {
    pub substep: &'r mut Substep<'s, 'a>,
    links: Option<&'r mut dyn Links>,
}

impl<'r, 's, 'a> Guests<'r, 's, 'a> {
    pub(super) fn new(
        substep: &'r mut Substep<'s, 'a>,
        links: Option<&'r mut (dyn Links + '_)>,
    ) -> Self {
        Self {
            substep,
            links: links.map(|links| links as _),
        }
    }

    /// Has the contacts and the links of the balls that bear on bodies answer what those have done.
    /// Returns how many such balls there are.
    pub fn hold(&mut self, hosts: &mut dyn Hosts) -> usize {
        let Substep {
            balls,
            leads,
            contacts,
            walls,
            moment,
            ..
        } = self.substep;
        pass::run::<false>(balls, contacts, walls, flag::ON_BODY);
        let guests = balls.iter().filter(|ball| ball.is(flag::ON_BODY));
        let (count, flags) = guests.fold((0, 0), |(count, flags), ball| {
            (count + 1, flags | ball.flags)
        });
        if let Some(links) = self.links.as_mut().filter(|_| flags & flag::LINKED != 0) {
            let mut substep = Substep::new(balls, leads, contacts, walls, *moment);
            substep.hosts = Some(hosts);
            links.hold(&mut substep);
        }
        count
    }
}
