//! The title screen.

use oxel::prelude::*;

use super::assets::{BEACON, HOUSE, MOTH_KING, TREE, VALLEY};
use super::controls::{Controls, binding_of, use_controls};
use super::fire::Flame;
use super::options::OptionsButton;
use super::quest::{Quest, use_quest};
use crate::kit::{LARGE, Label, MENU, SCREEN, SMALL, wave};
use crate::palette::{BLUE, GOLD, MIST, NIGHT, PAPER, PINE, RED};

#[component]
pub fn Title() -> Element {
    let (quest, time, is_save_bad) = (use_quest(), use_time(), use_signal(false));
    quest.music.set(Some(VALLEY));
    use_game().set_transition(fade(0.4));
    let leave = move || {
        quest.music.set(None);
        Players::all().into_iter().for_each(LocalPlayer::leave);
        use_game().set_transition(None);
        use_game().change_scene(MENU);
    };
    use_press(Key::Escape, leave);
    let Controls { left, right, up, down, interact, .. } = use_controls(0);
    let how_to_play = move || {
        let [left, right, up, down, interact] = [left, right, up, down, interact].map(binding_of);
        tr!("how-to-play", left = left, right = right, up = up, down = down, interact = interact)
    };
    let trees = [-6, 14, 38, 150, 172, 200, 226, 250, 276, 300]
        .map(|x| scene! { <sprite position={[x, 116 + x % 7]} texture={TREE} /> });

    scene! {
        <rectangle size={SCREEN} gradient={linear_gradient([0, 0], (0, SCREEN.y), [NIGHT, BLUE])} />
        <particles
            shape={shapes::rectangle(SCREEN.x, 220)}
            rate={12}
            burst={30}
            life={2..4}
            speed={0}
            size={[0, 3, 0]}
            color={PAPER}
        />
        <group scale={2}>
            <sprite
                position={move || [104.0 + 12.0 * wave(0.1 * time.get()), 50.0 + 5.0 * wave(0.3 * time.get())]}
                centered
                scale={0.5}
                sheet={MOTH_KING}
                frame={move || (7.0 * time.get()) as usize}
                tint={MIST}
            />
            <rectangle position={[0, 146]} size={[320, 34]} fillColor={PINE} />
            {trees}
            <sprite position={[108, 116]} texture={HOUSE} />
            <sprite position={[52, 72]} scale={2} texture={BEACON}><Flame position={[16, -2]} reach={90} /></sprite>
        </group>
        <lighting ambient="#9090c0" />
        <row anchor="bottom" margin={6}><Label size={SMALL} text={how_to_play} /></row>
        <column anchor="right" margin={40} gap={6} align="center">
            <Label size={1.5 * LARGE} color={GOLD} text={tr!("title")} />
            <Label text={tr!("subtitle")} />
            <column width={200} margin={[0, 12]} gap={6}>
                <button
                    text={tr!("continue")}
                    visible={Quest::has_save}
                    autoFocus
                    onClick={move || is_save_bad.set(quest.load().is_err())}
                />
                <button text={tr!("new-game")} autoFocus={!Quest::has_save()} onClick={move || quest.start_anew()} />
                <OptionsButton />
                <button text={tr!("leave")} onClick={leave} />
            </column>
            <row visible={is_save_bad}><Label color={RED} text={tr!("save-unreadable")} /></row>
        </column>
    }
}
