//! Further effects on characters and objects.

use super::Duris;
use crate::world::Feats;

impl Feats for Duris {}
