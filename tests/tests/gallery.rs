//! The gallery keeps up with the demos.

use std::path::Path;

use carom_demos::App;

const PAGE: &str = include_str!("../../docs/gallery.md");

#[test]
fn every_demo_has_a_section_with_its_picture_in_the_menus_order() {
    let sections: Vec<_> = PAGE
        .lines()
        .filter_map(|line| line.strip_prefix("### "))
        .collect();
    assert_eq!(
        sections,
        App::demos().map(|(name, _)| name).collect::<Vec<_>>()
    );
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    for name in sections {
        let picture = format!("gallery/{name}.png");
        assert!(
            PAGE.contains(&format!("]({picture})")),
            "{picture} is not shown"
        );
        assert!(docs.join(&picture).is_file(), "{picture} is missing");
    }
}
