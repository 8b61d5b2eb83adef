//! A parent's move takes a short way when its children are few and plain. Whatever is done between such moves, every node
//! and every collider must be where its poses put it.

use fastrand::Rng;

use super::*;

/// Whole numbers, quarter turns and mirrors leave no rounding.
fn expected_position(node: Node) -> Vec2 {
    let lineage = std::iter::successors(Some(node), |node| node.parent());
    lineage.fold(Vec2::ZERO, |point, node| {
        let turned = (0..(node.rotation() / 90.0).round().rem_euclid(4.0) as u32)
            .fold(point * node.scale(), |point, _| point.perp());
        node.position() + turned
    })
}

fn place(rng: &mut Rng) -> [i32; 2] {
    [rng.i32(-200..200), rng.i32(-200..200)]
}

fn any_leaf(rng: &mut Rng) -> Element {
    let (position, shape) = (place(rng), shapes::cuboid(2, 2));
    match rng.u8(..8) {
        0..=2 => scene! { <transform position={position} /> },
        3 => scene! { <rectangle position={position} size={[4, 4]} /> },
        _ => scene! { <collider position={position} shape={shape} isStatic={rng.u8(..6) == 0} /> },
    }
}

fn change(rng: &mut Rng, game: &mut Headless, nodes: &mut Vec<Node>) {
    let [node, other] = [(); 2].map(|()| nodes[rng.usize(..nodes.len())]);
    match rng.u8(..40) {
        0..=2 => nodes.extend(node.spawn(any_leaf(rng))),
        3 => node.destroy(),
        4 if !std::iter::successors(Some(other), |node| node.parent()).any(|up| up == node) => node.set_parent(other),
        5 => node.set_rotation(90 * rng.i32(0..4)),
        6 => node.set_scale([if rng.bool() { 1 } else { -1 }, 1]),
        7 => node.teleport(place(rng)),
        8 => node.cast::<Collider>().into_iter().for_each(|collider| collider.set_swept(rng.bool())),
        9 | 10 => game.step(1),
        11 => _ = game.frame(),
        12..=18 => node.set_position(place(rng)),
        _ => node.parent().filter(|parent| nodes.contains(parent)).unwrap_or(node).translate([rng.i32(-9..9), 3]),
    }
    nodes.retain(|node| node.is_alive());
}

#[test]
fn nodes_and_colliders_are_where_their_poses_put_them() {
    for seed in 0..20 {
        let (mut game, rng, mut nodes) = (game(), &mut Rng::with_seed(seed), Vec::<Node>::new());
        let mut watched = Vec::new();
        for _ in 0..1500 {
            if nodes.len() < 12 {
                let entity = spawn::<Node>(
                    scene! { <transform position={place(rng)}>{any_leaf(rng)}{any_leaf(rng)}</transform> },
                );
                nodes.extend([entity].into_iter().chain(entity.children()));
                let leaf = entity.children()[0];
                watched.extend((seed % 2 == 0).then(|| (leaf, use_computed(move || leaf.global_position()))));
            }
            change(rng, &mut game, &mut nodes);
            // A look brings everything up to date, so most changes must follow each other without one.
            if rng.u8(..6) > 0 {
                continue;
            }
            for &node in &nodes {
                let expected = expected_position(node);
                if let Some(collider) = node.cast::<Collider>() {
                    let found = CollisionSystem::query_point(expected, &QueryFilter::all());
                    assert!(found.contains(&collider), "seed {seed}: no collider at {expected}");
                }
                assert_eq!(node.global_position(), expected, "seed {seed}");
            }
            for (node, position) in watched.iter().filter(|(node, _)| node.is_alive()) {
                assert_eq!(position.get(), expected_position(*node), "seed {seed}");
            }
        }
    }
}
