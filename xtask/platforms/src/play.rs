//! What is played alike on every platform.

use image::{Rgb, RgbImage};
use xtask_support::process::{Outcome, passed, until};
use xtask_support::screen::is_alike;

use crate::workshop::Workshop;

const NEW_GAMES_HERO: Rgb<u8> = Rgb([0xff, 0x8a, 0x3d]);

const BUTTON: Rgb<u8> = Rgb([0x4a, 0x54, 0x80]);

/// The platformer's hero has a red hood beside its face, and the menu a golden card.
const HOOD: Rgb<u8> = Rgb([0xe4, 0x43, 0x4b]);
const FACE: Rgb<u8> = Rgb([0xff, 0xc9, 0xa0]);
pub const GOLD: Rgb<u8> = Rgb([0xff, 0xd4, 0x47]);
const SKY: Rgb<u8> = Rgb([0x8f, 0xd3, 0xf4]);

#[derive(Clone, Copy, Debug)]
pub enum Key {
    C,
    D,
    N,
    Enter,
    Escape,
    Space,
    Down,
    Left,
    Right,
}

/// A game that is running somewhere.
pub trait Seat {
    /// Holds a key down for a moment.
    fn tap(&mut self, key: Key) -> Outcome;
    fn screenshot(&mut self) -> Outcome<RgbImage>;
    fn title(&mut self) -> Outcome<String>;

    /// Waits until the probe's title has each of these `name=value`, and gives all of it.
    fn reports(&mut self, fields: &str) -> Outcome<String> {
        let mut title = String::new();
        let found = until(fields, || {
            title = self.title()?;
            let has = |field| title.split(' ').any(|known| known == field);
            Ok((title.contains("frame=") && fields.split_whitespace().all(has)).then_some(()))
        });
        found.map(|()| title.clone()).map_err(|error| format!("{error}; the title is {title:?}").into())
    }

    /// One of the numbers in the probe's title.
    fn number(&mut self, name: &str) -> Outcome<u64> {
        let title = self.reports("")?;
        let value = title.split(' ').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
        Ok(value.ok_or("the probe has no such number")?.parse()?)
    }

    /// Takes screenshots until `look` finds something in one. The last is saved under `name`.
    fn sees<T>(&mut self, workshop: &Workshop, name: &str, look: impl Fn(&RgbImage) -> Option<T>) -> Outcome<T>
    where
        Self: Sized,
    {
        self.taps_until(workshop, name, None, look)
    }

    /// Likewise, with a tap after each that shows nothing.
    fn taps_until<T>(
        &mut self,
        workshop: &Workshop,
        name: &str,
        key: Option<Key>,
        look: impl Fn(&RgbImage) -> Option<T>,
    ) -> Outcome<T>
    where
        Self: Sized,
    {
        let mut last = RgbImage::new(1, 1);
        let found = until(name, || {
            last = self.screenshot()?;
            let found = look(&last);
            key.filter(|_| found.is_none()).map(|key| self.tap(key)).transpose()?;
            Ok(found)
        });
        last.save(workshop.screenshots.join(name).with_extension("png"))?;
        found
    }
}

/// How much of a picture has a colour, from 0 to 1.
pub fn share_of(picture: &RgbImage, color: Rgb<u8>) -> f32 {
    picture.pixels().filter(|pixel| is_alike(pixel, color)).count() as f32 / picture.pixels().len() as f32
}

pub fn new_games_title(picture: &RgbImage) -> Option<()> {
    (share_of(picture, BUTTON) > 0.005).then_some(())
}

/// How far to the right the new game's hero is, from 0 to 1.
pub fn new_games_hero(picture: &RgbImage) -> Option<f32> {
    let columns = picture.enumerate_pixels().filter(|(.., pixel)| is_alike(pixel, NEW_GAMES_HERO)).map(|(x, ..)| x);
    columns.max().map(|x| x as f32 / picture.width() as f32)
}

fn platformers_hero(picture: &RgbImage) -> Option<f32> {
    let has_face =
        |x, y| (1..=2).any(|step| picture.get_pixel_checked(x + step, y).is_some_and(|pixel| is_alike(pixel, FACE)));
    let (x, ..) = picture.enumerate_pixels().find(|&(x, y, pixel)| is_alike(pixel, HOOD) && has_face(x, y))?;
    (share_of(picture, SKY) > 0.05).then(|| x as f32 / picture.width() as f32)
}

pub fn play_new_game(seat: &mut impl Seat, workshop: &Workshop, place: &str) -> Outcome {
    seat.sees(workshop, &format!("{place}-new-game-title"), new_games_title)?;
    let start = seat.taps_until(workshop, &format!("{place}-new-game"), Some(Key::Enter), new_games_hero)?;
    let has_run = |picture: &RgbImage| new_games_hero(picture).filter(|now| *now > start + 0.25);
    seat.taps_until(workshop, &format!("{place}-new-game-played"), Some(Key::D), has_run)?;
    passed("a new game's hero runs");
    Ok(())
}

pub fn is_menu(picture: &RgbImage) -> Option<()> {
    (share_of(picture, GOLD) > 0.005 && share_of(picture, SKY) < 0.05).then_some(())
}

pub fn play_arcade(seat: &mut impl Seat, workshop: &Workshop, place: &str) -> Outcome {
    seat.sees(workshop, &format!("{place}-arcade-menu"), is_menu)?;
    let start = seat.taps_until(workshop, &format!("{place}-arcade"), Some(Key::Enter), platformers_hero)?;
    let has_run = |picture: &RgbImage| platformers_hero(picture).filter(|now| *now > start + 0.1);
    seat.taps_until(workshop, &format!("{place}-arcade-played"), Some(Key::D), has_run)?;
    seat.tap(Key::Escape)?;
    seat.sees(workshop, &format!("{place}-arcade-menu"), is_menu)?;
    passed("the arcade's menu starts the platformer, whose hero runs");
    Ok(())
}

/// Checks that the probe agrees on the replay, and shows the picture that it loads at run time.
pub fn look_at_probe(seat: &mut impl Seat, workshop: &Workshop, place: &str) -> Outcome {
    workshop.check_verdict(&seat.reports("")?)?;
    seat.sees(workshop, &format!("{place}-probe"), |picture| {
        (share_of(picture, Rgb([255, 0, 255])) > 0.0).then_some(())
    })?;
    passed("run-time assets are found");
    Ok(())
}

/// Types into the probe's field, which saves, and closes that again.
pub fn type_into_probe(seat: &mut impl Seat) -> Outcome {
    seat.reports("asking=false")?;
    seat.tap(Key::N)?;
    seat.reports("asking=true name= saves=")?;
    // The first would crash the probe if it heard that.
    seat.tap(Key::C).and_then(|()| seat.tap(Key::D))?;
    seat.reports("name=cd")?;
    seat.tap(Key::Enter)?;
    seat.reports("asking=false written=yes saves=best,name")?;
    passed("a field takes the keys, and its text is saved");
    Ok(())
}
