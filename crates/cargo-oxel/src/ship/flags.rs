//! What the compiler and the linker are told for each target.

use std::env;

/// What a program has on Linux, so that markup nests as deep everywhere. Windows and wasm give it one or two MiB.
const STACK_BYTES: u32 = 8 << 20;

/// How to hand cargo our flags. It takes them from only one place, so they join the author's where those are.
#[derive(Default)]
pub struct RustFlags {
    pub variables: Vec<(&'static str, String)>,
    pub arguments: Vec<String>,
}

impl RustFlags {
    pub fn of(target: &str) -> Self {
        let encoded = env::var("CARGO_ENCODED_RUSTFLAGS").map(|flags| flags.split('\x1f').map(String::from).collect());
        let theirs: Result<Vec<_>, _> = encoded
            .or_else(|_| env::var("RUSTFLAGS").map(|flags| flags.split_whitespace().map(String::from).collect()));
        let Ok(theirs) = theirs else {
            let setting = format!("target.'{target}'.rustflags={}", serde_json::Value::from(rustflags(target)));
            return Self { arguments: vec!["--config".to_owned(), setting], ..Self::default() };
        };
        let all: Vec<_> = theirs.into_iter().filter(|flag| !flag.is_empty()).chain(rustflags(target)).collect();
        Self { variables: vec![("CARGO_ENCODED_RUSTFLAGS", all.join("\x1f"))], ..Self::default() }
    }
}

fn rustflags(target: &str) -> Vec<String> {
    let feature = match target.split('-').collect::<Vec<_>>()[..] {
        ["wasm32", ..] => Some("simd128"),
        // Otherwise the game needs VCRUNTIME140.dll, which Windows does not come with.
        [.., "msvc"] => Some("crt-static"),
        _ => None,
    };
    // Each place where a game can panic holds the path of its source, and so the author's user name.
    let home = env::home_dir().filter(|home| home.parent().is_some());
    let hidden = home.map(|home| format!("--remap-path-prefix={}=~", home.display()));
    feature.map(|feature| format!("-Ctarget-feature=+{feature}")).into_iter().chain(hidden).collect()
}

/// For the last step alone, so that they rebuild nothing.
pub fn link_arguments(target: &str) -> Option<String> {
    match target.split('-').collect::<Vec<_>>()[..] {
        ["wasm32", ..] => Some(format!("-Clink-arg=-zstack-size={STACK_BYTES}")),
        [.., "msvc"] => Some(format!("-Clink-arg=/STACK:{STACK_BYTES}")),
        [.., "windows", _] => Some(format!("-Clink-arg=-Wl,--stack,{STACK_BYTES}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_msvc_build_needs_no_runtime_and_the_web_has_simd() {
        assert!(rustflags("x86_64-pc-windows-msvc").contains(&"-Ctarget-feature=+crt-static".to_owned()));
        assert!(rustflags("wasm32-unknown-unknown").contains(&"-Ctarget-feature=+simd128".to_owned()));
    }
}
