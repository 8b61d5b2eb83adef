use oxel::prelude::*;

#[component]
fn enemy() -> Element {
    scene! { <transform /> }
}

#[component]
fn Button(on_click: impl Fn()) -> Element {
    on_click();
    scene! { <transform /> }
}

#[component]
fn Coin(#[prop(defualt = 1)] value: i32) -> Element {
    scene! { <text text={value} /> }
}

#[component]
fn Label(words: &str) -> Element {
    scene! { <text text={words} /> }
}

fn main() {}
