//! Pins the hash of the same-bits scene afresh, and measures the tables in docs/boards.md.

#[path = "../../../../tests/tests/same_bits/integer_scene.rs"]
mod integer_scene;
#[path = "../../../../tests/tests/same_bits/scene.rs"]
mod scene;

use std::{fs, thread};

use anyhow::{Context, Result};
use carom::{IntegerWorld, particles::Particles};
use carom_emulator::{Program, QEMU_MACHINES, Run, SceneRun, Script, StackUse};
use carom_firmware::balls;
use carom_flash::{Board, Image, firmware_folder};

/// Each board's name in the tables, and the balls that its world holds.
const BOARDS: [(Board, &str, usize); 5] = [
    (Board::Pico2, "Pico 2", balls::PICO_2),
    (Board::Pico, "Pico", balls::PICO),
    (Board::BlackPill, "Black Pill", balls::BLACK_PILL),
    (Board::Esp32c6, "ESP32-C6", balls::ESP32_C6),
    (Board::Round, "Round", balls::ROUND),
];

fn main() -> Result<()> {
    pin_hash()?;
    let budget = thread::spawn(budget_rows);
    let tables = [
        ("| Image | Flash |", memory_rows()?),
        ("| Target | QEMU machine |", qemu_rows()?),
        (
            "| Board | Balls |",
            budget.join().expect("it does not panic")?,
        ),
    ];
    let path = firmware_folder().join("../docs/boards.md");
    let mut page = fs::read_to_string(&path)?;
    for (heading, rows) in tables {
        println!("{rows}");
        page = with_rows(&page, heading, &rows)?;
    }
    Ok(fs::write(path, page)?)
}

fn pin_hash() -> Result<()> {
    let mut world = scene::WorldOf::<100>::new();
    let hash = scene::run(&mut world, &mut Particles::<{ scene::PARTICLES }>::new());
    let integer_hash = integer_scene::run(&mut IntegerWorld::<
        { integer_scene::BALLS },
        { integer_scene::OBSTACLES },
    >::new());
    for (file, hash) in [
        ("pinned_hash.in", hash),
        ("pinned_integer_hash.in", integer_hash),
    ] {
        let path = firmware_folder()
            .join("../tests/tests/same_bits")
            .join(file);
        fs::write(path, format!("{hash:#018x}\n"))?;
    }
    Ok(())
}

fn memory_rows() -> Result<String> {
    let boards = BOARDS.map(|(board, name, _)| (board, name));
    let row = |(board, name)| {
        let program = Program::build(Image::usual(board))?;
        let mut run = Run::boot(&program)?;
        match board {
            Board::Minimal => run.watch(300)?,
            Board::Round => run.play(&Script::both_tilted_demos())?,
            _ => run.play(&Script::every_demo())?,
        };
        let (flash, statics) = (
            kilobytes(program.flash_size()?),
            kilobytes(run.static_ram()),
        );
        let stack = |StackUse { used, size }| format!("{} of {}", kilobytes(used), kilobytes(size));
        let stacks = for_each_core(run.stacks()?.into_iter().map(stack));
        Ok(format!("| {name} | {flash} | {statics} | {stacks} |\n"))
    };
    (boards.into_iter().chain([(Board::Minimal, "`minimal`")]))
        .map(row)
        .collect()
}

fn budget_rows() -> Result<String> {
    let row = |(board, name, balls)| {
        let mut run = Run::boot(&Program::build(Image::usual(board))?)?;
        let cores = run.time_its_balls(board)?.into_iter();
        let busy = for_each_core(cores.map(|busy| format!("{busy:.1} ms")));
        let [clock, spi] = run.clocks().map(|hertz| hertz / 1e6);
        Ok(format!(
            "| {name} | {balls} | {clock} MHz | {spi} MHz | {busy} |\n"
        ))
    };
    BOARDS.into_iter().map(row).collect()
}

fn qemu_rows() -> Result<String> {
    let row = |(target, _, machine)| {
        let SceneRun {
            world,
            stack_used,
            data,
            ..
        } = SceneRun::in_qemu(target)?;
        let [world, stack] = [world, stack_used].map(|bytes| kilobytes(bytes as usize));
        Ok(format!(
            "| `{target}` | `{machine}` | {world} | {stack} | {data} bytes |\n"
        ))
    };
    QEMU_MACHINES.into_iter().map(row).collect()
}

fn kilobytes(bytes: usize) -> String {
    format!("{:.1} kB", bytes as f64 / 1e3)
}

/// Two cells, of which a chip with one core leaves the second empty.
fn for_each_core(mut cells: impl Iterator<Item = String>) -> String {
    [cells.next(), cells.next()]
        .map(Option::unwrap_or_default)
        .join(" | ")
}

/// `page` with `rows` as the body of the table whose heading starts with `heading`.
fn with_rows(page: &str, heading: &str, rows: &str) -> Result<String> {
    let find = |from: usize, text: &str| {
        let found = page[from..].find(text).map(|at| from + at);
        found.with_context(|| format!("docs/boards.md has no table that starts {heading}"))
    };
    let body = find(find(0, heading)?, "--- |\n")? + "--- |\n".len();
    let end = find(body - 1, "\n\n")? + 1;
    Ok([&page[..body], rows, &page[end..]].concat())
}

#[test]
fn only_the_named_tables_rows_are_replaced() -> Result<()> {
    let page = |rows| format!("| A |\n| --- |\n| 1 |\n\n| B |\n| --- |\n{rows}\nText\n");
    for old in ["", "| 2 |\n| 3 |\n"] {
        assert_eq!(with_rows(&page(old), "| B |", "| 4 |\n")?, page("| 4 |\n"));
    }
    assert!(with_rows(&page(""), "| C |", "").is_err());
    Ok(())
}
