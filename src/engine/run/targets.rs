//! The one resolver of `<who>` and `<what>`.

use smallvec::{SmallVec, smallvec};

use crate::engine::Cx;
use crate::engine::run::Run;
use crate::engine::whereabouts::{
    Crowd, Things, crowd_of, holder_of, instances, is_mob_of, is_obj_of, living_in, newest, room_of,
};
use crate::lang::*;
use crate::world::{Char, CharFacts, Obj, ObjFacts, Place, Room, Thing, World};

impl<W: World> Cx<'_, W> {
    /// A player in another shape is still that player.
    pub fn counts_as_player(&self, ch: Char) -> bool {
        self.w.is_player(ch) || self.w.is_morph(ch)
    }

    pub fn is_mortal_player(&self, ch: Char, facts: &CharFacts) -> bool {
        !facts.staff && self.counts_as_player(ch)
    }

    pub fn is_such_mob(&self, ch: Char, facts: &CharFacts, vnum: i32) -> bool {
        is_mob_of(self.w, facts, vnum) && !self.w.is_morph(ch)
    }

    /// Whether it was purged, and only lingers.
    pub fn is_doomed(&self, ch: Char) -> bool {
        self.e.in_progress.is_doomed(ch)
    }
}

impl<W: World> Run<'_, '_, W> {
    /// The mob, or the object's holder.
    pub fn my_char(&self) -> Option<Char> {
        match self.scene.me {
            Thing::Char(mob) => Some(mob),
            Thing::Obj(obj) => self.w.place_of(obj)?.holder(),
            Thing::Room(_) | Thing::Zone(_) => None,
        }
    }

    pub fn my_mob(&self) -> Option<Char> {
        if let Thing::Char(mob) = self.scene.me { Some(mob) } else { None }
    }

    pub fn my_obj(&self) -> Option<Obj> {
        if let Thing::Obj(obj) = self.scene.me { Some(obj) } else { None }
    }

    pub fn crowd(&self, wanted: impl Fn(Char, &CharFacts) -> bool) -> Crowd {
        let mut crowd = Crowd::new();
        let Some(here) = self.here() else { return crowd };
        let mut visited = 0;
        for (ch, facts) in living_in(self.w, here) {
            visited += 1;
            if wanted(ch, &facts) && !self.is_doomed(ch) {
                crowd.push(ch);
            }
        }
        self.spend(visited);
        crowd
    }

    /// The character meant, or the first of several. They may be dead or gone.
    #[inline]
    pub fn one(&mut self, who: Who) -> Option<Char> {
        match who {
            Who::Actor | Who::ActorOrMe if self.scene.had_actor() => self.scene.actor,
            _ => self.other_than_the_actor(who),
        }
    }

    #[inline(never)]
    fn other_than_the_actor(&mut self, who: Who) -> Option<Char> {
        match who {
            Who::Me | Who::ActorOrMe => self.my_char(),
            Who::Actor => self.my_char().filter(|_| self.my_mob().is_none()),
            Who::Holder => holder_of(self.w, self.scene.me),
            Who::Victim => self.scene.victim,
            Who::Killer => self.scene.killer,
            Who::Attacker => match self.trigger().event {
                Event::Hit | Event::Crit => self.my_char(),
                Event::Hurt => self.scene.actor,
                _ => self.scene.killer,
            },
            Who::Leader => self.w.leader(self.my_char()?),
            Who::Opponent => self.w.char(self.my_char()?)?.opponent,
            Who::Master => self.one(Who::Actor).and_then(|actor| self.w.master_of(actor)),
            Who::Mount => self.one(Who::Actor).and_then(|actor| self.w.mount(actor)),
            Who::Ally => self.ally(),
            Who::Named => {
                self.scene.actor.and_then(|actor| self.naming_words().find_map(|word| self.w.find_named(actor, word)))
            }
            Who::Random => self.random(Who::Players),
            Who::OneOf(crowd) => self.random(crowd.who()),
            Who::Weakest(crowd) => self.weakest(crowd.who()),
            Who::Chosen => self.firing.chosen.ch,
            Who::NewMob => self.firing.new_mob,
            Who::Enemies
            | Who::Players
            | Who::Everyone
            | Who::Group
            | Who::Pets
            | Who::Followers
            | Who::Nearby(_)
            | Who::Mob(_)
            | Who::Of(..)
            | Who::Summons => self.all(who).first().copied(),
        }
    }

    #[inline]
    pub fn all(&mut self, who: Who) -> Crowd {
        if who.is_plural() || matches!(who, Who::Of(..)) {
            self.several(who)
        } else {
            crowd_of(self.one(who).filter(|&ch| !self.is_doomed(ch)))
        }
    }

    fn several(&mut self, who: Who) -> Crowd {
        let mut crowd = match who {
            Who::Players => self.crowd(|ch, facts| self.is_mortal_player(ch, facts)),
            Who::Everyone => {
                let me = self.my_mob().or_else(|| self.one(Who::Holder));
                self.crowd(|ch, facts| Some(ch) != me && !facts.staff)
            }
            Who::Mob(vnum) => self
                .value(vnum)
                .map_or_else(Crowd::new, |vnum| self.crowd(|ch, facts| self.is_such_mob(ch, facts, vnum))),
            Who::Enemies => self.related(Relation::Enemies, Who::Me),
            Who::Group => self.related(Relation::Group, Who::Actor),
            Who::Pets => self.related(Relation::Pets, Who::Actor),
            Who::Followers => self.related(Relation::Followers, Who::Me),
            Who::Of(relation, whose) => self.related(relation, whose.who()),
            Who::Nearby(distance) => self.nearby(distance),
            Who::Summons => {
                let me = self.scene.past.and_then(|past| past.my_identity).or_else(|| self.w.identity(self.scene.me));
                me.map_or_else(Crowd::new, |me| self.summons_of(me))
            }
            _ => unreachable!("{who:?} needs an arm here"),
        };
        self.firing.looked_afar |= matches!(who, Who::Nearby(_) | Who::Summons);
        crowd.retain(|&mut ch| !self.is_doomed(ch));
        crowd
    }

    fn random(&mut self, among: Who) -> Option<Char> {
        if self.firing.random.is_none() {
            let crowd = self.all(among);
            let roll = if crowd.len() > 1 { self.w.roll(0, crowd.len() as i32 - 1) } else { 0 };
            self.firing.random = Some(crowd.get(roll as usize).copied());
        }
        self.firing.random.flatten()
    }

    /// Exits may lead round in a ring, so each room counts once.
    fn nearby(&self, distance: u8) -> Crowd {
        let Some(here) = self.here() else { return Crowd::new() };
        let mut rooms = SmallVec::<[Room; 16]>::new();
        for &dir in Dir::ALL {
            let next =
                |&room: &Room| self.w.exit(room, dir).filter(|exit| !(exit.closed || exit.secret || exit.blocked))?.to;
            rooms.extend(std::iter::successors(next(&here), next).take(distance.into()).filter(|&room| room != here));
        }
        rooms.sort_unstable();
        rooms.dedup();
        self.spend(Dir::ALL.len() + rooms.len());
        let people = rooms.into_iter().flat_map(|room| living_in(self.w, room));
        people.filter(|(_, facts)| self.spend(1) && !facts.staff).map(|(ch, _)| ch).collect()
    }

    fn ally(&self) -> Option<Char> {
        let me = self.my_char();
        let my_opponent = me.and_then(|me| self.w.char(me)?.opponent);
        let friends = self.crowd(|ch, facts| {
            let foe = Some(ch) == my_opponent || Some(ch) == self.scene.actor || me.is_some() && facts.opponent == me;
            !self.counts_as_player(ch) && (Some(ch) == me || !foe && !self.w.is_player_pet(ch))
        });
        friends
            .into_iter()
            .filter_map(|ch| Some((self.w.char(ch)?.hp_percent()?, ch)))
            .min_by_key(|&(share, _)| share)
            .map(|(_, ch)| ch)
    }

    /// The words of the argument that may name somebody or something.
    pub fn naming_words(&self) -> impl Iterator<Item = &[u8]> {
        const FILLERS: [&[u8]; 9] = [b"", b"a", b"an", b"at", b"in", b"on", b"the", b"to", b"with"];
        let words = self.scene.text().split(u8::is_ascii_whitespace).map(|word| {
            let end = word.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1);
            &word[..end]
        });
        words.filter(|word| !FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))).take(8)
    }

    /// Up to `most` of a vnum that they carry or wear, and then of those in their containers. What is in a player's
    /// corpse is not theirs.
    pub fn belongings(&self, ch: Char, vnum: i32, most: usize) -> SmallVec<[Obj; 4]> {
        let mut found = SmallVec::new();
        let mut places: SmallVec<[Place; 8]> = smallvec![Place::Carried(ch), Place::Worn(ch)];
        let mut searched = 0;
        while let Some(&place) = places.get(searched) {
            searched += 1;
            for obj in self.w.contents(place).take_while(|_| self.spend(1)) {
                found.extend(is_obj_of(self.w, obj, vnum).then_some(obj));
                if found.len() == most {
                    return found;
                }
                if self.w.obj(obj).is_some_and(|facts| facts.container && !facts.player_corpse) {
                    places.push(Place::Inside(obj));
                }
            }
        }
        found
    }

    /// Who wears this object in that slot.
    pub fn wearer_in(&self, slot: WearSlot) -> Option<Char> {
        let (me, wearer) = (self.my_obj()?, self.my_char()?);
        self.w.worn_in(wearer, slot).any(|worn| worn == me).then_some(wearer)
    }

    pub fn objects(&mut self, target: Target) -> impl Iterator<Item = Obj> + use<W> {
        self.things(target).into_iter().filter_map(|thing| if let Thing::Obj(obj) = thing { Some(obj) } else { None })
    }

    fn floor(&self, wanted: impl Fn(ObjFacts) -> bool) -> Things {
        let lying = self.here().into_iter().flat_map(|room| self.w.contents(Place::Floor(room)));
        self.charged(lying).filter(|&obj| self.w.obj(obj).is_some_and(&wanted)).map(Thing::Obj).collect()
    }

    pub fn things(&mut self, target: Target) -> Things {
        let single = match target {
            Target::Me => Some(self.scene.me),
            Target::Item => self.scene.item.and_then(|mut item| self.w.renew(&mut item).then_some(Thing::Obj(item))),
            Target::Room => self.here().map(Thing::Room),
            Target::Zone => self.here().map(|room| Thing::Zone(self.w.zone_of(room))),
            Target::Who(who) => {
                return self
                    .all(who)
                    .into_iter()
                    .filter(|&ch| room_of(self.w, Thing::Char(ch)).is_some())
                    .map(Thing::Char)
                    .collect();
            }
            Target::Obj(vnum) => {
                return self
                    .value(vnum)
                    .map_or_else(Things::new, |vnum| self.floor(|facts| is_obj_of(self.w, facts.obj, vnum)));
            }
            Target::Floor(None) => return self.floor(|facts| facts.takeable),
            Target::Floor(Some(item_type)) => return self.floor(|facts| facts.item_type == item_type),
            Target::Slot(slot, who) => {
                return self.all(who).into_iter().flat_map(|ch| self.w.worn_in(ch, slot)).map(Thing::Obj).collect();
            }
            Target::Inventory(which, whose) => return self.inventory(which, whose.who()),
            Target::Contents { which, of_item } => {
                return self.contents(which, if of_item { self.scene.item } else { self.my_obj() });
            }
            Target::ChosenObj => self.chosen_obj(),
            Target::NewObj => self.firing.new_obj.and_then(|obj| self.w.obj(obj)).map(|new| Thing::Obj(new.obj)),
            Target::Newest(vnum) => self.value(vnum).and_then(|vnum| newest(self.w, vnum)),
            Target::Every(kind, vnum) => {
                let all = self.value(vnum).map_or_else(Things::new, |vnum| instances(self.w, kind, vnum).collect());
                self.spend(all.len());
                return all;
            }
        };
        single.into_iter().collect()
    }
}
