use carom::{Body, Thing};

use super::{A, B, LEFT, Player, assert_near};
use crate::demos::merge::{BOWL, BOWL_RADIUS};

/// The fruit that has been dropped, or else that which still hangs.
fn fruit(player: &Player, is_dropped: bool) -> Vec<Body> {
    let all = player.world().bodies().map(|(_, fruit)| fruit);
    all.filter(|fruit| (fruit.mask() != 0) == is_dropped)
        .collect()
}

/// The fruit in the hand, and the next.
fn hanging(player: &Player) -> [Body; 2] {
    let mut both = fruit(player, false);
    both.sort_by(|a, b| a.position().x.total_cmp(&b.position().x));
    [both[0], both[1]]
}

/// What the fruit in the bowl is made of, in fruit of the smallest kind.
fn worth(player: &Player) -> u32 {
    (fruit(player, true).iter())
        .map(|fruit| 1 << fruit.tag())
        .sum()
}

#[test]
fn the_stick_moves_the_fruit_and_b_swaps_it_for_the_next() {
    let mut player = Player::new("merge");
    player.hold(&[LEFT], 30);
    let [held, next] = hanging(&player);
    assert_near(held.position().x, BOWL.x - 65.0, 0.01);
    player.tap(B);
    let swapped = hanging(&player).map(|fruit| (fruit.tag(), fruit.position()));
    assert_eq!(
        swapped,
        [(next.tag(), held.position()), (held.tag(), next.position())]
    );
}

#[test]
fn two_of_a_kind_make_the_next_so_that_nothing_is_lost_and_each_join_scores() {
    let mut player = Player::new("merge");
    player.hold(&[LEFT], 20);
    let (mut dropped, mut credit) = (0, 0);
    for _ in 0..12 {
        let kind = u32::from(hanging(&player)[0].tag());
        (dropped, credit) = (dropped + (1 << kind), credit + (kind << kind));
        player.tap(A);
        player.wait(90);
        assert_eq!(worth(&player), dropped);
    }
    let left = fruit(&player, true);
    assert!(left.len() < 12);
    // A join into kind k scores 2^k, so making one from the smallest scores k · 2^k in all.
    let made: u32 = left
        .iter()
        .map(|fruit| u32::from(fruit.tag()) << fruit.tag())
        .sum();
    player.assert_shows(&[&(made - credit).to_string()]);
}

#[test]
fn two_of_a_kind_never_stay_touching() {
    let mut player = Player::new("merge");
    let mut earlier = Vec::new();
    for _ in 0..3000 {
        player.wait(1);
        let (world, mut pairs) = (player.world(), Vec::new());
        for (id, fruit) in world.bodies() {
            for touch in world.touching(id).unwrap() {
                if let Thing::Body(other) = touch.other()
                    && world.body(other).unwrap().tag() == fruit.tag()
                {
                    pairs.push([id, other]);
                }
            }
        }
        // A fruit that has just been made may touch another, until the next step tells of that.
        assert!(player.shows("game over") || !pairs.iter().any(|pair| earlier.contains(pair)));
        earlier = pairs;
    }
}

#[test]
fn fruit_leaves_only_over_the_rim_and_the_third_to_do_so_ends_the_game() {
    let mut player = Player::new("merge");
    let (mut inside, mut fewest_lives) = (Vec::new(), 3);
    player.wait_until(30_000, |player| {
        let was_inside = std::mem::take(&mut inside);
        for (id, fruit) in player.world().bodies() {
            if fruit.position().distance(BOWL) < BOWL_RADIUS {
                inside.push(id);
            } else if was_inside.contains(&id) {
                assert!(fruit.position().y < BOWL.y, "{fruit:?}");
            }
        }
        let lives = player.figure("lives ").unwrap();
        assert!(lives == fewest_lives || lives + 1 == fewest_lives);
        fewest_lives = lives;
        player.shows("game over")
    });
    assert_eq!(fewest_lives, 0);
}
