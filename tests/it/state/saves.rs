//! Saves that grow too large in ways that no hook sees. The stub reports whatever the host could not save or load.

use std::ffi::c_void;

use studioproc::stub::{CharId, Kind, Place, Sheet, State, on_game_thread};

use super::objects::{BOOK, DESCRIPTION, GROCER, Game, IS_FLAT, LAMP, SACK, filler};

unsafe extern "C" {
    safe fn stub_save(player: CharId);
    fn stub_save_shopkeeper(keeper: *mut c_void);
    fn stub_save_chest(chest: *mut c_void);
    fn stub_save_locker(keeper: *mut c_void, room: i32);
}

/// More than the tree can save, though it could if they had no state.
const LAMPS: usize = if IS_FLAT { 400 } else { 2250 };
/// As many as one player has room to fill.
const HEAP: usize = if IS_FLAT { 50 } else { 250 };
const FULL: &str = "[3 0 100000";
const FALLS: &str = "falls to the ground";

/// Lamps that gained all their state in other hands lie on the floor. Ann carries a sack of her own.
fn hoard_of(lamps: usize, description: &str) -> Game {
    let drops = "T SPEECH down\nmove self here\n~\n";
    let mut game = Game::boot(description, &(filler(23).replace("fill\n", "fill\nif where carried\n") + drops));
    let ann = game.ann;
    let helpers = (0..lamps / HEAP).map(|n| game.mud.login(&[b'P', b'a' + n as u8], 100, &Sheet::player()).unwrap());
    let helpers: Vec<_> = helpers.collect();
    for line in ["say fill", "say down"] {
        for &helper in &helpers {
            game.ann = helper;
            game.give_lamps(if line == "say fill" { HEAP } else { 0 });
            game.type_line(line);
        }
    }
    for helper in helpers {
        assert!(game.mud.type_line(helper, b"quit"));
    }
    game.ann = ann;
    game.mud.item(SACK, Place::Carried(ann), None).unwrap();
    assert_eq!(game.mud.count(Kind::Object, LAMP, Some(100)), lamps as i32);
    game
}

fn hoard() -> Game {
    hoard_of(LAMPS, DESCRIPTION)
}

/// All that lies on the floor goes to them, as by theft or purchase.
fn gather(game: &mut Game, who: CharId) {
    unsafe extern "C" {
        fn stub_gather(ch: *mut c_void);
    }
    // SAFETY: they are in the game.
    unsafe { stub_gather(game.mud.character_address(who)) };
}

/// All that lies on the floor goes into a new sack there. With `nested`, each lamp goes into the last.
fn fill_a_chest(game: &mut Game, nested: bool) -> *mut c_void {
    unsafe extern "C" {
        fn stub_fill(chest: *mut c_void, nested: bool);
    }
    let chest = game.mud.item(SACK, Place::Room(100), None).unwrap();
    let chest = game.mud.item_address(chest);
    // SAFETY: it has just been made.
    unsafe { stub_fill(chest, nested) };
    chest
}

/// Lets a pulse pass.
#[track_caller]
fn assert_made_to_fit(game: &mut Game, owner: &str, lamps: usize) {
    game.type_line("look sack");
    game.mud.check().unwrap();
    assert!(game.log.contains(&format!("{owner} held too much to save")), "{}", game.log);
    assert_eq!(game.mud.count(Kind::Object, LAMP, None), lamps as i32);
}

#[track_caller]
fn assert_ann_keeps_what_fits(game: &mut Game, lamps: usize) {
    assert_made_to_fit(game, "Ann", lamps);
    let held = game.mud.count_held(game.ann, LAMP) as usize;
    assert!((lamps / 3..lamps).contains(&held), "{held}");
    assert_eq!(game.mud.count_held(game.ann, SACK), 1);
    if IS_FLAT {
        game.expect("say show", FULL, lamps);
    }
}

#[test]
fn a_save_that_state_has_made_too_large_sets_down_the_hoard_and_succeeds() {
    on_game_thread(|| {
        let mut game = hoard();
        let ann = game.ann;
        gather(&mut game, ann);
        // The host may be walking her objects, so nothing moves until the next pulse.
        stub_save(ann);
        assert_eq!(game.mud.count_held(ann, LAMP), LAMPS as i32);
        game.expect("look sack", FALLS, 1);
        let (saved, nearly_full) = (game.saved_size(), if IS_FLAT { 215_000..220_000 } else { 6_500..6_700 });
        assert!(nearly_full.contains(&saved), "{saved}");
        game.relog();
        assert_ann_keeps_what_fits(&mut game, LAMPS);
    });
}

#[test]
fn a_player_who_leaves_with_too_much_is_saved_with_what_fits() {
    on_game_thread(|| {
        let mut game = hoard();
        let ann = game.ann;
        gather(&mut game, ann);
        game.relog();
        assert_ann_keeps_what_fits(&mut game, LAMPS);
    });
}

#[test]
fn a_player_without_a_link_is_saved_with_what_fits() {
    on_game_thread(|| {
        let mut game = hoard();
        let ann = game.ann;
        assert_eq!(game.mud.set_state(ann, &State::LinkDead, true), Ok(true));
        gather(&mut game, ann);
        stub_save(ann);
        game.mud.pulse(1);
        assert_eq!(game.mud.set_state(ann, &State::LinkDead, false), Ok(true));
        assert_ann_keeps_what_fits(&mut game, LAMPS);
    });
}

#[test]
fn a_hoard_that_is_nested_hundreds_deep_is_made_to_fit() {
    on_game_thread(|| {
        let mut game = hoard();
        let ann = game.ann;
        fill_a_chest(&mut game, IS_FLAT);
        gather(&mut game, ann);
        game.relog();
        assert_made_to_fit(&mut game, "Ann", LAMPS);
    });
}

#[test]
fn a_corpse_that_state_has_made_too_large_spills_the_hoard() {
    on_game_thread(|| {
        let mut game = hoard();
        let ann = game.ann;
        gather(&mut game, ann);
        game.ann = game.mud.login(b"Bob", 100, &Sheet::player()).unwrap();
        assert!(game.mud.slay(ann, game.ann));
        assert_made_to_fit(&mut game, "the corpse of Ann", LAMPS);
    });
}

#[test]
fn a_chest_that_state_has_made_too_large_spills_the_hoard() {
    on_game_thread(|| {
        let mut game = hoard();
        let chest = fill_a_chest(&mut game, false);
        // SAFETY: it has just been made.
        unsafe { stub_save_chest(chest) };
        assert_made_to_fit(&mut game, "a sack", LAMPS);
    });
}

#[test]
fn a_locker_that_state_has_made_too_large_puts_the_rest_outside_its_door() {
    on_game_thread(|| {
        let mut game = hoard();
        let keeper = game.mud.login(b"Bob", 102, &Sheet::player()).unwrap();
        // SAFETY: the keeper is in the game.
        unsafe { stub_save_locker(game.mud.character_address(keeper), 100) };
        assert_made_to_fit(&mut game, "Bob.locker", LAMPS);
        let (kept, outside) = (game.mud.count_held(keeper, LAMP), game.mud.count(Kind::Object, LAMP, Some(101)));
        assert_eq!(kept + outside, LAMPS as i32);
        // A locker has no skills or trophies to leave room for.
        assert!(kept > if IS_FLAT { 160 } else { 2000 }, "{kept}");
    });
}

#[test]
fn a_shop_throws_away_what_it_cannot_save_so_that_nobody_sells_it_twice() {
    on_game_thread(|| {
        let mut game = hoard();
        let grocer = game.mud.spawn(GROCER, 100).unwrap();
        gather(&mut game, grocer);
        // SAFETY: the grocer is in the game.
        unsafe { stub_save_shopkeeper(game.mud.character_address(grocer)) };
        game.mud.pulse(2);
        let kept = game.mud.count_held(grocer, LAMP) as usize;
        assert!((LAMPS / 3..LAMPS).contains(&kept), "{kept}");
        assert_made_to_fit(&mut game, "a grocer", kept);
    });
}

#[test]
fn a_players_own_counters_never_tip_a_save_that_plain_objects_have_filled() {
    unsafe extern "C" {
        fn stub_set_timers(ch: *mut c_void);
    }
    on_game_thread(|| {
        // With their descriptions or timers, these come to just under the host's limit.
        const PLAIN: i32 = if IS_FLAT { 7_780 } else { 2_280 };
        let sets = |line: usize| (0..20).map(|n| format!("set c{} 1 on actor\n", line * 20 + n)).collect::<String>();
        let triggers: String = (0..5).map(|line| format!("T CMD pray\n{}~\n", sets(line))).collect();
        let mut game = Game::boot(DESCRIPTION, &format!("S\n#100 R\n{triggers}"));
        game.type_line("pray");
        (0..PLAIN).for_each(|_| _ = game.mud.item(BOOK, Place::Carried(game.ann), None).unwrap());
        // SAFETY: she is in the game.
        unsafe { stub_set_timers(game.mud.character_address(game.ann)) };
        game.relog();
        assert_made_to_fit(&mut game, "Ann", 0);
        assert_eq!(game.mud.count(Kind::Object, BOOK, None), PLAIN);
    });
}

#[test]
fn many_plain_objects_beside_a_little_state_are_left_alone() {
    on_game_thread(|| {
        const SACKS: i32 = if IS_FLAT { 5000 } else { 4000 };
        let mut game = Game::boot(DESCRIPTION, "");
        game.give_lamps(10);
        (0..SACKS).for_each(|_| _ = game.mud.item(SACK, Place::Carried(game.ann), None).unwrap());
        game.relog();
        assert_eq!([LAMP, SACK].map(|vnum| game.mud.count_held(game.ann, vnum)), [10, SACKS]);
    });
}

/// What only the current tree saves, or counts.
#[cfg(feature = "current-host")]
mod rows {
    use super::*;
    use crate::state::objects::MULE;

    unsafe extern "C" {
        safe fn stub_checkpoint(player: CharId);
        fn stub_save_private_chest(chest: *mut c_void);
        fn stub_give_applies(ch: *mut c_void);
        fn stub_set_traps(ch: *mut c_void);
        fn stub_hold_pet(owner: *mut c_void, objects: usize);
    }

    /// Ann takes the hoard, and after `then` is saved with no pulse between.
    fn assert_checkpoint_fits(lamps: usize, description: &str, then: fn(*mut c_void)) {
        let mut game = hoard_of(lamps, description);
        let ann = game.ann;
        gather(&mut game, ann);
        then(game.mud.character_address(ann));
        stub_checkpoint(ann);
        assert_ann_keeps_what_fits(&mut game, lamps);
    }

    #[test]
    fn a_checkpoint_is_made_to_fit_at_once() {
        on_game_thread(|| assert_checkpoint_fits(LAMPS, DESCRIPTION, |_| {}));
    }

    #[test]
    fn an_objects_applies_count_because_the_loader_reads_them_as_rows() {
        // SAFETY: she is in the game.
        on_game_thread(|| assert_checkpoint_fits(1000, DESCRIPTION, |ann| unsafe { stub_give_applies(ann) }));
    }

    #[test]
    fn an_objects_trap_counts_because_it_is_saved_as_a_description() {
        // SAFETY: she is in the game.
        on_game_thread(|| assert_checkpoint_fits(1500, DESCRIPTION, |ann| unsafe { stub_set_traps(ann) }));
    }

    #[test]
    fn long_descriptions_count_because_a_save_has_at_most_four_megabytes() {
        on_game_thread(|| assert_checkpoint_fits(1000, &"x".repeat(3400), |_| {}));
    }

    #[test]
    fn a_pet_that_could_not_be_restored_counts() {
        // SAFETY: she is in the game.
        on_game_thread(|| assert_checkpoint_fits(1000, DESCRIPTION, |ann| unsafe { stub_hold_pet(ann, 2000) }));
    }

    #[test]
    fn a_pet_is_saved_with_its_owner_only_in_their_room() {
        on_game_thread(|| {
            let mut game = hoard();
            let (ann, mule) = (game.ann, game.mud.spawn(MULE, 100).unwrap());
            assert!(game.mud.tame(mule, ann));
            gather(&mut game, mule);
            assert!(game.mud.teleport(ann, 101));
            stub_checkpoint(ann);
            assert_eq!(game.mud.count_held(mule, LAMP), LAMPS as i32);
            assert!(game.mud.teleport(ann, 100));
            stub_checkpoint(ann);
            assert_made_to_fit(&mut game, "Ann", LAMPS);
        });
    }

    #[test]
    fn a_lockers_private_chest_is_made_to_fit_at_once() {
        on_game_thread(|| {
            let mut game = hoard();
            let chest = fill_a_chest(&mut game, false);
            // SAFETY: it has just been made.
            unsafe { stub_save_private_chest(chest) };
            assert_made_to_fit(&mut game, "a sack", LAMPS);
        });
    }
}
