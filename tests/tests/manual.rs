//! The manual's links lead somewhere, and its table of limits is the code's.

use std::fs;
use std::path::{Path, PathBuf};

use carom::Quantity;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(checkout().join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// Where a page's links and pictures lead, and the anchors that GitHub gives its headings.
#[derive(Default)]
struct Page {
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Self {
        let (mut page, mut heading) = (Self::default(), String::new());
        for event in Parser::new_ext(&fs::read_to_string(path).unwrap(), Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => heading.clear(),
                Event::Text(text) | Event::Code(text) => heading += &text,
                Event::End(TagEnd::Heading(_)) => {
                    heading.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                    page.anchors.push(heading.to_lowercase().replace(' ', "-"));
                }
                _ => {}
            }
        }
        page
    }
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match file {
        "" => page.to_owned(),
        file => page.with_file_name(file),
    };
    target.exists() && (anchor.is_empty() || Page::read(&target).anchors.contains(&anchor.into()))
}

#[test]
fn every_link_resolves() {
    let folders = [
        "",
        "docs",
        "core",
        "display",
        "game",
        "scene",
        "scene-macro",
        "demos",
        "sim-app",
    ];
    let mut broken = Vec::new();
    for page in folders.into_iter().flat_map(pages_in) {
        let mut links = Page::read(&page).links;
        links.retain(|link| !link.contains("://") && !resolves(&page, link));
        broken.extend(
            links
                .iter()
                .map(|link| format!("{}: {link}", page.display())),
        );
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_link_to_a_missing_page_or_heading_is_noticed() {
    let readme = checkout().join("README.md");
    assert!(resolves(&readme, "docs/tutorial.md#1-a-project"));
    assert!(!resolves(&readme, "docs/tutorial.md#2-a-project"));
    assert!(!resolves(&readme, "docs/missing.md"));
}

#[test]
fn the_readme_links_to_every_page() {
    let links = Page::read(&checkout().join("README.md")).links;
    for page in pages_in("docs") {
        let is_linked = links.iter().any(|link| checkout().join(link) == page);
        assert!(is_linked, "{}", page.display());
    }
}

#[test]
fn the_table_of_limits_gives_each_range_as_the_code_has_it() {
    use Quantity::*;
    let table = include_str!("../../docs/limits.md");
    #[rustfmt::skip]
    let quantities = [
        Position, Size, Velocity, Radius, Mass, Restitution, WallRestitution, Friction, Angle, Spin,
        ObstacleSpin, Gravity, Acceleration, GravityScale, Drag, RollingResistance, SpeedLimit,
        SurfaceSpeed, StepRate, Length, Frequency, DampingRatio, HitThreshold, ParticleRadius,
        Lifetime, EmissionRate, Inertia, Limit, MotorSpeed, Strength,
    ];
    assert_eq!(table.matches("`OutOfRange(").count(), quantities.len());
    for quantity in quantities {
        let error = format!("`OutOfRange({quantity:?})`");
        let (least, most) = quantity.range().into_inner();
        assert_eq!(range_in(table, &error), [least, most], "{error}");
    }
}

#[test]
fn the_integer_world_s_table_gives_each_range_as_the_code_has_it() {
    use Quantity::*;
    let table = include_str!("../../docs/integer.md");
    #[rustfmt::skip]
    let quantities = [
        Position, Size, Velocity, Radius, ObstacleRadius, Mass, WallRestitution, Friction, Spin,
        Gravity, StepRate, Length,
    ];
    for quantity in quantities {
        let (least, most) = quantity.integer_range().into_inner();
        assert_eq!(
            range_in(table, &format!("| `{quantity:?}` |")),
            [least, most]
        );
    }
}

/// The numbers in the second cell of the row that has `key`.
fn range_in(table: &str, key: &str) -> Vec<f32> {
    let row = table.lines().find(|row| row.contains(key)).unwrap();
    let cell = row.split('|').nth(2).unwrap();
    let limit = cell.replace(',', "").replace('−', "-");
    limit.split(' ').flat_map(str::parse).collect()
}
