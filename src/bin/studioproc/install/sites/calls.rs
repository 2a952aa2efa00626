//! The legacy engine's four calls, and the hooks that report what the host is doing.

use crate::install::rule::{Hook, Need::*, Place::*, rule, site};

/// For a tree that lacks them.
pub const DROP_IN: &[&Hook] = &[&BOOT, &SPEECH, &GIVE, &KILL];

pub const BOOT: Hook = Hook {
    name: "studioproc_boot",
    serves: "every trigger",
    sites: &[site(Must, &["boot_db"], &[rule(&[], BeforeOutermost("ne_init_events ( )"), "studioproc_boot();")])],
};

const SPEECH: Hook = Hook {
    name: "studioproc_speech",
    serves: "SPEECH",
    sites: &[site(
        Must,
        &["say"],
        &[
            rule(&[], After("check_magic_doors ( $1 , @text )"), "studioproc_speech($1, @text);"),
            rule(&[], After("listen_broadcast ( $1 , @text ,"), "studioproc_speech($1, @text);"),
        ],
    )],
};

const GIVE: Hook = Hook {
    name: "studioproc_give",
    serves: "GIVE",
    // By now the object may have crumbled or gone to a quest, so look for it without reading it.
    sites: &[site(
        Must,
        &["do_give"],
        &[rule(
            &["obj_to_char ( @obj , @vict )"],
            End,
            "for (P_obj sp_held = @vict->carrying; sp_held; sp_held = sp_held->next_content) { if (sp_held == @obj) { studioproc_give(@vict, @obj, $1); break; } }",
        )],
    )],
};

const KILL: Hook = Hook {
    name: "studioproc_kill",
    serves: "KILL and DEATH",
    sites: &[site(Must, &["die"], &[rule(&[], Choosing("ACT_SPEC_DIE", "make_corpse"), "studioproc_kill($2, $1);")])],
};

pub const ACT: Hook = Hook {
    name: "STUDIOPROC_ACT",
    serves: "ACT",
    sites: &[site(Must, &["act"], &[rule(&[], Start, "STUDIOPROC_ACT($1, $3, $4, $5, $6);")])],
};

pub const COMMAND: Hook = Hook {
    name: "STUDIOPROC_COMMAND",
    serves: "VERB, and activities that a command interrupts",
    sites: &[site(
        Must,
        &["command_interpreter"],
        &[rule(
            &["@cmd = old_search_block ("],
            BeforeOutermost("command_pointer"),
            "if (STUDIOPROC_COMMAND($1, @cmd, $2)) return;",
        )],
    )],
};

pub const RESET: Hook = Hook {
    name: "STUDIOPROC_RESET",
    serves: "RESET",
    sites: &[site(Must, &["reset_zone"], &[rule(&[], End, "STUDIOPROC_RESET($1);")])],
};

pub const LOGIN: Hook = Hook {
    name: "STUDIOPROC_LOGIN",
    serves: "LOGIN",
    sites: &[site(Must, &["enter_game"], &[rule(&[], End, "STUDIOPROC_LOGIN($1->character);")])],
};

/// For a current tree that has a copyover.
pub const COPYOVER: Hook = Hook {
    name: "STUDIOPROC_COPYOVER",
    serves: "the state of objects on floors and on mobs at a copyover",
    sites: &[
        site(Must, &["copyover_save"], &[rule(&[], BeforeOutermost("execl ("), "STUDIOPROC_COPYOVER(0);")]),
        site(Must, &["copyover_recover"], &[rule(&[], After("success = 1 ;"), "STUDIOPROC_COPYOVER(1);")]),
    ],
};
