//! No file may use one that uses it, however long the way round.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::resolve::Import;

/// For each file, the files that it uses, each with the imports that do so.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, Vec<&'a Import<'a>>>>;

/// Shortest circles first. One bad import may close thousands, so a circle that shares a step with one shown is not.
pub fn violations(imports: &[Import]) -> Vec<String> {
    let mut graph = Graph::new();
    for import in imports {
        graph.entry(import.from).or_default().entry(import.to).or_default().push(import);
    }
    let mut unnamed: BTreeSet<_> =
        graph.keys().copied().filter(|file| circle_through(&graph, file).is_some()).collect();
    let mut found = Vec::new();
    while let Some(circle) = graph.keys().filter_map(|file| circle_through(&graph, file)).min_by_key(Vec::len) {
        let mut message = format!("a circle of files, {}:", circle.join(" -> "));
        for step in circle.windows(2) {
            unnamed.remove(step[0]);
            for import in graph.get_mut(step[0]).and_then(|used| used.remove(step[1])).unwrap() {
                message += &format!("\n    {import}");
            }
        }
        found.push(message + "\n  Move what they share into a file that uses none of them, or pass it in.");
    }
    if !unnamed.is_empty() {
        found.push(format!(
            "longer circles share a step with those above, and take in {}",
            Vec::from_iter(unnamed).join(", ")
        ));
    }
    found
}

/// The shortest way from a file back to it, with that file at both ends.
fn circle_through<'a>(graph: &Graph<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut ways, mut reached) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for &next in graph.get(way[way.len() - 1]).into_iter().flat_map(BTreeMap::keys) {
            if next == start {
                return Some([&way[..], &[next]].concat());
            } else if reached.insert(next) {
                ways.push_back([&way[..], &[next]].concat());
            }
        }
    }
    None
}
