//! The menu: the demos' names in columns, and a summary of the chosen one. It works in pixels.

use carom::Vec2;
use carom::motion::Mover;
use carom::overlap::Rect;
use embedded_graphics::mono_font::iso_8859_1::FONT_10X20;

use crate::canvas::Canvas;
use crate::catalogue::Catalogue;
use crate::controls::Controls;
use crate::demo::DT;
use crate::hint::{ControlNames, Hint};
use crate::layout::Layout;
use crate::palette::{BACKGROUND, BLUE, CYAN, GREY, GUIDE, Ink, RED, WHITE, YELLOW};

const TITLE: &str = "carom";
/// The longest name, and a space on each side.
const CELL_LETTERS: usize = 12;
const MAX_COLUMNS: usize = 3;
/// The frames between steps while the stick is held.
const REPEAT_FRAMES: u32 = 5;

/// In pixels, on a panel that has room for one.
const BANNER_HEIGHT: f32 = 48.0;
const BALL_RADIUS: f32 = 5.0;
const BALL_INKS: [Ink; 3] = [RED, WHITE.open(), BLUE];

pub struct Menu {
    pub catalogue: Catalogue,
    /// An index into the catalogue.
    pub chosen: usize,
    /// They roll about the banner.
    balls: [Mover; 3],
    frame: u32,
}

impl Menu {
    pub fn new(layout: &Layout) -> Self {
        let catalogue = Catalogue::default();
        let middle = Grid::new(layout, catalogue.len()).table.centre();
        let balls = [[-30.0, 55.0, 20.0], [0.0, -40.0, 28.0], [30.0, 70.0, -16.0]]
            .map(|[offset, x, y]| Mover::new(middle + Vec2::new(offset, 0.0), [x, y]));
        Self {
            catalogue,
            chosen: 0,
            balls,
            frame: 0,
        }
    }

    /// Returns whether to open the chosen demo.
    pub fn step(&mut self, controls: &Controls, layout: &Layout) -> bool {
        let grid = Grid::new(layout, self.catalogue.len());
        self.frame = self.frame.wrapping_add(1);
        for ball in &mut self.balls {
            ball.coast(DT);
            ball.reverse_within(grid.table.inset(BALL_RADIUS + 1.0));
        }

        let way = controls.axes(|button| button.repeats(REPEAT_FRAMES));
        let places = way.x as isize * grid.rows as isize + way.y as isize;
        self.chosen = (self.chosen as isize + places).rem_euclid(grid.count as isize) as usize;

        let pointer = controls.cursor * layout.scale;
        let pointed = grid
            .page(self.chosen)
            .find(|(_, cell)| cell.contains(pointer));
        if let Some((index, _)) =
            pointed.filter(|_| controls.cursor_moved || controls.click.pressed())
        {
            self.chosen = index;
        }
        controls.a.pressed() || (controls.click.pressed() && pointed.is_some())
    }

    pub fn draw(&self, canvas: &mut Canvas, names: ControlNames) {
        let canvas = &mut canvas.in_pixels();
        let (layout, grid) = (
            canvas.layout,
            Grid::new(&canvas.layout, self.catalogue.len()),
        );
        let letter = layout.letter();
        for (index, cell) in grid.page(self.chosen) {
            let mut ink = WHITE;
            if index == self.chosen {
                canvas.rect(cell, YELLOW);
                ink = BACKGROUND;
            }
            let inset = Vec2::new(letter.x, (cell.size().y - letter.y + 1.0) * 0.5);
            canvas.text(cell.min + inset, ink, self.catalogue.entry(index).name);
        }

        let rule = grid.list.max.y + layout.margin() + 0.5;
        canvas.line([0.0, rule].into(), [layout.size.x, rule].into(), GUIDE);
        let below_rule = Vec2::new(layout.margin(), rule + layout.margin() + 0.5);
        canvas.paragraph(below_rule, CYAN, self.catalogue.entry(self.chosen).summary);

        let pages = grid.count.div_ceil(grid.capacity());
        if pages > 1 {
            let page = self.chosen / grid.capacity() + 1;
            let corner = Vec2::new(layout.size.x - 4.0 * letter.x, layout.margin());
            canvas.text(corner, GREY, format_args!("{page:2}/{pages}"));
        }
        if grid.has_banner {
            self.draw_banner(canvas, grid.table);
            draw_help(canvas, names);
        } else {
            Hint::new("", "open", "").draw(canvas, TITLE, names, self.frame);
        }
    }

    fn draw_banner(&self, canvas: &mut Canvas, table: Rect) {
        canvas.border(table, GUIDE);
        for (ball, ink) in self.balls.iter().zip(BALL_INKS) {
            canvas.disc(ball.position, BALL_RADIUS, ink);
        }
        let left = canvas.layout.margin() + canvas.layout.letter().x;
        let large = &mut canvas.in_pixels();
        large.layout.font = &FONT_10X20;
        large.text(Vec2::new(left, table.centre().y - 12.0), YELLOW, TITLE);
    }
}

fn draw_help(canvas: &mut Canvas, ControlNames { a, b, .. }: ControlNames) {
    let layout = canvas.layout;
    let top_left = Vec2::new(
        layout.margin(),
        layout.size.y - layout.margin() - layout.letter().y,
    );
    if b.is_empty() {
        canvas.text(top_left, GREY, "Tap:next demo");
    } else {
        canvas.text(
            top_left,
            GREY,
            format_args!("{a}:open  {a}+{b}:redo  Hold {b}:menu"),
        );
    }
}

/// Where things go. Names fill one column after another, and the rest go on further pages.
struct Grid {
    /// How many names there are.
    count: usize,
    has_banner: bool,
    /// Where the balls roll.
    table: Rect,
    list: Rect,
    columns: usize,
    rows: usize,
}

impl Grid {
    fn new(layout: &Layout, count: usize) -> Self {
        let layout = layout.in_pixels();
        let (letter, margin) = (layout.letter(), layout.margin());
        let has_banner = !layout.tiny && layout.size.y >= 4.0 * BANNER_HEIGHT;
        let (top, lines_below) = if has_banner {
            (BANNER_HEIGHT + 2.0 * margin, 3.0)
        } else {
            (layout.area().min.y + margin, 2.0)
        };
        let bottom = layout.size.y - lines_below * letter.y - 3.0 * margin;
        let columns = (layout.columns() / CELL_LETTERS).clamp(1, MAX_COLUMNS);
        let rows_that_fit = ((bottom - top) / (letter.y + 1.0)) as usize;
        Self {
            count,
            has_banner,
            table: Rect {
                min: Vec2::new(80.0, margin),
                max: Vec2::new(layout.size.x - margin, BANNER_HEIGHT),
            },
            list: Rect {
                min: Vec2::new(margin, top),
                max: Vec2::new(layout.size.x - margin, bottom),
            },
            columns,
            rows: rows_that_fit.clamp(1, count.div_ceil(columns)),
        }
    }

    fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    /// The demos on the same page as `chosen`, each with its cell.
    fn page(&self, chosen: usize) -> impl Iterator<Item = (usize, Rect)> {
        let (first, room) = (chosen - chosen % self.capacity(), self.list.size());
        let share = |length: f32, parts: usize| (length as usize / parts) as f32;
        let size = Vec2::new(share(room.x, self.columns), share(room.y, self.rows));
        (first..self.count)
            .zip(0..self.capacity())
            .map(move |(index, place)| {
                let (column, row) = ((place / self.rows) as f32, (place % self.rows) as f32);
                let corner = self.list.min + Vec2::new(column * size.x, row * size.y);
                (index, Rect::from_corner(corner, size))
            })
    }
}
