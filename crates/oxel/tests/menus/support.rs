use oxel::prelude::*;

pub fn game() -> Headless {
    Headless::new(320, 180)
}

/// Taps each in a frame of its own.
pub fn tap(game: &mut Headless, controls: &[impl oxel::Control]) {
    for &control in controls {
        game.tap(control);
        game.step(1);
    }
}

/// Presses a key while others are held.
pub fn chord(game: &mut Headless, held: &[Key], key: Key) {
    held.iter().for_each(|&held| game.press(held));
    game.tap(key);
    held.iter().for_each(|&held| game.release(held));
    game.step(1);
}

/// The words of each button as it gets the focus or is clicked.
#[derive(Clone, Copy)]
pub struct Log {
    pub focused: Signal<String>,
    pub clicked: Signal<Vec<String>>,
}

impl Log {
    pub fn new() -> Self {
        Self { focused: use_signal(String::new()), clicked: use_signal(Vec::new()) }
    }

    pub fn button(self, name: impl ToString) -> Element {
        self.button_with(name, false)
    }

    pub fn button_with(self, name: impl ToString, auto_focus: bool) -> Element {
        let (own, clicked) = (name.to_string(), name.to_string());
        scene! {
            <button
                text={name.to_string()}
                autoFocus={auto_focus}
                onFocus={move || self.focused.set(own.clone())}
                onClick={move || self.clicked.update(|all| all.push(clicked.clone()))}
            />
        }
    }

    /// Where the focus is after each of some keys.
    pub fn path(self, game: &mut Headless, keys: &[Key]) -> String {
        let after = |&key: &Key| {
            tap(game, &[key]);
            self.focused.get()
        };
        keys.iter().map(after).collect::<Vec<_>>().join(" ")
    }
}

/// Counts the frames in which code outside any modal sees a control down, go down or go up.
pub fn count_sightings(control: impl oxel::Control) -> Signal<u32> {
    let count = use_signal(0);
    let look = move |_| {
        let is_seen = Input::strength(control) > 0.0 || Input::just_pressed(control) || Input::just_released(control);
        count.set(count.get() + u32::from(is_seen));
    };
    use_game().spawn(scene! { <group gameMode={GameMode::Always} onUpdate={look} /> });
    count
}
