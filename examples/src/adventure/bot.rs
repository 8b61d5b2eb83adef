//! A scripted player, who runs every errand by the keyboard. It finds its way as the foes do.

use std::collections::VecDeque;

use oxel::NavGrid;
use oxel::prelude::*;

use super::assets::BATTLE;
use super::places::map_of;
use super::quest::{Item, Quest, TITLE, use_quest};
use crate::Bot;

const ARROWS: [(Vec2, Key); 4] =
    [(Vec2::X, Key::ArrowRight), (Vec2::NEG_X, Key::ArrowLeft), (Vec2::Y, Key::ArrowDown), (Vec2::NEG_Y, Key::ArrowUp)];
const ANSWERS: [&str; 4] = ["why-me", "a-candle", "buy-heart", "share"];

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Use(&'static str),
    LightBraziers,
    PushCrates,
    SpringAmbush,
    BeatKing,
}

/// What it does in one frame.
#[derive(Default)]
struct Move {
    heading: Vec2,
    key: Option<Key>,
}

pub fn new() -> Bot {
    let (mut has_rested_in, mut trail) = (Vec::new(), VecDeque::new());
    Bot::new(move |game| {
        let Move { heading, key } = work_menu(game).or_else(|| act(&mut has_rested_in)).unwrap_or_default();
        // Keys give only eight directions, which can leave it rocking on the spot at a corner.
        trail.push_front(actor("wren").filter(|_| heading != Vec2::ZERO && key.is_none()).map(|hero| hero.position()));
        trail.truncate(24);
        let is_stuck =
            trail.get(6).zip(trail.back()).is_some_and(|(a, b)| a.zip(*b).is_some_and(|(a, b)| a.distance(b) < 2.0));
        let swerve = if is_stuck { math::sin(use_game().frame_count() as f32 / 5.0) } else { 0.0 };
        let heading = Vec2::from_angle(swerve).rotate(heading);
        for (way, arrow) in ARROWS {
            match (Input::pressed(arrow), heading.normalize_or_zero().dot(way) > 0.38) {
                (false, true) => game.press(arrow),
                (true, false) => game.release(arrow),
                _ => {}
            }
        }
        key.inspect(|&key| game.tap(key));
    })
}

/// The first thing that is still to do, and in which room.
fn next_errand(quest: Quest) -> (&'static str, Errand) {
    use Errand::*;
    let errands = [
        (quest.has(Item::Sword), "village", Use("elder")),
        (quest.has_done("meadow/chest-west"), "meadow", Use("chest-west")),
        (quest.has_done("marsh/chest"), "marsh", Use("chest")),
        (quest.has(Item::Lantern), "marsh", Use("hermit")),
        (quest.has_done("meadow/chest-east"), "meadow", Use("chest-east")),
        (quest.has_done("ruins/cat"), "ruins", Use("cat")),
        (quest.has_done("cat-is-home"), "village", Use("child")),
        (
            quest.has_done("buy-heart") || quest.has_done("ruins/trials") || quest.count(Item::Coin) < 30,
            "village",
            Use("trader"),
        ),
        (quest.has_done("ruins/trials"), "ruins", LightBraziers),
        (quest.has_done("chapel/trials"), "chapel", LightBraziers),
        (quest.has_done("chapel/chest"), "chapel", Use("chest")),
        (quest.has_done("cistern/trials"), "cistern", PushCrates),
        (quest.has_done("cistern/chest-key"), "cistern", Use("chest-key")),
        (quest.has(Item::Boots), "cistern", Use("chest-boots")),
        (quest.has_done("hall/outer-gate"), "hall", Use("outer-gate")),
        (quest.has_done("hall/inner-gate"), "hall", Use("inner-gate")),
        (quest.has_done("vault/trials"), "vault", SpringAmbush),
    ];
    errands.into_iter().find(|(is_done, ..)| !is_done).map_or(("lair", BeatKing), |(_, room, errand)| (room, errand))
}

/// `None` unless a menu or a dialogue shows.
fn work_menu(game: &mut Headless) -> Option<Move> {
    let (root, quest) = (use_game(), use_quest());
    let is_due = root.frame_count().is_multiple_of(20) && root.transition_cover() == 0.0;
    let tap = |key| Some(Move { key: is_due.then_some(key), ..Move::default() });
    let needs_potion = quest.health.get() == 1 && quest.has(Item::Potion);
    if root.scene().as_deref() == Some(TITLE) || quest.health.get() == 0 {
        return tap(Key::Enter);
    }
    if let Some(bag) = root.child::<Node>("bag") {
        let potion = bag.child::<Node>("panel/items/potion").filter(|_| needs_potion);
        return potion.map_or(tap(Key::Escape), |potion| choose(game, potion, is_due));
    }
    let modal = modals().into_iter().find(|modal| modal.is_visible());
    match modal {
        Some(modal) if modal.id().is_some() => Some(Move::default()),
        Some(modal) => {
            let answers = modal.child::<Node>("page/answers").filter(|answers| answers.is_visible());
            let answer = answers.and_then(|answers| ANSWERS.into_iter().find_map(|id| answers.child(id)));
            answer.map_or(tap(Key::Enter), |answer| choose(game, answer, is_due))
        }
        None => needs_potion.then_some(Move { key: Some(Key::Escape), ..Move::default() }),
    }
}

fn choose(game: &mut Headless, button: Node, is_due: bool) -> Option<Move> {
    if is_due {
        game.click_node(button);
    }
    Some(Move::default())
}

fn modals() -> Vec<Node> {
    let parents = ["effects", "level/actors"].into_iter().filter_map(|path| use_game().child::<Node>(path));
    parents.flat_map(Node::children).filter(|node| node.tag() == "modal").collect()
}

fn act(has_rested_in: &mut Vec<String>) -> Option<Move> {
    let (quest, root) = (use_quest(), use_game());
    let sight = Sight { here: actor("wren")?.position(), paths: root.child("paths")? };
    let (room, (goal, errand)) = (quest.place.get().room, next_errand(quest));

    let can_walk_to = |point: &Vec2| sight.paths.path(sight.here, *point).is_some_and(|path| path.len() < 4);
    if let Some(threat) = sight.nearest(&["foe", "spore", "wings"], 25.0).filter(|_| quest.has(Item::Sword)) {
        return Some(sight.strike(threat));
    }
    if let Some(prey) = sight.nearest(&["foe", "pickup"], 44.0).filter(can_walk_to) {
        return Some(sight.walk_to(prey));
    }
    let shrine =
        actor("shrine").filter(|shrine| sight.paths.path(sight.here, sight.beside(shrine.position())).is_some());
    if let Some(shrine) = shrine.filter(|_| quest.has(Item::Sword) && !has_rested_in.contains(&room)) {
        let step = sight.go_and_use(shrine.position());
        has_rested_in.extend(step.key.filter(|&key| key == Key::Space).map(|_| room));
        return Some(step);
    }
    if room != goal {
        let exit = root.child::<Node>(&format!("level/floor/{}", way_out(&room, goal, "")?))?;
        return Some(sight.walk_to(exit.position() + (sight.here - exit.position()).clamp_length_max(4.0)));
    }
    Some(match errand {
        Errand::Use(name) => sight.go_and_use(actor(name)?.position()),
        Errand::LightBraziers => sight.go_and_use(sight.nearest_cold_brazier()?),
        Errand::PushCrates => sight.push_crates()?,
        Errand::SpringAmbush => sight.walk_to(sight.nearest(&["foe"], 400.0).or(Some(actor("ambush")?.position()))?),
        Errand::BeatKing => match (sight.nearest(&["wings"], 400.0), sight.nearest(&["flame"], 400.0)) {
            (Some(king), _) => sight.walk_to(sight.beside(king)),
            _ if quest.music.get() != Some(BATTLE) => sight.walk_to(actor("king")?.position()),
            (_, Some(flame)) => sight.walk_to(flame.move_towards(actor("king")?.position(), 36.0)),
            _ => sight.go_and_use(sight.nearest_cold_brazier()?),
        },
    })
}

fn actor(id: &str) -> Option<Node> {
    use_game().child(&format!("level/actors/{id}"))
}

/// The neighbour of a room through which another is reached. The rooms form a tree.
fn way_out(room: &str, goal: &str, came_from: &str) -> Option<String> {
    let exits = map_of(room)?.objects().into_iter().filter(|object| object.class() == "Exit");
    let mut neighbours = exits.map(|exit| exit.name().to_owned()).filter(|name| name != came_from);
    neighbours.find(|next| next == goal || way_out(next, goal, room).is_some())
}

/// The room, from where the hero stands.
struct Sight {
    here: Vec2,
    paths: NavGrid,
}

impl Sight {
    fn nearest(&self, groups: &[&str], reach: f32) -> Option<Vec2> {
        let found =
            CollisionSystem::query_shape(&shapes::circle(reach), self.here, 0, &QueryFilter::all().groups(groups));
        let places = found.into_iter().map(|collider| collider.global_position());
        self.nearest_of(places.filter(|place| place.distance(self.here) < reach))
    }

    fn nearest_of(&self, points: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        points.min_by(|a, b| a.distance(self.here).total_cmp(&b.distance(self.here)))
    }

    fn nearest_cold_brazier(&self) -> Option<Vec2> {
        let braziers = (1..=4).filter_map(|number| actor(&format!("brazier-{number}")));
        let cold = braziers.filter(|brazier| brazier.child::<Node>("flame").is_some_and(|flame| !flame.is_active()));
        self.nearest_of(cold.map(|brazier| brazier.position()))
    }

    /// A free spot next to a thing.
    fn beside(&self, thing: Vec2) -> Vec2 {
        let length = |path: Vec<Vec2>| path.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() as u32;
        let spots = ARROWS.into_iter().map(|(way, _)| thing + 16.0 * way);
        let ways = spots.filter_map(|spot| Some((length(self.paths.path(self.here, spot)?), spot)));
        ways.min_by_key(|&(length, _)| length).map_or(thing, |(_, spot)| spot)
    }

    fn strike(&self, target: Vec2) -> Move {
        Move { heading: target - self.here, key: Some(Key::X) }
    }

    /// Where there is no way, it cuts one.
    fn walk_to(&self, goal: Vec2) -> Move {
        if goal.distance(self.here) < 1.5 {
            return Move::default();
        }
        let heading = self.paths.direction(self.here, goal);
        if heading != Vec2::ZERO {
            return Move { heading, key: None };
        }
        let bushes =
            CollisionSystem::query_shape(&shapes::circle(600), goal, 0, &QueryFilter::all().groups(["breakable"]));
        let in_reach = bushes.into_iter().map(|bush| bush.global_position()).filter(|&bush| self.beside(bush) != bush);
        match in_reach.min_by_key(|bush| bush.distance(goal) as u32) {
            Some(bush) if bush.distance(self.here) < 22.0 => self.strike(bush),
            Some(bush) => Move { heading: self.paths.direction(self.here, self.beside(bush)), key: None },
            None => Move { heading: goal - self.here, key: None },
        }
    }

    fn go_and_use(&self, thing: Vec2) -> Move {
        match (thing - self.here).abs().max_element() < 18.5 {
            true => Move { key: Some(Key::Space), ..Move::default() },
            false => self.walk_to(self.beside(thing)),
        }
    }

    /// Each crate goes along x first, and then along y.
    fn push_crates(&self) -> Option<Move> {
        let (position, gap) = (1..=2).find_map(|number| {
            let plate = use_game().child::<Collider>(&format!("level/floor/plate-{number}"))?;
            let position = actor(&format!("crate-{number}"))?.position();
            (!plate.is_colliding()).then(|| (position, plate.position() - position))
        })?;
        let way = if gap.x.abs() > 3.0 { Vec2::X * gap.x.signum() } else { Vec2::Y * gap.y.signum() };
        let offset = self.here - position;
        let is_behind = offset.perp_dot(way).abs() < 3.0 && (-20.0..0.0).contains(&offset.dot(way));
        Some(if is_behind { Move { heading: way, key: None } } else { self.walk_to(position - 17.0 * way) })
    }
}
