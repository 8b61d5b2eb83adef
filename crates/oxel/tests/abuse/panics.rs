//! A panic in a game's callback says where it came from, and ends the process as any panic does.

use std::process::Command;

use super::*;

/// Names the callback that panics, in the process that the test starts.
const CULPRIT: &str = "OXEL_PANIC_IN";
const CALLBACKS: [&str; 17] = [
    "update",
    "inline update",
    "mount",
    "effect",
    "late effect",
    "computed",
    "prop",
    "conditional",
    "list",
    "enter",
    "timer",
    "tween",
    "trigger",
    "click",
    "canvas",
    "destroy",
    "cleanup",
];

#[component]
fn Bomb(culprit: String) -> Element {
    let (fuse, trigger, root) = (use_signal(false), create_trigger(), use_transform());
    let culprit = use_signal(culprit);
    let reach = move |callback: &str| assert!(culprit.get() != callback, "the bomb went off");
    let when_lit = move |callback| {
        if fuse.get() {
            reach(callback)
        }
    };
    use_mount(move || reach("mount"));
    use_update(move |_| {
        reach("update");
        fuse.set(true);
        trigger.emit(());
    });
    use_effect(move || when_lit("effect"));
    use_post_physics_effect(move || when_lit("late effect"));
    use_computed(move || when_lit("computed"));
    use_trigger(trigger, move |()| reach("trigger"));
    use_cleanup(move || reach("cleanup"));
    wait(0.01).on_complete(move || reach("tween"));
    scene! {
        <transform
            ref={root}
            id="bomb"
            onUpdate={move |_| reach("inline update")}
            onDestroy={move |_| reach("destroy")}
            rotation={move || { when_lit("prop"); 0 }}
        >
            {move || { when_lit("conditional"); Element::default() }}
            <List array={move || { when_lit("list"); vec![1] }} itemKey={|item: &i32| *item}>
                {|_| scene! { <group /> }}
            </List>
            <collider shape={shapes::circle(4)} onColliderEnter={move |_| reach("enter")} />
            <collider shape={shapes::circle(4)} />
            <timer duration={0.01} autoPlay onTimeout={move |_| reach("timer")} />
            <clickable size={9} onClick={move |_| reach("click")} />
            <canvas draw={move |_| reach("canvas")} />
        </transform>
    }
}

#[test]
fn a_panic_names_its_component_and_node_and_does_not_abort() {
    if let Ok(culprit) = std::env::var(CULPRIT) {
        let mut game = game();
        game.mount(scene! { <Bomb culprit={culprit} /> });
        game.click((4, 4));
        game.step(3);
        game.frame();
        return;
    }
    let name = std::thread::current().name().unwrap().to_owned();
    let complaint = |callback: &str| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.args(["--exact", &name, "--nocapture"]).env(CULPRIT, callback).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let notes: Vec<_> = said.lines().filter(|line| line.starts_with("oxel: the panic came from")).collect();
        let is_placed = matches!(notes[..], [note] if note.contains("<Bomb>") && note.contains("id=\"bomb\""));
        let is_clean = output.status.code() == Some(101) && said.matches("panicked at").count() == 1;
        (!is_placed || !is_clean).then(|| format!("{callback}: {}, {notes:?}", output.status))
    };
    let complaints: Vec<_> = CALLBACKS.into_iter().filter_map(complaint).collect();
    assert!(complaints.is_empty(), "{complaints:#?}");
}
