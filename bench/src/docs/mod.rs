//! Writes the recorded figures into the docs.
//!
//! A block of `README.md` or of a page in `docs/` that stands between `<!-- bench NAME -->` and
//! `<!-- /bench -->` is replaced by the table of that name.

mod boards;
mod bodies;
mod chart;
mod comparison;
mod tables;

use crate::case::{CAROM, Case};
use crate::cases;
use crate::profile::Profile;
use crate::results::{self, Row};
use crate::tools::{self, bench_folder};
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

pub use tables::shows_phases_of;

const CHART: &str = "docs/performance.svg";
const BLOCK_END: &str = "<!-- /bench -->";

type Blocks = Vec<(&'static str, String)>;

/// `profiles` are this run's. The table of phases stays as it is unless they are all there.
pub fn rewrite(recorded: &[Row], profiles: &[(&Case, &Profile)]) -> Result<()> {
    let mut blocks = blocks(recorded);
    blocks.extend(tables::phases(profiles).map(|table| ("phases", table)));
    blocks.push((
        "compiler",
        format!("Recorded with {}.\n", tools::rust_version()?),
    ));
    for page in pages()? {
        let old = fs::read_to_string(&page)?;
        let new = fill(&old, &blocks).with_context(|| page.display().to_string())?;
        if new != old {
            fs::write(&page, new)?;
        }
    }
    Ok(fs::write(in_checkout(CHART), chart::draw(recorded))?)
}

/// The summary for the terminal. Peers that did not run are taken from the record.
pub fn beside_peers(fresh: &[Row], recorded: &[Row]) -> String {
    let is_kept = |row: &&Row| row.engine != CAROM && results::find(fresh, &row.name()).is_none();
    let rows = fresh.iter().chain(recorded.iter().filter(is_kept));
    match tables::summary(&cases::compared(), &Vec::from_iter(rows.cloned())) {
        summary if summary.is_empty() => String::new(),
        summary => format!("\n{}", summary.to_text()),
    }
}

fn blocks(rows: &[Row]) -> Blocks {
    vec![
        ("headline", tables::headline(rows)),
        (
            "summary",
            tables::summary(&cases::compared_tidy(), rows).to_markdown(),
        ),
        ("engines", tables::engines(rows)),
        ("ordinary", tables::ordinary(rows)),
        ("bodies", bodies::engines(rows)),
        ("worst-bodies", bodies::worst(rows)),
        ("others", tables::others(rows)),
        ("integer", tables::integer(rows)),
        ("scaling", tables::scaling(rows)),
        ("drawing", tables::drawing(rows)),
        ("demo", tables::demo(rows)),
        ("worst", tables::worst(rows)),
        ("boards", boards::guide(rows)),
    ]
}

fn in_checkout(path: &str) -> PathBuf {
    bench_folder().with_file_name(path)
}

fn pages() -> Result<Vec<PathBuf>> {
    let mut pages = Vec::new();
    for folder in ["", "docs"] {
        for entry in fs::read_dir(in_checkout(folder))? {
            pages.push(entry?.path());
        }
    }
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    Ok(pages)
}

fn fill(page: &str, blocks: &Blocks) -> Result<String> {
    let mut page = page.to_owned();
    for (name, text) in blocks {
        let start = format!("<!-- bench {name} -->");
        if let Some((before, rest)) = page.split_once(&start) {
            let (_, after) = (rest.split_once(BLOCK_END))
                .filter(|(old, _)| !old.contains("<!-- bench "))
                .with_context(|| format!("{start} has no {BLOCK_END}"))?;
            page = format!("{before}{start}\n\n{text}\n{BLOCK_END}{after}");
        }
    }
    Ok(page)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget;

    #[test]
    fn only_the_named_block_is_replaced() {
        let blocks = vec![("a", "new\n".to_owned())];
        let other = "<!-- bench b -->kept<!-- /bench -->";
        assert_eq!(
            fill(
                &format!("x <!-- bench a -->old<!-- /bench -->{other}"),
                &blocks
            )
            .unwrap(),
            format!("x <!-- bench a -->\n\nnew\n\n<!-- /bench -->{other}")
        );
        assert!(fill(&format!("<!-- bench a --> prose {other}"), &blocks).is_err());
    }

    #[test]
    fn the_docs_show_the_recorded_figures_of_every_case() {
        let rows = budget::recorded().unwrap();
        for name in cases::all().iter().map(Case::name) {
            assert!(
                results::find(&rows, &name).is_some(),
                "{name} needs --record"
            );
        }
        for page in pages().unwrap() {
            let text = fs::read_to_string(&page).unwrap();
            assert!(
                fill(&text, &blocks(&rows)).unwrap() == text,
                "{page:?} needs --record"
            );
        }
        let chart = fs::read_to_string(in_checkout(CHART)).unwrap();
        assert!(chart == chart::draw(&rows), "the chart needs --record");
    }
}
