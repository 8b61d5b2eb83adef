//! An editor can complete only what survives expansion, and only if it appears once.

use proc_macro2::{TokenStream, TokenTree};

use super::expand;

fn count(tokens: TokenStream, name: &str) -> usize {
    let inside = |token| match token {
        TokenTree::Group(group) => count(group.stream(), name),
        TokenTree::Ident(ident) => usize::from(ident == name),
        _ => 0,
    };
    tokens.into_iter().map(inside).sum()
}

/// Checks that markup expands to an expression that holds each of `names` once.
#[track_caller]
fn expanded(markup: &str, names: &[&str]) -> String {
    let output = expand(markup.parse().unwrap());
    for name in names {
        assert_eq!(count(output.clone(), name), 1, "`{name}` in `{markup}` gave {output}");
    }
    assert!(syn::parse2::<syn::Expr>(output.clone()).is_ok(), "`{markup}` gave {output}");
    output.to_string().replace(' ', "")
}

#[test]
fn no_completion_inside_the_macro() {
    for end in ["/>", "></sprite>", ">", ""] {
        let half_name = expanded(&format!("<sprite opacity={{fade}} posi {end}"), &["fade", "posi"]);
        assert!(half_name.contains("sprite().opacity(fade).posi("), "{half_name}");

        let half_value = expanded(&format!("<sprite position={{player.}} opacity={{fade}} {end}"), &["player", "fade"]);
        assert!(half_value.contains(".position(player."), "{half_value}");
    }
}

#[test]
fn a_dot_may_be_left_hanging_in_any_expression() {
    expanded("<sprite position={move || player.} />", &["player"]);
    expanded("<sprite position={let x = first; second.} />", &["first", "second"]);
    expanded("<group>{enemies.}</group>", &["enemies"]);
    assert!(expanded("<Row cells={start..} />", &["start"]).contains("(start..)"));
}

#[test]
fn every_other_mistake_keeps_every_expression() {
    for markup in [
        "<sprite position={one} position={two} />",
        "<sprite position=one opacity={two} />",
        "<sprite position= opacity={one} flipX={two} />",
        "<group position={one}><spr <sprite opacity={two} /></group>",
        "<group position={one}>words {two}</grou>",
        "<group position={one}><</group>{two}",
        "</group><Enemy at={[one, two]} />",
        "<sprite {one} opacity={two} />",
        "<group>< position={one} /></group>{two}",
        "<_ position={one}>{two}</",
    ] {
        expanded(markup, &["one", "two"]);
    }
}

#[test]
fn markup_that_stops_after_any_token_still_expands() {
    let markup =
        "<rigid-body ref={one} isStatic mass=-1><THEME.Provider value={two}><ui::Bar /></THEME.Provider></rigid-body>";
    let tokens: Vec<TokenTree> = markup.parse::<TokenStream>().unwrap().into_iter().collect();
    for length in 0..=tokens.len() {
        let start = tokens[..length].iter().cloned().collect::<TokenStream>().to_string();
        let names: Vec<&str> = ["one", "two"].into_iter().filter(|name| start.contains(name)).collect();
        expanded(&start, &names);
    }
}

#[test]
fn siblings_add_length_but_no_depth() {
    fn depth(tokens: TokenStream) -> usize {
        let inside = |token| if let TokenTree::Group(group) = token { 1 + depth(group.stream()) } else { 0 };
        tokens.into_iter().map(inside).max().unwrap_or(0)
    }
    let scene = |tags| expand("<sprite position={[1, 2]} />".repeat(tags).parse().unwrap());
    assert_eq!(depth(scene(500)), depth(scene(2)));
    assert_eq!(count(scene(500), "sprite"), 500);
}
