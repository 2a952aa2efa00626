//! A value that can be replaced while it is being read.

use std::cell::OnceCell;

/// Reading takes no borrow flag and no count: what was replaced stays until [`Replaceable::tidy`].
#[derive(Default)]
pub struct Replaceable<T> {
    value: T,
    newer: OnceCell<Box<Replaceable<T>>>,
}

impl<T> Replaceable<T> {
    pub fn get(&self) -> &T {
        if self.newer.get().is_none() { &self.value } else { &self.newest().value }
    }

    fn newest(&self) -> &Self {
        let mut version = self;
        while let Some(newer) = version.newer.get() {
            version = newer;
        }
        version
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
    fn a_replaced_value_lasts_until_it_is_tidied_away() {
        let values = [1, 2, 3].map(Rc::new);
        let mut version = Replaceable { value: values[0].clone(), newer: OnceCell::new() };
        let first = version.get();
        values[1..].iter().for_each(|value| version.replace(value.clone()));
        assert_eq!((**first, **version.get()), (1, 3));
        version.tidy();
        assert_eq!(values.each_ref().map(Rc::strong_count), [1, 1, 2]);
    }
}
