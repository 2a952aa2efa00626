//! `SPEECH`: what a player says aloud.

use crate::engine::Cx;
use crate::engine::hearers::Hearers;
use crate::engine::scene::Scene;
use crate::engine::whereabouts::is_alive_in;
use crate::lang::*;
use crate::world::{Char, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    pub fn speech(&mut self, speaker: Char, room: Room, text: &[u8]) {
        let (mut hearers, heard) = (Hearers::new(), Heard::new(text));
        self.seek_near(Event::Speech, speaker, room, &mut hearers);
        let mut scene = Scene { heard: Some(&heard), ..Scene::new(Thing::Room(room), Some(speaker)) };
        for hearer in &hearers {
            if self.slot_of(*hearer).is_some_and(|slot| slot.may_hear(&heard)) {
                let listening = |w: &W, _: &Scene| is_alive_in(w, speaker, room);
                self.broadcast(std::slice::from_ref(hearer), room, Event::Speech, &mut scene, listening);
            }
        }
    }
}
