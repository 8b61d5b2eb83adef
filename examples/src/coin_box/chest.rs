//! A box that takes coins up to its price, and gives them back on a click.

use oxel::prelude::*;

use super::coin::{Coin, DROP_KEY};
use crate::kit::{Burst, MEDIUM, use_round};
use crate::palette::{GOLD, LIME, PAPER};

pub const PICTURE: Texture = texture!("assets/coin-box/chest.png");
const CLINK: Sound = sound!("assets/coin-box/clink.wav");
const FULL: Sound = sound!("assets/coin-box/full.wav");
const SPILL: Sound = sound!("assets/coin-box/spill.wav");
const REFUSE: Sound = sound!("assets/kit/refuse.wav");

const SIZE: Vec2 = vec2(120.0, 80.0);
/// From the middle of its foot.
const SLOT: Vec2 = vec2(0.0, -70.0);
const GAUGE_WIDTH: f32 = 80.0;

#[component]
pub fn Chest(
    /// The middle of its foot.
    position: Vec2,
    price: u32,
    /// It can no longer be emptied.
    is_locked: Prop<bool>,
    /// Gives where it was offered too much.
    on_overpay: Callback<Vec2>,
    /// Gives whether it now holds its price.
    on_full_change: Callback<bool>,
) -> Element {
    let (round, area, body) = (use_round(), use_drop_area(), use_transform());
    let coins = use_signal(Vec::<Coin>::new());
    let paid = use_computed(move || coins.with(|coins| coins.iter().map(|coin| coin.value).sum::<u32>()));
    let is_full = use_computed(move || paid.get() == price);
    let gauge = use_transition(0.25, move || GAUGE_WIDTH * paid.get() as f32 / price as f32);
    let wobble = move || {
        tween(vec2(1.15, 0.85), Vec2::ONE, 0.5, move |scale| body.set_scale(scale)).easing(easing::ease_out_elastic)
    };

    use_event(area, Dropped, move |drop| {
        let Some(coin) = drop.data::<Coin>() else { return };
        if paid.get() + coin.value > price {
            coin.toss();
            REFUSE.play();
            return on_overpay.call(position + SLOT);
        }
        coin.sink(position + SLOT);
        coins.update(|coins| coins.push(coin));
        wobble();
        CLINK.play();
        if is_full.get() {
            round.spawn(scene! { <Burst position={position + SLOT} color={GOLD} count={24} reach={70} size={6} /> });
            FULL.play();
            on_full_change.call(true);
        }
    });
    let empty = move || {
        if is_full.get() {
            on_full_change.call(false);
        }
        coins.update(|coins| coins.drain(..).for_each(Coin::toss));
        wobble();
        SPILL.play();
    };

    let corner = vec2(-SIZE.x / 2.0, -SIZE.y);
    scene! {
        <group position={position}>
            <transform ref={body} id="front">
                <sprite
                    position={corner}
                    texture={PICTURE}
                    scale={2}
                    brightness={use_when(move || area.is_drag_hovered(), 1.3, 1.0)}
                />
                <text
                    id="sum"
                    position={[0, -44]}
                    fontSize={MEDIUM}
                    textAlign="center"
                    fillColor={use_when(is_full, LIME, PAPER)}
                    text={move || format!("{} / {price}", paid.get())}
                />
                <rectangle
                    position={[-GAUGE_WIDTH / 2.0, -22]}
                    size={move || [gauge.get(), 4]}
                    fillColor={use_when(is_full, LIME, GOLD)}
                />
            </transform>
            <clickable
                position={corner}
                size={SIZE}
                disabled={move || paid.get() == 0 || is_locked.get()}
                onClick={empty}
            />
            {/* It reaches above the lid, where a player aims for the slot. */}
            <droparea
                ref={area}
                position={corner - vec2(8.0, 34.0)}
                size={SIZE + vec2(16.0, 34.0)}
                dropKey={DROP_KEY}
            />
        </group>
    }
}
