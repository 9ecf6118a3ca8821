//! What each key means. Steering goes by position, so that WASD is a cross on every keyboard.
//! Commands go by symbol, so that they are where their labels are.

use carom_game::Button;
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Step,
    Restart,
    Outline,
    Tilt,
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Button(Button),
    /// A way of the stick, unless the keys stand in for tilt.
    Arrow(Button),
    Command(Command),
}

/// Where a layout has a command's symbol on a steering key, as Dvorak has O, Shift picks the command.
pub fn meaning(position: PhysicalKey, symbol: &Key, is_shifted: bool) -> Option<Meaning> {
    let position = match position {
        PhysicalKey::Code(code) => Some(code),
        PhysicalKey::Unidentified(_) => None,
    };
    let (steering, labelled) = (position.and_then(by_position), by_symbol(symbol));
    match (steering, labelled) {
        (Some(_), Some(Meaning::Command(_))) if is_shifted => labelled,
        (None, None) if is_of_another_alphabet(symbol) => position.and_then(by_latin_position),
        _ => steering.or(labelled),
    }
}

fn by_position(code: KeyCode) -> Option<Meaning> {
    Some(match code {
        KeyCode::KeyW => Meaning::Button(Button::Up),
        KeyCode::KeyA => Meaning::Button(Button::Left),
        KeyCode::KeyS => Meaning::Button(Button::Down),
        KeyCode::KeyD => Meaning::Button(Button::Right),
        KeyCode::KeyZ => Meaning::Button(Button::A),
        KeyCode::KeyX => Meaning::Button(Button::B),
        KeyCode::KeyC => Meaning::Button(Button::Key),
        _ => return None,
    })
}

fn by_symbol(symbol: &Key) -> Option<Meaning> {
    Some(match symbol.as_ref() {
        Key::Named(NamedKey::ArrowUp) => Meaning::Arrow(Button::Up),
        Key::Named(NamedKey::ArrowLeft) => Meaning::Arrow(Button::Left),
        Key::Named(NamedKey::ArrowDown) => Meaning::Arrow(Button::Down),
        Key::Named(NamedKey::ArrowRight) => Meaning::Arrow(Button::Right),
        // The demos' hints name Z, which a German keyboard has elsewhere.
        Key::Named(NamedKey::Enter) | Key::Character("z" | "Z") => Meaning::Button(Button::A),
        Key::Named(NamedKey::Tab) => Meaning::Button(Button::Menu),
        Key::Named(NamedKey::Space) => Meaning::Command(Command::Pause),
        Key::Named(NamedKey::Escape) => Meaning::Command(Command::Leave),
        Key::Character(".") => Meaning::Command(Command::Step),
        Key::Character("r" | "R") => Meaning::Command(Command::Restart),
        Key::Character("o" | "O") => Meaning::Command(Command::Outline),
        Key::Character("t" | "T") => Meaning::Command(Command::Tilt),
        _ => return None,
    })
}

/// Such a keyboard has the Latin letters as second labels, where an American one has them.
fn is_of_another_alphabet(symbol: &Key) -> bool {
    const FIRST_GREEK: char = '\u{370}';
    matches!(symbol, Key::Character(text) if text.chars().all(|letter| letter >= FIRST_GREEK))
}

fn by_latin_position(code: KeyCode) -> Option<Meaning> {
    Some(Meaning::Command(match code {
        KeyCode::KeyR => Command::Restart,
        KeyCode::KeyO => Command::Outline,
        KeyCode::KeyT => Command::Tilt,
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(code: KeyCode, symbol: &str, is_shifted: bool) -> Option<Meaning> {
        meaning(code.into(), &Key::Character(symbol.into()), is_shifted)
    }

    fn button(button: Button) -> Option<Meaning> {
        Some(Meaning::Button(button))
    }

    fn command(command: Command) -> Option<Meaning> {
        Some(Meaning::Command(command))
    }

    #[test]
    fn a_french_keyboard_steers_with_zqsd_and_steps_with_its_shifted_full_stop() {
        assert_eq!(typed(KeyCode::KeyW, "z", false), button(Button::Up));
        assert_eq!(typed(KeyCode::KeyW, "Z", true), button(Button::Up));
        assert_eq!(typed(KeyCode::KeyA, "q", false), button(Button::Left));
        assert_eq!(typed(KeyCode::Comma, ".", true), command(Command::Step));
        assert_eq!(typed(KeyCode::Period, ":", false), None);
    }

    #[test]
    fn a_german_keyboards_z_is_the_first_button() {
        assert_eq!(typed(KeyCode::KeyY, "z", false), button(Button::A));
    }

    #[test]
    fn dvoraks_o_steers_and_with_shift_outlines() {
        assert_eq!(typed(KeyCode::KeyS, "o", false), button(Button::Down));
        assert_eq!(typed(KeyCode::KeyS, "O", true), command(Command::Outline));
        assert_eq!(typed(KeyCode::KeyR, "p", false), None);
    }

    #[test]
    fn a_russian_keyboard_has_the_commands_by_position() {
        assert_eq!(typed(KeyCode::KeyR, "к", false), command(Command::Restart));
    }
}
