//! The game's end of its channel to the tool.

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::rc::Rc;
use std::sync::mpsc::Receiver;

use oxel_live::{ADDRESS_VARIABLE, Order, Report, Start};

use crate::assets::reload::follow_files;
use crate::base::generator::Generator;

pub(crate) struct Link {
    pub start: Start,
    pub orders: Receiver<Order>,
    send: Box<dyn Fn(Report)>,
    seeds: RefCell<Generator>,
    /// What the last panic said, and where.
    pub panic: RefCell<String>,
}

thread_local! {
    static LINK: OnceCell<Option<Rc<Link>>> = const { OnceCell::new() };
}

/// `None` unless the tool has started this program, and this is the thread that can have its window.
pub(crate) fn link() -> Option<Rc<Link>> {
    LINK.with(|link| link.get_or_init(|| connect().map(Rc::new)).clone())
}

pub(crate) fn next_seed() -> Option<u64> {
    link().map(|link| link.seeds.borrow_mut().next())
}

fn connect() -> Option<Link> {
    let address = std::env::var(ADDRESS_VARIABLE).ok().filter(|_| std::thread::current().name() == Some("main"))?;
    let stream = oxel_live::connect(&address)?;
    let orders = oxel_live::receive_all(&stream).ok()?;
    oxel_live::send(&stream, &Report::Hello(env!("CARGO_PKG_VERSION").to_owned()));
    let Order::Start(start) = orders.recv().ok()? else { return None };
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        earlier(panic);
        if let Some(link) = LINK.try_with(|link| link.get()?.clone()).ok().flatten() {
            link.report_trouble(&format_args!("it {panic}"));
            link.panic.replace(format!("it {panic}"));
        }
    }));
    Some(Link::new(*start, orders, move |report| oxel_live::send(&stream, &report)))
}

impl Link {
    pub fn new(start: Start, orders: Receiver<Order>, send: impl Fn(Report) + 'static) -> Self {
        follow_files();
        let seeds = RefCell::new(Generator::new(start.history.seed));
        Self { start, orders, send: Box::new(send), seeds, panic: RefCell::default() }
    }

    /// Makes it this thread's, in place of one to the tool.
    #[cfg(test)]
    pub fn install(self) {
        LINK.with(|link| _ = link.set(Some(Rc::new(self))));
    }

    pub fn send(&self, report: Report) {
        (self.send)(report);
    }

    pub fn report_trouble(&self, cause: &dyn Display) {
        self.send(Report::Trouble(cause.to_string()));
    }
}
