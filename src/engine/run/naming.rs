//! The one rule on names: each reader is told only what the host would tell them.

use smallvec::SmallVec;

use crate::engine::Cx;
use crate::engine::run::line::Line;
use crate::engine::scene::{KnownTo, Name};
use crate::engine::whereabouts::is_alive;
use crate::lang::*;
use crate::world::{Char, Thing, World};

/// Whose eyes a name is seen with.
#[derive(Clone, Copy)]
pub enum View {
    Reader(Char),
    /// Speech gives the name that the speaker sees, but not to the other side of the racewar.
    Overheard {
        speaker: Char,
        listener: Char,
    },
    /// What this one sees and may pass on to anybody at all, so a player goes by their race.
    Public(Char),
    /// For a command of theirs that has to find whoever is named. Nobody reads it.
    Doer(Char),
}

enum Gap {
    Present(Thing),
    /// Without its article.
    Bare(Thing),
    Gone(Box<Name>),
}

/// Text with gaps for names, so that everything else in it is worked out only once for all its readers.
#[derive(Default)]
pub struct Message {
    pub line: Line,
    /// Each with its place in the line.
    names: SmallVec<[(usize, Gap); 2]>,
    /// It is a sentence that opens with a placeholder.
    pub capital: bool,
}

impl Message {
    pub fn sentence() -> Self {
        Self { capital: true, ..Self::default() }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.line.push(bytes);
    }

    pub fn push_name(&mut self, thing: Thing) {
        self.names.push((self.line.bytes().len(), Gap::Present(thing)));
    }

    pub fn push_bare_name(&mut self, thing: Thing) {
        self.names.push((self.line.bytes().len(), Gap::Bare(thing)));
    }

    pub fn push_lasting_name(&mut self, name: &Name) {
        self.names.push((self.line.bytes().len(), Gap::Gone(Box::new(name.clone()))));
    }

    pub fn has_names(&self) -> bool {
        !self.names.is_empty()
    }
}

impl<W: World> Cx<'_, W> {
    /// The message as it is read. `view` is given the text before each name.
    pub fn fill_in(&self, message: &Message, view: impl Fn(&[u8]) -> View) -> Line {
        let (mut line, mut done, mut capital) = (Line::default(), 0, message.capital);
        let text = message.line.bytes();
        for &(at, ref named) in &message.names {
            line.push(&text[done..at]);
            let opens_line = || matches!(view(b""), View::Reader(_)) && colour::skip_codes(&text[..at]).is_empty();
            let start = line.bytes().len();
            match named {
                Gap::Present(thing) => self.push_name(&mut line, *thing, view(&text[..at])),
                Gap::Bare(thing) => {
                    let mut name = Line::default();
                    self.push_name(&mut name, *thing, view(&text[..at]));
                    line.push(&colour::without_article(name.bytes()));
                }
                Gap::Gone(name) => self.push_lasting_name(&mut line, name, view(&text[..at])),
            }
            capital |= opens_line() && line.bytes()[start..] != *self.own_name(named);
            done = at;
        }
        line.push(&text[done..]);
        if capital {
            line.capitalise();
        }
        line
    }

    fn own_name<'g>(&'g self, gap: &'g Gap) -> &'g [u8] {
        match gap {
            Gap::Present(thing) | Gap::Bare(thing) => self.name_of(*thing),
            Gap::Gone(name) => &name.text,
        }
    }

    fn name_of(&self, thing: Thing) -> &[u8] {
        self.w.name(thing).unwrap_or(b"something")
    }

    fn push_name(&self, line: &mut Line, thing: Thing, view: View) {
        // The host writes "A Troll" for the start of a sentence.
        let mut push = |name: &[u8]| match name {
            [b'A', rest @ ..] if (rest.starts_with(b" ") || rest.starts_with(b"n ")) && name != self.name_of(thing) => {
                line.push(b"a");
                line.push(rest);
            }
            _ => line.push(name),
        };
        match (thing, view) {
            (Thing::Char(ch), View::Reader(seer @ reader) | View::Overheard { speaker: seer, listener: reader })
                if self.are_enemies_parted_by_death(reader, ch) && self.w.can_see(seer, ch) =>
            {
                self.w.race_name(ch, push)
            }
            (Thing::Char(ch), View::Overheard { speaker, listener }) => {
                let is_secret = self.w.is_enemy(listener, ch) && self.w.can_see(speaker, ch);
                self.w.seen_name(thing, if is_secret { listener } else { speaker }, push);
            }
            (Thing::Char(ch), View::Reader(viewer) | View::Doer(viewer)) if ch == viewer => push(self.name_of(thing)),
            (Thing::Char(ch), View::Public(viewer) | View::Doer(viewer))
                if ch != viewer && !self.w.can_see(viewer, ch) =>
            {
                push(b"someone")
            }
            (Thing::Char(ch), View::Public(_)) if self.w.is_player(ch) => self.w.race_name(ch, push),
            (Thing::Char(_), View::Public(_) | View::Doer(_)) | (Thing::Room(_) | Thing::Zone(_), _) => {
                push(self.name_of(thing))
            }
            (
                _,
                View::Reader(viewer)
                | View::Overheard { speaker: viewer, .. }
                | View::Public(viewer)
                | View::Doer(viewer),
            ) => {
                self.w.seen_name(thing, viewer, push);
            }
        }
    }

    /// The host takes the dead for nobody's enemies, because it never names them. A `KILL` trigger may.
    fn are_enemies_parted_by_death(&self, reader: Char, ch: Char) -> bool {
        let is_mortal = |ch| self.w.char(ch).is_some_and(|facts| !facts.staff);
        let at_war = || self.w.player_side(reader).is_some_and(|side| Some(side) != self.w.player_side(ch));
        let both_live = is_alive(self.w, reader) && is_alive(self.w, ch);
        !both_live && is_mortal(reader) && is_mortal(ch) && self.w.is_player(ch) && at_war()
    }

    /// For when its owner has gone, and the host can no longer say who may know it.
    pub fn lasting_name(&self, thing: Thing) -> Option<Name> {
        let known_to = match thing {
            Thing::Char(ch) if self.w.is_player(ch) && self.w.is_concealed(ch) => KnownTo::Nobody,
            Thing::Char(ch) if self.w.is_player(ch) => self.w.player_side(ch).map_or(KnownTo::Nobody, KnownTo::Side),
            _ => KnownTo::All,
        };
        Some(Name { text: SmallVec::from_slice(self.w.name(thing)?), known_to })
    }

    fn push_lasting_name(&self, line: &mut Line, name: &Name, view: View) {
        let is_known = match (name.known_to, view) {
            (KnownTo::Side(side), View::Reader(ch) | View::Overheard { listener: ch, .. }) => {
                self.w.player_side(ch) == Some(side)
            }
            (known_to, _) => known_to == KnownTo::All,
        };
        line.push(if is_known { &name.text } else { b"someone" });
    }
}
