//! The village's beacon, with the cut-scenes that open and close the game.

use oxel::prelude::*;

use super::assets::{FANFARE, IGNITE, MOTH_KING, ROAR};
use super::dialogue::{Talk, cut_scene};
use super::fire::Flame;
use super::quest::TITLE;
use super::room::{Room, use_room};
use crate::kit::{LARGE, Label};
use crate::palette::GOLD;

/// From the beacon's foot.
const TOP: Vec2 = vec2(0.0, -50.0);
const BESIDE_TOP: Vec2 = vec2(-40.0, -36.0);
const FAR_OFF: Vec2 = vec2(240.0, -70.0);

#[component]
pub fn Beacon(object: MapObject) -> Element {
    let (room, time) = (use_room(), use_time());
    let stage = Stage { room, flame: use_group(), king: use_sprite() };
    let is_won = room.quest.has_done("flame-shared") || room.quest.has_done("flame-kept");
    let is_new = !room.has_done("theft");
    let story = match (is_new, is_won) {
        (true, _) => Some(cut_scene(async move |talk| stage.theft(talk).await, move || stage.after_theft())),
        (_, true) => Some(cut_scene(async move |talk| stage.homecoming(talk).await, move || stage.after_homecoming())),
        _ => None,
    };
    scene! {
        <transform position={object.center() + vec2(0.0, 20.0)}>
            <transform position={[0, -20]}>{object.picture()}</transform>
            <collider isStatic group="wall" castsShadow={false} shape={shapes::cuboid(13, 4)} />
            <sprite
                ref={stage.king}
                position={FAR_OFF}
                visible={false}
                centered
                sheet={MOTH_KING}
                frame={move || (7.0 * time.get()) as usize}
            />
            <group ref={stage.flame} position={TOP} scale={2} active={is_new}><Flame reach={120} /></group>
        </transform>
        {story}
    }
}

#[derive(Clone, Copy)]
struct Stage {
    room: Room,
    flame: Group,
    king: Sprite,
}

fn glide(node: Node, to: Vec2, seconds: f32) -> Tween {
    tween(node.position(), to, seconds, move |at| node.set_position(at)).easing(easing::ease_in_out_quad)
}

impl Stage {
    async fn theft(self, talk: Talk) {
        wait(1.5).await;
        talk.say("elder-dusk").await;
        self.king.set_visible(true);
        ROAR.play();
        self.room.camera.shake(0.8, 4);
        glide(*self.king, BESIDE_TOP, 2.0).await;
        talk.say("king-theft").await;
        glide(*self.king, TOP, 0.5).await;
        IGNITE.play();
        join(glide(*self.king, FAR_OFF, 1.6), glide(*self.flame, FAR_OFF, 1.6)).await;
        self.after_theft();
        wait(0.8).await;
        talk.say("elder-stolen").await;
    }

    fn after_theft(self) {
        self.king.set_visible(false);
        self.flame.set_active(false);
        self.room.mark_done("theft");
    }

    async fn homecoming(self, talk: Talk) {
        wait(1).await;
        self.flame.set_position([0, 26]);
        self.flame.set_active(true);
        glide(*self.flame, TOP, 2.0).await;
        FANFARE.play();
        talk.say("elder-home").await;
        if self.room.quest.has_done("flame-shared") {
            self.king.set_visible(true);
            glide(*self.king, BESIDE_TOP, 2.0).await;
            talk.say("elder-shared").await;
        } else {
            talk.say("elder-banished").await;
        }
    }

    fn after_homecoming(self) {
        self.flame.set_position(TOP);
        self.flame.set_active(true);
        let minutes = (self.room.quest.seconds.get() / 60.0).round().max(1.0);
        self.room.spawn(scene! {
            <modal id="the-end" background={Color::TRANSPARENT} justify="end" padding={16}>
                <Label size={LARGE} color={GOLD} align="center" text={tr!("the-end")} />
                <Label align="center" text={tr!("time-taken", minutes = minutes)} />
                <button text={tr!("to-title")} onClick={|| use_game().change_scene(TITLE)} />
            </modal>
        });
    }
}
