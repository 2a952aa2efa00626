//! The kinds of cheating that are tried.

use super::script::Script;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    Repeat,
    Drop,
    Give,
    Bag,
    Wear,
    Underpay,
    Leave,
    Sleep,
    Invisible,
    Relog,
    Steal,
    Kill,
    Respawn,
    Reboot,
    Pet,
    Group,
    Second,
    Flee,
    Follow,
    Ride,
    Open,
}

impl Trick {
    /// The simplest first, since the first that works is the one shown.
    pub const ALL: [Self; 21] = {
        use Trick::*;
        [
            Repeat, Drop, Give, Bag, Wear, Underpay, Leave, Sleep, Invisible, Relog, Steal, Kill, Respawn, Reboot, Pet,
            Group, Second, Flee, Follow, Ride, Open,
        ]
    };

    /// Its name in an `allow` comment, and what the player does.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Repeat => ("repeat", "doing it again"),
            Self::Drop => ("drop", "dropping the price"),
            Self::Give => ("give", "handing the price to a group mate"),
            Self::Bag => ("bag", "putting things in a bag"),
            Self::Wear => ("wear", "wearing things, or taking them off"),
            Self::Underpay => ("underpay", "paying with something worthless"),
            Self::Leave => ("leave", "walking away"),
            Self::Sleep => ("sleep", "falling asleep"),
            Self::Invisible => ("invisible", "being invisible"),
            Self::Relog => ("relog", "logging out and in"),
            Self::Reboot => ("reboot", "waiting for a reboot"),
            Self::Respawn => ("respawn", "killing the giver and asking the next one"),
            Self::Steal => ("steal", "stealing the price back"),
            Self::Kill => ("kill", "killing whoever took the price"),
            Self::Pet => ("pet", "using a pet"),
            Self::Group => ("group", "bringing a group mate"),
            Self::Second => ("second", "bringing a second player"),
            Self::Flee => ("flee", "fleeing"),
            Self::Follow => ("follow", "following somebody"),
            Self::Ride => ("ride", "riding"),
            Self::Open => ("open", "opening the door by hand"),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn deed(self) -> &'static str {
        self.words().1
    }
}

/// An honest play with one trick in it.
#[derive(Clone)]
pub struct Variation {
    pub trick: Trick,
    pub script: Script,
    /// Whether it ends by asking again.
    pub repeats: bool,
}

impl Variation {
    /// Its own trick, and the simpler ones that it includes. Where one of those works, so would it.
    pub fn tricks(&self) -> impl Iterator<Item = Trick> {
        let kills = self.trick == Trick::Respawn;
        [Some(self.trick), self.repeats.then_some(Trick::Repeat), kills.then_some(Trick::Kill)].into_iter().flatten()
    }
}
