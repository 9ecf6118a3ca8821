//! The line at the top: the demo's name, and what its controls do.

use carom::Vec2;

use crate::canvas::Canvas;
use crate::demo::FRAME_RATE;
use crate::palette::{BACKGROUND, GREY, WHITE, YELLOW};

/// A hint that is too long for the panel shows in parts, each for this many frames.
const PAGE_FRAMES: u32 = 3 * FRAME_RATE;
/// The letters between two items.
const GAP: usize = 2;
/// On a shorter line, the demo's name shows only with the first part.
const COLUMNS_TO_KEEP_TITLE: usize = 36;

/// What the stick and the two buttons do, each in a word or two. An empty one does nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hint {
    stick: &'static str,
    a: &'static str,
    b: &'static str,
    /// Whether the stick moves the cursor, which is then drawn.
    pub has_cursor: bool,
    is_centred: bool,
}

/// What a device calls its controls. An empty name is for a control that it lacks.
#[derive(Clone, Copy, Debug)]
pub struct ControlNames {
    pub stick: &'static str,
    pub a: &'static str,
    pub b: &'static str,
}

impl Hint {
    pub fn new(stick: &'static str, a: &'static str, b: &'static str) -> Self {
        Self {
            stick,
            a,
            b,
            ..Self::default()
        }
    }

    pub fn with_cursor(mut self) -> Self {
        self.has_cursor = true;
        self
    }

    /// Leaves the top corners free.
    pub fn centred(mut self) -> Self {
        self.is_centred = true;
        self
    }

    pub fn draw(self, canvas: &mut Canvas, title: &'static str, names: ControlNames, frame: u32) {
        let canvas = &mut canvas.in_pixels();
        let layout = canvas.layout;
        let items = [
            (names.stick, self.stick),
            (names.a, self.a),
            (names.b, self.b),
        ];
        let items = items
            .into_iter()
            .filter(|(name, action)| !name.is_empty() && !action.is_empty());
        let paged = paginate(items, title, layout.columns());
        let pages = paged.clone().last().map_or(1, |last| last.page + 1);
        let page = frame / PAGE_FRAMES % pages;
        let shown = paged.filter(|item| item.page == page);

        let letter = layout.letter();
        let length = shown.clone().last().map_or(title.len(), |last| last.end);
        let width = length as f32 * letter.x;
        let mut origin = Vec2::new(layout.margin(), layout.margin());
        if self.is_centred {
            origin = Vec2::new((layout.size.x - width) * 0.5, origin.y + 1.0);
        }
        let at = |column: usize| origin + Vec2::new(column as f32 * letter.x, 0.0);
        canvas.backing(origin, length, BACKGROUND);
        if page == 0 || layout.columns() >= COLUMNS_TO_KEEP_TITLE {
            canvas.text(origin, YELLOW, title);
        }
        for item in shown {
            let action_start = item.start + letters(item.name);
            canvas.text(at(item.start), WHITE, item.name);
            canvas.text(at(action_start), GREY, format_args!(":{}", item.action));
        }
    }
}

/// A control and its action, from one column to another of a page.
#[derive(Clone, Copy)]
struct Placed {
    name: &'static str,
    action: &'static str,
    page: u32,
    start: usize,
    end: usize,
}

fn paginate(
    items: impl Iterator<Item = (&'static str, &'static str)> + Clone,
    title: &str,
    columns: usize,
) -> impl Iterator<Item = Placed> + Clone {
    let after_title = title.len() + GAP;
    let indent = if columns >= COLUMNS_TO_KEEP_TITLE {
        after_title
    } else {
        0
    };
    items.scan((0, after_title), move |(page, start), (name, action)| {
        let length = letters(name) + 1 + letters(action);
        if *start + length > columns && *start > indent {
            (*page, *start) = (*page + 1, indent);
        }
        let placed = Placed {
            name,
            action,
            page: *page,
            start: *start,
            end: *start + length,
        };
        *start = placed.end + GAP;
        Some(placed)
    })
}

fn letters(text: &str) -> usize {
    text.chars().count()
}
