//! Further effects on characters and objects.

pub trait Feats {}
