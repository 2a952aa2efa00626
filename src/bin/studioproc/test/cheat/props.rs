//! What the cheats bring into a scenario's world, and the words by which they name what is there.

use std::collections::HashSet;
use std::path::Path;

use studioproc::scenario::{Play, Scenario, Step};
use studioproc::stub::{Room, World, without_colour};

use super::script::Line;

/// Words that the MUD skips in a command, or that name too much.
const FILLERS: [&[u8]; 12] =
    [b"a", b"an", b"the", b"of", b"in", b"from", b"with", b"on", b"at", b"to", b"some", b"all"];

pub struct Props<'a> {
    /// The scenario's own world, then a checkout's.
    layers: Vec<&'a World>,
    /// Of both the bag and the beast.
    pub vnum: i32,
    /// The names of the second player, of the beast that serves as pet or mount, and of a mob that is to be killed.
    pub accomplice: String,
    pub beast: String,
    pub giver: String,
}

impl<'a> Props<'a> {
    /// The keywords of the bag and the beast. No real zone has them.
    pub const BAG: &'static str = "swagbag";
    pub const BEAST: &'static str = "packmule";

    pub fn new(layers: Vec<&'a World>, play: &Play) -> Self {
        let vnums = layers.iter().flat_map(|world| {
            world.mobs.iter().map(|mob| mob.vnum).chain(world.objects.iter().map(|object| object.vnum))
        });
        let used: HashSet<_> = vnums.collect();
        let names = play.steps.iter().filter_map(|written| match &written.step {
            Step::Player { name, .. } | Step::Name { name, .. } | Step::Spawn { name: Some(name), .. } => Some(name),
            _ => None,
        });
        let taken: HashSet<_> = names.map(|name| name.to_lowercase()).collect();
        let unused = |name: &str| {
            let mut name = name.to_owned();
            while taken.contains(&name.to_lowercase()) {
                name.push('x');
            }
            name
        };
        let vnum = (99..).find(|vnum| !used.contains(vnum)).unwrap_or_default();
        Self { layers, vnum, accomplice: unused("Eve"), beast: unused("mule"), giver: unused("giver") }
    }

    pub fn world_lines(&self) -> [String; 2] {
        let vnum = self.vnum;
        [format!("obj {vnum} \"a {}\" container", Self::BAG), format!("mob {vnum} \"a {}\"", Self::BEAST)]
    }

    /// A scenario of that one play, whose world has the props too.
    pub fn added_to(&self, scenario: &Scenario, play: &Play) -> Result<(Scenario, Play), String> {
        let text = format!("== world\n{}\n", self.world_lines().join("\n"));
        let mut staged = Scenario::parse(text.as_bytes(), Path::new("")).map_err(|errors| errors[0].to_string())?;
        if let Some(own) = scenario.worlds.get(play.world) {
            let props = std::mem::replace(&mut staged.worlds[0].world, own.world.clone());
            staged.worlds[0].world.mobs.extend(props.mobs);
            staged.worlds[0].world.objects.extend(props.objects);
        }
        (staged.triggers, staged.sets) = (scenario.triggers.clone(), scenario.sets.clone());
        Ok((staged, Play { world: 0, ..play.clone() }))
    }

    pub fn is_safe(&self, vnum: i32) -> bool {
        let mut rooms = self.layers.iter().flat_map(|world| &world.rooms);
        rooms.find(|room| room.vnum == vnum).is_some_and(|room| room.flags & Room::SAFE != 0)
    }

    /// An object's short description and keywords.
    fn object(&self, vnum: i32) -> Option<(&[u8], &[u8])> {
        let mut objects = self.layers.iter().flat_map(|world| &world.objects);
        objects.find(|object| object.vnum == vnum).map(|object| (&object.short[..], &object.keywords[..]))
    }

    fn mob(&self, vnum: i32) -> Option<(&[u8], &[u8])> {
        let mut mobs = self.layers.iter().flat_map(|world| &world.mobs);
        mobs.find(|mob| mob.vnum == vnum).map(|mob| (&mob.short[..], &mob.keywords[..]))
    }

    pub fn object_name(&self, vnum: i32) -> String {
        shown(self.object(vnum), vnum)
    }

    pub fn mob_name(&self, vnum: i32) -> String {
        shown(self.mob(vnum), vnum)
    }

    /// A word for that object, if possible one that none of the others answers to.
    pub fn object_word(&self, vnum: i32, others: &[i32]) -> Vec<u8> {
        keyword(vnum, others, |vnum| self.object(vnum))
    }

    pub fn mob_word(&self, vnum: i32, others: &[i32]) -> Vec<u8> {
        keyword(vnum, others, |vnum| self.mob(vnum))
    }
}

fn shown(found: Option<(&[u8], &[u8])>, vnum: i32) -> String {
    let short = found.map(|(short, _)| String::from_utf8_lossy(&without_colour(short)).into_owned());
    format!("{} (#{vnum})", short.unwrap_or_default().replace(char::is_control, " "))
}

fn keyword<'a>(vnum: i32, others: &[i32], find: impl Fn(i32) -> Option<(&'a [u8], &'a [u8])>) -> Vec<u8> {
    let words = |vnum| {
        let keywords = find(vnum).map_or(&[][..], |(_, keywords)| keywords);
        keywords.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty() && !FILLERS.contains(word))
    };
    let is_own = |word: &&[u8]| others.iter().all(|&other| other == vnum || words(other).all(|theirs| theirs != *word));
    // A player would use the noun, which as a rule ends the short description.
    let short = find(vnum).map(|(short, _)| without_colour(short).to_ascii_lowercase()).unwrap_or_default();
    let place = |word: &[u8]| short.rsplit(u8::is_ascii_whitespace).position(|theirs| theirs == word);
    words(vnum).min_by_key(|word| (!is_own(word), place(word).unwrap_or(usize::MAX))).unwrap_or_default().into()
}

/// A step that a cheat adds.
pub fn added(step: impl Into<Vec<u8>>) -> Line {
    Line::Added(step.into())
}

/// The step in which somebody types these words.
pub fn typing(who: &str, words: &[&[u8]]) -> Vec<u8> {
    [who.as_bytes(), b"> ", &words.join(&b' ')].concat()
}
