//! Gives the ends of a rope the speed at which it is wound in.
//!
//! That is one impulse a step, sized for those two alone. A winch that nothing could stop would fling
//! whatever it stalls on.

use super::WorldView;
use crate::check::Error;
use crate::geometry::direction_and_length;
use crate::math::{Vec2, max, min};
use crate::model::{Reel, Thing};

impl WorldView {
    /// For a rope whose `ends` it holds at these `anchors`.
    pub(super) fn haul(
        &mut self,
        reel: Reel,
        ends: [Thing; 2],
        anchors: [Vec2; 2],
    ) -> Result<(), Error> {
        if reel.way() >= 0.0 {
            return Ok(());
        }
        let (toward, span) = direction_and_length(anchors[1] - anchors[0]);
        let [velocity, response] = self.tug(ends[0], anchors[0], toward, 0.0)?;
        let [far_velocity, far_response] = self.tug(ends[1], anchors[1], -toward, 0.0)?;
        let (velocity, rate) = (velocity - far_velocity, self.step_rate());
        // A straight flight past the other end leads away from it.
        let swing = toward.cross(velocity).abs();
        let lack = swing * min(0.5 * swing / (span * rate), 1.0)
            - reel.way() * rate
            - velocity.dot(toward);
        let impulse = max(lack, 0.0) / (response - far_response).dot(toward);
        self.tug(ends[0], anchors[0], toward, impulse)?;
        self.tug(ends[1], anchors[1], -toward, impulse)?;
        Ok(())
    }

    /// Gives an end an `impulse` along `pull`. Returns its anchor's mean velocity in a step of flight, and
    /// what an impulse of 1 adds to that.
    fn tug(
        &mut self,
        end: Thing,
        anchor: Vec2,
        pull: Vec2,
        impulse: f32,
    ) -> Result<[Vec2; 2], Error> {
        let settings = self.state.settings;
        let fall = settings.gravity * (0.5 / settings.step_rate());
        Ok(match end {
            Thing::Ball(id) => {
                let (ball, profile) = self.disturb(id)?;
                let response = pull * ball.inverse_mass;
                ball.velocity += response * impulse;
                ball.restrain_motion();
                [ball.velocity + fall * profile.gravity_scale(), response]
            }
            Thing::Body(id) => {
                let body = self.disturb_body(id)?;
                let arm = settings.short_way(anchor - body.position);
                let response = body.response(pull, arm);
                body.motion += response * impulse;
                body.restrain();
                [
                    body.motion.at(arm) + fall * body.nature.gravity_scale,
                    response.at(arm),
                ]
            }
            _ => [Vec2::ZERO; 2],
        })
    }
}
