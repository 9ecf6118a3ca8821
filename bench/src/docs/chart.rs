//! The chart: a panel of bars for each compared tidy scene, with quality beside speed.

use super::comparison::{Comparison, engine_title};
use crate::case::CAROM;
use crate::cases;
use crate::results::{ENERGY, FINAL_OVERLAP, MEAN, MEAN_OVERLAP, Row};

const COLUMNS: usize = 3;
const MARGIN: usize = 20;
const HEADER_HEIGHT: usize = 78;
const PANEL_WIDTH: usize = 330;
const PANEL_HEIGHT: usize = 136;
const ROW_HEIGHT: usize = 22;
const BAR_START: usize = 70;
const LONGEST_BAR: f64 = 125.0;
const QUALITY_END: usize = PANEL_WIDTH - 28;

const STRONG: &str = r##"fill="#1f2328" font-weight="bold""##;
const PLAIN: &str = r##"fill="#1f2328""##;
const FAINT: &str = r##"fill="#656d76""##;
const CAROM_BAR: &str = "#0969da";
const PEER_BAR: &str = "#afb8c1";

pub fn draw(rows: &[Row]) -> String {
    let comparisons = Comparison::of(&cases::compared_tidy(), rows);
    let width = MARGIN + COLUMNS * PANEL_WIDTH;
    let height = HEADER_HEIGHT + comparisons.len().div_ceil(COLUMNS) * PANEL_HEIGHT - MARGIN;
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="12">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
        text(
            MARGIN,
            28,
            &format!(r#"{STRONG} font-size="16""#),
            "Mean instructions a step",
        ),
        text(
            MARGIN,
            47,
            FAINT,
            "Shorter is better. Each panel has its own scale, from zero.",
        ),
    ];
    for (index, comparison) in comparisons.iter().enumerate() {
        let left = MARGIN + index % COLUMNS * PANEL_WIDTH;
        let top = HEADER_HEIGHT + index / COLUMNS * PANEL_HEIGHT;
        lines.extend(panel(comparison, left, top));
    }
    lines.join("\n") + "\n</svg>\n"
}

fn panel(comparison: &Comparison<'_>, left: usize, top: usize) -> Vec<String> {
    let (quality_title, quality) = match comparison.carom.scene.as_str() {
        "gas" => ("energy kept", ENERGY),
        "pile" => ("final overlap", FINAL_OVERLAP),
        _ => ("mean overlap", MEAN_OVERLAP),
    };
    let to_the_right = format!(r#"{FAINT} text-anchor="end""#);
    let mut lines = vec![
        text(left, top, STRONG, &comparison.title),
        text(left + QUALITY_END, top, &to_the_right, quality_title),
    ];
    let dearest = (comparison.rows()).fold(1, |most, row| row.mean_instructions.max(most));
    for (index, row) in comparison.rows().enumerate() {
        let baseline = top + (index + 1) * ROW_HEIGHT;
        let (style, colour) = if row.engine == CAROM {
            (STRONG, CAROM_BAR)
        } else {
            (PLAIN, PEER_BAR)
        };
        let length = LONGEST_BAR * row.mean_instructions as f64 / dearest as f64;
        let (bar_left, bar_top) = (left + BAR_START, baseline - 12);
        lines.extend([
            text(left, baseline, style, engine_title(row)),
            format!(r#"<rect x="{bar_left}" y="{bar_top}" width="{length:.1}" height="15" fill="{colour}"/>"#),
            text(bar_left + length as usize + 6, baseline, style, &MEAN.1(row)),
            text(left + QUALITY_END, baseline, &to_the_right, &quality.1(row)),
        ]);
    }
    lines
}

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" {style}>{words}</text>"#)
}
