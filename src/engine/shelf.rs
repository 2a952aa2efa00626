//! A value that can be replaced while it is being read.

use std::cell::OnceCell;

use crate::hint::likely;

/// Reading takes no borrow flag and no count: what was replaced stays until [`Shelf::tidy`].
#[derive(Default)]
pub struct Shelf<T> {
    value: T,
    newer: OnceCell<Box<Shelf<T>>>,
}

impl<T> Shelf<T> {
    #[inline(always)]
    pub fn get(&self) -> &T {
        if likely(self.newer.get().is_none()) { &self.value } else { &self.newest().value }
    }

    #[inline(always)]
    fn newest(&self) -> &Self {
        let mut shelf = self;
        while let Some(newer) = shelf.newer.get() {
            shelf = newer;
        }
        shelf
    }

    pub fn replace(&self, value: T) {
        self.newest().newer.get_or_init(|| Box::new(Self { value, newer: OnceCell::new() }));
    }

    /// Drops every value but the newest.
    pub fn tidy(&mut self) {
        while let Some(newer) = self.newer.take() {
            *self = *newer;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[test]
    fn a_replaced_value_lasts_until_the_shelf_is_tidied() {
        let values = [1, 2, 3].map(Rc::new);
        let mut shelf = Shelf { value: values[0].clone(), newer: OnceCell::new() };
        let first = shelf.get();
        values[1..].iter().for_each(|value| shelf.replace(value.clone()));
        assert_eq!((**first, **shelf.get()), (1, 3));
        shelf.tidy();
        assert_eq!(values.each_ref().map(Rc::strong_count), [1, 1, 2]);
    }
}
