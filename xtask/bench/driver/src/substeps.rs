//! Picks the setting at which Box2D is compared.

use std::ops::RangeInclusive;

use workloads::worker::Work;

use crate::Outcome;

/// Box2D's own choice.
pub const DEFAULT: u32 = 4;

/// Up to as many as Oxel takes.
const CHOICES: RangeInclusive<u32> = DEFAULT..=8;

/// Flaws within this factor of each other count as equal.
const ALIKE: f32 = 1.1;

/// The fewest substeps that bring Box2D as near to Oxel's quality as it gets. It never pays for a better result than
/// Oxel's, nor for substeps that gain it next to nothing.
pub fn cheapest(oxel: &Work, mut box2d: impl FnMut(u32) -> Outcome<Work>) -> Outcome<u32> {
    let mut tried = Vec::new();
    for substeps in CHOICES {
        let flaw = flaw_of(&box2d(substeps)?)?;
        if flaw < flaw_of(oxel)? {
            break;
        }
        tried.push((substeps, flaw));
    }
    let best = tried.iter().fold(f32::INFINITY, |best, &(_, flaw)| best.min(flaw));
    Ok(tried.iter().find(|&&(_, flaw)| flaw <= ALIKE * best).map_or(DEFAULT, |&(substeps, _)| substeps))
}

fn flaw_of(work: &Work) -> Outcome<f32> {
    match *work {
        Work::Flaw(flaw) | Work::Joints { gap: flaw, .. } => Ok(flaw),
        _ => Err("a solver reported no flaw".into()),
    }
}
