//! The lines that guard the host against what triggers can lead it into. A plain install of a flat tree has them too.

use crate::install::rule::{Hook, Need::*, Place::*, rule, site};

/// For the flat tree, which writes each save into a buffer of a fixed size.
pub const SAVE: Hook = Hook {
    name: "STUDIOPROC_SAVE",
    serves: "the guard against a save that state has made too large",
    sites: &[
        site(Must, &["writeCharacter"], &[rule(&[], Start, "if (STUDIOPROC_SAVE($1, $2 == RENT_CRASH)) return 1;")]),
        site(Should, &["writePet", "writeShopKeeper"], &[rule(&[], Start, "STUDIOPROC_SAVE($1, 0);")]),
        site(Should, &["writeCorpse", "writeSavedItem"], &[rule(&[], Start, "if (STUDIOPROC_SAVE_OBJ($1)) return;")]),
        site(
            Should,
            &["save_locker_char"],
            &[rule(&[], Before("writeCharacter ( @keeper ,"), "STUDIOPROC_SAVE_LOCKER(@keeper, $1->in_room);")],
        ),
    ],
};

/// The host walks a mob out of a safe room by recursion, which among safe rooms may never end.
pub const SAFE_ROOM: Hook = Hook {
    name: "STUDIOPROC_NOT_TOO_DEEP",
    serves: "the guard against a mob's endless walk among safe rooms",
    sites: &[site(Must, &["leave_safe_room"], &[rule(&[], Start, "STUDIOPROC_NOT_TOO_DEEP(TRUE);")])],
};
