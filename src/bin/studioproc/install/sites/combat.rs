//! The hooks for spells and blows.

use crate::install::rule::{Hook, Need::*, Place::*, rule, site};

const SPELL: &str = "skills [ @spell ] . spell_pointer ) ( @_ , @who , @_ , @_ , @vict , @target )";
const CAST_LINE: &str = "if (STUDIOPROC_CAST(@who, @spell, @vict, @target)) @stop";
const NO_SPELL: &str = "if (STUDIOPROC_REFUSES_SPELL(@who, @spell, @vict, @target)) @skip";

pub const CAST: Hook = Hook {
    name: "STUDIOPROC_CAST",
    serves: "CAST",
    sites: &[
        site(Must, &["event_spellcast"], &[rule(&[], Before(SPELL), CAST_LINE)]),
        site(Should, &["do_use", "do_recite"], &[rule(&[], Each(SPELL), CAST_LINE)]),
        site(Should, &["do_quaff", "throw_potion"], &[rule(&[], Each(SPELL), NO_SPELL)]),
        // The current tree can make a wand, a staff or a scroll take time, and then casts from these.
        site(
            Should,
            &["device_adapter::resolve", "device_adapter::area"],
            &[rule(&[], Each("skills [ @spell ] . spell_pointer ( @_ , @who , @_ , @_ , @vict , @target )"), NO_SPELL)],
        ),
        // A staff, or an item's own proc, casts on each person in turn.
        site(
            Should,
            &["cast_as_area"],
            &[rule(
                &[],
                Each(") ( @_ , @_ , @_ , SPELL_TYPE_SPELL , @vict , @target )"),
                "if (STUDIOPROC_REFUSES_SPELL($1, $2, @vict, @target)) @skip",
            )],
        ),
        // A mob that is killed as it starts a spell is reported as not having cast one, and its turn goes on.
        site(May, &["event_mob_mundane"], &[rule(&[], After("MobSpellUp ( $1 )"), "if (!IS_ALIVE($1)) return;")]),
    ],
};

macro_rules! hurt {
    ($type_and_messages:literal) => {
        concat!(
            "if (STUDIOPROC_HURT($1, $2, $3, ",
            $type_and_messages,
            ")) return IS_ALIVE($1) ? (IS_ALIVE($2) ? DAM_NONEDEAD : DAM_VICTDEAD) : (IS_ALIVE($2) ? DAM_CHARDEAD : DAM_BOTHDEAD);"
        )
    };
}

pub const HURT: Hook = Hook {
    name: "STUDIOPROC_HURT",
    serves: "HURT",
    sites: &[
        site(Must, &["melee_damage"], &[rule(&[], AfterGuards, hurt!("0, $5"))]),
        site(Must, &["spell_damage"], &[rule(&[], AfterGuards, hurt!("$4, $6"))]),
    ],
};

const CRIT_LINE: &str = "if (sic == -1) STUDIOPROC_CRIT($1, $2, $3);";

pub const CRIT: Hook = Hook {
    name: "STUDIOPROC_CRIT",
    serves: "CRIT",
    sites: &[site(
        Must,
        &["hit"],
        &[
            rule(&["sic == - 1"], BeforeOutermost("critical_attack ("), CRIT_LINE),
            rule(&["sic == - 1"], BeforeOutermost("SKILL_DEVASTATING_CRITICAL"), CRIT_LINE),
            rule(&[], BeforeOutermost("sic == - 1"), CRIT_LINE),
        ],
    )],
};

pub const FIGHT: Hook = Hook {
    name: "STUDIOPROC_FIGHT",
    serves: "AGGRO at the moment that a fight starts; it comes with the first round instead",
    sites: &[site(
        Must,
        &["set_fighting"],
        &[
            rule(&[], After("GET_OPPONENT ( $1 ) = @vict ;"), "STUDIOPROC_FIGHT($1, @vict);"),
            rule(&[], After("$1 -> specials . fighting = @vict ;"), "STUDIOPROC_FIGHT($1, @vict);"),
        ],
    )],
};
