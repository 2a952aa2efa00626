//! What a word needs of its event, and what else a line relies on.

use super::{Counter, Event, Role, Trigger, Who};

/// Something that only some events have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Item,
    Victim,
    Killer,
    Attacker,
    Amount,
    DamageType,
    Blow,
    Direction,
    Move,
    Argument,
    Verb,
    Spell,
    Activity,
}

impl Need {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Victim => "victim",
            Self::Killer => "killer",
            Self::Attacker => "attacker",
            Self::Amount => "amount",
            Self::DamageType => "type of damage",
            Self::Blow => "blow",
            Self::Direction => "direction",
            Self::Move => "kind of move",
            Self::Argument => "typed argument",
            Self::Verb => "verb",
            Self::Spell => "spell",
            Self::Activity => "activity",
        }
    }

    pub fn is_met_in(self, event: Event) -> bool {
        use Event::*;
        match self {
            Self::Item => event.has_item(),
            Self::Victim => event.has_victim(),
            Self::Killer => matches!(event, Kill | Death),
            Self::Attacker => matches!(event, Damaged | Hurt | Hit | Crit),
            Self::Amount => matches!(event, Bribe | Damaged | Hurt),
            Self::DamageType | Self::Blow => matches!(event, Damaged | Hurt),
            Self::Direction => matches!(event, Cmd | Door) || Self::Move.is_met_in(event),
            Self::Move => matches!(event, Barrier | Admit | Leave | Enter | Moved),
            Self::Argument => matches!(event, Cmd | Verb | Speech | Ask | Act),
            Self::Verb => matches!(event, Cmd | Verb | Door | Get | Drop | Wear | Remove | Consume | Offer),
            Self::Spell => matches!(event, Cast | Damaged | Hurt),
            Self::Activity => matches!(event, Start | Turn | Finish | Cancel),
        }
    }

    /// Whether a line that lacks it is an error. Without one of the others it loads, and `check` warns.
    pub fn is_strict(self) -> bool {
        matches!(self, Self::Item | Self::Victim | Self::Killer | Self::Attacker)
    }
}

/// What the parser saw a line rely on. The warnings read these, so a new word needs no case of its own in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// The role is that of the action, condition or placeholder that is about them.
    Character(Role, Who),
    Reads(Counter),
    Writes(Counter),
    /// A word needs what the event lacks. The span is its first byte in the line, and the one after its last.
    Lacks {
        role: Role,
        word: &'static str,
        need: Need,
        span: (usize, usize),
    },
}

#[derive(Debug)]
struct Noted {
    /// The line of its trigger's `T`.
    trigger: u32,
    line: u32,
    what: Use,
}

/// Every [`Use`], in the order of the file.
#[derive(Debug, Default)]
pub struct Uses(Vec<Noted>);

impl Uses {
    pub(super) fn note(&mut self, trigger: u32, line: u32, what: Use) {
        self.0.push(Noted { trigger, line, what });
    }

    /// Each with its line.
    pub fn of(&self, trigger: &Trigger) -> impl Iterator<Item = (u32, Use)> + use<'_> {
        let (start, line) = (self.0.partition_point(|found| found.trigger < trigger.line), trigger.line);
        self.0[start..].iter().take_while(move |found| found.trigger == line).map(|found| (found.line, found.what))
    }
}
