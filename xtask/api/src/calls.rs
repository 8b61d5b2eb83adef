//! Finds the public functions that no test calls. It reads the tests' MIR, in which each method has its type.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Outcome;
use crate::command::{cargo, run};
use crate::functions::{functions, without_generics};

/// Names the folder for MIR while this program stands in for rustc.
const MIR_FOLDER: &str = "OXEL_MIR_FOLDER";

pub fn check(root: &Path, list: &str) -> Outcome {
    let folder = root.join("target/api-calls");
    // rustc leaves no metadata of these, so cargo has it go through all of them in each run.
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    let mut check = cargo(root, "check --workspace --tests --all-features");
    check.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(MIR_FOLDER, &folder);
    run(&mut check, "the tests do not compile")?;
    let mut called = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        called.extend(called_by_tests(&fs::read_to_string(&path)?, path.to_string_lossy().contains("-src-")));
    }
    let public = public_functions(list);
    let untested: Vec<_> = public.difference(&called).map(String::as_str).collect();
    if !untested.is_empty() {
        return Err(format!("no test calls these; test or delete each:\n{}", untested.join("\n")).into());
    }
    println!("Tests call all {} public functions.", public.len());
    Ok(())
}

/// Runs rustc, if cargo has called this program in its place, and has it write the MIR of a crate of tests.
pub fn stand_in() -> Option<Outcome> {
    let folder = PathBuf::from(env::var_os(MIR_FOLDER)?);
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut rustc = Command::new(arguments.first()?);
    rustc.args(&arguments[1..]);
    let source = arguments.iter().find(|argument| argument.ends_with(".rs"));
    if let Some(source) = source.filter(|_| arguments.iter().any(|argument| argument == "--test")) {
        let file = folder.join(source.replace(['/', '\\'], "-")).with_extension("mir");
        let Ok(file) = fs::File::create(file) else { return Some(Err("the MIR cannot be written".into())) };
        rustc.args(["-Zunpretty=mir", "-Ztrim-diagnostic-paths=no"]).env("RUSTC_BOOTSTRAP", "1").stdout(file);
    }
    Some(run(&mut rustc, "rustc failed"))
}

fn public_functions(list: &str) -> BTreeSet<String> {
    // A game writes the methods of `Script`, and Oxel calls them.
    functions(list).iter().map(|path| short_name(path)).filter(|name| !name.starts_with("Script::")).collect()
}

/// Among a crate's own code, only its modules of tests count, and the table through which they call each prop.
fn called_by_tests(mir: &str, has_own_code: bool) -> BTreeSet<String> {
    let table_impls: BTreeSet<_> = mir
        .lines()
        .filter_map(|line| Some(line.split_once("::describe(_1: &mut markup::table::TagInfo)")?.0))
        .collect();
    let is_test = |heading: &str| {
        heading.contains("tests::") || heading.split_once("::describe").is_some_and(|(of, _)| table_impls.contains(of))
    };
    let (mut counts, mut names) = (false, BTreeSet::new());
    for line in mir.lines() {
        if line.starts_with(char::is_alphabetic) {
            counts = !has_own_code || is_test(line.split('(').next().unwrap_or_default());
        } else if counts {
            let line = without_generics(line);
            let paths = line.split(|letter: char| !letter.is_alphanumeric() && !"_:#".contains(letter));
            let is_ours = |path: &&str| path.contains("::") && (has_own_code || path.starts_with("oxel"));
            names.extend(paths.filter(is_ours).map(short_name));
        }
    }
    names
}

/// A function with its type, its trait or its module, which tells it from others however it was imported.
fn short_name(path: &str) -> String {
    let mut parts = path.rsplit("::").map(|part| part.trim_start_matches("r#"));
    match (parts.next().unwrap_or_default(), parts.next()) {
        (name, None | Some("oxel" | "prelude")) => name.to_owned(),
        (name, Some(owner)) => format!("{owner}::{name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_counts_only_with_its_own_type_and_in_a_test() {
        let list = "oxel::Pen\n    pub fn Pen::line<M>(&mut self)\noxel::hit::arc, oxel::prelude::hit::arc\n  pub fn arc()\n\
                    oxel::wait\n  pub fn wait(impl Fn() -> u8)\noxel::JsString\n  pub fn JsString::slice()";
        let names = ["JsString::slice", "Pen::line", "hit::arc", "wait"].map(String::from);
        assert_eq!(public_functions(list), names.clone().into());

        let mir = "fn draws() {\n _1 = oxel::pen::<impl oxel::Pen>::line::<[i32; 2]>(_2) -> bb1;\n _3 = oxel::wait::<i32>()\n\
                   \x20_4 = <str as oxel::JsString>::slice(); _5 = oxel::shapes::arc(); _6 = arc()\n}";
        assert_eq!(names.clone().map(|name| called_by_tests(mir, false).contains(&name)), [true, true, false, true]);
        assert!(called_by_tests(mir, true).is_empty());
    }

    #[test]
    fn the_table_of_props_counts_and_its_namesakes_do_not() {
        let mir = "fn <impl at a.rs>::describe(_1: &mut markup::table::TagInfo) {\n}\n\
                   fn <impl at a.rs>::describe::{closure#0}() {\n Text::size()\n}\n\
                   fn <impl at b.rs>::describe(_1: &Runtime) {\n Node::id()\n}";
        assert_eq!(called_by_tests(mir, true), ["Text::size".to_owned()].into());
    }
}
