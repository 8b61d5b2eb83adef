//! Plants, peas and zombies.

use oxel::prelude::*;

use super::lawn::{LAWN_WIDTH, ROW};
use crate::art::ART;

/// The base class of the original: a field that both scripts have, and can be found as.
pub struct Entity {
    me: Transform,
    pub health: i32,
}

impl Entity {
    fn damage(&mut self, amount: i32) {
        self.health -= amount;
        if self.health <= 0 {
            self.me.destroy();
        }
    }
}

pub struct Plant {
    pub entity: Entity,
}

impl Script for Plant {
    fn roles(roles: &mut Roles<Self>) {
        roles.add::<Entity>(|plant| &plant.entity, |plant| &mut plant.entity);
    }
}

pub struct Zombie {
    pub entity: Entity,
    pub meal: Signal<Option<ScriptRef<Plant>>>,
}

impl Script for Zombie {
    fn setup(&mut self, me: Node) {
        let meal = self.meal;
        use_event(me, Updated, move |delta| {
            if meal.get().is_none() {
                me.set_position(me.position().with_x(me.position().x - 10.0 * delta));
            }
            if me.position().x < -16.0 {
                use_game().change_scene("lost");
            }
        });
    }

    fn roles(roles: &mut Roles<Self>) {
        roles.add::<Entity>(|zombie| &zombie.entity, |zombie| &mut zombie.entity);
    }
}

#[component]
fn Planted(me: Transform, position: Vec2, health: i32, on_destroy: Option<Callback>, children: Element) -> Element {
    let row = use_context(ROW).index;
    if let Some(on_destroy) = on_destroy {
        use_event(me, Destroyed, move |()| on_destroy.call(()));
    }
    scene! {
        <transform ref={me} position={position} script={Plant { entity: Entity { me, health } }}>
            <collider
                id="hitbox"
                shape={shapes::rectangle(16, 16)}
                group={[format!("plant-{row}")]}
                collidesWith={[]}
            />
            {children}
        </transform>
    }
}

#[component]
pub fn Peashooter(position: Vec2, #[prop(default)] on_destroy: Callback) -> Element {
    let row = use_context(ROW);
    let (head, sight, player) = (use_node::<Sprite>(), use_node::<RayCast>(), use_node::<AnimationPlayer>());
    let sees_zombie = use_condition(sight, ColliderEntered, ColliderExited);

    use_mount(move || sight.set_direction(sight.direction().with_x(LAWN_WIDTH - position.x - 8.0)));
    use_event(player, AnimationIndexChanged, move |index| {
        if index == 2 && player.current_anim().as_deref() == Some("shoot") {
            row.projectiles.spawn(scene! { <Pea row={row.index} position={position + vec2(14.0, 4.0)} /> });
        }
    });

    scene! {
        <Planted me={use_node::<Transform>()} position={position} health={60} onDestroy={move |()| on_destroy.call(())}>
            <sprite textureId={ART.grass.texture()} sourceSize={[16, 16]} brightness={0.5}>
                <sprite ref={head} position={[2, 0]} displaySize={[12, 12]} />
            </sprite>
            <ray-cast
                id="sight"
                ref={sight}
                position={[8, 8]}
                direction={[1, 0]}
                collidesWith={[format!("zombie-{}", row.index)]}
            />
            <animation-player
                ref={player}
                animations={[
                    ("idle", Animation::new(4, keyframes_from_sheet(head, ART.plant, 0..=3)).looping()),
                    ("shoot", Animation::new(5, keyframes_from_sheet(head, ART.plant, 4..=7)).looping()),
                ]}
                currentAnim={move || if sees_zombie.get() { "shoot" } else { "idle" }}
            />
        </Planted>
    }
}

#[component]
pub fn WallNut(position: Vec2, #[prop(default)] on_destroy: Callback) -> Element {
    let me = use_node::<Transform>();
    let is_cracked = move || me.script::<Plant>().is_some_and(|nut| nut.with(|nut| nut.entity.health <= 40));
    scene! {
        <Planted me={me} position={position} health={80} onDestroy={move |()| on_destroy.call(())}>
            <sprite
                textureId={ART.nut.texture()}
                sourceSize={[16, 16]}
                margin={move || [if is_cracked() { 16 } else { 0 }, 0]}
            />
        </Planted>
    }
}

/// Its spawner was made above the row's provider, so its row comes as a prop.
#[component]
fn Pea(row: usize, position: Vec2) -> Element {
    let (pea, hitbox) = (use_node::<Sprite>(), use_node::<Collider>());

    use_event(pea, Updated, move |delta| {
        pea.translate((120.0 * delta, 0));
        if pea.position().x > LAWN_WIDTH + 16.0 {
            pea.destroy();
        }
    });
    use_event(hitbox, ColliderEntered, move |other| {
        let Some(target) = other.parent().and_then(Node::script::<Entity>) else { return };
        target.update(|target| target.damage(20));
        pea.parent().unwrap().spawn(scene! { <Splat position={pea.position()} /> });
        pea.destroy();
    });

    scene! {
        <sprite id="pea" ref={pea} position={position} textureId={ART.pea.texture()} sourceSize={[4, 4]}>
            <collider
                ref={hitbox}
                position={[2, 2]}
                shape={shapes::circle(2)}
                group={[format!("projectile-{row}")]}
                collidesWith={[format!("zombie-{row}")]}
            />
        </sprite>
    }
}

#[component]
fn Splat(position: Vec2) -> Element {
    let sprite = use_node::<Sprite>();
    let burst = Animation::new(10, keyframes_from_sheet(sprite, ART.pea, 1..));
    scene! {
        <animation-player id="splat" animations={[("burst", burst)]} currentAnim="burst" destroyOnEnd>
            <sprite ref={sprite} position={position} />
        </animation-player>
    }
}

#[component]
pub fn Walker(on_destroy: Option<Callback>) -> Element {
    let row = use_context(ROW).index;
    let (me, sprite, jaw) = (use_node::<Transform>(), use_node::<Sprite>(), use_node::<Timer>());
    let meal = use_signal(None::<ScriptRef<Plant>>);

    use_effect(move || if meal.get().is_some() { jaw.play() } else { jaw.stop() });
    use_event(jaw, Timeout, move |()| {
        if let Some(plant) = meal.get() {
            plant.update(|plant| plant.entity.damage(20));
            jaw.play();
        }
    });

    scene! {
        <transform
            id="zombie"
            ref={me}
            position={[LAWN_WIDTH, 0]}
            script={Zombie { entity: Entity { me, health: 60 }, meal }}
            onDestroy={move |()| on_destroy.into_iter().for_each(|on_destroy| on_destroy.call(()))}
        >
            <sprite ref={sprite} />
            <collider
                id="hitbox"
                shape={shapes::rectangle(16, 16)}
                group={[format!("zombie-{row}")]}
                collidesWith={[]}
            />
            <ray-cast
                position={[2, 8]}
                direction={[-2, 0]}
                collidesWith={[format!("plant-{row}")]}
                onColliderEnter={move |plant| meal.set(plant.parent().and_then(Node::script))}
                onColliderExit={move |_| meal.set(None)}
            />
            <timer ref={jaw} duration={0.5} />
            <animation-player
                animations={[
                    ("walk", Animation::new(4, keyframes_from_sheet(sprite, ART.zombie, 0..=3)).looping()),
                    ("eat", Animation::new(4, keyframes_from_sheet(sprite, ART.zombie, 4..=7)).looping()),
                ]}
                currentAnim={move || if meal.get().is_some() { "eat" } else { "walk" }}
            />
        </transform>
    }
}
