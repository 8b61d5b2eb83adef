//! Collision filters: which colliders can meet.

use std::sync::Arc;

use smol_str::SmolStr;

/// A list of group names. It is one word wide, as every collider has room for two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names(Arc<Box<[SmolStr]>>);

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
        Self(Arc::new(names.into_iter().map(SmolStr::new).collect()))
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

/// A [`Filter`] encoded as bits. They nearly always decide whether two colliders meet without comparing names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FilterBits {
    layer: u32,
    mask: u32,
    offers: u32,
    seeks: u32,
}

/// The bit that lets colliders without groups meet. One with no `collides_with` offers it. One that also has no `group`
/// seeks it.
const ANYONE: u32 = 1 << 31;
/// The bit that all group names share once the other bits are used up.
const OTHER_NAME: u32 = 1 << 30;

impl FilterBits {
    /// Like [`Filter::meets`]. `None` if only the names can tell.
    #[inline]
    pub fn meets(self, other: Self) -> Option<bool> {
        let matches = (self.seeks & other.offers) | (other.seeks & self.offers);
        (matches != OTHER_NAME).then_some(self.do_layers_agree(other) & (matches != 0))
    }

    #[inline]
    fn do_layers_agree(self, other: Self) -> bool {
        (self.mask & other.layer != 0) & (other.mask & self.layer != 0)
    }
}

/// What the broadphase groups the colliders of an overfull bucket by. It rules out a whole group with one test.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FilterClass {
    filter_bits: FilterBits,
    /// A hashed bit for each group name. These tell apart most of the names that share [`OTHER_NAME`].
    hashed_offers: u64,
    hashed_seeks: u64,
}

impl FilterClass {
    pub fn new(filter_bits: FilterBits, filter: &Filter) -> Self {
        let hashed = |bits: u32, names: &Option<Names>| match names {
            Some(names) if bits & OTHER_NAME != 0 => names.iter().fold(0, |all, name| all | hashed_bit(name)),
            _ => 0,
        };
        Self {
            filter_bits,
            hashed_offers: hashed(filter_bits.offers, &filter.group),
            hashed_seeks: hashed(filter_bits.seeks, &filter.collides_with),
        }
    }

    /// It is true whenever [`Filter::meets`] is, and seldom otherwise.
    pub fn may_meet(&self, other: &Self) -> bool {
        self.filter_bits.meets(other.filter_bits).unwrap_or_else(|| {
            let may_share_name =
                (self.hashed_seeks & other.hashed_offers) | (other.hashed_seeks & self.hashed_offers) != 0;
            may_share_name && self.filter_bits.do_layers_agree(other.filter_bits)
        })
    }
}

/// One of 64 bits, chosen by the name's FNV-1a hash.
fn hashed_bit(name: &str) -> u64 {
    let hash = name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    1 << ((hash ^ hash >> 16) % 64)
}

/// The group names that have a bit, in the order of their bits.
#[derive(Default)]
pub(crate) struct GroupBits(Vec<SmolStr>);

impl GroupBits {
    pub fn encode(&mut self, Filter { group, collides_with, layer, mask }: &Filter) -> FilterBits {
        let (mut offers, mut seeks) = (self.bits(group), self.bits(collides_with));
        if collides_with.is_none() {
            offers |= ANYONE;
            seeks |= if group.is_none() { ANYONE } else { 0 };
        }
        FilterBits { layer: *layer, mask: *mask, offers, seeks }
    }

    fn bits(&mut self, names: &Option<Names>) -> u32 {
        names.iter().flat_map(|names| names.0.iter()).fold(0, |bits, name| bits | self.bit(name))
    }

    fn bit(&mut self, name: &SmolStr) -> u32 {
        let index = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        if index == self.0.len() && 1 << index < OTHER_NAME {
            self.0.push(name.clone());
        }
        1 << index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filter_bits_agree_with_filters_past_the_last_bit() {
        let (mut rng, mut bits) = (fastrand::Rng::with_seed(1), GroupBits::default());
        let filters: Vec<Filter> = (0..300)
            .map(|_| {
                let mut names = || rng.bool().then(|| (0..rng.u8(..4)).map(|_| rng.u8(..45).to_string()).collect());
                Filter { group: names(), collides_with: names(), layer: rng.u32(1..4), mask: rng.u32(1..4) }
            })
            .collect();
        let encoded: Vec<FilterBits> = filters.iter().map(|filter| bits.encode(filter)).collect();
        let mut verdicts = Vec::new();
        for (a, bits_a) in filters.iter().zip(&encoded) {
            for (b, bits_b) in filters.iter().zip(&encoded) {
                let verdict = bits_a.meets(*bits_b);
                assert!(verdict.is_none_or(|meets| meets == a.meets(b)), "{a:?} and {b:?}");
                let may_meet = FilterClass::new(*bits_a, a).may_meet(&FilterClass::new(*bits_b, b));
                assert!(may_meet || !a.meets(b), "{a:?} and {b:?}");
                verdicts.push(verdict);
            }
        }
        assert!([None, Some(false), Some(true)].iter().all(|verdict| verdicts.contains(verdict)));
    }
}
