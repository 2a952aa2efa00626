//! The hooks for walking, teleports and doors.

use crate::install::rule::{Hook, Need::*, Place, Place::*, rule, site};

const WALK_LINE: &str = "if (STUDIOPROC_WALK($1, $2, EXIT($1, $2)->to_room, $3)) return FALSE;";

/// Part of the plain install in a flat tree, whose rooms cannot refuse a leaver.
pub const WALK: Hook = Hook {
    name: "STUDIOPROC_WALK",
    serves: "BARRIER, MOVED, ADMIT on foot, and all but the legacy forms of ENTER and LEAVE",
    sites: &[
        site(
            Must,
            &["do_simple_move_skipping_procs"],
            &[
                rule(&[], BeforeOutermost("-= need_movement"), WALK_LINE),
                rule(&[], BeforeOutermost("leave_message ("), WALK_LINE),
                rule(&[], BeforeOutermost("char_from_room ("), WALK_LINE),
            ],
        ),
        site(
            Should,
            &["do_doorbash"],
            &[rule(
                &["EXIT ( $1 , @dir ) -> to_room"],
                LeadIn("char_from_room ( $1 )"),
                "if (STUDIOPROC_WALK($1, @dir, EXIT($1, @dir)->to_room, 0)) return;",
            )],
        ),
        site(
            Should,
            &["do_drag"],
            &[rule(
                &[],
                LeadIn("char_from_room ( @body )"),
                "if (STUDIOPROC_WALK(@body, STUDIOPROC_DRAGGED, $1->in_room, 0)) return;",
            )],
        ),
    ],
};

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

pub const TELEPORT: Hook = Hook {
    name: "STUDIOPROC_TELEPORT",
    serves: "ADMIT and LEAVE for teleports",
    sites: &[site(
        Should,
        TELEPORTS,
        &[
            rule(&[], EachMove, "if (STUDIOPROC_TELEPORT(@mover, @destination)) return;"),
            // A spell may leave the move to teleport_to.
            rule(&["!char_from_room (", "teleport_to ("], Nowhere, ""),
        ],
    )],
};

pub const ARRIVED: Hook = Hook {
    name: "STUDIOPROC_ARRIVED",
    serves: "MOVED, and all but the legacy form of ENTER",
    sites: &[site(Must, &["char_to_room"], &[rule(&[], After("$1 -> in_room = $2 ;"), "STUDIOPROC_ARRIVED($1, $3);")])],
};

const CLEARS: Place = Before("REMOVE_BIT ( EXIT ( $1 , @dir )");
const SETS: Place = Before("SET_BIT ( EXIT ( $1 , @dir )");
const OPEN: &str = "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_OPEN)) return;";

pub const DOOR: Hook = Hook {
    name: "STUDIOPROC_DOOR",
    serves: "DOOR",
    sites: &[
        site(Must, &["do_open"], &[rule(&[], CLEARS, OPEN)]),
        site(Must, &["do_close"], &[rule(&[], SETS, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_CLOSE)) return;")]),
        site(Must, &["do_lock"], &[rule(&[], SETS, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_LOCK)) return;")]),
        site(Must, &["do_unlock"], &[rule(&[], CLEARS, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_UNLOCK)) return;")]),
        site(Must, &["do_pick"], &[rule(&[], CLEARS, "if (STUDIOPROC_DOOR($1, @dir, STUDIOPROC_PICK)) return;")]),
        // A bash opens the door and then walks through it.
        site(
            Should,
            &["do_doorbash", "do_doorkick"],
            &[rule(&["EXIT ( $1 , @dir ) -> to_room"], LeadIn("char_from_room ( $1 )"), OPEN)],
        ),
    ],
};
