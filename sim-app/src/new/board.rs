//! What differs in a new project from board to board.

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Board {
    /// Raspberry Pi Pico 2, with a Pico-LCD-1.3
    Pico2,
    /// Raspberry Pi Pico, with a Pico-LCD-1.3
    Pico,
    /// STM32F411 Black Pill, with a 128 x 64 SSD1306
    BlackPill,
    /// ESP32-C6, with a 320 x 240 ST7789
    Esp32c6,
    /// Waveshare's round RP2040-LCD-1.28, which is tilted
    Round,
}

pub struct Facts {
    pub title: &'static str,
    /// The folder of its library.
    pub folder: &'static str,
    /// The template of its program.
    pub main: &'static str,
    library: &'static str,
    /// Its name in `carom-flash`.
    variant: &'static str,
    /// What follows `Simulator::` for its panel.
    simulator: &'static str,
    /// Whether it has the time for smooth shapes.
    is_smooth: bool,
    /// The crates that have its entry point, as lines of Cargo.toml.
    runtime: &'static str,
    linker_script: &'static str,
    /// What to do before flashing it.
    preparation: &'static str,
}

const PICO_2: Facts = Facts {
    title: "Raspberry Pi Pico 2",
    folder: "firmware/pico",
    main: include_str!("../../template/pico.rs.in"),
    library: "carom-pico",
    variant: "Pico2",
    simulator: "new([240, 240])",
    is_smooth: true,
    runtime: r#"rp235x-hal = "0.4""#,
    linker_script: "link.x",
    preparation: "Hold BOOTSEL while you plug the board in.",
};

const PICO: Facts = Facts {
    title: "Raspberry Pi Pico",
    variant: "Pico",
    is_smooth: false,
    runtime: r#"cortex-m-rt = "0.7""#,
    ..PICO_2
};

const BLACK_PILL: Facts = Facts {
    title: "STM32F411 Black Pill",
    folder: "firmware/black-pill",
    main: include_str!("../../template/black-pill.rs.in"),
    library: "carom-black-pill",
    variant: "BlackPill",
    simulator: "new([128, 64]).with_one_bit(true)",
    is_smooth: false,
    runtime: r#"cortex-m-rt = "0.7""#,
    linker_script: "link.x",
    preparation: "Install `dfu-util`. Plug the board in, hold BOOT0 and tap NRST.",
};

const ESP32_C6: Facts = Facts {
    title: "ESP32-C6",
    folder: "firmware/esp32c6",
    main: include_str!("../../template/esp32c6.rs.in"),
    library: "carom-esp32c6",
    variant: "Esp32c6",
    simulator: "new([320, 240])",
    is_smooth: false,
    runtime: r#"esp-hal = "1.2""#,
    linker_script: "linkall.x",
    preparation: "Run `cargo install espflash --locked`, and plug the board in. That tool and the \
                  board's HAL need Rust 1.95.",
};

const ROUND: Facts = Facts {
    title: "RP2040-LCD-1.28",
    folder: "firmware/round",
    main: include_str!("../../template/round.rs.in"),
    library: "carom-round",
    variant: "Round",
    simulator: "new([240, 240]).with_round(true)",
    runtime: r#"cortex-m-rt = "0.7"
embassy-executor = { version = "0.10", features = ["executor-thread", "platform-cortex-m"] }"#,
    preparation: "Hold BOOT while you plug the board in.",
    ..PICO
};

impl Board {
    pub fn facts(self) -> &'static Facts {
        match self {
            Self::Pico2 => &PICO_2,
            Self::Pico => &PICO,
            Self::BlackPill => &BLACK_PILL,
            Self::Esp32c6 => &ESP32_C6,
            Self::Round => &ROUND,
        }
    }
}

impl Facts {
    /// Each by its key in the templates.
    pub fn values(&self) -> Vec<(&'static str, String)> {
        let values = [
            ("title", self.title),
            ("library", self.library),
            ("variant", self.variant),
            ("simulator", self.simulator),
            ("is smooth", if self.is_smooth { "true" } else { "false" }),
            ("runtime", self.runtime),
            ("linker script", self.linker_script),
            ("preparation", self.preparation),
        ];
        values.map(|(key, value)| (key, value.to_owned())).into()
    }
}
