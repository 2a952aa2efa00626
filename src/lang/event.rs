//! The events, and what each one offers to its triggers.

use super::values::{Kind, Named, words};

words!(
    /// In the order of `studioproc_hook`. The word is the macro's name after `STUDIOPROC_`.
    Hook {
        Walk "WALK", Teleport "TELEPORT", Arrived "ARRIVED", Get "GET", Drop "DROP", Wear "WEAR",
        Remove "REMOVE", Consume "CONSUME", Offer "OFFER", Bribe "BRIBE", Door "DOOR", Cast "CAST",
        Hurt "HURT", Crit "CRIT", Fight "FIGHT", Act "ACT", Command "COMMAND", Reset "RESET",
        Login "LOGIN", Extract "EXTRACT",
    }
);

impl Hook {
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

pub struct EventInfo {
    /// The record letters that may have it.
    pub on: &'static str,
    /// What follows the event's name.
    pub arguments: &'static str,
    pub about: &'static str,
    offers: u8,
}

const ACTOR: u8 = 1;
const VICTIM: u8 = 2;
const ITEM: u8 = 4;
const BLOCK: u8 = 8;

macro_rules! events {
    ($($variant:ident $word:literal $on:literal $arguments:literal [$($offer:ident)*] $about:literal;)+) => {
        words!(Event { $($variant $word),+ });
        const EVENTS: &[EventInfo] =
            &[$(EventInfo { on: $on, arguments: $arguments, about: $about, offers: 0 $(| $offer)* }),+];
    };
}

// An event's word is part of the keys of saved state.
events! {
    Cmd "CMD" "MOR" "<verb|any> [keyword ...]" [ACTOR BLOCK] "The verb was typed here, with any of the keywords in its argument.";
    Verb "VERB" "MOR" "<word> [keyword ...]" [ACTOR BLOCK] "A word that is no command of the MUD was typed here.";
    Speech "SPEECH" "MOR" "<keyword ...>" [ACTOR] "A player said any of the keywords.";
    Ask "ASK" "M" "<keyword ...>" [ACTOR] "A player asked, told or whispered any of the keywords to this mob.";
    Act "ACT" "M" "<keyword ...>" [ACTOR VICTIM ITEM] "The mob saw an action or social with any of the keywords.";
    Give "GIVE" "M" "<ovnum|any>" [ACTOR VICTIM ITEM] "The mob was handed that object.";
    Offer "OFFER" "MO" "[ovnum]" [ACTOR VICTIM ITEM BLOCK] "The mob is about to be given an object, or this object is about to be given.";
    Bribe "BRIBE" "M" "<copper>" [ACTOR VICTIM] "The mob was given at least that much money.";
    Get "GET" "O" "" [ACTOR ITEM BLOCK] "This object is about to be picked up.";
    Drop "DROP" "OR" "" [ACTOR ITEM BLOCK] "This object, or any object in this room, is about to be dropped.";
    Wear "WEAR" "O" "" [ACTOR ITEM BLOCK] "This object is about to be worn, wielded or held.";
    Remove "REMOVE" "O" "" [ACTOR ITEM BLOCK] "This object is about to be taken off.";
    Consume "CONSUME" "O" "" [ACTOR ITEM BLOCK] "This object is about to be eaten, drunk from or quaffed.";
    Search "SEARCH" "O" "" [ACTOR ITEM BLOCK] "This object was found by `search`.";
    Decay "DECAY" "O" "" [ITEM BLOCK] "This object's timer ran out, wherever it is.";
    Door "DOOR" "MR" "[open|close|lock|unlock|pick ...]" [ACTOR BLOCK] "A door here is about to be worked.";
    Cast "CAST" "MOR" "['<spell>']" [ACTOR VICTIM ITEM BLOCK] "A spell is about to take effect on this mob or object, or in this room.";
    Barrier "BARRIER" "MOR" "<dir|any>" [ACTOR BLOCK] "Stops those on its `deny` list, and not on its `allow` list, from going that way on foot.";
    Admit "ADMIT" "MOR" "[kind ...]" [ACTOR BLOCK] "Somebody is about to arrive here.";
    Leave "LEAVE" "MOR" "[kind ...]" [ACTOR BLOCK] "Somebody is about to leave here.";
    Enter "ENTER" "MOR" "[kind ...|any]" [ACTOR BLOCK] "Somebody else arrived; without kinds, from a direction.";
    Moved "MOVED" "MO" "[kind ...]" [ACTOR] "This mob, or whoever has this object, moved.";
    Empty "EMPTY" "R" "" [ACTOR] "The last player left this room.";
    Aggro "AGGRO" "M" "" [ACTOR] "The mob's fight began.";
    Fight "FIGHT" "M" "" [ACTOR BLOCK] "A combat round.";
    HpBelow "HPBELOW" "M" "<1-99>" [ACTOR BLOCK] "The first round below that percentage of hit points; again only after full health.";
    Damaged "DAMAGED" "MO" "[melee|spell|any]" [ACTOR VICTIM BLOCK] "The mob, or this object's wearer, is about to be struck at.";
    Hurt "HURT" "MO" "[melee|spell|any]" [ACTOR VICTIM BLOCK] "Damage has landed on the mob, or on this object's wearer, and is about to be mitigated.";
    Hit "HIT" "O" "" [ACTOR VICTIM ITEM] "This wielded weapon struck.";
    Crit "CRIT" "MO" "" [ACTOR VICTIM ITEM] "The mob, or this weapon, scored a critical hit.";
    Kill "KILL" "MOR" "" [ACTOR VICTIM] "The mob, this object's wearer or somebody in this room killed.";
    Death "DEATH" "M" "" [ACTOR BLOCK] "The mob died.";
    Peace "PEACE" "M" "" [] "The mob's fight ended, and it lives.";
    Pulse "PULSE" "MOR" "[n]" [] "Every n-th tick of about 7.5 seconds.";
    Hour "HOUR" "MOR" "<0-23|any>" [] "The game hour changed.";
    Repop "REPOP" "MOR" "" [] "This instance was created; for a room, once at boot.";
    Reset "RESET" "R" "" [] "This room's zone reset.";
    Login "LOGIN" "R" "" [ACTOR] "A player entered the game here.";
    Signal "SIGNAL" "MOR" "<name>" [ACTOR] "A `signal` action named it.";
    Activity "ACTIVITY" "MOR" "<name>" [ACTOR] "Declares a long action that `begin` starts.";
    Start "START" "MOR" "<activity>" [ACTOR] "Somebody began or resumed the activity.";
    Turn "TURN" "MOR" "<activity>" [ACTOR] "A second of the activity passed.";
    Finish "FINISH" "MOR" "<activity>" [ACTOR] "The activity's work is done.";
    Cancel "CANCEL" "MOR" "<activity>" [ACTOR] "The activity stopped unfinished.";
    Like "LIKE" "MOR" "<vnum>" [] "This record also has the triggers of that record.";
    Also "ALSO" "MOR" "<vnum|vnum-vnum|zone> ..." [] "Those others of its letter have this record's triggers too, each with state of its own.";
}

impl Event {
    pub const fn bit(self) -> u64 {
        1 << self as u64
    }

    pub fn info(self) -> &'static EventInfo {
        &EVENTS[self as usize]
    }

    pub fn allowed_on(self, kind: Kind) -> bool {
        self.info().on.contains(kind.letter())
    }

    pub fn has_actor(self) -> bool {
        self.info().offers & ACTOR != 0
    }

    pub fn has_victim(self) -> bool {
        self.info().offers & VICTIM != 0
    }

    pub fn has_item(self) -> bool {
        self.info().offers & ITEM != 0
    }

    /// Whether `block` changes anything.
    pub fn can_block(self) -> bool {
        self.info().offers & BLOCK != 0
    }
}
