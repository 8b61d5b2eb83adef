//! Stands in for the window and for the tool.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use glam::{UVec2, Vec2};
use oxel_live::{Edit, Goal, History, Literal, Order, Report, Site, Spot, Standing, Start};
use oxel_platform::{App, InputEvent, Key, MouseButton};

use crate::base::error::Error;
use crate::game::create::Game;
use crate::game::dev::editing::Editing;
use crate::game::dev::link::{Link, link};
use crate::game::playing::Playing;

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

pub struct Window {
    pub app: Editing,
    orders: Sender<Order>,
    reports: Receiver<Report>,
    history: History,
    pub wishes: Vec<Goal>,
    pub needs_build: bool,
    standing: Option<Standing>,
}

/// Plays a game on a thread of its own, which stands in for its program. The window is 960 by 600.
pub fn launch<R: Send>(
    start: Start,
    game: impl FnOnce() -> Result<Game, Error> + Send,
    play: impl FnOnce(&mut Window) -> R + Send,
) -> R {
    /// Whichever game looks first hears of a changed file.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let program = || {
        let ((orders, taken), (sent, reports), history) = (mpsc::channel(), mpsc::channel(), start.history.clone());
        Link::new(start, taken, move |report| _ = sent.send(report)).install();
        orders.send(Order::GoOn).unwrap();
        let playing = Playing { session: game().unwrap().session, outcome: mpsc::channel().0 };
        let app = Editing::begin(playing, link().unwrap()).unwrap();
        let mut window =
            Window { app, orders, reports, history, wishes: Vec::new(), needs_build: false, standing: None };
        window.app.resize(UVec2::new(960, 600));
        window.tick(Duration::ZERO);
        let result = play(&mut window);
        Box::new(window.app).end();
        result
    };
    std::thread::scope(|scope| scope.spawn(program).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

pub fn again(history: History) -> Start {
    Start { history, is_repeat: true, ..Start::default() }
}

/// For the prop that `written` starts, where that first stands in the source of a file.
pub fn edit((file, source): (&str, &str), written: &str, prop: &str, value: &str) -> Edit {
    let prop_at = source.find(written).unwrap();
    let tag_at = source[..prop_at].rfind('<').unwrap() + 1;
    let spot =
        |at: usize| Spot(source[..=at].lines().count() as u32, source[..=at].lines().last().unwrap().len() as u32);
    let tag = source[tag_at..].split_whitespace().next().unwrap().to_owned();
    let site = Site { file: file.into(), tag, tag_spot: spot(tag_at), prop: prop.to_owned(), prop_spot: spot(prop_at) };
    Edit { site, value: Literal::read(value).unwrap() }
}

impl Window {
    pub fn tick(&mut self, elapsed: Duration) {
        assert!(self.app.advance(elapsed));
        for report in self.reports.try_iter() {
            match report {
                Report::Played(entries, answers) => {
                    self.history.extend(entries);
                    self.history.answers.extend(answers);
                }
                Report::Scene(scene) | Report::Arrived(_, scene) => self.history.scene = Some(scene),
                Report::Wish(goal) => self.wishes.push(goal),
                Report::NeedsBuild => self.needs_build = true,
                Report::Stopped(standing, _) => self.standing = standing,
                _ => {}
            }
        }
    }

    pub fn play(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.tick(FRAME));
    }

    pub fn order(&mut self, order: Order) {
        self.orders.send(order).unwrap();
        self.tick(Duration::ZERO);
    }

    pub fn stop(&mut self) -> (History, Option<Standing>) {
        self.order(Order::Stop);
        (self.history.clone(), self.standing.take())
    }

    pub fn hold(&mut self, key: Key, frames: u32) {
        self.app.input(InputEvent::Key(key, true));
        self.play(frames);
        self.app.input(InputEvent::Key(key, false));
        self.play(2);
    }

    /// At a pixel of the window.
    pub fn click(&mut self, place: [u32; 2]) {
        let point = self.app.viewport().unwrap().to_game(UVec2::from(place).as_vec2());
        for event in [
            InputEvent::PointerMoved(point),
            InputEvent::Mouse(MouseButton::Left, true),
            InputEvent::Mouse(MouseButton::Left, false),
        ] {
            self.app.input(event);
            self.play(2);
        }
    }

    /// Of the window's picture.
    pub fn pixel(&mut self, place: [u32; 2]) -> [u8; 3] {
        let viewport = self.app.viewport().unwrap();
        let picture = self.app.picture();
        let UVec2 { x, y } =
            (viewport.to_game(UVec2::from(place).as_vec2() + Vec2::splat(0.5)) * picture.resolution).as_uvec2();
        let [red, green, blue, _] = picture.bytes.as_chunks().0[(y * picture.size.x + x) as usize];
        [red, green, blue]
    }

    /// Whether a notice of a mistake lies over the top right corner of a game that has no such red there.
    pub fn shows_mistake(&mut self) -> bool {
        matches!(self.pixel([955, 3]), [70..110, ..45, ..45])
    }
}
