//! Orders pieces of data so that each lies near those that it is like, since gzip looks back only 32 KB.

use std::collections::HashMap;

/// Pieces are compared by their runs of so many bytes.
const RUN_LENGTH: usize = 6;

/// A run that so many pieces hold is near wherever they lie.
const COMMON: usize = 400;

/// What lies so many bytes back counts half.
const MEMORY: f32 = 20_000.0;

/// The indices of all pieces. Each next one has the most in common with those before it, for its size.
pub fn alike_together(pieces: &[&[u8]]) -> Vec<usize> {
    let (mut holders, mut runs) = (HashMap::<&[u8], Vec<usize>>::new(), vec![Vec::new(); pieces.len()]);
    for (index, piece) in pieces.iter().enumerate() {
        for run in piece.windows(RUN_LENGTH) {
            let holders = holders.entry(run).or_default();
            if holders.last() != Some(&index) {
                holders.push(index);
                runs[index].push(run);
            }
        }
    }
    let sizes = Vec::from_iter(runs.iter().map(|runs| (runs.len() as f32 + 20.0).sqrt()));
    let (mut left, mut shared) = (Vec::from_iter(0..pieces.len()), vec![0.0_f32; pieces.len()]);
    let take_next = || {
        let likeness = |place: usize| shared[left[place]] / sizes[left[place]];
        let best = (0..left.len()).rev().max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))?;
        let next = left.remove(best);
        let fading = MEMORY / (MEMORY + pieces[next].len() as f32);
        shared.iter_mut().for_each(|shared| *shared *= fading);
        for holders in runs[next].iter().map(|run| &holders[run]).filter(|holders| holders.len() < COMMON) {
            holders.iter().for_each(|&other| shared[other] += 1.0 / holders.len() as f32);
        }
        Some(next)
    };
    std::iter::from_fn(take_next).collect()
}

#[test]
fn like_pieces_meet_and_the_others_keep_their_order() {
    let pieces = ["a red apple", "blue sky", "", "one red apple tree", "green grass"].map(str::as_bytes);
    assert_eq!(alike_together(&pieces), [0, 3, 1, 2, 4]);
}
