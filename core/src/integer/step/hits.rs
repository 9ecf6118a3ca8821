//! Hits as the step notes them. They become events, in floats, only when they are read.

use super::walls::Walls;
use crate::integer::ball::{BallSlot, Profile};
use crate::integer::fixed::IVec2;
use crate::model::{BallId, EventQueue, Handle, ObstacleSlot, Partner, PartnerKind, Thing};

#[derive(Clone, Copy)]
pub struct Blow {
    pub ball: BallId,
    pub other: Thing,
    pub point: IVec2,
    pub normal: IVec2,
    pub closing_speed: i32,
    /// What the ball gained along the normal.
    pub gained_speed: i32,
    pub mass: u32,
}

pub struct Hits<'a> {
    pub queue: EventQueue<'a, Blow>,
    pub profiles: &'a [Profile],
    pub obstacles: &'a [Option<ObstacleSlot>],
    pub walls: Walls<'a>,
}

impl Hits<'_> {
    /// Whether a blow at this speed is to be told, and there is room for it.
    #[inline(always)]
    pub fn wants(&mut self, closing_speed: i32) -> bool {
        closing_speed > self.walls.rules.hit_threshold && self.queue.admits()
    }

    /// Tells a blow on a ball whose centre was at `centre`.
    #[inline(never)]
    pub fn tell(
        &mut self,
        (slot, ball): (usize, &BallSlot),
        partner: Partner,
        [centre, normal]: [IVec2; 2],
        [closing_speed, gained_speed]: [i32; 2],
    ) {
        if let Some((id, other)) = self.id(slot).zip(self.thing(partner)) {
            self.queue.push(Blow {
                ball: id,
                other,
                point: centre - normal.with_length(ball.radius),
                normal,
                closing_speed,
                gained_speed,
                mass: ball.mass,
            });
        }
    }

    fn id(&self, slot: usize) -> Option<BallId> {
        Some(BallId(Handle::new(slot, self.profiles.get(slot)?.serial)))
    }

    fn thing(&self, partner: Partner) -> Option<Thing> {
        Some(match partner.kind() {
            PartnerKind::Ball(slot) => self.id(slot)?.into(),
            PartnerKind::Edge(side) => side.into(),
            _ => {
                let slot = self.walls.piece(partner)?.obstacle.into();
                self.obstacles.get::<usize>(slot)?.as_ref()?.id(slot).into()
            }
        })
    }
}
