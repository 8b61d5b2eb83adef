//! Arrays that their clones share.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use super::convert::{ToText, undefined};
use super::math::{count, exact, relative};
use crate::base::error::Checked;
use crate::base::value::{Converted, Groups, IntoValue, conversions};

/// JavaScript's array: its clones share its items, and are all that is equal to it.
///
/// No method holds it while a closure runs, so that closure may change it.
///
/// ```
/// use oxel::fraxel::*;
///
/// let scores = Array::from([3.0, 1.0]);
/// scores.clone().push(2.0);
/// assert_eq!(scores.sort_by(|a, b| a - b).join(" < "), "1 < 2 < 3");
/// ```
pub struct Array<T>(Rc<RefCell<Items<T>>>);

/// An item is `None` in a gap that a write past the end has left.
type Items<T> = Vec<Option<T>>;

impl<T> Array<T> {
    /// An empty array.
    pub fn new() -> Self {
        Self(Rc::default())
    }

    /// As `Array.from({ length }, (_, index) => ..)`.
    pub fn generate(length: f64, make: impl FnMut(f64) -> T) -> Self {
        count(0.0, length.floor()).map(make).collect()
    }

    /// How many items it has.
    pub fn length(&self) -> f64 {
        self.0.borrow().len() as f64
    }

    /// Cuts it short, or adds a gap at its end. Gives the array.
    pub fn set_length(&self, length: f64) -> Self {
        self.0.borrow_mut().resize_with(length as usize, || None);
        self.clone()
    }

    /// As `array[index] = item`.
    ///
    /// # Panics
    ///
    /// If the index is negative or not whole.
    #[track_caller]
    pub fn set(&self, index: f64, item: T) {
        let Some(at) = exact(index) else { panic!("an array was written at {index}; give a whole index from 0") };
        self.set_length(self.length().max(index + 1.0));
        self.0.borrow_mut()[at] = Some(item);
    }

    /// Adds an item at the end.
    pub fn push(&self, item: T) {
        self.0.borrow_mut().push(Some(item));
    }

    /// Adds some items at the end.
    pub fn extend(&self, items: impl IntoIterator<Item = T>) {
        self.splice(f64::INFINITY, 0.0, items);
    }

    /// Adds an item at the start.
    pub fn unshift(&self, item: T) {
        self.0.borrow_mut().insert(0, Some(item));
    }

    /// Takes out the last item.
    pub fn pop(&self) -> Option<T> {
        self.0.borrow_mut().pop()?
    }

    /// Takes out the first item.
    pub fn shift(&self) -> Option<T> {
        self.splice(0.0, 1.0, []).pop()
    }

    /// Takes out `count` items at `start`, and puts others there.
    pub fn splice(&self, start: f64, count: f64, others: impl IntoIterator<Item = T>) -> Self {
        let others: Items<T> = others.into_iter().map(Some).collect();
        let mut items = self.0.borrow_mut();
        let start = relative(start, items.len());
        let end = start.saturating_add(count as usize).min(items.len());
        Self(Rc::new(RefCell::new(items.splice(start..end, others).collect())))
    }

    /// Turns it round in place, and gives it.
    pub fn reverse(&self) -> Self {
        self.0.borrow_mut().reverse();
        self.clone()
    }
}

impl<T: Clone> Array<T> {
    /// As `array[index]`, which is `undefined` outside the array.
    pub fn get(&self, index: f64) -> Option<T> {
        self.0.borrow().get(exact(index)?)?.clone()
    }

    /// As `array[index]!`.
    ///
    /// # Panics
    ///
    /// If there is no such item, unless that can be [`defined`](crate::fraxel::Defined::defined) all the same.
    #[track_caller]
    pub fn at(&self, index: f64) -> T
    where
        T: 'static,
    {
        let Some(item) = self.get(index).or_else(undefined) else {
            panic!("an array of {} items has none at {index}; check the index, or use `get`", self.length())
        };
        item
    }

    /// As `array.at(index)`, which counts from the end if it is negative.
    pub fn get_relative(&self, index: f64) -> Option<T> {
        self.get(if index < 0.0 { index + self.length() } else { index }.trunc())
    }

    /// Its items, each read when its turn comes.
    pub fn iter(&self) -> ArrayIter<T> {
        ArrayIter { array: self.clone(), next: 0 }
    }

    /// A new array of each item with its index.
    pub fn indexed(&self) -> Array<(T, f64)> {
        self.visit().collect()
    }

    /// A copy of the items from `start` up to `end`, which count from the end if they are negative.
    pub fn slice(&self, start: f64, end: f64) -> Self {
        let items = self.0.borrow();
        let part = items.get(relative(start, items.len())..relative(end, items.len()));
        Self(Rc::new(RefCell::new(part.unwrap_or_default().to_vec())))
    }

    /// A new array of its items and then some others.
    pub fn concat(&self, others: impl IntoIterator<Item = T>) -> Self {
        self.iter().chain(others).collect()
    }

    /// As `[...array]`.
    pub fn copied(&self) -> Self {
        self.iter().collect()
    }

    /// Makes every item this one, and gives the array.
    pub fn fill(&self, item: T) -> Self {
        self.0.borrow_mut().fill(Some(item));
        self.clone()
    }

    /// Sorts it in place, and gives it. `compare` is negative if its first comes first.
    pub fn sort_by(&self, mut compare: impl FnMut(T, T) -> f64) -> Self {
        // The standard sort may panic on an order that contradicts itself, which is how many games shuffle.
        let mut sorted: Vec<T> = Vec::new();
        for (item, _) in self.visit() {
            let place = sorted.partition_point(|earlier| {
                let is_before = compare(item.clone(), earlier.clone()) < 0.0;
                !is_before
            });
            sorted.insert(place, item);
        }
        self.splice(0.0, f64::INFINITY, sorted);
        self.clone()
    }

    /// As `forEach`.
    pub fn for_each(&self, mut act: impl FnMut(T)) {
        self.visit().for_each(|(item, _)| act(item));
    }

    /// As `forEach`, with the index.
    pub fn for_each_indexed(&self, act: impl FnMut((T, f64))) {
        self.visit().for_each(act);
    }

    /// A new array of what a function makes of each item.
    pub fn map<U>(&self, mut convert: impl FnMut(T) -> U) -> Array<U> {
        self.visit().map(|(item, _)| convert(item)).collect()
    }

    /// As `flatMap`.
    pub fn flat_map<U: Clone>(&self, mut convert: impl FnMut(T) -> Array<U>) -> Array<U> {
        self.visit().flat_map(|(item, _)| convert(item)).collect()
    }

    /// A new array of the items that pass a test.
    pub fn filter(&self, mut test: impl FnMut(T) -> bool) -> Self {
        self.visit().map(|(item, _)| item).filter(|item| test(item.clone())).collect()
    }

    /// The first item that passes a test.
    pub fn find(&self, test: impl FnMut(T) -> bool) -> Option<T> {
        self.get(self.find_index(test))
    }

    /// The index of the first item that passes a test, or -1.
    pub fn find_index(&self, mut test: impl FnMut(T) -> bool) -> f64 {
        self.visit().find_map(|(item, index)| test(item).then_some(index)).unwrap_or(-1.0)
    }

    /// Whether any item passes a test.
    pub fn some(&self, test: impl FnMut(T) -> bool) -> bool {
        self.find_index(test) >= 0.0
    }

    /// Whether all items pass a test.
    pub fn every(&self, mut test: impl FnMut(T) -> bool) -> bool {
        !self.some(|item| !test(item))
    }

    /// As `reduce`, with the first value given first.
    pub fn reduce<U>(&self, first: U, mut combine: impl FnMut(U, T) -> U) -> U {
        self.visit().fold(first, |sum, (item, _)| combine(sum, item))
    }

    /// As its methods with a function visit it: up to the length that it had at first.
    fn visit(&self) -> impl Iterator<Item = (T, f64)> {
        count(0.0, self.length()).filter_map(|index| Some((self.get(index)?, index)))
    }
}

impl<T: Clone + PartialEq> Array<T> {
    /// The index of the first item that is equal to one, or -1.
    pub fn index_of(&self, item: impl Into<T>) -> f64 {
        let wanted = Some(item.into());
        self.0.borrow().iter().position(|item| *item == wanted).map_or(-1.0, |index| index as f64)
    }

    /// Whether any item is equal to one.
    pub fn includes(&self, item: impl Into<T>) -> bool {
        self.index_of(item) >= 0.0
    }
}

impl<T: Clone + ToText> Array<T> {
    /// Its items as text, with a separator between them.
    pub fn join(&self, separator: &str) -> String {
        let texts =
            self.0.borrow().iter().map(|item| item.as_ref().map(T::to_text).unwrap_or_default()).collect::<Vec<_>>();
        texts.join(separator)
    }

    /// Sorts it in place by the text of its items, so 10 comes before 9, and gives it.
    pub fn sort(&self) -> Self {
        self.sort_by(|a, b| f64::from(a.to_text().cmp(&b.to_text()) as i8))
    }
}

/// Goes through an [`Array`] as `for..of` does, so it also meets items that are added meanwhile.
#[derive(Debug)]
pub struct ArrayIter<T> {
    array: Array<T>,
    next: usize,
}

impl<T: Clone> Iterator for ArrayIter<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let items = self.array.0.borrow();
        items.get(self.next..)?.iter().inspect(|_| self.next += 1).find_map(Clone::clone)
    }
}

impl<T: Clone> IntoIterator for Array<T> {
    type Item = T;
    type IntoIter = ArrayIter<T>;

    fn into_iter(self) -> ArrayIter<T> {
        self.iter()
    }
}

impl<T> FromIterator<T> for Array<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Rc::new(RefCell::new(items.into_iter().map(Some).collect())))
    }
}

impl<T, const N: usize> From<[T; N]> for Array<T> {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T> Default for Array<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Array<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Array<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: fmt::Debug> fmt::Debug for Array<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Holding the items while they print is what ends a circle of objects.
        match self.0.try_borrow_mut() {
            Ok(items) => f.debug_list().entries(items.iter().flatten()).finish(),
            Err(_) => f.write_str("[Circular]"),
        }
    }
}

impl<T: Clone + ToText> ToText for Array<T> {
    fn to_text(&self) -> String {
        self.join(",")
    }
}

#[diagnostic::do_not_recommend]
impl<T: Clone> IntoValue<Vec<T>, Converted> for Array<T> {
    fn into_value(self) -> Checked<Vec<T>> {
        Ok(self.iter().collect())
    }
}

conversions!(Groups { [] Array<String>, |names| names.iter().collect::<Vec<_>>().into_value()?; });
