//! Who meets whom.

use smallvec::SmallVec;
use smol_str::SmolStr;

/// A list of group names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names(SmallVec<[SmolStr; 1]>);

impl Names {
    /// The names, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(SmolStr::as_str)
    }

    /// Whether any name is in both lists.
    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().any(|name| other.0.contains(name))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        Self(names.into_iter().map(SmolStr::new).collect())
    }
}

/// A collider's groups and layers. A prop that was left out is `None`, which is not an empty list.
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// The groups that the collider is in.
    pub group: Option<Names>,
    /// The groups that it looks for.
    pub collides_with: Option<Names>,
    /// The layers that it is on.
    pub layer: u32,
    /// The layers that it accepts.
    pub mask: u32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { group: None, collides_with: None, layer: 1, mask: u32::MAX }
    }
}

impl Filter {
    /// Whether both sides' layers agree and one side's groups ask for the other.
    pub fn meets(&self, other: &Self) -> bool {
        self.mask & other.layer != 0 && other.mask & self.layer != 0 && (self.seeks(other) || other.seeks(self))
    }

    /// Whether the collider is in one of `groups`.
    pub fn is_in(&self, groups: &Names) -> bool {
        self.group.as_ref().is_some_and(|own| own.intersects(groups))
    }

    fn seeks(&self, other: &Self) -> bool {
        match &self.collides_with {
            Some(wanted) => other.is_in(wanted),
            None => self.group.is_none() && other.collides_with.is_none(),
        }
    }
}
