//! Tables and the numbers in them, for the terminal and for the docs.

/// The first row is the header. The first column is set to the left, and the others to the right.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(vec![header.into_iter().map(Into::into).collect()])
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.0.push(row.into_iter().collect());
    }

    pub fn is_empty(&self) -> bool {
        self.0.len() == 1
    }

    pub fn to_text(&self) -> String {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max();
        let line = |row: &Vec<String>| {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                let width = width(column).unwrap_or(0);
                match column {
                    0 => format!("{cell:width$}"),
                    _ => format!("  {cell:>width$}"),
                }
            });
            format!("{}\n", cells.collect::<String>().trim_end())
        };
        self.0.iter().map(line).collect()
    }

    pub fn to_markdown(&self) -> String {
        let line = |row: &Vec<String>| format!("| {} |\n", row.join(" | "));
        let mut lines: Vec<String> = self.0.iter().map(line).collect();
        lines.insert(
            1,
            format!("| --- |{}\n", " ---: |".repeat(self.0[0].len() - 1)),
        );
        lines.concat()
    }
}

/// To three figures, such as `950`, `72.4 k` or `1.46 M`.
pub fn count(value: f64) -> String {
    let (scaled, unit) = match value {
        ..999.5 => return format!("{value:.0}"),
        ..999_500.0 => (value / 1e3, "k"),
        _ => (value / 1e6, "M"),
    };
    let decimals = usize::from(scaled < 99.95) + usize::from(scaled < 9.995);
    format!("{scaled:.decimals$} {unit}")
}

/// In units of 1,000 bytes.
pub fn kilobytes(bytes: u64) -> String {
    match bytes {
        ..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{} kB", grouped((bytes + 500) / 1000)),
    }
}

/// With commas between the thousands.
pub fn grouped(value: u64) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", grouped(value / 1000), value % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_keep_three_figures_across_each_boundary() {
        let values = [999.0, 9_994.0, 9_996.0, 999_499.0, 999_501.0, 16_140_000.0];
        let texts = ["999", "9.99 k", "10.0 k", "999 k", "1.00 M", "16.1 M"];
        assert_eq!(values.map(count), texts);
    }

    #[test]
    fn sizes_are_in_thousands_of_bytes() {
        assert_eq!(kilobytes(160_040), "160.0 kB");
        assert_eq!(kilobytes(8_090_600), "8,091 kB");
    }
}
