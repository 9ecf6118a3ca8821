//! Makes a field of each name. This is the only text of a scene that gets into the code.

use std::collections::HashMap;

use carom_scene::{Description, Error};
use syn::Ident;
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

/// The keywords that `r#` does not make an identifier of.
const NEVER_RAW: [&str; 3] = ["crate", "self", "super"];

/// One for each of the scene's names.
pub fn fields(description: &Description) -> Result<Vec<Ident>, Error> {
    let mut taken = HashMap::new();
    let fields = description.names.iter().map(|name| {
        let refuse = |cause: &str| {
            description.blame(name, &format!("the name \"{:.40}\" {cause}", name.text))
        };
        let field = spell(&name.text);
        // Raw, it is no keyword in any edition.
        let ident = syn::parse_str(&format!("r#{field}")).ok();
        let ident = ident.filter(|_| !field.is_empty());
        let ident =
            ident.ok_or_else(|| refuse("needs a letter or a digit, to be a field in Rust"))?;
        match taken.insert(field.clone(), &name.text) {
            Some(other) => Err(refuse(&format!(
                "and \"{other:.40}\" would both be the field `{field:.40}`; rename one"
            ))),
            None => Ok(ident),
        }
    });
    fields.collect()
}

/// Its words in lower case, joined by `_`. It starts with `_` only if no letter follows that.
pub fn spell(name: &str) -> String {
    // Rust takes two spellings of one accented letter for the same.
    let name: String = name.to_lowercase().nfc().collect();
    let words = name.split(|sign| sign == '_' || !is_xid_continue(sign));
    let words: Vec<_> = words
        .filter(|word| word.contains(char::is_alphanumeric))
        .collect();
    let field = words.join("_");
    if NEVER_RAW.contains(&field.as_str()) {
        format!("{field}_")
    } else if field.starts_with(|first| !is_xid_start(first)) {
        format!("_{field}")
    } else {
        field
    }
}
