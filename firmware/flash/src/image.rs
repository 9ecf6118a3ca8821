//! Which images there are.

use std::fmt;

use anyhow::{Result, ensure};
use clap::ValueEnum;

/// A board with a firmware.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Board {
    /// Raspberry Pi Pico 2
    Pico2,
    /// Raspberry Pi Pico
    Pico,
    /// STM32F411 Black Pill with an SSD1306
    BlackPill,
    /// ESP32-C6 with a 320 x 240 ST7789
    Esp32c6,
    /// Waveshare's round RP2040-LCD-1.28
    Round,
    /// The short program to copy, for a Pico 2 with a Pico-LCD-1.3
    Minimal,
}

/// A panel that the Picos can drive in place of the Pico-LCD-1.3. Each is a Cargo feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Panel {
    /// 320 x 240 ST7789
    #[value(name = "st7789-320x240")]
    St7789,
    /// 320 x 240 ILI9341
    Ili9341,
}

/// A board with a choice of panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    board: Board,
    panel: Option<Panel>,
}

impl Board {
    /// The Rust target of the board's chip.
    pub fn target(self) -> &'static str {
        match self {
            Self::Pico2 | Self::Minimal => "thumbv8m.main-none-eabihf",
            Self::Pico | Self::Round => "thumbv6m-none-eabi",
            Self::BlackPill => "thumbv7em-none-eabihf",
            Self::Esp32c6 => "riscv32imac-unknown-none-elf",
        }
    }

    /// The folder of the board's package.
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Pico2 | Self::Pico => "pico",
            Self::BlackPill => "black-pill",
            Self::Esp32c6 => "esp32c6",
            Self::Round => "round",
            Self::Minimal => "minimal",
        }
    }
}

impl Image {
    /// The image for `board` with `panel`, or with its usual panel. Only the Picos have a choice.
    pub fn new(board: Board, panel: Option<Panel>) -> Result<Self> {
        ensure!(
            panel.is_none() || matches!(board, Board::Pico | Board::Pico2),
            "--panel is for pico and pico2; to give {} another panel, see docs/boards.md",
            name_of(board),
        );
        Ok(Self { board, panel })
    }

    /// The image for `board` with its usual panel.
    pub fn usual(board: Board) -> Self {
        Self { board, panel: None }
    }

    /// Every image that can be built.
    pub fn all() -> impl Iterator<Item = Self> {
        let panels = [None, Some(Panel::St7789), Some(Panel::Ili9341)];
        Board::value_variants()
            .iter()
            .flat_map(move |&board| panels.map(|panel| Self::new(board, panel)))
            .flatten()
    }

    /// The board that it runs on.
    pub fn board(self) -> Board {
        self.board
    }

    /// Its panel, unless that is the board's usual one.
    pub fn panel(self) -> Option<Panel> {
        self.panel
    }

    pub(crate) fn feature(self) -> Option<String> {
        self.panel.map(name_of)
    }
}

/// The stem of the image's files, such as `pico2-ili9341`.
impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.feature() {
            Some(panel) => write!(f, "{}-{panel}", name_of(self.board)),
            None => f.write_str(&name_of(self.board)),
        }
    }
}

fn name_of(choice: impl ValueEnum) -> String {
    let value = choice.to_possible_value().expect("no choice is hidden");
    value.get_name().to_owned()
}
