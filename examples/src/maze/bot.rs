//! A scripted player. It searches the corridors for the nearest thing that it needs, and waits where that is dangerous.
//!
//! Corridors are two tiles wide, so it walks along their middles, from one corner of a tile to the next.

use std::collections::{HashSet, VecDeque};

use oxel::prelude::*;

use super::MAP;
use crate::Bot;

const WAYS: [(Vec2, Key); 4] = [(Vec2::X, Key::D), (Vec2::NEG_X, Key::A), (Vec2::Y, Key::S), (Vec2::NEG_Y, Key::W)];
/// How many steps it keeps from a watcher that is coming, and from one that is going.
const LEAD: usize = 6;
const TRAIL: usize = 1;
/// About as long as it takes to walk from one corner to the next.
const FRAMES_PER_STEP: u32 = 11;

pub fn new() -> Bot {
    let (mut heading_for, mut frames_to_go) = (Vec2::ZERO, 0);
    Bot::in_round(move |game, round| {
        let Some(explorer) = round.child::<RigidBody>("actors/explorer") else { return };
        let position = explorer.position();
        if frames_to_go == 0 {
            let key = round.child::<Node>("hud/keys").and_then(|keys| keys.children().first()?.id());
            let errand = key.map_or("key".to_owned(), |name| format!("{name} lock"));
            (heading_for, frames_to_go) = (choose_step(nearest_corner(position), &errand), FRAMES_PER_STEP);
        }
        frames_to_go -= 1;
        let gap = heading_for - position;
        for (way, key) in WAYS {
            match (Input::pressed(key), gap.dot(way) > 1.0) {
                (false, true) => game.press(key),
                (true, false) => game.release(key),
                _ => {}
            }
        }
    })
}

fn choose_step(here: Vec2, errand: &str) -> Vec2 {
    let watched = watched_corners();
    let steps_from_watcher = |corner| watched.iter().find(|visit| visit.corner == corner).map(|visit| visit.steps);
    let is_clear = |corner| steps_from_watcher(corner).is_none();
    if let Some(gap) = steps_from_watcher(here) {
        let is_further = |corner| steps_from_watcher(corner).is_none_or(|steps| steps > gap);
        return search(here, is_further).find(|visit| is_clear(visit.corner)).map_or(here, |visit| visit.first);
    }
    let nearest = |group| search(here, |_| true).find(|visit| !at(visit.corner, &[group]).is_empty());
    let Some(goal) = [errand, "stairs", "plate"].into_iter().find_map(nearest) else { return here };
    // A long way round a watcher is better than meeting it.
    let next = search(here, is_clear).find(|visit| visit.corner == goal.corner).unwrap_or(goal).first;
    if is_clear(next) && may_cross(here, next) { next } else { here }
}

/// Spikes are crossed in one go, just after they have sunk.
fn may_cross(here: Vec2, next: Vec2) -> bool {
    let cycle = at(next, &["spikes"]).first().and_then(|zone| zone.parent()?.child::<Timer>("cycle"));
    !at(here, &["spikes"]).is_empty() || cycle.is_none_or(|cycle| cycle.progress() < 0.3)
}

/// The corners near each watcher.
fn watched_corners() -> Vec<Visit> {
    let size = MAP.bounds().size();
    let watchers = CollisionSystem::query_shape(&shapes::rectangle(size.x, size.y), [0, 0], 0, &only(&["watcher"]));
    let near = |watcher: Collider| {
        let (centre, gaze) = (watcher.global_position(), watcher.to_global([1, 0]) - watcher.global_position());
        let start = nearest_corner(centre);
        let reach = move |first: Vec2| if (first - start).dot(gaze) > -4.0 { LEAD } else { TRAIL };
        let visits = search(start, |_| true).take_while(|visit| visit.steps <= LEAD);
        visits.filter(move |visit| visit.steps <= reach(visit.first))
    };
    watchers.into_iter().flat_map(near).collect()
}

#[derive(Clone, Copy)]
struct Visit {
    corner: Vec2,
    steps: usize,
    /// The corner that the way to it begins with.
    first: Vec2,
}

/// Every corner that can be walked to, nearest first.
fn search(start: Vec2, may_enter: impl Fn(Vec2) -> bool) -> impl Iterator<Item = Visit> {
    let (mut seen, mut waiting) =
        (HashSet::from([start.as_ivec2()]), VecDeque::from([Visit { corner: start, steps: 0, first: start }]));
    std::iter::from_fn(move || {
        let visit = waiting.pop_front()?;
        for corner in WAYS.map(|(way, _)| visit.corner + way * MAP.tile_size()) {
            if seen.insert(corner.as_ivec2()) && may_enter(corner) && at(corner, &["wall", "door"]).is_empty() {
                let first = if visit.steps == 0 { corner } else { visit.first };
                waiting.push_back(Visit { corner, steps: visit.steps + 1, first });
            }
        }
        Some(visit)
    })
}

fn nearest_corner(position: Vec2) -> Vec2 {
    (position / MAP.tile_size()).round() * MAP.tile_size()
}

/// What of some groups an explorer would touch there.
fn at(position: Vec2, groups: &[&str]) -> Vec<Collider> {
    CollisionSystem::query_shape(&shapes::circle(5), position, 0, &only(groups))
}

fn only(groups: &[&str]) -> QueryFilter {
    QueryFilter::all().groups(groups)
}
