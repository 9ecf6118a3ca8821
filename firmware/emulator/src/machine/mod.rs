//! Runs a chip's cores in turn, and measures their stacks.

mod peripherals;
mod time;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use anyhow::{Context as _, Error, Result, bail, ensure};
use unicorn_engine::{Context, Permission, RegisterARM, Unicorn, uc_error};

use crate::chip::{Chip, Start};
use crate::cpu::{Checked, Cpu};
use crate::program::Program;
use crate::rig::Rig;
use time::Progress;

/// How long one core runs before the other catches up, in seconds.
const TURN: f64 = 200e-6;
/// What RAM holds at power-on. Stack that still holds it was never used.
const UNUSED: u8 = 0xA5;
/// The lowest bytes of a stack, where the HALs keep their guards. They do not count as room.
const GUARD_ZONE: usize = 128;
/// What the processor puts on the stack as it takes an interrupt, in bytes.
const EXCEPTION_FRAME: u64 = 32;
const WAIT_FOR_EVENT: [u8; 2] = [0x20, 0xBF];

/// What the hooks need for every block of code, and so reach without a `RefCell`.
#[derive(Default)]
pub struct Turn {
    core: usize,
    progress: Progress,
    ends_at: f64,
    cycle: f64,
    /// Instructions in the block at each halfword of flash and of RAM, or 0 if not yet counted.
    block_lengths: Vec<u16>,
    /// Where the running core goes on in its next turn.
    resume_at: Option<u64>,
    fault: Option<Error>,
}

pub type Engine = Unicorn<'static, Turn>;

/// The bytes of one core's stack.
#[derive(Clone, Copy, Debug)]
pub struct StackUse {
    /// The most that were ever in use.
    pub used: usize,
    /// How many there are.
    pub size: usize,
}

struct Core {
    registers: Context,
    next: u64,
    progress: Progress,
    stack: Range<u32>,
}

/// The chip, and what is wired to it.
pub struct Hardware {
    pub chip: Box<dyn Chip>,
    pub rig: Rig,
}

pub struct Machine {
    engine: Engine,
    cpu: Cpu,
    cores: Vec<Core>,
    pub hardware: Rc<RefCell<Hardware>>,
}

impl Machine {
    /// Powers a board on with `program` in its flash.
    pub fn boot(hardware: Hardware, program: &Program) -> Result<Self> {
        let map = hardware.chip.map();
        let mut engine = map.cpu.engine(Turn::default())?;
        let (flash, ram) = (map.flash.start.into(), map.ram.start.into());
        engine
            .mem_map(flash, map.flash.len(), Permission::READ | Permission::EXEC)
            .checked()?;
        engine
            .mem_map(ram, map.ram.len(), Permission::ALL)
            .checked()?;
        engine
            .mem_write(ram, &vec![UNUSED; map.ram.len()])
            .checked()?;
        for (address, bytes) in &program.parts {
            let written = engine.mem_write((*address).into(), bytes);
            written
                .checked()
                .with_context(|| format!("the chip has no memory at {address:#x}"))?;
        }
        let start = hardware.chip.boot(&mut engine, program)?;

        let hardware = Rc::new(RefCell::new(hardware));
        peripherals::attach(&mut engine, &map, &hardware)?;
        time::attach(&mut engine, &map)?;
        let mut machine = Self {
            engine,
            cpu: map.cpu,
            cores: Vec::new(),
            hardware,
        };
        machine.start_core(start, program.symbol("_stack_end")?)?;
        Ok(machine)
    }

    fn start_core(&mut self, start: Start, stack_limit: u32) -> Result<()> {
        let stack = stack_limit..start.stack;
        self.engine
            .mem_write(stack_limit.into(), &vec![UNUSED; stack.len()])
            .checked()?;
        self.engine
            .reg_write(self.cpu.stack_pointer(), start.stack.into())
            .checked()?;
        let now = self.cores.first().map_or(0.0, |core| core.progress.now);
        self.cores.push(Core {
            registers: self.engine.context_init().checked()?,
            next: start.entry.into(),
            progress: Progress::starting_at(now),
            stack,
        });
        Ok(())
    }

    /// Gives each core one turn.
    pub fn advance(&mut self) -> Result<()> {
        let ends_at = self.cores[0].progress.now + TURN;
        for core in 0..self.cores.len() {
            self.run_core(core, ends_at)?;
        }
        let launch = self.hardware.borrow_mut().chip.take_launch();
        if let Some(start) = launch {
            // The HAL leaves the new stack's limit in its second word.
            let mut limit = [0; 4];
            self.engine
                .mem_read((start.stack + 4).into(), &mut limit)
                .checked()?;
            self.start_core(start, u32::from_le_bytes(limit))?;
        }
        Ok(())
    }

    fn run_core(&mut self, index: usize, ends_at: f64) -> Result<()> {
        let (engine, core) = (&mut self.engine, &mut self.cores[index]);
        let turn = engine.get_data_mut();
        (turn.core, turn.progress, turn.ends_at) = (index, core.progress, ends_at);
        turn.cycle = 1.0 / self.hardware.borrow().chip.clock();

        engine.context_restore(&core.registers).checked()?;
        let outcome = engine.emu_start(self.cpu.code_pointer(core.next), 0, 0, 0);
        engine.context_save(&mut core.registers).checked()?;

        let stopped_at = engine.pc_read().checked()?;
        let turn = engine.get_data_mut();
        core.progress = turn.progress;
        core.next = turn.resume_at.take().unwrap_or(stopped_at);
        if let Some(fault) = turn.fault.take() {
            return Err(fault.context(format!("core {index}, near {stopped_at:#x}")));
        }
        match outcome {
            Ok(()) => {}
            // The engine reports WFE in this way. It may end at any time, so it lasts one turn.
            Err(uc_error::INSN_INVALID)
                if engine.mem_read_as_vec(stopped_at - 2, 2).checked()? == WAIT_FOR_EVENT =>
            {
                return self.sleep(index, ends_at);
            }
            Err(error) => bail!("core {index} stopped at {stopped_at:#x}: {error:?}"),
        }
        Ok(())
    }

    /// Lets a core that has come to a WFE sleep until `ends_at`, or take an interrupt before that.
    /// Interrupts are taken nowhere else, which to the firmware is only a longer latency.
    fn sleep(&mut self, index: usize, ends_at: f64) -> Result<()> {
        let (engine, core) = (&mut self.engine, &mut self.cores[index]);
        let interrupt = {
            let Hardware { chip, rig } = &mut *self.hardware.borrow_mut();
            let until = ends_at.max(core.progress.now);
            (index == 0)
                .then(|| chip.take_interrupt(rig, until))
                .flatten()
        };
        let wakes_at = interrupt.as_ref().map_or(ends_at, |interrupt| interrupt.at);
        let sleep = (wakes_at - core.progress.now).max(0.0);
        core.progress.now += sleep;
        core.progress.idle += sleep;
        let Some(interrupt) = interrupt else {
            return Ok(());
        };

        // A handler is an ordinary function. It returns to the WFE, and so stops the engine.
        let mut handler = [0; 4];
        engine
            .mem_read(interrupt.vector.into(), &mut handler)
            .checked()?;
        let stack = engine.reg_read(RegisterARM::SP).checked()?;
        engine
            .reg_write(RegisterARM::SP, (stack - EXCEPTION_FRAME) & !7)
            .checked()?;
        engine
            .reg_write(RegisterARM::LR, (core.next - 2) | 1)
            .checked()?;
        let turn = engine.get_data_mut();
        (turn.progress, turn.ends_at) = (core.progress, core.progress.now + TURN);
        self.hardware.borrow_mut().rig.is_in_interrupt = true;
        let outcome = engine.emu_start(u32::from_le_bytes(handler).into(), 0, 0, 0);
        self.hardware.borrow_mut().rig.is_in_interrupt = false;
        let turn = engine.get_data_mut();
        core.progress = turn.progress;
        if let Some(fault) = turn.fault.take() {
            return Err(fault.context("in an interrupt"));
        }
        let has_returned = outcome.is_err() && engine.pc_read().checked()? == core.next;
        ensure!(has_returned, "an interrupt's handler did not return");
        Ok(())
    }

    /// How far each running core has come.
    pub fn progress(&self) -> Vec<Progress> {
        self.cores.iter().map(|core| core.progress).collect()
    }

    /// The address of each core's next instruction.
    pub fn places(&self) -> Vec<u64> {
        self.cores.iter().map(|core| core.next).collect()
    }

    /// The lowest address of the first core's stack.
    pub fn stack_limit(&self) -> u32 {
        self.cores[0].stack.start
    }

    /// How each core has used its stack.
    pub fn stacks(&self) -> Result<Vec<StackUse>> {
        let measure = |Core { stack, .. }: &Core| {
            let bytes = self
                .engine
                .mem_read_as_vec(stack.start.into(), stack.len())
                .checked()?;
            let above_guard = &bytes[GUARD_ZONE..];
            let unused = above_guard
                .iter()
                .take_while(|&&byte| byte == UNUSED)
                .count();
            ensure!(unused > 0, "a stack overflowed");
            let size = above_guard.len();
            Ok(StackUse {
                used: size - unused,
                size,
            })
        };
        self.cores.iter().map(measure).collect()
    }
}

/// Ends the run from inside a hook, if `outcome` is an error.
pub fn stop_on_fault<T: Default>(engine: &mut Unicorn<'_, Turn>, outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|fault| {
        engine.get_data_mut().fault.get_or_insert(fault);
        engine.emu_stop().expect("the engine is running");
        T::default()
    })
}
