//! Scenes that are written by hand, sound or not.

use carom::scene::{Action, Change, Item, Motion, Scene, Settings};
use carom::{
    AsWorld, Ball, BallId, Body, Capacity, Edges, Error, Feature, IntegerWorld, Link, Obstacle,
    Quantity, Thing, Vec2, World,
};

const BALL: Ball = Ball::const_new(Vec2::new(20.0, 20.0), 4.0);
const FIRST: BallId = BallId::numbered(0);

#[test]
fn the_default_settings_are_those_of_a_new_world_and_each_can_be_read_back() -> Result<(), Error> {
    fn settings_of(world: &impl AsWorld) -> Settings {
        let world = world.as_world();
        Settings {
            size: world.size(),
            edges: world.edges(),
            gravity: world.gravity(),
            edge_restitution: world.edge_restitution(),
            edge_friction: world.edge_friction(),
            drag: world.drag(),
            step_rate: world.step_rate(),
            hit_threshold: world.hit_threshold(),
            may_sleep: world.may_sleep(),
        }
    }
    let (mut float, mut integer) = (World::<1>::new(), IntegerWorld::<1>::new());
    assert_eq!(
        [settings_of(&float), settings_of(&integer)],
        [Settings::DEFAULT; 2]
    );
    let settings = Settings {
        size: Vec2::new(90.0, 80.0),
        edges: Edges::Wrap,
        gravity: Vec2::new(1.0, 2.0),
        edge_restitution: Some(0.25),
        edge_friction: Some(0.5),
        drag: 0.75,
        step_rate: 100.0,
        hit_threshold: 3.0,
        may_sleep: false,
    };
    let scene = Scene {
        settings,
        ..Scene::EMPTY
    };
    scene.fill(&mut float)?;
    scene.fill(&mut integer)?;
    assert_eq!([settings_of(&float), settings_of(&integer)], [settings; 2]);
    Ok(())
}

#[test]
fn a_scene_that_is_refused_leaves_the_world_empty() {
    let mut world = World::<2, 0, 1>::new();
    let stray = [Link::const_rod(
        FIRST,
        Thing::Ball(BallId::numbered(1)),
        9.0,
    )];
    let scene = Scene {
        balls: &[BALL],
        links: &stray,
        ..Scene::EMPTY
    };
    assert_eq!(scene.fill(&mut world), Err(Error::StaleHandle));
    assert_eq!(world.ball_count(), 0);
    let scene = Scene {
        balls: &[BALL, BALL.with_radius(f32::NAN)],
        ..Scene::EMPTY
    };
    assert_eq!(
        scene.fill(&mut world),
        Err(Error::OutOfRange(Quantity::Radius))
    );
    assert_eq!(world.ball_count(), 0);
}

#[test]
fn an_integer_world_refuses_what_it_lacks() {
    let mut world = IntegerWorld::<1, 1>::new();
    let scene = Scene {
        bodies: &[Body::circle([0.0, 0.0], 1.0)],
        ..Scene::EMPTY
    };
    assert_eq!(scene.fill(&mut world), Err(Error::Full(Capacity::Bodies)));
    let sensor = Obstacle::circle([0.0, 0.0], 1.0).into_sensor();
    let scene = Scene {
        obstacles: &[sensor],
        ..Scene::EMPTY
    };
    assert_eq!(
        scene.fill(&mut world),
        Err(Error::Unsupported(Feature::Sensor))
    );
}

#[test]
fn a_numbered_handle_and_one_past_the_table_name_nothing() -> Result<(), Error> {
    let mut world = World::<2>::new();
    let handles = Scene {
        balls: &[BALL],
        ..Scene::EMPTY
    }
    .fill(&mut world)?;
    world.add_ball(BALL)?;
    let found = [handles.ball(0), handles.ball(1), FIRST].map(|id| world.ball(id).is_ok());
    assert_eq!(found, [true, false, false]);
    Ok(())
}

#[test]
fn a_change_to_what_the_game_has_removed_spares_the_next_in_its_slot() -> Result<(), Error> {
    let kick = Motion {
        velocity: Some(Vec2::new(9.0, 0.0)),
        ..Motion::NONE
    };
    let changes = [
        Action::MoveBall(FIRST, kick),
        Action::Remove(Item::Ball(FIRST)),
        Action::SetGravity(Vec2::new(0.0, 5.0)),
    ]
    .map(|action| Change { step: 2, action });
    let scene = Scene {
        balls: &[BALL],
        changes: &changes,
        ..Scene::EMPTY
    };
    let mut world = World::<1>::new();
    let handles = scene.fill(&mut world)?;
    world.remove_ball(handles.ball(0))?;
    let next = world.add_ball(BALL)?;
    for (step, gravity) in [(1, 0.0), (3, 0.0), (2, 5.0)] {
        scene.apply_changes(step, &handles, &mut world)?;
        assert_eq!(world.gravity().y, gravity);
    }
    assert_eq!(world.ball(next)?.velocity(), Vec2::ZERO);
    Ok(())
}
