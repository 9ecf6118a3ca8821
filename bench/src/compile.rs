//! Builds the programs that the cases run.

use crate::case::{CEngine, Case, Program};
use crate::chip::Chip;
use crate::tools::{self, GCC, bench_folder, cargo, output_of};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Where [`build`] puts the program of a case.
pub fn image_of(case: &Case) -> PathBuf {
    image(case.chip, &case.program)
}

fn image(chip: Chip, program: &Program) -> PathBuf {
    let (workspace, file) = match program {
        Program::Carom(file) | Program::CaromInteger(file) => ("images", file.as_str()),
        Program::CWithBodies(_) => ("peers", &*format!("{}-bodies", program.engine())),
        peer => ("peers", peer.engine()),
    };
    let folders = [workspace, "target", chip.rust_target, "release", file];
    bench_folder().join(PathBuf::from_iter(folders))
}

/// Builds what `cases` need, having first checked that every tool for it is there.
pub fn build(cases: &[Case]) -> Result<()> {
    let mut rust_programs = BTreeMap::<(&str, Chip), BTreeSet<&str>>::new();
    let mut c_programs = BTreeSet::new();
    for Case { chip, program, .. } in cases {
        let mut add_rust = |workspace, file| {
            let files = rust_programs.entry((workspace, *chip)).or_default();
            files.insert(file)
        };
        match program {
            Program::Carom(file) | Program::CaromInteger(file) => add_rust("images", file.as_str()),
            Program::Rapier => add_rust("peers", program.engine()),
            Program::C(engine) | Program::CWithBodies(engine) => {
                c_programs.insert((*engine, program, *chip))
            }
        };
    }
    for (_, chip) in rust_programs.keys() {
        tools::require_rust_target(*chip)?;
    }
    if !c_programs.is_empty() {
        tools::require_c_compiler()?;
    }
    for ((workspace, chip), files) in rust_programs {
        eprintln!("Building {workspace} for the {}", chip.title);
        let mut command = cargo(workspace);
        command.args(["build", "--quiet", "--release", "--target-dir", "target"]);
        command.args(["--target", chip.rust_target]);
        output_of(command.args(files.iter().flat_map(|file| ["--bin", file])))?;
    }
    (c_programs.into_iter()).try_for_each(|(engine, program, chip)| build_c(engine, program, chip))
}

/// Where a C engine's source is, and its best settings.
struct Recipe {
    package: &'static str,
    folder: &'static str,
    left_out: &'static [&'static str],
    adapter: &'static [&'static str],
    flags: &'static [&'static str],
}

const CHIPMUNK: Recipe = Recipe {
    package: "chipmunk-rs",
    folder: "chipmunk",
    // Its solver for several threads.
    left_out: &["cpHastySpace.c"],
    adapter: &["chipmunk.c"],
    flags: &[
        "-DCP_USE_DOUBLES=0",
        "-DCP_BUFFER_BYTES=2048",
        "-ffast-math",
        "-fsingle-precision-constant",
    ],
};

const BOX2D: Recipe = Recipe {
    package: "boxdd-sys",
    folder: "third-party/box2d",
    left_out: &[],
    adapter: &["box2d.c", "atomics.c"],
    flags: &[
        "-DBOX2D_DISABLE_SIMD",
        "-DB2_MAX_WORLDS=1",
        // It takes `int32_t` for `int`, which here is `long`, of the same size.
        "-Wno-incompatible-pointer-types",
    ],
};

fn build_c(engine: CEngine, program: &Program, chip: Chip) -> Result<()> {
    let recipe = match engine {
        CEngine::Chipmunk => CHIPMUNK,
        CEngine::Box2d => BOX2D,
    };
    eprintln!("Building {} for the {}", program.engine(), chip.title);
    let source = package_folder(recipe.package)?.join(recipe.folder);
    let image = image(chip, program);
    fs::create_dir_all(image.parent().context("the image has no folder")?)?;

    let mut gcc = GCC.command();
    gcc.current_dir(bench_folder().join("peers/c"));
    gcc.args([
        "-std=gnu2x",
        "-mthumb",
        "-O2",
        "-flto",
        "-fno-math-errno",
        "-DNDEBUG",
    ]);
    gcc.args([
        "-ffunction-sections",
        "-fdata-sections",
        "-Wl,--gc-sections",
    ]);
    gcc.args(["-flto-partition=one", "-nostartfiles", "-Tlink.ld"]);
    gcc.args(chip.gcc_flags).args(recipe.flags);
    let with_bodies = u8::from(matches!(program, Program::CWithBodies(_)));
    gcc.arg(format!("-DWITH_BODIES={with_bodies}"));
    gcc.arg("-I").arg(source.join("include"));
    gcc.args(["runtime.c", "play.c"]).args(recipe.adapter);
    gcc.args(c_files(&source.join("src"), recipe.left_out)?);
    output_of(gcc.args(["-lm", "-o"]).arg(image)).map(drop)
}

/// Has Cargo fetch the peers' crates, and finds one of them.
fn package_folder(name: &str) -> Result<PathBuf> {
    let listing = output_of(cargo("peers").args(["metadata", "--quiet", "--format-version=1"]))?;
    let metadata: serde_json::Value = serde_json::from_str(&listing)?;
    (metadata["packages"].as_array().into_iter().flatten())
        .find(|package| package["name"] == name)
        .and_then(|package| Path::new(package["manifest_path"].as_str()?).parent())
        .map(Path::to_owned)
        .with_context(|| format!("peers/Cargo.toml does not list {name}"))
}

/// Sorted, so that the program is the same on every machine.
fn c_files(folder: &Path, left_out: &[&str]) -> Result<BTreeSet<PathBuf>> {
    let mut files = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        let is_c = file.extension().is_some_and(|extension| extension == "c");
        if is_c && !left_out.iter().any(|name| file.ends_with(name)) {
            files.insert(file);
        }
    }
    Ok(files)
}
