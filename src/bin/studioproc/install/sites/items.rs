//! The hooks for what characters do with objects.
//!
//! Each veto has its usual command and then the side paths: other verbs that would do the same
//! deed. Those use `STUDIOPROC_REFUSES`, inside which nothing moves.

use crate::install::rule::{Hook, Need::*, Place::*, Rule, rule, site};

const EMPTYING: &[&str] = &["do_empty", "start_empty"];
const EMPTIES_ELSEWHERE: Rule = rule(&["start_empty ("], Nowhere, "");
const STEALING: &[&str] = &["do_steal", "npc_steal"];
const STRIPPED: &str = "unequip_char ( @vict , @slot )";
const NESTED: &str = "obj_to_obj ( @obj , @into )";
const CURSED: &str = "IS_SET ( @obj -> extra_flags , ITEM_NODROP )";

/// The hook inside `get`. The first line is for a caller's loop, whose next object a trigger may have taken away.
macro_rules! get_inside {
    ($first:literal) => {
        concat!(
            "if (STUDIOPROC_ON(GET) && !($3 ? OBJ_INSIDE($2) && $2->loc.inside == $3 : OBJ_ROOM($2) && $2->loc.room == $1->in_room)) { item_get_rejected = true; return; }\n",
            "if (", $first, "STUDIOPROC_GET($1, $2)) { item_get_rejected = true; return; }",
        )
    };
}
const GET_INSIDE: &str = get_inside!("");
/// During `get all`, the first of these flags makes any `get` skip the host's checks.
const GET_IN_BULK: &str =
    get_inside!("studioproc_aside(item_get_ack_publication), studioproc_aside(item_get_rejected), ");
const NO_GET: &str = "if (STUDIOPROC_REFUSES(GET, $1, @obj, 0)) @skip";

pub const GET: Hook = Hook {
    name: "STUDIOPROC_GET",
    serves: "GET",
    sites: &[
        // Only a `get` that can report a refusal to its callers holds the hook itself.
        site(
            Must,
            &["get"],
            &[
                rule(&["item_get_rejected", "item_get_ack_publication"], BeforeOutermost("ITEM_MONEY"), GET_IN_BULK),
                rule(&["item_get_rejected"], BeforeOutermost("ITEM_MONEY"), GET_INSIDE),
                rule(
                    &["!item_get_rejected"],
                    Callers("get ( @who , @obj , @_ , @_ )"),
                    "if (STUDIOPROC_GET(@who, @obj)) @skip",
                ),
            ],
        ),
        // `get all` from a container takes coins without calling `get`.
        site(Must, &["take_coins"], &[rule(&[], Start, "if (STUDIOPROC_GET($1, $2)) @skip")]),
        // A scavenger takes from the floor by itself. Its turns end for good unless it reaches that label.
        site(
            Should,
            &["event_mob_mundane"],
            &[
                rule(
                    &["normal :", "goto normal ;"],
                    EachLeadIn("obj_from_room ( @obj )"),
                    "if (STUDIOPROC_GET($1, @obj)) { if (IS_ALIVE($1)) goto normal; else return; }",
                ),
                rule(&["!obj_from_room ("], Nowhere, ""),
            ],
        ),
        site(Should, STEALING, &[rule(&[], EachLeadIn("obj_from_char ( @obj"), NO_GET)]),
        site(
            Should,
            STEALING,
            &[
                rule(&[], EachLeadIn(STRIPPED), "if (STUDIOPROC_REFUSES(GET, $1, @vict->equipment[@slot], 0)) @skip"),
                rule(&["!unequip_char ("], Nowhere, ""),
            ],
        ),
        // The dragger walks first, and the object follows.
        site(
            Should,
            &["do_drag"],
            &[rule(&["obj_from_room ( @obj )"], LeadInBefore("command_interpreter (", "obj_from_room ("), NO_GET)],
        ),
        site(Should, &["do_gather"], &[rule(&[], LeadIn(NESTED), NO_GET)]),
        site(
            Should,
            EMPTYING,
            &[
                rule(
                    &[],
                    LeadIn(NESTED),
                    "if (OBJ_ROOM(@obj->loc.inside) && STUDIOPROC_REFUSES(GET, $1, @obj, 0)) @stop",
                ),
                EMPTIES_ELSEWHERE,
            ],
        ),
    ],
};

const DROP_LINE: &str = "if (STUDIOPROC_DROP($1, @obj)) @skip";
const NO_DROP: &str = "if (STUDIOPROC_REFUSES(DROP, $1, @obj, 0)) @skip";
const NO_PUT: &str = "if (OBJ_ROOM($3) && STUDIOPROC_REFUSES(DROP, $1, $2, 0)) @skip";
const RETURNING: &str = "IS_OBJ_STAT ( @obj , ITEM_RETURNING )";

pub const DROP: Hook = Hook {
    name: "STUDIOPROC_DROP",
    serves: "DROP",
    sites: &[
        site(Must, &["do_drop", "do_dropalldot"], &[rule(&[], EachLeadIn("obj_from_char ( @obj"), DROP_LINE)]),
        site(Must, &["start_bulk_drop"], &[rule(&[], Before("bulk_drop_object ( $1 , @obj"), DROP_LINE)]),
        site(
            Should,
            &["put"],
            &[
                rule(&[], EachLeadIn("if ( OBJ_CARRIED ( $2 ) )"), NO_PUT),
                rule(&[], EachLeadIn("obj_from_char ( $2"), NO_PUT),
            ],
        ),
        site(
            Should,
            EMPTYING,
            &[
                rule(
                    &[],
                    LeadIn(NESTED),
                    "if (!OBJ_ROOM(@obj->loc.inside) && OBJ_ROOM(@into) && STUDIOPROC_REFUSES(DROP, $1, @obj, 0)) @stop",
                ),
                EMPTIES_ELSEWHERE,
            ],
        ),
        // A fumbled slip lands on the floor.
        site(Should, &["do_slip"], &[rule(&[], LeadIn("obj_to_room ( @obj ,"), NO_DROP)]),
        site(
            Should,
            &["do_junk"],
            &[rule(&[], Each(CURSED), NO_DROP), rule(&[], EachLeadIn("extract_obj ( @obj"), NO_DROP)],
        ),
        site(Should, &["try_to_donate"], &[rule(&[], LeadIn("obj_from_char ( @obj"), NO_DROP)]),
        site(
            Should,
            &["do_salvage"],
            &[rule(&[], After(CURSED), NO_DROP), rule(&[], LeadIn("extract_obj ( @obj"), NO_DROP)],
        ),
        // An arrow that is shot stays on the floor or in its target.
        site(
            Should,
            &["do_fire"],
            &[rule(&[], Before("obj_from_obj ( @obj"), "if (STUDIOPROC_REFUSES(DROP, $1, @obj, 0)) @stop")],
        ),
        site(Should, &["do_throw_potion"], &[rule(&[], Before("throw_potion ( $1 , @obj ,"), NO_DROP)]),
        site(
            Should,
            &["do_throw"],
            &[rule(
                &[RETURNING],
                LeadIn("chance_to_hit ("),
                "if (!IS_OBJ_STAT(@obj, ITEM_RETURNING) && STUDIOPROC_REFUSES(DROP, $1, @obj, 0)) return;",
            )],
        ),
    ],
};

const BELT_LINE: &str = "\
if (STUDIOPROC_REFUSES(REMOVE, $1, $1->equipment[WEAR_ATTACH_BELT_1], 0)) return -1;
if (STUDIOPROC_REFUSES(REMOVE, $1, $1->equipment[WEAR_ATTACH_BELT_2], 0)) return -1;
if (STUDIOPROC_REFUSES(REMOVE, $1, $1->equipment[WEAR_ATTACH_BELT_3], 0)) return -1;";

pub const REMOVE: Hook = Hook {
    name: "STUDIOPROC_REMOVE",
    serves: "REMOVE",
    sites: &[
        // Its callers have a message for each of their own results, and none for -1.
        site(
            Must,
            &["remove_item"],
            &[rule(&[], LeadIn("unequip_char ( $1 , $3 )"), "if (STUDIOPROC_REMOVE($1, $2)) return -1;")],
        ),
        site(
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
            May,
            &["do_remove"],
            &[rule(
                &["naked = FALSE"],
                After("@result = remove_item ("),
                "if (STUDIOPROC_ON(REMOVE) && @result == -1) naked = FALSE;",
            )],
        ),
        // In a swap, the old object's trigger may have taken the new one away.
        site(
            May,
            &["execute_wear"],
            &[rule(&[], Start, "if (STUDIOPROC_ON(REMOVE) && !OBJ_CARRIED_BY($2, $1)) return;")],
        ),
        site(
            Should,
            &["do_throw"],
            &[rule(
                &[RETURNING],
                LeadIn("chance_to_hit ("),
                "if (!IS_OBJ_STAT(@obj, ITEM_RETURNING) && OBJ_WORN(@obj) && STUDIOPROC_REFUSES(REMOVE, $1, @obj, 0)) return;",
            )],
        ),
        // A friend would oblige with either of these. The actor is the wearer, as in any other REMOVE.
        site(
            Should,
            STEALING,
            &[
                rule(
                    &[],
                    EachLeadIn(STRIPPED),
                    "if (STUDIOPROC_REFUSES(REMOVE, @vict, @vict->equipment[@slot], 0)) return;",
                ),
                rule(&["!unequip_char ("], Nowhere, ""),
            ],
        ),
        site(
            Should,
            &["do_disarm"],
            &[rule(
                &["CharWait ( $1 , @lag )"],
                EachLeadIn(STRIPPED),
                "if (STUDIOPROC_REFUSES(REMOVE, @vict, @vict->equipment[@slot], 0)) { CharWait($1, @lag); return; }",
            )],
        ),
        // What hangs on a belt comes off with it.
        site(
            Should,
            &["remove_item"],
            &[
                rule(&[], Before("$1 -> equipment [ WEAR_ATTACH_BELT_1 ]"), BELT_LINE),
                rule(&["!WEAR_ATTACH_BELT_1"], Nowhere, ""),
            ],
        ),
    ],
};

/// Equipment is also put on while a player is restored, in no room.
const WEAR_LINE: &str = "if ($1->in_room != NOWHERE && STUDIOPROC_WEAR($1, $2)) @skip";

pub const WEAR: Hook = Hook {
    name: "STUDIOPROC_WEAR",
    serves: "WEAR",
    sites: &[
        site(Must, &["execute_wear"], &[rule(&[], Start, WEAR_LINE)]),
        site(May, &["wear"], &[rule(&[], EachLeadIn("obj_from_char ( $2"), WEAR_LINE)]),
        // A mob tries one slot after another, and `wear all` one object after another, whatever a
        // trigger did to them meanwhile. TRUE ends the mob's search.
        site(
            May,
            &["wear"],
            &[rule(&[], Start, "if (STUDIOPROC_ON(WEAR) && $1 && $2 && !OBJ_CARRIED_BY($2, $1)) return TRUE;")],
        ),
    ],
};

const SHOWN: &str = "act ( @_ , @_ , $1 , @obj , @_ , TO_ROOM";
const CONSUME_LINE: &str = "if (STUDIOPROC_CONSUME($1, @obj)) return;";

pub const CONSUME: Hook = Hook {
    name: "STUDIOPROC_CONSUME",
    serves: "CONSUME",
    sites: &[
        site(
            Must,
            &["do_eat", "do_quaff"],
            &[rule(&["extract_obj ( @obj"], BeforeEither("extract_obj ( @obj", SHOWN), CONSUME_LINE)],
        ),
        site(Should, &["do_drink", "do_sip", "do_taste"], &[rule(&[], LeadIn(SHOWN), CONSUME_LINE)]),
        // A drink could be had from another vessel.
        site(
            Should,
            &["do_fill", "do_pour"],
            &[rule(&[], LeadIn("drinks [ @obj ->"), "if (STUDIOPROC_REFUSES(CONSUME, $1, @obj, 0)) return;")],
        ),
    ],
};

const HANDED: &str = "obj_to_char ( @obj , @vict )";
const SOLD: &str = "act ( @_ , @_ , $2 , @obj , @_ , TO_ROOM";
const NO_SALE: &str = "if (STUDIOPROC_REFUSES(OFFER, $2, @obj, 0)) return;";
/// FALSE would make the auction house print its help.
const NO_AUCTION: &str = "if (STUDIOPROC_REFUSES(OFFER, $1, @obj, 0)) return TRUE;";

pub const OFFER: Hook = Hook {
    name: "STUDIOPROC_OFFER",
    serves: "OFFER",
    sites: &[
        site(
            Must,
            &["do_give"],
            &[rule(&[HANDED], LeadIn("obj_from_char ( @obj"), "if (STUDIOPROC_OFFER($1, @obj, @vict)) return;")],
        ),
        site(
            Should,
            &["do_slip"],
            &[rule(&[], LeadIn(HANDED), "if (STUDIOPROC_REFUSES(OFFER, $1, @obj, @vict)) return;")],
        ),
        // A sale asks only the object, so that a keeper who takes no gifts still trades.
        site(
            Should,
            &["shopping_sell"],
            &[
                rule(&[SOLD], After(CURSED), NO_SALE),
                // Without a database, the current tree submits the sale and returns before it announces it.
                rule(&["!shop_trade_transaction_submit ("], LeadIn(SOLD), NO_SALE),
            ],
        ),
        site(Should, &["auction_offer"], &[rule(&[], After(CURSED), NO_AUCTION)]),
        // A lot may be several copies, which the host counts before it lists them.
        site(
            May,
            &["auction_offer"],
            &[
                rule(
                    &["IS_SET ( @first -> extra_flags , ITEM_NODROP )"],
                    Before("] = { @obj -> obj_uid"),
                    "if (@obj != @first && STUDIOPROC_REFUSES(OFFER, $1, @obj, 0)) return TRUE;",
                ),
                rule(&["@obj -> next_content -> R_num"], After("@obj = @obj -> next_content ;"), NO_AUCTION),
            ],
        ),
    ],
};

pub const BRIBE: Hook = Hook {
    name: "STUDIOPROC_BRIBE",
    serves: "BRIBE",
    sites: &[
        site(
            May,
            &["do_give"],
            &[rule(
                &[],
                After("@vict -> points . cash [ @coin ] += @amount ;"),
                "STUDIOPROC_BRIBE($1, @vict, @coin == 3 && @amount > 2147483 ? 2147483647 : @amount * (@coin == 3 ? 1000 : @coin == 2 ? 100 : @coin == 1 ? 10 : 1));",
            )],
        ),
        site(
            Must,
            &["begin_coin_give_credit"],
            &[rule(
                &["@value = coin_debit_value ("],
                After("announce_coin_give ("),
                "STUDIOPROC_BRIBE($1, $2, @value > 2147483647 ? 2147483647 : static_cast<int>(@value));",
            )],
        ),
    ],
};

pub const EXTRACT: Hook = Hook {
    name: "STUDIOPROC_EXTRACT",
    serves: "destroying an object at once in the events where the host still uses it; that waits a pulse instead",
    sites: &[site(Must, &["extract_obj"], &[rule(&[], Start, "if (STUDIOPROC_EXTRACT($1, $2)) @skip")])],
};
