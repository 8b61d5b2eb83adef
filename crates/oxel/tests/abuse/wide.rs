//! 100,000 siblings, with work that grows only as their number does.

use super::*;

const WIDTH: usize = 100_000;

fn spot(index: usize) -> Vec2 {
    vec2((index % 400) as f32, (index / 400) as f32) * 10.0
}

/// Mounts siblings, then steps and draws, and destroys them one by one in a random order.
fn come_and_go(game: &mut Headless, parent: Node, width: usize, sibling: impl FnMut(usize) -> Element) {
    let known = parent.children().len();
    parent.spawn((0..width).map(sibling).collect());
    game.step(2);
    game.frame();
    let mut siblings = parent.children().split_off(known);
    assert_eq!(siblings.len(), width);
    Random::shuffle(&mut siblings);
    siblings.into_iter().for_each(Node::destroy);
    assert_eq!(parent.children().len(), known);
}

#[test]
fn components_that_share_a_signal_are_spawned_one_by_one_in_a_callback() {
    #[component]
    fn Dot(index: usize, lift: Signal<f32>, updates: Signal<usize>) -> Element {
        use_update(move |_| updates.set(updates.get() + 1));
        scene! { <rectangle size={2} zIndex={WIDTH - index} position={move || spot(index) - lift.get()} /> }
    }
    scales(WIDTH, |game, holder, width| {
        holder.spawn(
            Component::new(move || {
                let (lift, updates) = (use_signal(0.0), use_signal(0));
                use_mount(move || {
                    (0..width).for_each(|index| {
                        _ = holder.spawn(scene! { <Dot index={index} lift={lift} updates={updates} /> })
                    });
                    lift.set(10.0);
                });
                use_cleanup(move || assert_eq!(updates.get(), width));
                scene! { <group /> }
            })
            .element(),
        );
        game.step(1);
        assert_eq!(game.pixel(0, 0), [255; 4]);
        holder.children().into_iter().for_each(Node::destroy);
    });
}

#[test]
fn colliders_take_the_shape_of_one_sibling() {
    scales(WIDTH, |game, holder, width| {
        holder.spawn(scene! { <rectangle size={4} /> });
        come_and_go(game, holder, width, |index| scene! { <collider position={spot(index)} /> });
    });
}

#[test]
fn colliders_belong_to_one_body() {
    scales(WIDTH, |game, holder, width| {
        let body = holder.spawn(scene! { <rigid-body><group /></rigid-body> }).unwrap();
        come_and_go(
            game,
            body,
            width,
            |index| scene! { <collider position={spot(index)} shape={shapes::circle(2)} /> },
        );
    });
}

#[test]
fn colliders_lie_in_one_sensor() {
    scales(WIDTH, |game, holder, width| {
        holder.spawn(scene! { <collider isSensor shape={shapes::cuboid(1e5, 1e5)} /> });
        come_and_go(
            game,
            holder,
            width,
            |index| scene! { <collider position={spot(index)} shape={shapes::circle(2)} /> },
        );
    });
}

#[test]
fn bodies_without_children_stand_at_the_top_of_the_game() {
    scales(WIDTH, |game, _, width| come_and_go(game, *use_game(), width, |_| scene! { <rigid-body /> }));
}

#[test]
fn timers_rays_and_canvases_come_and_go() {
    scales(WIDTH, |game, holder, width| {
        come_and_go(game, holder, width, |index| match index % 3 {
            0 => scene! { <timer duration={0.01} autoPlay /> },
            1 => scene! { <ray-cast position={spot(index)} direction={[5, 0]} /> },
            _ => scene! { <canvas position={spot(index)} draw={|pen| pen.pixel((0, 0))} /> },
        });
    });
}

#[test]
fn a_list_of_clickables_is_reversed_under_the_pointer() {
    let mut game = game();
    let (items, clicked) = (use_signal((0..WIDTH).collect::<Vec<_>>()), use_signal(None));
    game.mount(scene! {
        <List array={items} itemKey={|item| *item}>
            {move |item| scene! { <clickable size={9} onClick={move |_| clicked.set(Some(item))} /> }}
        </List>
    });
    items.update(|items| items.reverse());
    game.click((4, 4));
    game.step(1);
    assert_eq!(clicked.get(), Some(0));
    items.update(|items| items.retain(|item| item % 2 == 1));
    assert_eq!(game.node_count(), WIDTH / 2);
}

#[test]
fn cameras_past_the_limit_are_refused() {
    leaves_nothing(|_, holder| {
        let error = holder.try_spawn((0..WIDTH).map(|_| scene! { <camera /> }).collect()).unwrap_err();
        assert!(error.to_string().contains("1024 cameras"), "{error}");
    });
}
