//! The shape of the crate: imports run one way, and few numbers are tuned.

use std::fs;
use std::path::{Path, PathBuf};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The files of a module, whether it is one or a folder of them.
fn files(module: &Path) -> Vec<PathBuf> {
    match fs::read_dir(module) {
        Ok(entries) => entries
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![module.with_extension("rs")],
    }
}

#[test]
fn a_layer_imports_only_from_those_before_it() {
    let root = include_str!("../src/lib.rs");
    let layers: Vec<_> = (root.lines())
        .filter_map(|line| {
            line.trim_start_matches("pub ")
                .strip_prefix("mod ")?
                .strip_suffix(';')
        })
        .collect();
    assert!(layers.contains(&"world"));
    for (rank, layer) in layers.iter().enumerate() {
        for file in files(&Path::new(SOURCE).join(layer)) {
            // A macro's paths are its caller's imports.
            let text = fs::read_to_string(&file).unwrap().replace("$crate::", "");
            for line in text
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"))
            {
                for path in line.split("crate::").skip(1) {
                    let first = path
                        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                        .next()
                        .unwrap();
                    assert!(
                        layers[..=rank].contains(&first),
                        "{}: {line}",
                        file.display()
                    );
                }
            }
        }
    }
}

#[test]
fn at_most_twenty_numbers_are_tuned() {
    let count = include_str!("../src/tuning.rs")
        .matches("pub const")
        .count();
    assert!((1..=20).contains(&count), "{count}");
}
