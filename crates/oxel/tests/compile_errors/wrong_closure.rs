use oxel::prelude::*;

#[component]
fn Menu(rows: Prop<Vec<String>>) -> Element {
    scene! { <text text={move || rows.get().join(" ")} /> }
}

fn main() {
    let _ = scene! { <Menu rows={move || vec!["Play"]} /> };
    let _ = scene! { <timer duration={1} onTimeout={move || use_game().spawn(scene! { <group /> })} /> };
}
