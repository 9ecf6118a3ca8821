//! Outputs never harm what is there.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use crate::desk::*;

fn desk() -> Desk {
    Desk::with_scene(format!("{WORLD}{BALL}"))
}

#[test]
fn a_failed_run_leaves_files_as_they_were() {
    let desk = desk();
    desk.write("old.csv", "precious");
    let message =
        desk.fail("run scene.toml --steps 9 --trace old.csv --gif new.gif --png gone/p.png");
    assert_says(&message, "gone/p.png: cannot write");

    // This ball cannot take so great a kick, which shows only when it is given.
    desk.write(
        "scene.toml",
        format!("{WORLD}{BALL}mass = 0.01\n[[at]]\nstep = 5\ntarget = 0\nimpulse = [1e9, 0]"),
    );
    let message = desk.fail("run scene.toml --steps 9 --trace old.csv --gif new.gif");
    assert_says(&message, "scene.toml:9: at step 5");
    assert_eq!(
        (desk.read("old.csv").as_str(), desk.file_count()),
        ("precious", 2)
    );
}

#[test]
fn a_run_that_is_killed_leaves_nothing() {
    let desk = desk();
    let mut command = desk.command("run scene.toml --steps 9999999999 --gif new.gif --trace -");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    child
        .stdout
        .as_mut()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!desk.path("new.gif").exists());
}

#[test]
fn the_scene_and_other_outputs_are_never_overwritten() {
    let desk = desk();
    std::fs::hard_link(desk.path("scene.toml"), desk.path("twin")).unwrap();
    for (options, cause) in [
        ("--trace ./scene.toml", "--trace would overwrite the scene"),
        ("--png twin", "--png would overwrite the scene"),
        ("--gif out --png ./out", "--gif and --png cannot both"),
        (
            "--trace - --gif /dev/stdout",
            "--trace and --gif cannot both",
        ),
        ("--trace .", "directory"),
        ("--trace new/", "directory"),
    ] {
        assert_says(
            &desk.fail(&format!("run scene.toml --steps 1 {options}")),
            cause,
        );
    }
    assert_eq!(
        (desk.read("scene.toml"), desk.file_count()),
        (format!("{WORLD}{BALL}"), 2)
    );
}

#[test]
fn standard_output_is_never_added_to_the_scene() {
    let desk = desk();
    for options in ["--trace -", "--stats"] {
        let scene = File::options().append(true).open(desk.path("scene.toml"));
        let mut command = desk.command(&format!("run scene.toml --steps 1 {options}"));
        let output = command.stdout(scene.unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_says(
            &String::from_utf8_lossy(&output.stderr),
            "would be added to the scene",
        );
        assert_eq!(desk.read("scene.toml"), format!("{WORLD}{BALL}"));
    }
}

#[test]
fn a_trace_on_standard_output_is_not_mixed_with_stats() {
    for name in ["-", "/dev/stdout"] {
        let output = desk()
            .command(&format!("run scene.toml --steps 2 --stats --trace {name}"))
            .output()
            .unwrap();
        assert_eq!(rows(str::from_utf8(&output.stdout).unwrap()).len(), 3);
        assert_eq!(stat(str::from_utf8(&output.stderr).unwrap(), "steps"), "2");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_other_outputs_are_still_written() {
    let desk = desk();
    for arguments in [
        "list",
        "run scene.toml --steps 1 --stats",
        "run scene.toml --steps 9999999999 --trace -",
        "run scene.toml --steps 9999999999 --gif -",
        "run scene.toml --steps 2000 --trace - --png p.png",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(arguments).stdout(writer).output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{arguments}: {output:?}"
        );
    }
    assert!(desk.path("p.png").exists());
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = desk();
    symlink("real.csv", desk.path("link.csv")).unwrap();
    desk.succeed("run scene.toml --steps 0 --trace link.csv");
    fs::set_permissions(desk.path("real.csv"), Permissions::from_mode(0o640)).unwrap();
    desk.succeed("run scene.toml --steps 1 --trace link.csv");
    assert!(desk.path("link.csv").is_symlink());
    assert_eq!(rows(&desk.read("real.csv")).len(), 2);
    assert_eq!(
        fs::metadata(desk.path("real.csv"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_spoils_no_other_output() {
    let desk = desk();
    for (full, other) in [("trace", "png"), ("gif", "trace"), ("png", "gif")] {
        desk.write("old", "precious");
        let message = desk.fail(&format!(
            "run scene.toml --steps 999 --{full} /dev/full --{other} old"
        ));
        assert_eq!(
            message,
            "carom: /dev/full: cannot write: No space left on device (os error 28)\n"
        );
        assert_eq!(desk.read("old"), "precious");
    }
}
