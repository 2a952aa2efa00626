//! The steps that bring in the game's rules: the other side, what hides or disables somebody, other shapes,
//! lost links and pets.

/// Zed is an enemy of the other players.
#[rustfmt::skip]
pub const RULES: &[(&str, &str)] = &[
    ("upset", "@enemy|@enemy|@enemy|set @anyone @hiding|unset @anyone @hiding|set @npc @helpless|\
        set Bob @helpless|set Ann @helpless\nAnn> @command\n@step\n@recovery|relog Bob|@mortal> return|\
        morph @mortal @mob|morph Ann @mob\nAnn> @command\nAnn> @command\nAnn> return|set @mortal linkdead|\
        unset @mortal linkdead|\
        spawn @mob in 100 as rat pet @mortal\nrat> @command|spawn 110 in 100 as guard pet Ann\nguard> kill @npc\nround"),
    ("enemy", "player Zed in 100 hp 200 hits 5 side evil race troll|player Zed in 100 side undead invisible|\
        Zed> @command|Zed> @command|relog Zed\nteleport Zed 100|Zed> kill @mortal"),
    ("mortal", "Ann|Bob|Zed"),
    ("hiding", "invisible|hidden|blind|see_invisible|infravision|silenced|flying"),
    ("helpless", "asleep|paralysed|unconscious|bound|stunned|dying"),
    ("recovery", "unset Ann asleep\nunset Ann paralysed\nunset Ann unconscious\nunset Ann bound\nunset Ann stunned\n\
        unset Ann dying\nAnn> stand"),
];
