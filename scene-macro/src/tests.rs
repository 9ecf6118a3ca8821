//! What the macro refuses. `tests/tests/scenes` in the repository compiles and runs what it writes.

use std::fs;

use proc_macro2::TokenStream;
use quote::quote;
use tempfile::TempDir;

use crate::{field, module};

const WORLD: &str = "[world]\nsize = [320, 240]\n";

/// The code for a folder that holds `s.toml`, or the error with that folder left out.
fn expand(request: TokenStream, scene: &str) -> Result<String, String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("s.toml"), scene).unwrap();
    let code = syn::parse2(request).and_then(|request| module::write(&request, folder.path()));
    let prefix = folder.path().join("").display().to_string();
    (code.map(|code| code.to_string())).map_err(|error| error.to_string().replace(&prefix, ""))
}

/// Balls with these names, in TOML. The name of the nth is on line 4n.
fn with_names(names: &[&str]) -> Result<String, String> {
    let ball = |name| format!("[[ball]]\nname = {name}\nposition = [9, 9]\nradius = 1\n");
    let scene = WORLD.to_owned() + &names.iter().map(ball).collect::<String>();
    expand(quote!(mod level = "s.toml"), &scene)
}

#[test]
fn a_bad_scene_is_refused_with_its_file_line_and_cause() {
    let scene = format!("{WORLD}[[ball]]\nposition = [9, 9]\nradius = -1\n");
    assert_eq!(
        expand(quote!(mod level = "s.toml"), &scene).unwrap_err(),
        "s.toml:5: radius must be a number from 0.05 to 100000, not -1\n  5 | radius = -1"
    );
}

#[test]
fn a_missing_file_is_named() {
    let error = expand(quote!(mod level = "lost.toml"), WORLD).unwrap_err();
    assert!(error.starts_with("lost.toml: cannot read"), "{error}");
}

#[test]
fn what_an_integer_world_lacks_is_refused_only_for_one() {
    let scene = format!("{WORLD}[[body]]\nshape = 'circle'\nposition = [9, 9]\nradius = 1\n");
    assert!(expand(quote!(mod level = "s.toml"), &scene).is_ok());
    let error = expand(quote!(mod level = "s.toml", integer), &scene).unwrap_err();
    assert!(
        error.starts_with("s.toml:3: an integer world has no bodies"),
        "{error}"
    );
}

#[test]
fn a_bad_request_says_what_it_should_be() {
    for (request, wanted) in [
        (quote!("s.toml"), "mod NAME"),
        (quote!(mod level = "s.toml", sead = 1), "seed = NUMBER"),
        (
            quote!(mod level = "s.toml", seed = 1, seed = 2),
            "at most once",
        ),
    ] {
        let error = expand(request, WORLD).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_field_is_the_words_of_its_name() {
    for (name, wanted) in [
        ("left flipper", "left_flipper"),
        ("  Left--Flipper! ", "left_flipper"),
        ("1st", "_1st"),
        ("_all", "all"),
        ("Self", "self_"),
        ("É", "é"),
        ("e\u{301}", "é"),
        ("мяч №2", "мяч_2"),
        ("a\"b'c\\", "a_b_c"),
        ("a\u{202e}b\nc", "a_b_c"),
    ] {
        assert_eq!(field::spell(name), wanted);
    }
}

#[test]
fn a_name_with_no_letter_or_digit_is_refused() {
    for name in ["''", "'_'", "'\"\"'", "' '", "'⚽'", r#""\u0301""#] {
        let error = with_names(&["'fine'", name]).unwrap_err();
        assert!(error.starts_with("s.toml:8: the name"), "{error}");
        assert!(error.contains("needs a letter or a digit"), "{error}");
    }
}

#[test]
fn two_names_that_give_one_field_are_refused() {
    let error = with_names(&["'left flipper'", "'other'", "'Left-Flipper'"]).unwrap_err();
    let wanted = "s.toml:12: the name \"Left-Flipper\" and \"left flipper\" would both be the field `left_flipper`";
    assert!(error.starts_with(wanted), "{error}");
    for names in [
        ["'é'", r#""e\u0301""#],
        ["'self'", "'self_'"],
        ["'1'", "'_1'"],
    ] {
        assert!(with_names(&names).unwrap_err().contains("would both be"));
    }
}

#[test]
fn a_name_changes_nothing_of_the_code_but_its_field() {
    let sly = with_names(&[r#""a: u8 } fn b() { /* \" \n ``` */ #[c]""#]).unwrap();
    assert_eq!(sly, with_names(&["'a_u8_fn_b_c'"]).unwrap());
}
