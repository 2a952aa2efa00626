//! Every place in the host that gets a line. `pattern` explains the notation.

use super::place::Place::{
    self, After, AfterGuards, Before, BeforeEither, BeforeOutermost, Callers, Choosing, Each, EachLeadIn, EachMove,
    End, LeadIn, Nowhere, Start,
};
use super::place::Rule;
use Need::{May, Must, Should};

pub struct Site {
    /// The macro or function that the line calls. Each must end up somewhere.
    pub hook: &'static str,
    /// Each that the host has gets the line.
    pub functions: &'static [&'static str],
    pub need: Need,
    /// The first that fits is used.
    pub rules: &'static [Rule],
}

/// What it means when a function is there and no rule fits it.
#[derive(PartialEq, Clone, Copy)]
pub enum Need {
    /// The install stops.
    Must,
    /// A side path stays open, and the install says so.
    Should,
    /// Nothing: the function leaves the deed to another.
    May,
}

const fn rule(when: &'static [&'static str], at: Place, line: &'static str) -> Rule {
    Rule { when, at, line }
}

const fn site(hook: &'static str, need: Need, functions: &'static [&'static str], rules: &'static [Rule]) -> Site {
    Site { hook, functions, need, rules }
}

/// The four calls of the legacy engine, for a tree that lacks them.
pub const DROP_IN: &[Site] = &[
    site(
        "studioproc_boot",
        Must,
        &["boot_db"],
        &[rule(&[], BeforeOutermost("ne_init_events ( )"), "studioproc_boot();")],
    ),
    site(
        "studioproc_speech",
        Must,
        &["say"],
        &[
            rule(&[], After("check_magic_doors ( $1 , @text )"), "studioproc_speech($1, @text);"),
            rule(&[], After("listen_broadcast ( $1 , @text ,"), "studioproc_speech($1, @text);"),
        ],
    ),
    // By now the object may have crumbled or gone to a quest, so look for it without reading it.
    site(
        "studioproc_give",
        Must,
        &["do_give"],
        &[rule(
            &["obj_to_char ( @obj , @vict )"],
            End,
            "for (P_obj sp_held = @vict->carrying; sp_held; sp_held = sp_held->next_content) { if (sp_held == @obj) { studioproc_give(@vict, @obj, $1); break; } }",
        )],
    ),
    site(
        "studioproc_kill",
        Must,
        &["die"],
        &[rule(&[], Choosing("ACT_SPEC_DIE", "make_corpse"), "studioproc_kill($2, $1);")],
    ),
];

const WALK_LINE: &str = "if (STUDIOPROC_WALK($1, $2, EXIT($1, $2)->to_room, $3)) return FALSE;";

/// Part of the plain install in a flat tree, whose rooms cannot refuse a leaver.
pub const WALK: Site = site(
    "STUDIOPROC_WALK",
    Must,
    &["do_simple_move_skipping_procs"],
    &[
        rule(&[], BeforeOutermost("-= need_movement"), WALK_LINE),
        rule(&[], BeforeOutermost("leave_message ("), WALK_LINE),
        rule(&[], BeforeOutermost("char_from_room ("), WALK_LINE),
    ],
);

const TELEPORTS: &[&str] = &[
    "teleport_to",
    "portal_general_internal",
    "spell_teleport",
    "spell_group_teleport",
    "spell_word_of_recall",
    "spell_summon",
    "spell_dimension_door",
    "spell_relocate",
    "cast_plane_shift",
    "spell_shadow_travel",
    "spell_dream_travel",
    "spell_spirit_walk",
    "spell_spirit_jump",
    "spell_windwalk",
    "spell_ethereal_travel",
    "spell_mind_travel",
    "spell_depart",
    "spell_radial_navigation",
    "spell_ethereal_rift",
    "spell_ether_warp",
    "spell_siren_song",
    "do_shift_prime",
    "event_fade",
];
const MOVES: &[Rule] = &[rule(&[], EachMove, "if (STUDIOPROC_TELEPORT(@mover, @destination)) return;")];
/// The first line is for a caller's loop, whose next object a trigger may have taken away.
const GET_INSIDE: &str = "\
if (STUDIOPROC_ON(GET) && !($3 ? OBJ_INSIDE($2) && $2->loc.inside == $3 : OBJ_ROOM($2) && $2->loc.room == $1->in_room)) return;
if (STUDIOPROC_GET($1, $2)) return;";
const DROP: &str = "if (STUDIOPROC_DROP($1, @obj)) @skip";
const CONSUME: &str = "if (STUDIOPROC_CONSUME($1, @obj)) return;";
const SPELL: &str = "skills [ @spell ] . spell_pointer ) ( @_ , @who , @_ , @_ , @vict , @target )";
const CAST: &str = "if (STUDIOPROC_CAST(@who, @spell, @vict, @target)) @stop";
const CRIT: &str = "if (sic == -1) STUDIOPROC_CRIT($1, $2, $3);";
const CLEAR_EXIT: Place = Before("REMOVE_BIT ( EXIT ( $1 , @dir )");
const SET_EXIT: Place = Before("SET_BIT ( EXIT ( $1 , @dir )");

macro_rules! hurt {
    ($type_and_messages:literal) => {
        concat!(
            "if (STUDIOPROC_HURT($1, $2, $3, ",
            $type_and_messages,
            ")) return IS_ALIVE($1) ? (IS_ALIVE($2) ? DAM_NONEDEAD : DAM_VICTDEAD) : (IS_ALIVE($2) ? DAM_CHARDEAD : DAM_BOTHDEAD);"
        )
    };
}

/// The rest of the full install.
pub const HOOKS: &[Site] = &[
    // Movement.
    site("STUDIOPROC_TELEPORT", Should, TELEPORTS, MOVES),
    site(
        "STUDIOPROC_ARRIVED",
        Must,
        &["char_to_room"],
        &[rule(&[], After("$1 -> in_room = $2 ;"), "STUDIOPROC_ARRIVED($1, $3);")],
    ),
    // Doors. A bash opens one and then walks through it.
    site(
        "STUDIOPROC_DOOR",
        Must,
        &["do_open"],
        &[rule(&[], CLEAR_EXIT, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_OPEN)) return;")],
    ),
    site(
        "STUDIOPROC_DOOR",
        Must,
        &["do_close"],
        &[rule(&[], SET_EXIT, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_CLOSE)) return;")],
    ),
    site(
        "STUDIOPROC_DOOR",
        Must,
        &["do_lock"],
        &[rule(&[], SET_EXIT, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_LOCK)) return;")],
    ),
    site(
        "STUDIOPROC_DOOR",
        Must,
        &["do_unlock"],
        &[rule(&[], CLEAR_EXIT, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_UNLOCK)) return;")],
    ),
    site(
        "STUDIOPROC_DOOR",
        Must,
        &["do_pick"],
        &[rule(&[], CLEAR_EXIT, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_PICK)) return;")],
    ),
    site(
        "STUDIOPROC_DOOR",
        Should,
        &["do_doorbash", "do_doorkick"],
        &[rule(
            &["EXIT ( $1 , @dir ) -> to_room"],
            LeadIn("char_from_room ( $1 )"),
            "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_OPEN)) return;",
        )],
    ),
    site(
        "STUDIOPROC_WALK",
        Should,
        &["do_doorbash"],
        &[rule(
            &["EXIT ( $1 , @dir ) -> to_room"],
            LeadIn("char_from_room ( $1 )"),
            "if (STUDIOPROC_WALK($1, @dir, EXIT($1, @dir)->to_room, 0)) return;",
        )],
    ),
    // Objects. Only a `get` that can report a refusal holds the hook itself, and not
    // one that is called back after the database has already changed the owner.
    site(
        "STUDIOPROC_GET",
        Must,
        &["get"],
        &[
            rule(
                &["item_get_rejected", "!item_movement_transaction_submit"],
                BeforeOutermost("ITEM_MONEY"),
                GET_INSIDE,
            ),
            rule(
                &["!item_get_rejected", "!item_movement_transaction_submit"],
                Callers("get ( @who , @obj , @_ , @_ )"),
                "if (STUDIOPROC_GET(@who, @obj)) @skip",
            ),
        ],
    ),
    // A scavenger takes from the floor by itself. Its turns end for good unless it reaches that label.
    site(
        "STUDIOPROC_GET",
        Should,
        &["event_mob_mundane"],
        &[
            rule(
                &["normal :"],
                EachLeadIn("obj_from_room ( @obj )"),
                "if (STUDIOPROC_GET($1, @obj)) { if (IS_ALIVE($1)) goto normal; else return; }",
            ),
            rule(&["!obj_from_room ("], Nowhere, ""),
        ],
    ),
    // A mob that is killed as it starts a spell is reported as not having cast one, and its turn goes on.
    site(
        "STUDIOPROC_CAST",
        May,
        &["event_mob_mundane"],
        &[rule(&[], After("MobSpellUp ( $1 )"), "if (!IS_ALIVE($1)) return;")],
    ),
    site("STUDIOPROC_DROP", Must, &["do_drop"], &[rule(&[], EachLeadIn("obj_from_char ( @obj"), DROP)]),
    site("STUDIOPROC_DROP", Should, &["do_dropalldot"], &[rule(&[], EachLeadIn("obj_from_char ( @obj"), DROP)]),
    site("STUDIOPROC_DROP", Must, &["start_bulk_drop"], &[rule(&[], Before("bulk_drop_object ( $1 , @obj"), DROP)]),
    // Equipment is also put on while a player is restored, in no room. The first line
    // is for a swap, whose REMOVE trigger may have taken the new object away.
    site(
        "STUDIOPROC_WEAR",
        Must,
        &["execute_wear"],
        &[rule(
            &[],
            Start,
            "if (STUDIOPROC_ON(REMOVE) && !OBJ_CARRIED_BY($2, $1)) return;\nif ($1->in_room != NOWHERE && STUDIOPROC_WEAR($1, $2)) return;",
        )],
    ),
    site(
        "STUDIOPROC_WEAR",
        May,
        &["wear"],
        &[rule(&[], EachLeadIn("obj_from_char ( $2"), "if ($1->in_room != NOWHERE && STUDIOPROC_WEAR($1, $2)) @skip")],
    ),
    // A mob tries one slot after another, and `wear all` one object after another, whatever a
    // trigger did to them meanwhile. TRUE ends the mob's search.
    site(
        "STUDIOPROC_WEAR",
        May,
        &["wear"],
        &[rule(&[], Start, "if (STUDIOPROC_ON(WEAR) && $1 && $2 && !OBJ_CARRIED_BY($2, $1)) return TRUE;")],
    ),
    // Its callers have a message for each of their own results, and none for -1.
    site(
        "STUDIOPROC_REMOVE",
        Must,
        &["remove_item"],
        &[rule(&[], LeadIn("unequip_char ( $1 , $3 )"), "if (STUDIOPROC_REMOVE($1, $2)) return -1;")],
    ),
    site(
        "STUDIOPROC_REMOVE",
        May,
        &["do_remove"],
        &[rule(
            &[],
            EachLeadIn("unequip_char ( $1 , @slot )"),
            "if (STUDIOPROC_REMOVE($1, $1->equipment[@slot])) @skip",
        )],
    ),
    // Otherwise `remove all` would tell a player whose every item refused that they wear nothing.
    site(
        "STUDIOPROC_REMOVE",
        May,
        &["do_remove"],
        &[rule(
            &["naked = FALSE"],
            After("@result = remove_item ("),
            "if (STUDIOPROC_ON(REMOVE) && @result == -1) naked = FALSE;",
        )],
    ),
    site(
        "STUDIOPROC_CONSUME",
        Must,
        &["do_eat", "do_quaff"],
        &[rule(
            &["extract_obj ( @obj"],
            BeforeEither("extract_obj ( @obj", "act ( @_ , @_ , $1 , @obj , @_ , TO_ROOM"),
            CONSUME,
        )],
    ),
    site(
        "STUDIOPROC_CONSUME",
        Should,
        &["do_drink", "do_sip", "do_taste"],
        &[rule(&[], LeadIn("act ( @_ , @_ , $1 , @obj , @_ , TO_ROOM"), CONSUME)],
    ),
    site(
        "STUDIOPROC_OFFER",
        Must,
        &["do_give"],
        &[rule(
            &["obj_to_char ( @obj , @vict )"],
            LeadIn("obj_from_char ( @obj"),
            "if (STUDIOPROC_OFFER($1, @obj, @vict)) return;",
        )],
    ),
    site(
        "STUDIOPROC_BRIBE",
        May,
        &["do_give"],
        &[rule(
            &[],
            After("@vict -> points . cash [ @coin ] += @amount ;"),
            "STUDIOPROC_BRIBE($1, @vict, @coin == 3 && @amount > 2147483 ? 2147483647 : @amount * (@coin == 3 ? 1000 : @coin == 2 ? 100 : @coin == 1 ? 10 : 1));",
        )],
    ),
    site(
        "STUDIOPROC_BRIBE",
        Must,
        &["begin_coin_give_credit"],
        &[rule(
            &["@value = coin_debit_value ("],
            After("announce_coin_give ("),
            "STUDIOPROC_BRIBE($1, $2, @value > 2147483647 ? 2147483647 : static_cast<int>(@value));",
        )],
    ),
    site("STUDIOPROC_EXTRACT", Must, &["extract_obj"], &[rule(&[], Start, "if (STUDIOPROC_EXTRACT($1, $2)) @skip")]),
    // Magic and combat.
    site("STUDIOPROC_CAST", Must, &["event_spellcast"], &[rule(&[], Before(SPELL), CAST)]),
    site("STUDIOPROC_CAST", Should, &["do_use", "do_recite"], &[rule(&[], Each(SPELL), CAST)]),
    site("STUDIOPROC_HURT", Must, &["melee_damage"], &[rule(&[], AfterGuards, hurt!("0, $5"))]),
    site("STUDIOPROC_HURT", Must, &["spell_damage"], &[rule(&[], AfterGuards, hurt!("$4, $6"))]),
    site(
        "STUDIOPROC_CRIT",
        Must,
        &["hit"],
        &[
            rule(&["sic == - 1"], BeforeOutermost("critical_attack ("), CRIT),
            rule(&["sic == - 1"], BeforeOutermost("SKILL_DEVASTATING_CRITICAL"), CRIT),
            rule(&[], BeforeOutermost("sic == - 1"), CRIT),
        ],
    ),
    site(
        "STUDIOPROC_FIGHT",
        Must,
        &["set_fighting"],
        &[
            rule(&[], After("GET_OPPONENT ( $1 ) = @vict ;"), "STUDIOPROC_FIGHT($1, @vict);"),
            rule(&[], After("$1 -> specials . fighting = @vict ;"), "STUDIOPROC_FIGHT($1, @vict);"),
        ],
    ),
    // The rest.
    site("STUDIOPROC_ACT", Must, &["act"], &[rule(&[], Start, "STUDIOPROC_ACT($1, $3, $4, $5, $6);")]),
    site(
        "STUDIOPROC_COMMAND",
        Must,
        &["command_interpreter"],
        &[rule(
            &["@cmd = old_search_block ("],
            BeforeOutermost("command_pointer"),
            "if (STUDIOPROC_COMMAND($1, @cmd, $2)) return;",
        )],
    ),
    site("STUDIOPROC_RESET", Must, &["reset_zone"], &[rule(&[], End, "STUDIOPROC_RESET($1);")]),
    site("STUDIOPROC_LOGIN", Must, &["enter_game"], &[rule(&[], End, "STUDIOPROC_LOGIN($1->character);")]),
];
