//! Saves that grow too large in ways that no hook sees. A trigger's `move` stands for them all.

use studioproc::stub::{CharId, Kind, Place, Sheet, on_game_thread};

use super::objects::{DESCRIPTION, Game, IS_FLAT, LAMP, SACK, filler};

unsafe extern "C" {
    safe fn stub_save(player: CharId);
}

/// Together they are twice what the flat tree can save, and a half more than the current one can.
const LAMPS: usize = if IS_FLAT { 400 } else { 3000 };
/// As many as one player has room to fill.
const HEAP: usize = if IS_FLAT { 50 } else { 250 };
const FULL: &str = "[3 0 100000";
const FALLS: &str = "falls to the ground";

/// Lamps that gained all their state in other hands lie on the floor, and `say come` hands them over.
fn hoard() -> Game {
    let moves = "T SPEECH down\nmove self here\n~\nT SPEECH come\nif where floor\nmove self to actor\n~\n";
    let mut game = Game::boot(DESCRIPTION, &(filler(23).replace("fill\n", "fill\nif where carried\n") + moves));
    let ann = game.ann;
    let helpers = (0..LAMPS / HEAP).map(|n| game.mud.login(&[b'P', b'a' + n as u8], 100, &Sheet::player()).unwrap());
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
    assert_eq!(game.mud.count(Kind::Object, LAMP, Some(100)), LAMPS as i32);
    game
}

/// What she sees meanwhile.
fn gather(game: &mut Game) -> String {
    (0..LAMPS.div_ceil(100)).map(|_| game.type_line("say come")).collect()
}

#[track_caller]
fn assert_nothing_is_lost(game: &mut Game) {
    let (held, lying) = (game.mud.count_held(game.ann, LAMP), game.mud.count(Kind::Object, LAMP, None));
    assert!((LAMPS / 3..LAMPS).contains(&(held as usize)), "{held}");
    assert_eq!((lying, game.mud.count_held(game.ann, SACK)), (LAMPS as i32, 1));
    assert!(game.log.contains("Ann held too much to save"), "{}", game.log);
    if IS_FLAT {
        game.expect("say show", FULL, LAMPS);
    }
}

#[test]
fn a_save_that_state_has_made_too_large_sets_down_the_hoard_and_succeeds() {
    on_game_thread(|| {
        let mut game = hoard();
        let mut seen = gather(&mut game);
        if IS_FLAT {
            // The host may be walking her objects, so nothing moves until the next pulse.
            stub_save(game.ann);
            assert_eq!(game.mud.count_held(game.ann, LAMP), LAMPS as i32);
        }
        game.mud.pulse(16);
        seen += &game.type_line("look sack");
        assert!(seen.contains(FALLS), "{seen}");
        let saved = game.saved_size();
        assert!(!IS_FLAT || (215_000..220_000).contains(&saved), "{saved}");
        game.relog();
        assert_nothing_is_lost(&mut game);
    });
}

#[test]
#[cfg(not(feature = "current-host"))]
fn a_player_who_leaves_with_too_much_is_saved_with_what_fits() {
    on_game_thread(|| {
        let mut game = hoard();
        gather(&mut game);
        game.relog();
        game.type_line("look sack");
        assert_nothing_is_lost(&mut game);
    });
}

#[test]
#[cfg(not(feature = "current-host"))]
fn a_corpse_that_state_has_made_too_large_spills_the_hoard() {
    on_game_thread(|| {
        let mut game = hoard();
        gather(&mut game);
        let bob = game.mud.login(b"Bob", 100, &Sheet::player()).unwrap();
        assert!(game.mud.slay(game.ann, bob));
        game.ann = bob;
        game.type_line("say hello");
        game.mud.check().unwrap();
        assert!(game.log.contains("the corpse of Ann held too much to save"), "{}", game.log);
        assert_eq!(game.mud.count(Kind::Object, LAMP, None), LAMPS as i32);
    });
}

#[test]
fn many_plain_objects_beside_a_little_state_are_left_alone() {
    on_game_thread(|| {
        let mut game = Game::boot(DESCRIPTION, "");
        game.give_lamps(10);
        (0..5000).for_each(|_| _ = game.mud.item(SACK, Place::Carried(game.ann), None).unwrap());
        game.mud.pulse(16);
        game.relog();
        assert_eq!([LAMP, SACK].map(|vnum| game.mud.count_held(game.ann, vnum)), [10, 5000]);
    });
}
