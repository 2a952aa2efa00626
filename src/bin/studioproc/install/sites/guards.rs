//! The lines that guard the host against what triggers can lead it into. Every install has them.

use crate::install::rule::{Hook, Need::*, Place::*, rule, site};

/// Where every save of a player ends, in the current tree.
pub const CAPTURE: &str = "player_snapshot_capture";

/// The flat tree writes each save into a buffer of a fixed size, and the current one captures so many rows at most.
pub const SAVE: Hook = Hook {
    name: "STUDIOPROC_SAVE",
    serves: "the guard against a save that state has made too large",
    sites: &[
        site(Must, &["writeCharacter"], &[rule(&[], Start, "if (STUDIOPROC_SAVE($1, $2 == RENT_CRASH)) return 1;")]),
        site(Should, &["writePet", "writeShopKeeper"], &[rule(&[], Start, "STUDIOPROC_SAVE($1, 0);")]),
        site(Should, &["writeCorpse", "writeSavedItem"], &[rule(&[], Start, "if (STUDIOPROC_SAVE_OBJ($1)) return;")]),
        site(
            Should,
            &["StorageLocker::LockerToPFile"],
            &[rule(&["m_chLocker", "m_realRoom"], End, "STUDIOPROC_SAVE_LOCKER(m_chLocker, m_realRoom);")],
        ),
        // The current tree's checkpoints and last saves pass by `writeCharacter`. A save that waits for its revision
        // to be written must be made to fit before it takes one, because moving an object takes another.
        site(Must, &[CAPTURE], &[rule(&[], Start, "STUDIOPROC_SAVE($1, 0);")]),
        site(Should, &["player_save_pipeline_terminal"], &[rule(&[], Start, "STUDIOPROC_SAVE($1, 0);")]),
        // A shop's stock, and a locker's private chest.
        site(
            Should,
            &["player_item_snapshot_list_capture"],
            &[rule(&[], Start, "if ($1 && IS_NPC($1)) STUDIOPROC_SAVE($1, 0);")],
        ),
        site(Should, &["player_item_snapshot_contents_capture"], &[rule(&[], Start, "STUDIOPROC_SAVE_CONTENTS($1);")]),
    ],
};

/// The host walks a mob out of a safe room by recursion, which among safe rooms may never end.
pub const SAFE_ROOM: Hook = Hook {
    name: "STUDIOPROC_NOT_TOO_DEEP",
    serves: "the guard against a mob's endless walk among safe rooms",
    sites: &[site(Must, &["leave_safe_room"], &[rule(&[], Start, "STUDIOPROC_NOT_TOO_DEEP(TRUE);")])],
};

/// Many callers of `do_flee` go on with a mob that has died on its way.
pub const FLIGHT: Hook = Hook {
    name: "STUDIOPROC_FLIGHT",
    serves: "the guard against a trigger killing a mob as it flees",
    sites: &[site(Must, &["do_flee"], &[rule(&[], Start, "STUDIOPROC_FLIGHT($1);")])],
};
