//! The dialogue box, which a story fills line by line.

use oxel::Words;
use oxel::prelude::*;

use super::assets::{BLIP, FANFARE};
use super::controls::{binding_of, use_controls};
use super::quest::{Item, Quest};
use crate::kit::{Label, MEDIUM};
use crate::palette::{GOLD, MIST};

const LETTERS_PER_SECOND: f32 = 50.0;

/// Runs a story in a pause.
pub fn converse(story: impl AsyncFnOnce(Talk) + Clone + 'static) -> Element {
    tell(true, story)
}

/// Runs a story while the world goes on, until it ends or is skipped. Either way `conclude` runs then.
pub fn cut_scene(
    story: impl AsyncFnOnce(Talk) + Clone + 'static,
    conclude: impl FnOnce() + Clone + 'static,
) -> Element {
    tell(false, async move |talk| {
        race(story(talk), next_trigger(talk.skipped)).await;
        conclude();
    })
}

fn tell(pauses: bool, story: impl AsyncFnOnce(Talk) + Clone + 'static) -> Element {
    let dialogue = Component::new(move || {
        let (modal, story) = (use_modal(), story.clone());
        let talk = Talk { line: use_signal(None), answered: create_trigger(), skipped: create_trigger() };
        use_task(async move {
            story(talk).await;
            modal.destroy();
        });
        let page = move |line| scene! { <Page line={line} onAnswer={move |index| talk.answered.emit(index)} /> };
        scene! {
            <modal ref={modal} pauses={pauses} background={Color::TRANSPARENT} onBack={move || talk.skipped.emit(())}>
                <button
                    anchor="top-right"
                    margin={6}
                    visible={!pauses}
                    focusable={false}
                    text={tr!("skip")}
                    onClick={move || talk.skipped.emit(())}
                />
                {move || talk.line.get().map(page)}
            </modal>
        }
    });
    dialogue.element()
}

/// What a story speaks through.
#[derive(Clone, Copy)]
pub struct Talk {
    line: Signal<Option<Line>>,
    answered: Trigger<usize>,
    skipped: Trigger<()>,
}

#[derive(Clone)]
struct Line {
    speaker: Option<Words>,
    item: Option<Item>,
    words: Words,
    answers: Vec<&'static str>,
}

impl Talk {
    /// Shows a string whose id starts with that of its speaker, as `elder-why` does.
    pub async fn say(self, id: &str) {
        self.ask(id, &[]).await;
    }

    /// Likewise, and gives the one of the `answers` that the player chooses.
    pub async fn ask(self, id: &str, answers: &[&'static str]) -> &'static str {
        let speaker = id.split_once('-').map(|(speaker, _)| tr!(speaker));
        let index = self.show(Line { speaker, item: None, words: tr!(id), answers: answers.to_vec() }).await;
        answers.get(index).copied().unwrap_or_default()
    }

    pub async fn narrate(self, id: &str) {
        self.show(Line { speaker: None, item: None, words: tr!(id), answers: Vec::new() }).await;
    }

    /// Puts an item into the bag, and tells what it is for.
    pub async fn give(self, quest: Quest, item: Item, count: u32) {
        quest.give(item, count);
        FANFARE.play();
        self.show(Line { speaker: None, item: Some(item), words: describe(item, count), answers: Vec::new() }).await;
    }

    async fn show(self, line: Line) -> usize {
        self.line.set(Some(line));
        let index = next_trigger(self.answered).await;
        self.line.set(None);
        index
    }
}

pub fn describe(item: Item, count: u32) -> Words {
    let controls = use_controls(0);
    tr!(
        format!("item-{}", item.name()),
        count = count,
        sword = binding_of(controls.sword),
        dash = binding_of(controls.dash)
    )
}

/// Its letters come one by one. The first press shows them all, and the next answers.
#[component]
fn Page(line: Line, on_answer: Callback<usize>) -> Element {
    let (text, time, is_hurried) = (use_text(), use_time(), use_signal(false));
    let letters = use_computed(move || (time.get() * LETTERS_PER_SECOND) as usize);
    let is_whole = use_computed(move || is_hurried.get() || letters.get() >= text.letter_count());
    use_effect(move || {
        if !is_whole.get() && letters.get() % 4 == 0 {
            BLIP.play();
        }
    });
    let go_on = move || if is_whole.get() { on_answer.call(0) } else { is_hurried.set(true) };
    let has_answers = !line.answers.is_empty();
    let is_asking = move || has_answers && is_whole.get();
    let answers = line.answers.into_iter().enumerate().map(move |(index, id)| {
        scene! { <button id={id} text={tr!(id)} autoFocus={index == 0} onClick={move || on_answer.call(index)} /> }
    });

    scene! {
        <column id="page" anchor="bottom" width="100%" padding={8} gap={4}>
            <column id="answers" alignSelf="end" panel visible={is_asking}>{answers}</column>
            <row panel minHeight={92} padding={10} gap={10} align="start">
                {line.item.map(Item::icon)}
                <column grow={1} gap={2}>
                    {line.speaker.map(|name| scene! { <Label color={GOLD} text={name} /> })}
                    <text
                        ref={text}
                        fontSize={MEDIUM}
                        text={line.words}
                        reveal={move || (!is_whole.get()).then(|| letters.get() as f32)}
                    />
                </column>
                <button alignSelf="end" bare padding={0} visible={move || !is_asking()} autoFocus onClick={go_on}>
                    <Label color={move || if is_whole.get() { GOLD } else { MIST }} text="→" />
                </button>
            </row>
        </column>
    }
}
