//! Which names a project may have.

use std::path::Path;

use anyhow::{Context, Result, bail};
use unicode_ident::{is_xid_continue, is_xid_start};

/// Names that are taken, and what each then is. Where file names ignore case, so must these.
const TAKEN: [(&str, bool, &str); 5] = [
    (
        "Self abstract as async await become box break const continue crate do dyn else enum \
         extern false final fn for gen if impl in let loop macro match mod move mut override priv \
         pub ref return self static struct super trait true try type typeof unsafe unsized use \
         virtual where while yield",
        false,
        "a keyword of Rust's",
    ),
    ("test", false, "the name of Rust's test library"),
    (
        "build deps examples incremental",
        true,
        "the name of a folder that Cargo builds in",
    ),
    (
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
        true,
        "a name that Windows allows no file",
    ),
    (
        "flash carom carom-demos carom-display carom-flash carom-game carom-scene carom-sim \
         carom-scene-macro carom-black-pill carom-esp32c6 carom-pico",
        true,
        "the name of something else in the project",
    ),
];

/// The name of the project in `folder`, if Cargo would take it for a package and its program.
pub fn of(folder: &Path) -> Result<String> {
    let unnamed = || {
        format!(
            "`{}` does not end in a name for the project",
            folder.display()
        )
    };
    let whole = std::path::absolute(folder).with_context(unnamed)?;
    let name = whole.file_name().with_context(unnamed)?.to_string_lossy();
    match objection(&name) {
        Some(objection) => bail!("{name:?} cannot be a project's name: {objection}"),
        None => Ok(name.into_owned()),
    }
}

fn objection(name: &str) -> Option<String> {
    if !name.starts_with(|first| is_xid_start(first) || first == '_') {
        return Some("it must start with a letter or `_`".to_owned());
    }
    if let Some(sign) = name
        .chars()
        .find(|&sign| !is_xid_continue(sign) && sign != '-')
    {
        return Some(format!(
            "it has {sign:?}, and may have only letters, digits, `-` and `_`"
        ));
    }
    let (.., what) = TAKEN.iter().find(|(names, ignores_case, _)| {
        let mut names = names.split(' ');
        names.any(|taken| taken == name || (*ignores_case && taken.eq_ignore_ascii_case(name)))
    })?;
    Some(format!("it is {what}"))
}
