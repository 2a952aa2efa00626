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
    /// Which table of the reference it belongs to.
    pub topic: &'static str,
    /// Who the actor is; empty if there is none.
    pub actor: &'static str,
    /// What `block` does; empty if nothing.
    pub block: &'static str,
    /// As for a [`Keyword`](super::Keyword).
    pub examples: &'static str,
    offers: u8,
}

const VICTIM: u8 = 1;
const ITEM: u8 = 2;

macro_rules! events {
    ($($variant:ident $word:literal $on:literal $arguments:literal [$($offer:ident)*]
        in $topic:literal, actor $actor:literal, block $block:literal, as $examples:literal, $about:literal;)+) => {
        words!(Event { $($variant $word),+ });
        const EVENTS: &[EventInfo] =
            &[$(EventInfo {
                on: $on, arguments: $arguments, about: $about, topic: $topic, actor: $actor, block: $block,
                examples: $examples, offers: 0 $(| $offer)*
            }),+];
    };
}

// An event's word is part of the keys of saved state.
events! {
    Cmd "CMD" "MOR" "<verb[,verb]...|any> [keyword ...]" [] in "words", actor "the typist", block "swallows it", as "CMD @verb|CMD @verb|CMD any|CMD pull,east,get|CMD @verb @word",
        "One of those commands is typed here, with any of the keywords in its argument. The verb may be abbreviated.";
    Verb "VERB" "MOR" "<word[,word]...> [keyword ...]" [] in "words", actor "the typist", block "always swallowed", as "VERB xyzzy|VERB plugh,xyzzy",
        "A word that is no command of the MUD was typed here.";
    Speech "SPEECH" "MOR" "<keyword ...>" [] in "words", actor "the speaker", block "", as "SPEECH @word|SPEECH *",
        "A player says one. The room hears first, then mobs, the floor, and the speaker's inventory and equipment, unless the speaker leaves or dies.";
    Ask "ASK" "M" "<keyword ...>" [] in "words", actor "who asked", block "", as "ASK @word",
        "A player asks, tells or whispers one to this mob. It fires after they see their own line, and `${arg}` leaves out the mob's name.";
    Act "ACT" "M" "<keyword ...>" [VICTIM ITEM] in "words", actor "who did it", block "", as "ACT @word",
        "The mob sees an action or social with any of the keywords.";
    Give "GIVE" "M" "<ovnum|any>" [VICTIM ITEM] in "things", actor "the giver", block "", as "GIVE any|GIVE @obj",
        "The mob was handed that object.";
    Offer "OFFER" "MO" "[ovnum]" [VICTIM ITEM] in "things", actor "the giver", block "refuses", as "OFFER|OFFER @obj",
        "The mob is about to be given an object, or this object is about to be given.";
    Bribe "BRIBE" "M" "<copper>" [VICTIM] in "things", actor "the giver", block "", as "BRIBE 2",
        "The mob was given at least that much money.";
    Get "GET" "O" "" [ITEM] in "things", actor "who does it", block "refuses", as "GET",
        "This object is about to be picked up.";
    Drop "DROP" "OR" "" [ITEM] in "things", actor "who does it", block "refuses", as "DROP",
        "This object, or any object in this room, is about to be dropped.";
    Wear "WEAR" "O" "" [ITEM] in "things", actor "who does it", block "refuses", as "WEAR",
        "This object is about to be worn, wielded or held. Putting something else on them gives that up.";
    Remove "REMOVE" "O" "" [ITEM] in "things", actor "who does it", block "refuses", as "REMOVE",
        "This object is about to be taken off.";
    Consume "CONSUME" "O" "" [ITEM] in "things", actor "who does it", block "refuses", as "CONSUME",
        "This object is about to be eaten, drunk from or quaffed.";
    Search "SEARCH" "O" "" [ITEM] in "things", actor "the searcher", block "hides the MUD's message", as "SEARCH",
        "This object was found by `search`.";
    Decay "DECAY" "O" "" [ITEM] in "things", actor "", block "hides the MUD's message", as "DECAY",
        "This object's timer ran out, wherever it is.";
    Door "DOOR" "MR" "[open|close|lock|unlock|pick ...]" [] in "things", actor "who does it", block "refuses", as "DOOR|DOOR open lock",
        "A door here is about to be worked.";
    Cast "CAST" "MOR" "['<spell>']" [VICTIM ITEM] in "things", actor "the caster", block "cancels", as "CAST|CAST @castable",
        "A spell is about to take effect on this mob or object, or in this room.";
    Barrier "BARRIER" "MOR" "<dir|any>" [] in "movement", actor "who moves", block "always refuses", as "BARRIER @dir|BARRIER any",
        "Stops those on its `deny` list, and not on its `allow` list, from going that way on foot.";
    Admit "ADMIT" "MOR" "[kind ...]" [] in "movement", actor "who moves", block "refuses", as "ADMIT@vias",
        "Somebody is about to arrive here.";
    Leave "LEAVE" "MOR" "[kind ...]" [] in "movement", actor "who moves", block "refuses", as "LEAVE@vias|LEAVE",
        "Somebody is about to leave here. On a room and without kinds it needs no hook.";
    Enter "ENTER" "MOR" "[kind ...|any]" [] in "movement", actor "who moves", block "hides the arrival from later mobs, without hooks", as "ENTER@vias|ENTER",
        "Somebody else arrived. Without kinds: on foot, by portal, dragged or summoned, and it needs no hook.";
    Moved "MOVED" "MO" "[kind ...]" [] in "movement", actor "who moves", block "", as "MOVED@vias",
        "This mob, or whoever has this object, moved.";
    Empty "EMPTY" "R" "" [] in "movement", actor "who left", block "", as "EMPTY",
        "The last player left this room.";
    Aggro "AGGRO" "M" "" [] in "fighting", actor "the opponent", block "", as "AGGRO",
        "The mob's fight began.";
    Fight "FIGHT" "M" "" [] in "fighting", actor "the opponent", block "skips the mob's own tactics", as "FIGHT",
        "A combat round.";
    HpBelow "HPBELOW" "M" "<1-99>" [] in "fighting", actor "the opponent", block "as `FIGHT`", as "HPBELOW 90",
        "After `FIGHT`, in the first round below that percentage of hit points. It is spent even if its gates fail, until the mob is back at full health.";
    Damaged "DAMAGED" "MO" "[melee|spell|any]" [VICTIM] in "fighting", actor "the attacker; on an object, the wearer", block "cancels the blow", as "DAMAGED@mode",
        "The mob, or this object's wearer, is about to be struck at.";
    Hurt "HURT" "MO" "[melee|spell|any]" [VICTIM] in "fighting", actor "the attacker", block "cancels", as "HURT@mode",
        "Damage has landed on the mob, or on this object's wearer, and is about to be mitigated. Only the first trigger that fires gets the hit. Damage from triggers does not count.";
    Hit "HIT" "O" "" [VICTIM ITEM] in "fighting", actor "the one struck", block "", as "HIT",
        "This wielded weapon struck. The wielder is `holder`.";
    Crit "CRIT" "MO" "" [VICTIM ITEM] in "fighting", actor "the one struck", block "", as "CRIT",
        "The mob, or this weapon, scored a critical hit.";
    Kill "KILL" "MOR" "" [VICTIM] in "fighting", actor "on a mob the victim, else the killer", block "", as "KILL",
        "The mob, this object's wearer or somebody in this room killed; in that order.";
    Death "DEATH" "M" "" [] in "fighting", actor "the killer, or a pet's master who is here", block "leaves no corpse", as "DEATH",
        "The mob died.";
    Peace "PEACE" "M" "" [] in "fighting", actor "", block "", as "PEACE",
        "The mob's fight, and its summons', ended, and it lives. Reset a boss here.";
    Pulse "PULSE" "MOR" "[n]" [] in "time", actor "", block "", as "PULSE|PULSE 2",
        "Every n-th tick, the first at a random offset. A tick is about 7.5 seconds.";
    Hour "HOUR" "MOR" "<0-23|any>" [] in "time", actor "", block "", as "HOUR any|HOUR 3",
        "The game hour changed.";
    Repop "REPOP" "MOR" "" [] in "time", actor "", block "", as "REPOP",
        "Once for each new instance, just after it is placed; on a room, once at boot. An item that logs in with its owner is not new.";
    Reset "RESET" "R" "" [] in "time", actor "", block "", as "RESET",
        "This room's zone reset.";
    Login "LOGIN" "R" "" [] in "time", actor "the player", block "", as "LOGIN",
        "A player entered the game here.";
    Signal "SIGNAL" "MOR" "<name>" [ITEM] in "words", actor "the sender's actor", block "", as "SIGNAL @signal|SIGNAL @signal",
        "A `signal` action named it.";
    Activity "ACTIVITY" "MOR" "<name>" [] in "activities", actor "the worker", block "", as "ACTIVITY @activity",
        "Declares a long action that `begin` starts.";
    Start "START" "MOR" "<activity>" [] in "activities", actor "the worker", block "", as "START @activity",
        "Somebody began or resumed the activity.";
    Turn "TURN" "MOR" "<activity>" [] in "activities", actor "the worker", block "", as "TURN @activity",
        "A second of the activity passed.";
    Finish "FINISH" "MOR" "<activity>" [] in "activities", actor "the worker", block "", as "FINISH @activity|FINISH dig",
        "The activity's work is done.";
    Cancel "CANCEL" "MOR" "<activity>" [] in "activities", actor "the worker", block "", as "CANCEL @activity|CANCEL dig",
        "The activity stopped unfinished.";
    Like "LIKE" "MOR" "<vnum>" [] in "sharing", actor "", block "", as "LIKE",
        "This record has the triggers of that one too, with state of its own.";
    Also "ALSO" "MOR" "<vnum|vnum-vnum|zone> ..." [] in "sharing", actor "", block "", as "ALSO",
        "Those others of its letter have this record's triggers too, each with state of its own.";
}

impl Event {
    pub const fn bit(self) -> u64 {
        1 << self as u64
    }

    pub fn info(self) -> &'static EventInfo {
        &EVENTS[self as usize]
    }

    /// The hook that it needs. Those of moves, and `ACTIVITY`, depend on the trigger: see its `hooks`.
    pub fn hook(self) -> Option<Hook> {
        use Event::*;
        Some(match self {
            Barrier | Admit | Leave => Hook::Walk,
            Enter | Moved => Hook::Arrived,
            Verb => Hook::Command,
            Get => Hook::Get,
            Drop => Hook::Drop,
            Wear => Hook::Wear,
            Remove => Hook::Remove,
            Consume => Hook::Consume,
            Offer => Hook::Offer,
            Bribe => Hook::Bribe,
            Door => Hook::Door,
            Cast => Hook::Cast,
            Hurt => Hook::Hurt,
            Crit => Hook::Crit,
            Act => Hook::Act,
            Reset => Hook::Reset,
            Login => Hook::Login,
            Cmd | Speech | Ask | Give | Search | Decay | Empty | Aggro | Fight | HpBelow | Damaged | Hit | Kill => {
                return None;
            }
            Death | Peace | Pulse | Hour | Repop | Signal | Activity | Start | Turn | Finish | Cancel | Like | Also => {
                return None;
            }
        })
    }

    pub fn allowed_on(self, kind: Kind) -> bool {
        self.info().on.contains(kind.letter())
    }

    pub fn has_actor(self) -> bool {
        !self.info().actor.is_empty()
    }

    pub fn has_victim(self) -> bool {
        self.info().offers & VICTIM != 0
    }

    pub fn has_item(self) -> bool {
        self.info().offers & ITEM != 0
    }

    /// Whether `block` changes anything.
    pub fn can_block(self) -> bool {
        !self.info().block.is_empty()
    }
}
