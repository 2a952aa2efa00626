//! Further questions about characters, objects and rooms, for conditions and values.

use super::Duris;
use crate::world::Traits;

impl Traits for Duris {}
