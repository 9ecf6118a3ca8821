//! The RP2040's two interrupts that Embassy waits for: the timer's first alarm, and the end of DMA.

use super::Rp;
use crate::chip::{Access, Interrupt};
use crate::rig::{Rig, counter_at};

pub const ALARM: u32 = 0x10;
pub const DISARM: u32 = 0x20;
const TIMER_ENABLE: u32 = 0x38;
const DMA_ENABLE: u32 = 0x404;
pub const DMA_RAISED: u32 = 0x40C;
pub const NVIC_ENABLE: u32 = 0xE000_E100;

const TIMER_NUMBER: u32 = 0;
const DMA_NUMBER: u32 = 11;
/// Past the boot block, and the sixteen vectors that are no interrupt's.
const VECTORS: u32 = super::FLASH + 256 + 16 * 4;

#[derive(Default)]
pub struct Interrupts {
    /// A bit for each that the processor takes.
    pub enabled: u32,
    /// When the alarm goes off.
    pub alarm_at: Option<f64>,
    /// Whether DMA has been started since its interrupt was last cleared.
    pub has_dma_run: bool,
}

impl Rp {
    /// It goes off when the counter's low word next equals `count`.
    pub(super) fn set_alarm(&mut self, count: u32, access: &Access) {
        let wait = count.wrapping_sub(counter_at(access.now) as u32);
        self.interrupts.alarm_at = Some(access.now + f64::from(wait) * 1e-6);
    }

    pub(super) fn next_interrupt(&mut self, rig: &Rig, until: f64) -> Option<Interrupt> {
        let is_on = |number: u32, enable| {
            self.interrupts.enabled >> number & 1 == 1 && self.registers.bit(enable, 0)
        };
        let alarm_at = (self.interrupts.alarm_at).filter(|&at| {
            at <= until && is_on(TIMER_NUMBER, self.layout.timer.base + TIMER_ENABLE)
        });
        let dma_at = Some(Self::dma_done_at(&rig.wire)).filter(|&at| {
            at <= until
                && self.interrupts.has_dma_run
                && is_on(DMA_NUMBER, self.layout.dma.base + DMA_ENABLE)
        });
        let interrupt = |number: u32, at| Interrupt {
            vector: VECTORS + 4 * number,
            at,
        };
        dma_at.map(|at| interrupt(DMA_NUMBER, at)).or_else(|| {
            self.interrupts.alarm_at.take_if(|_| alarm_at.is_some());
            alarm_at.map(|at| interrupt(TIMER_NUMBER, at))
        })
    }
}
