//! Under random changes, also from inside callbacks, enters and exits balance and nothing leaks.

use std::collections::BTreeSet;

use super::*;

/// What a set of listeners believes from events alone: each family, who heard, and of whom.
type Beliefs = BTreeSet<(&'static str, Node, Node)>;

#[derive(Clone, Copy)]
struct Model {
    arena: Group,
    nodes: Signal<Vec<Node>>,
    beliefs: Signal<Beliefs>,
    enters: Signal<u32>,
    /// How many more changes callbacks may make in this frame.
    budget: Signal<u32>,
}

impl Model {
    fn hear<H: Handle>(self, family: &'static str, me: Node, is_enter: bool) -> impl Fn(H) {
        move |other| {
            let belief = (family, me, other.into());
            assert!(!belief.2.tag().is_empty(), "{belief:?} cannot be read");
            let is_news = self
                .beliefs
                .try_update(|beliefs| if is_enter { beliefs.insert(belief) } else { beliefs.remove(&belief) });
            assert_eq!(is_news, Some(true), "{belief:?} is told twice");
            self.enters.update(|enters| *enters += u32::from(is_enter));
            if self.budget.get() > 0 && Random::chance(0.3) {
                self.budget.update(|budget| *budget -= 1);
                self.change([me, belief.2][Random::index(2)]);
            }
        }
    }

    fn collider(self) -> Element {
        let me = use_collider();
        self.nodes.update(|nodes| nodes.push(*me));
        let shape =
            [shapes::circle(12), shapes::rectangle(30, 14), shapes::polygon([[0, 0], [30, 0], [8, 8], [0, 30]])]
                [Random::index(3)]
            .clone();
        scene! {
            <collider
                ref={me}
                shape={shape}
                position={Random::direction() * 10.0}
                isSensor={Random::chance(0.3)}
                swept={Random::chance(0.2)}
                onColliderEnter={self.hear("collider", *me, true)}
                onColliderExit={self.hear("collider", *me, false)}
                onTriggerEnter={self.hear("trigger", *me, true)}
                onTriggerExit={self.hear("trigger", *me, false)}
            />
        }
    }

    fn actor(self) -> Element {
        let me = use_node::<Node>();
        self.nodes.update(|nodes| nodes.push(me));
        let (position, colliders) = (anywhere(), [self.collider(), self.collider()]);
        macro_rules! owner {
            ($($tag:tt)*) => { scene! {
                <$($tag)* ref={me} position={position} onBodyEnter={self.hear("owner", me, true)} onBodyExit={self.hear("owner", me, false)}
                    onDetectorEnter={self.hear("owner", me, true)} onDetectorExit={self.hear("owner", me, false)}>{colliders}</$($tag)*>
            } };
        }
        match Random::index(5) {
            0 => owner!(rigid - body),
            1 => owner!(detector),
            2 => {
                scene! {
                    <transform ref={me} position={position}>
                        {colliders}
                        <rigid-body isCharacter={Random::chance(0.5)} />
                    </transform>
                }
            }
            3 => scene! {
                <ray-cast
                    ref={me}
                    position={position}
                    direction={anywhere()}
                    onColliderEnter={self.hear("ray", me, true)}
                    onColliderExit={self.hear("ray", me, false)}
                >
                    {colliders}
                </ray-cast>
            },
            _ => scene! { <group ref={me} position={position}>{colliders}</group> },
        }
    }

    fn any_node(self) -> Node {
        self.nodes
            .with(|nodes| nodes.get(Random::index(nodes.len())).copied())
            .filter(|node| node.is_alive())
            .unwrap_or(*self.arena)
    }

    fn change(self, node: Node) {
        let is_on = Random::chance(0.7);
        match (Random::index(12), node.cast::<Collider>()) {
            (0..=2, _) if self.arena.children().len() < 40 => {
                _ = self.arena.spawn(Component::new(move || self.actor()).element())
            }
            _ if node == self.arena || !node.is_alive() => {}
            (3, _) => node.destroy(),
            (4, _) => node.parent().filter(|parent| *parent != self.arena).unwrap_or(node).destroy(),
            (5, _) => node.set_active(is_on),
            (6, Some(collider)) => collider.set_enabled(is_on),
            (7, Some(collider)) => collider.set_mask(if is_on { Layers::ALL } else { Layers::ENEMY }),
            (8, Some(collider)) => collider.set_sensor(is_on),
            (9, Some(collider)) => collider.set_parent(
                Some(self.any_node()).filter(|parent| parent.cast::<Collider>().is_none()).unwrap_or(*self.arena),
            ),
            (9, None) => {
                node.children().into_iter().filter(|child| child.tag() == "rigid-body").for_each(Node::destroy)
            }
            _ => node.set_global_position(anywhere()),
        }
    }

    /// The beliefs of the living, after forgetting the dead.
    fn living_beliefs(self, family: &str) -> BTreeSet<(Node, Node)> {
        self.nodes.update(|nodes| nodes.retain(|node| node.is_alive()));
        self.beliefs.update(|beliefs| beliefs.retain(|(_, me, _)| me.is_alive()));
        self.beliefs.with(|beliefs| {
            assert!(beliefs.iter().all(|(_, _, other)| other.is_alive()), "an exit is missing");
            beliefs.iter().filter(|belief| belief.0 == family).map(|&(_, me, other)| (me, other)).collect()
        })
    }
}

fn anywhere() -> Vec2 {
    vec2(Random::range(-90..90), Random::range(-90..90))
}

#[test]
fn enters_and_exits_balance_and_nothing_leaks() {
    for seed in 0..8 {
        let mut game = game();
        Random::seed(seed);
        let arena = spawn(scene! { <group /> });
        let model = Model {
            arena,
            nodes: use_signal(Vec::new()),
            beliefs: use_signal(Beliefs::new()),
            enters: use_signal(0),
            budget: use_signal(0),
        };
        let objects = game.object_count();

        for _ in 0..300 {
            (0..4).for_each(|_| model.change(model.any_node()));
            model.budget.set(6);
            game.step(1);
            let both_ways =
                |contact: Contact| [(*contact.collider, *contact.other), (*contact.other, *contact.collider)];
            assert_eq!(
                model.living_beliefs("collider"),
                CollisionSystem::active_contacts().into_iter().flat_map(both_ways).collect()
            );
        }
        assert!(model.enters.get() > 2000, "{}", model.enters.get());

        model.budget.set(0);
        arena.set_active(false);
        game.step(1);
        assert!(["collider", "trigger", "owner", "ray"].iter().all(|family| model.living_beliefs(family).is_empty()));
        arena.children().into_iter().for_each(Node::destroy);
        game.step(2);
        assert_eq!((game.object_count(), game.warnings()), (objects, vec![]));
    }
}
