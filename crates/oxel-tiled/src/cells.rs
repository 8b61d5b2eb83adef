//! A number for each cell of a grid without bounds, kept so that those in view are found without visiting the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;

const RUN: i32 = 32;

/// Cells by their [turns](crate::Grid::turn_of). 0 stands for an empty one. A clone shares each run until it changes.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    /// By the line, and then by which run of that it is. So the sorted order is the order of drawing.
    runs: BTreeMap<[i32; 2], Arc<[u32; RUN as usize]>>,
}

impl Cells {
    pub fn get(&self, turn: IVec2) -> u32 {
        self.runs.get(&run_of(turn)).map_or(0, |run| run[turn.x.rem_euclid(RUN) as usize])
    }

    pub fn set(&mut self, turn: IVec2, value: u32) {
        Arc::make_mut(self.runs.entry(run_of(turn)).or_default())[turn.x.rem_euclid(RUN) as usize] = value;
    }

    /// Visits the cells that are not empty from `first` to `last`, line by line.
    pub fn for_each_between(&self, [first, last]: [IVec2; 2], mut visit: impl FnMut(IVec2, u32)) {
        let ([mut line, first_run], [last_line, last_run]) = (run_of(first), run_of(last));
        while let Some((&[found, _], _)) = self.runs.range([line, first_run]..).next()
            && found <= last_line
        {
            for (&[_, index], run) in self.runs.range([found, first_run]..=[found, last_run]) {
                for (place, &value) in (index * RUN..).zip(run.iter()) {
                    if value != 0 && (first.x..=last.x).contains(&place) {
                        visit(IVec2::new(place, found), value);
                    }
                }
            }
            line = found + 1;
        }
    }
}

fn run_of(turn: IVec2) -> [i32; 2] {
    [turn.y, turn.x.div_euclid(RUN)]
}
