//! However colliders come, move and go, the contacts are those that testing every pair finds.

use std::collections::BTreeSet;

use super::*;

const MOST_COLLIDERS: usize = 60;

fn step_of(reaches: &[f32]) -> Vec2 {
    Random::direction() * any(reaches) * Random::value()
}

/// Each holds its node's origin.
fn any_shape() -> Shape {
    let size = any(&[2.0, 8.0, 20.0, 20.0, 40.0, 130.0, 2000.0]) * Random::range(0.7..1.4);
    match Random::index(4) {
        0 => shapes::circle(size / 2.0),
        1 => shapes::cuboid(size / 2.0, size / 5.0),
        2 => shapes::capsule(size, size / 6.0).centered(),
        _ => shapes::regular_polygon(3 + Random::index(4), size / 2.0),
    }
}

/// Where a node is, from local poses alone.
fn place_of(node: Node) -> Vec2 {
    std::iter::successors(Some(node), |node| node.parent()).fold(Vec2::ZERO, |point, node| {
        node.position() + Vec2::from_angle(node.rotation().to_radians()).rotate(point * node.scale())
    })
}

fn spawn_below(parent: Node) -> Node {
    let (position, collider) = (step_of(&[150.0]), scene! { <collider isSensor shape={any_shape()} /> });
    let velocity = step_of(&[0.0, 30.0, 900.0]);
    let element = match Random::index(8) {
        0 => {
            scene! {
                <rigid-body position={position} velocity={velocity} useGravity={false} canRotate angularVelocity={40}>
                    {collider}
                </rigid-body>
            }
        }
        1 => scene! { <rigid-body position={position} velocity={velocity} isKinematic>{collider}</rigid-body> },
        2 => scene! { <transform position={position}>{collider}</transform> },
        _ => scene! { <collider isSensor position={position} shape={any_shape()} /> },
    };
    parent.spawn(element).unwrap()
}

fn below(top: Node) -> Vec<Node> {
    top.children().into_iter().flat_map(|child| [child].into_iter().chain(below(child))).collect()
}

fn change(holder: Node) {
    let nodes = below(holder);
    let parent = if nodes.is_empty() || Random::chance(0.8) { holder } else { any(&nodes) };
    if nodes.len() < MOST_COLLIDERS {
        spawn_below(parent);
        return;
    }
    let node = any(&nodes);
    match (Random::index(24), node.cast::<Collider>()) {
        (0, _) => node.destroy(),
        (1, _) if parent != node && !below(node).contains(&parent) => node.set_parent(parent),
        (2, _) => node.teleport(step_of(&[150.0, 150.0, 5000.0])),
        (3, _) => node.rotate(Random::range(-40..40)),
        (4, _) => node.set_scale(any(&[0.5, 1.0, 1.0, 2.0, -1.0])),
        (5, Some(collider)) => collider.set_shape(any_shape()),
        (6, Some(collider)) => collider.set_enabled(Random::chance(0.8)),
        (7, Some(collider)) => collider.set_mask(any(&[Layers::ALL, Layers::ALL, Layers::ENEMY])),
        (8, _) => node.set_position(step_of(&[150.0])),
        _ => node.translate(step_of(&[0.1, 2.0, 8.0, 60.0])),
    }
}

fn overlapping(holder: Node) -> BTreeSet<[Collider; 2]> {
    let is_on = |collider: &Collider| collider.enabled() && collider.mask() == Layers::ALL;
    let colliders: Vec<Collider> = below(holder).into_iter().filter_map(Node::cast).filter(is_on).collect();
    let mut pairs = BTreeSet::new();
    for (index, &a) in colliders.iter().enumerate() {
        let place = place_of(*a);
        assert!(a.global_position().distance(place) < 0.05 + place.length() * 1e-4, "{a} is not at {place}");
        if place.length() < 1e3 {
            assert!(CollisionSystem::query_point(place, &QueryFilter::all()).contains(&a), "{a} is not found");
        }
        let meets = |&&b: &&Collider| Narrowphase::detect(a, b) && (a.body().is_none() || a.body() != b.body());
        pairs.extend(colliders[..index].iter().filter(meets).map(|&b| [a.min(b), a.max(b)]));
    }
    pairs
}

#[test]
fn active_contacts_equal_brute_force() {
    leaves_nothing(|game, holder| {
        let (frames, mut begun, mut last) = (rounds(600, 30_000), 0, BTreeSet::new());
        for frame in 0..frames {
            (0..any(&[0, 3, 20])).for_each(|_| change(holder));
            // Collision runs before physics, so it sees these places.
            let expected = overlapping(holder);
            game.step(1);
            let pair = |Contact { collider, other, .. }| [collider.min(other), collider.max(other)];
            let found: BTreeSet<_> = CollisionSystem::active_contacts().into_iter().map(pair).collect();
            let wrong: Vec<_> =
                found.symmetric_difference(&expected).map(|pair| (pair, found.contains(pair))).collect();
            assert!(wrong.is_empty(), "frame {frame}: {wrong:?}");
            begun += found.difference(&last).count();
            last = found;
        }
        assert!(begun > frames, "only {begun} contacts began");
    });
}
