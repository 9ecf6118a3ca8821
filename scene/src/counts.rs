//! Refuses a file that would take too much memory to parse.

use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use crate::source::Fault;

/// Two bytes of TOML can make a table that takes hundreds, so the size alone does not cap memory.
const MAX_TABLES_AND_LISTS: usize = 250_000;
const MAX_KEYS_AND_VALUES: usize = 1_000_000;
/// No less than the depth at which `toml` gives up by itself.
const MAX_DEPTH: u32 = 100;

/// Counts what parsing would build, without building it. Bad syntax is left for `toml` to tell.
pub fn check(text: &str) -> Result<(), Fault> {
    use EventKind::*;
    let mut limits = [
        (0, MAX_TABLES_AND_LISTS, "tables and lists"),
        (0, MAX_KEYS_AND_VALUES, "keys and values"),
    ];
    let mut fault = None;
    let mut count = |event: Event| {
        let (seen, most, things) = match event.kind() {
            StdTableOpen | ArrayTableOpen | InlineTableOpen | KeySep | ArrayOpen => &mut limits[0],
            SimpleKey | Scalar => &mut limits[1],
            _ => return,
        };
        *seen += 1;
        if seen > most && fault.is_none() {
            let cause = format!("too many {things}; a scene file may have {most}");
            fault = Some(Fault::new(event.span().start(), cause));
        }
    };
    let tokens = toml_parser::Source::new(text).lex().into_vec();
    parse_document(
        &tokens,
        &mut RecursionGuard::new(&mut count, MAX_DEPTH),
        &mut (),
    );
    fault.map_or(Ok(()), Err)
}
