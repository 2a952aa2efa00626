//! What each step does to the running world.

use std::sync::Once;

use super::session::{Session, Stop};
use super::step::{Step, Whereabouts};
use crate::control;
use crate::lang::limits::PULSES_PER_SECOND;
use crate::stub::{CharId, Kind, Place, State};

/// A panic that a step asked for is reported by the engine's log line alone.
fn hush_injected_panics() {
    static HUSHED: Once = Once::new();
    HUSHED.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if panic.payload().downcast_ref::<&str>() != Some(&"injected fault") {
                report(panic);
            }
        }));
    });
}

impl Session {
    /// Judges an expectation, or takes any other step and lets a pulse pass.
    pub fn apply(&mut self, step: &Step) -> Result<(), Stop> {
        if let Step::Expect(expectation) = step {
            return expectation.judge(self);
        }
        self.begin_step();
        let _visit = self.mud.enter_folder().map_err(Stop::Invalid)?;
        let taken = self.take(step);
        if !matches!(taken, Err(Stop::Invalid(_))) {
            self.mud.pulse(1);
        }
        self.settle().and(taken)
    }

    fn take(&mut self, step: &Step) -> Result<(), Stop> {
        let done = match step {
            Step::Expect(_) => true,
            Step::Type { who, line } if self.mud.type_line(self.present(who)?, line) => true,
            Step::Type { who, .. } => return Err(Stop::Unmet(format!("{who} has lost their link"))),
            Step::Set { who, state, on } => {
                let id = self.present(who)?;
                if *state == State::LinkDead && !id.is_player() {
                    return Err(Stop::Invalid(format!("`{who}` is not a player")));
                }
                self.mud.set_state(id, state, *on).map_err(Stop::Invalid)?
            }
            Step::Morph { who, vnum } => {
                self.require(Kind::Mob, *vnum)?;
                let changed = self.mud.morph(self.present(who)?, *vnum);
                return changed
                    .then_some(())
                    .ok_or_else(|| Stop::Unmet(format!("{who} is not a player in their own shape")));
            }
            Step::Proc(proc) => {
                self.require(proc.kind, proc.vnum)?;
                return self.mud.assign_proc(proc).map_err(Stop::Invalid);
            }
            Step::Player { name, room, sheet } => {
                if self.character(name).is_ok() {
                    return Err(Stop::Invalid(format!("`{name}` is taken; `relog {name}` brings a player back")));
                }
                let id = self.mud.login(name.as_bytes(), *room, sheet).map_err(Stop::Invalid)?;
                self.name_character(Some(name), id);
                true
            }
            Step::Spawn { vnum, room, name, master } => {
                self.require(Kind::Mob, *vnum).and(self.require(Kind::Room, *room))?;
                let master = master.as_ref().map(|master| self.present(master)).transpose()?;
                self.mud.spawn(*vnum, *room).is_some_and(|id| {
                    self.name_character(name.as_ref(), id);
                    master.is_none_or(|master| self.mud.tame(id, master))
                })
            }
            Step::Item { vnum, place, name, extra } => {
                self.require(Kind::Object, *vnum)?;
                let extra = extra.as_ref().map(|(keyword, text)| (&keyword[..], &text[..]));
                let id = self.mud.item(*vnum, self.place(place)?, extra);
                self.items.extend(name.as_ref().map(|name| name.to_lowercase()).zip(id));
                id.ok_or(Stop::Unmet("there is no free place for it there".into())).map(|_| true)?
            }
            Step::Name { kind, vnum, room, name } => {
                self.require(*kind, *vnum).and(self.require(Kind::Room, *room))?;
                let none = || Stop::Unmet(format!("there is no {} {vnum} in {room}", kind.noun()));
                if *kind == Kind::Mob {
                    let id = self.mud.find_character(Some(*vnum), Some(*room), 0).ok_or_else(none)?;
                    self.name_character(Some(name), id);
                } else {
                    self.items
                        .insert(name.to_lowercase(), self.mud.find_item(Some(*vnum), Some(*room), 0).ok_or_else(none)?);
                }
                true
            }
            Step::Wait { pulses } => {
                self.mud.pulse(*pulses);
                true
            }
            Step::Weather(measure, value) => {
                self.mud.set_weather(*measure, *value);
                true
            }
            Step::Hour(hour) => {
                self.mud.set_hour(*hour);
                self.mud.pulse(5 * PULSES_PER_SECOND);
                true
            }
            Step::Reset(zone) if self.mud.reset_zone(*zone) => true,
            Step::Reset(zone) => return Err(Stop::Invalid(format!("there is no zone {zone}"))),
            Step::HitPoints { who, value } => self.mud.set_hit_points(self.present(who)?, *value),
            Step::Slay { who, killer } => self.mud.slay(self.present(who)?, self.present(killer)?),
            Step::Decay(item) => self.mud.decay(self.item(item)?),
            Step::Teleport { who, room } => {
                self.require(Kind::Room, *room)?;
                self.mud.teleport(self.present(who)?, *room)
            }
            Step::Wander { who, dir } => self.mud.wander(self.present(who)?, *dir),
            Step::Crit(who) => self.mud.make_critical(self.present(who)?),
            Step::Skill { who, skill, value } => {
                self.mud.set_skill(self.present(who)?, self.mud.spell(skill).map_err(Stop::Invalid)?, *value)
            }
            Step::Stat { who, stat, value } => self.mud.set_stat(self.present(who)?, *stat, *value),
            Step::Relog(who) if self.mud.relog(self.character(who)?) => true,
            Step::Relog(who) => return Err(Stop::Invalid(format!("`{who}` is not a player"))),
            Step::Reboot(set) => return self.reboot(set.as_deref()),
            Step::Reload(set) => return self.reload(set.as_deref()),
            Step::Seed(seed) => {
                self.mud.seed(*seed);
                true
            }
            Step::Quirk(name, amount) if self.mud.quirk(name, *amount) => true,
            Step::Quirk(name, _) => return Err(Stop::Invalid(format!("there is no quirk `{name}`"))),
            Step::Panic(calls) => {
                hush_injected_panics();
                control::inject_panic(*calls);
                true
            }
        };
        if done { Ok(()) } else { Err(Stop::Unmet("it is gone".into())) }
    }

    fn name_character(&mut self, name: Option<&String>, id: CharId) {
        if let Some(name) = name {
            self.mud.watch(id);
            self.characters.insert(name.to_lowercase(), (name.clone(), id));
        }
    }

    fn place(&self, place: &Whereabouts) -> Result<Place, Stop> {
        Ok(match place {
            Whereabouts::Room(room) => self.require(Kind::Room, *room).map(|()| Place::Room(*room))?,
            Whereabouts::Carried(who) => Place::Carried(self.present(who)?),
            Whereabouts::Worn(who) => Place::Worn(self.present(who)?),
            Whereabouts::Inside(item) => Place::Inside(self.item(item)?),
        })
    }
}
