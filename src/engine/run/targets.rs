//! The one resolver of `<who>` and `<what>`.

use crate::engine::Cx;
use crate::engine::hearers::Hearers;
use crate::engine::run::Run;
use crate::engine::whereabouts::{Crowd, is_alive, is_mob_of, is_obj_of, living_in, room_of};
use crate::lang::*;
use crate::world::{Char, CharFacts, Obj, Place, Thing, World};

impl<W: World> Cx<'_, W> {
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
            Thing::Obj(obj) => self.w.obj(obj)?.place.holder(),
            Thing::Room(_) | Thing::Zone(_) => None,
        }
    }

    pub fn my_mob(&self) -> Option<Char> {
        if let Thing::Char(mob) = self.scene.me { Some(mob) } else { None }
    }

    pub fn crowd(&self, wanted: impl Fn(Char, &CharFacts) -> bool) -> Crowd {
        let here = self.here().into_iter().flat_map(|room| living_in(self.w, room));
        let crowd: Crowd =
            here.filter(|(ch, facts)| wanted(*ch, facts) && !self.is_doomed(*ch)).map(|(ch, _)| ch).collect();
        self.spend(crowd.len());
        crowd
    }

    /// The character meant, or the first of several. They may be dead or gone.
    pub fn one(&mut self, who: Who) -> Option<Char> {
        match who {
            Who::Actor | Who::ActorOrMe if self.scene.had_actor() => self.scene.actor,
            Who::Me | Who::ActorOrMe => self.my_char(),
            _ => self.pick_one(who),
        }
    }

    fn pick_one(&mut self, who: Who) -> Option<Char> {
        match who {
            Who::Actor => self.my_char().filter(|_| self.my_mob().is_none()),
            Who::Victim => self.scene.victim,
            Who::Opponent => self.w.char(self.my_char()?)?.opponent,
            Who::Ally => self.ally(),
            Who::Named => self.named(),
            Who::Random => {
                if self.scene.firing.random.is_none() {
                    let players = self.all(Who::Players);
                    let roll = if players.len() > 1 { self.w.roll(0, players.len() as i32 - 1) } else { 0 };
                    self.scene.firing.random = Some(players.get(roll as usize).copied());
                }
                self.scene.firing.random.flatten()
            }
            _ => self.all(who).first().copied(),
        }
    }

    pub fn all(&mut self, who: Who) -> Crowd {
        let mut crowd = match who {
            Who::Players => self.crowd(|_, facts| facts.is_mortal()),
            Who::Mob(vnum) => self.crowd(|_, facts| is_mob_of(self.w, facts, vnum)),
            Who::Enemies => {
                self.my_char().map_or_else(Crowd::new, |me| self.crowd(|_, facts| facts.opponent == Some(me)))
            }
            Who::Group => {
                let actor = self.one(Who::Actor);
                match actor.and_then(|actor| self.w.char(actor)?.group) {
                    Some(group) => self.crowd(|_, facts| facts.group == Some(group)),
                    None => actor.into_iter().collect(),
                }
            }
            Who::Summons => {
                let me = self.scene.past.and_then(|past| past.my_identity).or_else(|| self.w.identity(self.scene.me));
                me.map_or_else(Crowd::new, |me| self.summons_of(me))
            }
            _ => self.one(who).into_iter().collect(),
        };
        crowd.retain(|&mut ch| !self.is_doomed(ch));
        crowd
    }

    /// Does something to each of them who is alive when their turn comes.
    pub fn each(&mut self, who: Who, mut deed: impl FnMut(&mut Self, Char)) {
        self.each_even_dying(who, |run, ch| {
            if is_alive(run.w, ch) && run.spend(1) {
                deed(run, ch);
            }
        });
    }

    pub fn each_even_dying(&mut self, who: Who, mut deed: impl FnMut(&mut Self, Char)) {
        let (crowd, single);
        let meant = if who.is_plural() {
            crowd = self.all(who);
            &crowd[..]
        } else {
            single = self.one(who).filter(|&ch| !self.is_doomed(ch));
            single.as_slice()
        };
        meant.iter().for_each(|&ch| deed(self, ch));
    }

    fn ally(&self) -> Option<Char> {
        let me = self.my_char();
        let my_opponent = me.and_then(|me| self.w.char(me)?.opponent);
        let friends = self.crowd(|ch, facts| {
            let foe = Some(ch) == my_opponent || Some(ch) == self.scene.actor || me.is_some() && facts.opponent == me;
            !facts.is_player() && (Some(ch) == me || !foe && !self.w.is_player_pet(ch))
        });
        friends
            .into_iter()
            .filter_map(|ch| Some((self.w.char(ch)?.hp_percent()?, ch)))
            .min_by_key(|&(share, _)| share)
            .map(|(_, ch)| ch)
    }

    /// The first word of the argument that names somebody whom the actor sees.
    fn named(&self) -> Option<Char> {
        let actor = self.scene.actor?;
        let words = self.scene.text().split(u8::is_ascii_whitespace).map(|word| {
            let end = word.iter().rposition(u8::is_ascii_alphanumeric).map_or(0, |last| last + 1);
            &word[..end]
        });
        let fillers: [&[u8]; 9] = [b"", b"a", b"an", b"at", b"in", b"on", b"the", b"to", b"with"];
        words
            .filter(|word| !fillers.iter().any(|filler| filler.eq_ignore_ascii_case(word)))
            .take(8)
            .find_map(|word| self.w.find_named(actor, word))
    }

    fn floor(&self, wanted: impl Fn(Obj) -> bool) -> Hearers {
        let lying = self.here().into_iter().flat_map(|room| self.w.contents(Place::Floor(room)));
        let things: Hearers = lying.filter(|&obj| wanted(obj)).map(Thing::Obj).collect();
        self.spend(things.len());
        things
    }

    pub fn things(&mut self, target: Target) -> Hearers {
        let single = match target {
            Target::Me => Some(self.scene.me),
            Target::Item => self.scene.item.and_then(|item| self.w.obj(item)).map(|item| Thing::Obj(item.obj)),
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
            Target::Obj(vnum) => return self.floor(|obj| is_obj_of(self.w, obj, vnum)),
            Target::Floor => return self.floor(|obj| self.w.obj(obj).is_some_and(|facts| facts.takeable)),
            Target::First(kind, vnum) => return self.instances(kind, vnum, 1),
            Target::Every(kind, vnum) => return self.instances(kind, vnum, usize::MAX),
        };
        single.into_iter().collect()
    }
}
