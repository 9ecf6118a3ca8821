//! Descriptions are the same in a `const`, and tell what they were given.

use carom::{
    BallId, Body, BodyId, Filter, Joint, Link, Obstacle, Outline, Part, Shape, Thing, Vec2,
};

const A: Vec2 = Vec2::new(1.0, 2.0);
const B: Vec2 = Vec2::new(3.0, 4.0);

#[test]
fn an_obstacle_tells_its_outline() {
    const POINTS: &[Vec2] = &[A, B, Vec2::ZERO];
    const ALL: [(Obstacle, Outline); 9] = [
        (Obstacle::const_segment(A, B), Outline::Segment(A, B)),
        (Obstacle::chain(POINTS), Outline::Chain(POINTS)),
        (Obstacle::closed_chain(POINTS), Outline::ClosedChain(POINTS)),
        (Obstacle::const_circle(A, 5.0), Outline::Circle(A, 5.0)),
        (
            Obstacle::const_capsule(A, B, 5.0),
            Outline::Capsule(A, B, 5.0),
        ),
        (Obstacle::const_rect(A, B), Outline::Rect(A, B)),
        (Obstacle::polygon(POINTS), Outline::Polygon(POINTS)),
        (
            Obstacle::const_hollow_circle(A, 5.0),
            Outline::HollowCircle(A, 5.0),
        ),
        (
            Obstacle::const_arc(A, 5.0, 6.0, 7.0),
            Outline::Arc(A, 5.0, 6.0, 7.0),
        ),
    ];
    for (obstacle, outline) in ALL {
        assert_eq!(obstacle.outline(), outline);
    }
}

#[test]
fn a_new_body_tells_what_it_was_given_and_no_more() {
    const PLAIN: Body<Shape> = Body::const_capsule(A, B, 5.0);
    const FULL: Body<Shape> = (PLAIN.const_with_position(A).const_with_centre_of_mass(B))
        .with_mass(6.0)
        .with_inertia(7.0);
    assert_eq!(PLAIN.parts(), [Part::capsule(A, B, 5.0)]);
    for (body, points, numbers) in [
        (PLAIN, [None; 2], [None; 2]),
        (FULL, [Some(A), Some(B)], [Some(6.0), Some(7.0)]),
    ] {
        assert_eq!([body.given_position(), body.given_centre_of_mass()], points);
        assert_eq!([body.given_mass(), body.given_inertia()], numbers);
    }
}

#[test]
fn links_joints_and_filters_can_be_constants() {
    const BALL: BallId = BallId::numbered(3);
    const BODY: BodyId = BodyId::numbered(4);
    const LINK: Link = Link::const_rope(BALL, Thing::Point(A), 5.0);
    const JOINT: Joint = Joint::const_rod(BODY, A, Thing::Ball(BALL), 5.0);
    const FILTER: Filter = Filter::new()
        .const_without(Thing::Ball(BALL))
        .without_edges();
    assert_eq!(LINK.ends(), [BALL.into(), A.into()] as [Thing; 2]);
    assert_eq!(JOINT.far_anchor(), None);
    assert_eq!(JOINT.const_with_far_anchor(B).far_anchor(), Some(B));
    assert_eq!((FILTER.skipped(), FILTER.mask()), (Some(BALL.into()), None));
    assert!(FILTER.finds_balls() && FILTER.finds_bodies() && FILTER.finds_obstacles());
    assert!(!FILTER.finds_edges() && !FILTER.finds_sensors());
}
