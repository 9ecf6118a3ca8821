//! What lies across a wrapping edge shows on both sides, if there is room.

use carom::{Axis, Ball, Edges, Link, World};
use carom_display::{
    Camera, Disc, Error, Label, Line, Polygon, Renderer, Shapes, ShapesView, WorldStyle,
};
use embedded_graphics::{mono_font::ascii::FONT_4X6, pixelcolor::Rgb565, prelude::*};

use crate::panel::{Panel, Screen};

const WHITE: Rgb565 = Rgb565::WHITE;
const STYLE: WorldStyle<Rgb565> = WorldStyle::plain(WHITE);

type Small = World<2, 0, 1>;

/// A ball in the top left corner, on a rope that reaches across the left edge.
fn world(edges: Edges, x: f32) -> Small {
    let mut world = Small::new();
    world.set_bounds([50.0, 40.0], edges).unwrap();
    let ball = world.add_ball(Ball::new([x, 2.0], 4.0)).unwrap();
    world
        .add_link(Link::rope(ball, [40.0, 15.0], 20.0))
        .unwrap();
    world
}

fn picture(shapes: &ShapesView<Rgb565>) -> Vec<Option<Rgb565>> {
    Panel::fresh(shapes, Rgb565::BLACK, Panel::<Rgb565>::sized(50, 40).bounds).pixels
}

#[test]
fn balls_and_links_show_across_each_edge_that_wraps() {
    let left_and_right = [[1.0, 2.0], [51.0, 2.0]];
    let corners = [[1.0, 2.0], [51.0, 2.0], [1.0, 42.0], [51.0, 42.0]];
    for (edges, centres) in [
        (Edges::Open.with_wrap(Axis::X), &left_and_right[..]),
        (Edges::Wrap, &corners),
    ] {
        let [mut listed, mut expected] = [(); 2].map(|()| Screen::new(50, 40));
        listed
            .shapes
            .add_world(&world(edges, 1.0), Camera::new(), &STYLE)
            .unwrap();
        expected
            .add(Line::new([1.0, 2.0], [-10.0, 15.0], WHITE))
            .add(Line::new([51.0, 2.0], [40.0, 15.0], WHITE));
        for &centre in centres {
            expected.add(Disc::new(centre, 4.0, WHITE));
        }
        assert_eq!(listed.shapes.len(), expected.shapes.len());
        assert_eq!(listed.lit(), expected.lit());
    }
}

/// The world takes 3 slots, and its copies 5. What follows it takes 7.
fn list(shapes: &mut ShapesView<Rgb565>, x: f32) -> Result<(), Error> {
    shapes.clear();
    shapes.add_world(&world(Edges::Wrap, x), Camera::new(), &STYLE)?;
    add_the_rest(shapes)
}

fn add_the_rest(shapes: &mut ShapesView<Rgb565>) -> Result<(), Error> {
    shapes.add(Label::new([10.0, 20.0], "score", &FONT_4X6, Rgb565::RED))?;
    shapes.add(Polygon::new(
        [[20.0, 5.0], [30.0, 5.0], [20.0, 15.0]],
        Rgb565::GREEN,
    ))
}

fn without_copies(x: f32) -> Shapes<Rgb565, 10> {
    let mut shapes = Shapes::new();
    shapes
        .add(Line::new([x, 2.0], [-10.0, 15.0], WHITE))
        .unwrap();
    shapes.add(Disc::new([x, 2.0], 4.0, WHITE)).unwrap();
    add_the_rest(&mut shapes).unwrap();
    shapes
}

#[test]
fn copies_give_way_to_later_shapes_and_only_as_many_as_must() {
    let mut exact = Shapes::<_, 10>::new();
    assert_eq!(list(&mut exact, 1.0), Ok(()));
    assert!(picture(&exact) == picture(&without_copies(1.0)));

    let mut roomy = Shapes::<_, 13>::new();
    assert_eq!(list(&mut roomy, 1.0), Ok(()));
    assert_eq!(roomy.len(), 13);
    assert_eq!(list(&mut Shapes::<_, 9>::new(), 1.0), Err(Error::ListFull));
}

#[test]
fn the_copies_of_two_worlds_give_way() {
    let mut shapes = Shapes::<_, 13>::new();
    for x in [1.0, 2.0] {
        shapes
            .add_world(&world(Edges::Wrap, x), Camera::new(), &STYLE)
            .unwrap();
    }
    assert_eq!(shapes.len(), 13);
    assert_eq!(add_the_rest(&mut shapes), Ok(()));
}

#[test]
fn a_renderer_with_no_room_for_the_copies_leaves_them_out() {
    let (mut shapes, mut renderer) = (Shapes::<_, 20>::new(), Renderer::<_, 10>::new());
    let mut panel = Panel::sized(50, 40);
    for x in [6.0, 3.0, 1.0, 1.0, 5.0] {
        list(&mut shapes, x).unwrap();
        renderer
            .present(&shapes, Rgb565::BLACK, &mut [WHITE; 50], &mut panel)
            .unwrap();
        assert!(panel.pixels == picture(&without_copies(x)));
    }
}
