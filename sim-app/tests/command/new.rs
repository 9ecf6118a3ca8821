//! What `carom new` writes and refuses. `.ci/project` builds what it writes.

use std::fs;
use std::path::Path;

use toml::Table;

use crate::desk::*;

fn manifest(desk: &Desk, path: &str) -> Table {
    desk.read(path).parse().unwrap()
}

#[test]
fn each_boards_project_finds_every_crate_in_the_checkout_that_carom_was_built_in() {
    for board in ["pico2", "pico", "black-pill", "esp32c6", "round"] {
        let desk = Desk::empty();
        desk.succeed(&format!("new games/hop --board {board}"));
        assert!(desk.read("games/hop/src/game.rs").lines().count() < 100);
        let root = manifest(&desk, "games/hop/Cargo.toml");
        assert_eq!(root["package"]["name"].as_str(), Some("hop"));
        let desktop = &root["target"][r#"cfg(not(target_os = "none"))"#];
        let board = manifest(&desk, "games/hop/board/Cargo.toml").into();
        let mut found = 0;
        for table in [&root.clone().into(), &root["workspace"], desktop, &board] {
            for (name, source) in table["dependencies"].as_table().unwrap() {
                if let Some(path) = source.get("path").filter(|_| name != "game") {
                    let path = Path::new(path.as_str().unwrap()).join("Cargo.toml");
                    let package: Table = fs::read_to_string(path).unwrap().parse().unwrap();
                    assert_eq!(package["package"]["name"].as_str(), Some(&**name));
                    found += 1;
                }
            }
        }
        assert_eq!(found, 6);
    }
}

#[test]
fn a_url_stays_text_whatever_is_in_it() {
    let (desk, url) = (Desk::empty(), "file:///a \"b\" 'c' \\n{{name}}\n[x]");
    let mut command = desk.command("new hop --board pico --carom");
    assert!(command.arg(url).output().unwrap().status.success());
    let source = &manifest(&desk, "hop/Cargo.toml")["dependencies"]["carom"];
    assert_eq!(source["git"].as_str(), Some(url));
}

#[test]
fn a_path_is_made_whole_and_must_be_a_checkout() {
    let desk = Desk::empty();
    fs::create_dir_all(desk.path("it's/game")).unwrap();
    for place in ["it's", "git@host:carom.git"] {
        let message = desk.fail(&format!("new hop --board pico --carom {place}"));
        assert_says(&message, "not a checkout of carom");
        assert!(!desk.path("hop").exists());
    }
    desk.write("it's/game/Cargo.toml", "");
    desk.succeed("new hop --board pico --carom it's");
    let source = &manifest(&desk, "hop/Cargo.toml")["workspace"]["dependencies"]["carom-game"];
    let path = Path::new(source["path"].as_str().unwrap());
    assert!(path.is_absolute() && path.join("Cargo.toml").is_file());
}

#[test]
fn only_a_folder_that_is_new_or_empty_is_written_to() {
    let desk = Desk::empty();
    fs::create_dir(desk.path("hop")).unwrap();
    desk.succeed("new hop --board pico");
    desk.write("hop/src/game.rs", "mine");
    assert_says(
        &desk.fail("new hop --board pico"),
        "hop: the folder is not empty",
    );
    assert_eq!(desk.read("hop/src/game.rs"), "mine");
    desk.write("notes", "mine");
    assert_says(
        &desk.fail("new notes --board pico"),
        "cannot be the project's folder",
    );
    assert_eq!(desk.read("notes"), "mine");
}

#[test]
fn a_name_that_cargo_refuses_is_refused_and_leaves_nothing() {
    let takes = |mut command: std::process::Command, name| {
        command
            .arg("--")
            .arg(name)
            .output()
            .unwrap()
            .status
            .success()
    };
    let names = [
        "hop",
        "Hop_2-d",
        "_hop",
        "balle-à-été",
        "match-3",
        "Match",
        "2d",
        "-hop",
        "my game",
        "a.b",
        "a\"b",
        "{{name}}",
        "match",
        "self",
        "test",
        "build",
        "deps",
        "examples",
        "incremental",
    ];
    for name in names {
        let (ours, cargos) = (Desk::empty(), Desk::empty());
        let mut cargo = std::process::Command::new(env!("CARGO"));
        cargo
            .args(["new", "--vcs", "none"])
            .current_dir(cargos.path(""));
        let is_taken = takes(ours.command("new --board pico"), name);
        assert_eq!(is_taken, takes(cargo, name), "{name}");
        assert_eq!(ours.file_count(), usize::from(is_taken), "{name}");
    }
    for name in ["flash", "carom-game", "CON"] {
        let message = Desk::empty().fail(&format!("new {name} --board pico"));
        assert_says(&message, "cannot be a project's name");
    }
}
