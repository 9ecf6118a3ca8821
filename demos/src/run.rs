//! One run of one demo, from its start until it is left or starts again.

use crate::canvas::Canvas;
use crate::catalogue::{AnyDemo, Entry};
use crate::controls::Controls;
use crate::demo::{Demo, FRAME_RATE, Outcome};
use crate::hint::{ControlNames, Hint};
use crate::palette::RED;
use crate::stage::Stage;

/// The frames of rest after which a demo starts again.
const REST_FRAMES: u32 = 2 * FRAME_RATE;

pub struct Run {
    pub entry: &'static Entry,
    demo: Outcome<AnyDemo>,
    frame: u32,
    rested_for: u32,
}

impl Run {
    pub fn start(entry: &'static Entry, stage: &mut Stage) -> Self {
        stage.clear();
        Self {
            entry,
            demo: (entry.start)(stage),
            frame: 0,
            rested_for: 0,
        }
    }

    pub fn demo(&self) -> Option<&dyn Demo> {
        self.demo.as_ref().ok().map(AnyDemo::as_dyn)
    }

    pub fn error(&self) -> Option<carom::Error> {
        self.demo.as_ref().err().copied()
    }

    pub fn hint(&self, stage: &Stage) -> Hint {
        self.demo().map(|demo| demo.hint(stage)).unwrap_or_default()
    }

    pub fn step(&mut self, stage: &mut Stage, controls: &Controls) {
        self.frame = self.frame.wrapping_add(1);
        let Ok(demo) = &mut self.demo else {
            return;
        };
        let demo = demo.as_dyn_mut();
        if let Err(error) = demo.step(stage, controls) {
            self.demo = Err(error);
        } else if controls.in_use() || !demo.is_at_rest(stage) {
            self.rested_for = 0;
        } else if self.rested_for < REST_FRAMES {
            self.rested_for += 1;
        } else {
            *self = Self {
                frame: self.frame,
                ..Self::start(self.entry, stage)
            };
        }
    }

    /// With no hint and no cursor.
    pub fn draw_demo(&self, stage: &Stage, canvas: &mut Canvas) {
        match &self.demo {
            Ok(demo) => demo.as_dyn().draw(stage, canvas),
            Err(error) => {
                let top_left = [stage.layout.margin(), stage.layout.centre().y].into();
                canvas.paragraph(top_left, RED, error);
            }
        }
    }

    pub fn draw(
        &self,
        stage: &Stage,
        controls: &Controls,
        mut names: ControlNames,
        canvas: &mut Canvas,
    ) {
        self.draw_demo(stage, canvas);
        let hint = self.hint(stage);
        if hint.has_cursor && controls.has_pointer() {
            (names.stick, names.a) = ("Pointer", "Click");
        }
        hint.draw(canvas, self.entry.name, names, self.frame);
        if hint.has_cursor {
            canvas.cursor(controls.cursor);
        }
    }
}
