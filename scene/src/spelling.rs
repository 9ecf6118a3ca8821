//! Suggestions for misspelt words.

/// The candidate that takes the fewest edits to reach from `word`, whatever its case.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = comparable(word);
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = comparable(candidate);
        let shares_start = candidate.starts_with(&word) || word.starts_with(&candidate);
        let edits = strsim::osa_distance(&word, &candidate);
        (edits > 1 && !shares_start, edits, candidate)
    })
}

/// "; did you mean `x`?" if a candidate is close enough to be what was meant.
pub fn hint<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, candidates)
        .filter(|best| strsim::jaro_winkler(&comparable(word), &comparable(best)) > 0.8)
        .map(|best| format!("; did you mean `{best}`?"))
}

/// Comparing takes time in the product of two lengths, so only the start of a word counts.
fn comparable(word: &str) -> String {
    word.chars().take(40).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 4] = ["billiards", "pinball", "ship", "click"];

    #[test]
    fn typing_slips_and_short_forms_find_their_word() {
        assert_eq!(nearest("pinbal", NAMES), Some("pinball"));
        assert_eq!(nearest("SIHP", NAMES), Some("ship"));
        assert_eq!(nearest("bill", NAMES), Some("billiards"));
    }

    #[test]
    fn an_unrelated_word_gets_no_hint() {
        assert_eq!(hint("density", NAMES), None);
    }
}
