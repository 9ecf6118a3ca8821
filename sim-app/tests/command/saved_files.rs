//! Scene files as people really save them.

use crate::desk::*;

const CLEAN: &str = "# café\n[world]\nsize = [320, 240]\ngravity = [0, 100]\nedges = \"bounce\"\n\n[[ball]]\nname = \"élan\"\nposition = [160, 120]\nradius = 10\ncolor = \"#FF8800\"\n";

/// The trace and the picture.
fn outcome(name: &str, text: &str) -> (String, Vec<u8>) {
    let desk = Desk::empty();
    desk.write(name, text);
    let trace = desk.succeed(&format!("run {name} --steps 10 --trace - --png p.png"));
    (trace, std::fs::read(desk.path("p.png")).unwrap())
}

#[test]
fn other_spellings_give_the_same_result() {
    let clean = outcome("scene.toml", CLEAN);
    for (usual, other) in [
        ("# café", "\u{feff}"),
        ("\n", "\r\n"),
        (" = ", "\t=\t"),
        ("100", "1e2"),
        ("bounce", "Bounce"),
        ("#FF8800", "#F80"),
        ("#FF8800", "#f80"),
        ("color", "colour"),
    ] {
        assert!(
            outcome("scène.toml", &CLEAN.replace(usual, other)) == clean,
            "{other:?}"
        );
    }
    let orange = |name| outcome("scene", &CLEAN.replace("#FF8800", name));
    assert!(orange("Orange") == orange("#FFA500") && orange("orange") != clean);
}

#[test]
fn other_encodings_are_named() {
    let latin1: Vec<u8> = CLEAN.chars().map(|c| c as u8).collect();
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    for bytes in [latin1, utf16(&format!("\u{feff}{CLEAN}")), utf16(WORLD)] {
        let message = Desk::with_scene(bytes).fail("run scene.toml --steps 1");
        assert_says(&message, "scene.toml:1: ");
        assert_says(&message, "UTF-8");
    }
}
