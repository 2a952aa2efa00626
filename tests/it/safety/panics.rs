//! A panic while the engine only reads the world. Only a build with debug assertions can inject one.

use studioproc::control;
use studioproc::stub::{Options, on_game_thread};

use super::generator::{Generator, OPENING, Recipe, Table, WORLD};

/// Takes a step in which the engine panics after that many reads, if it makes so many.
fn take_with_panic(table: &mut Table, step: &str, after_reads: u32) {
    control::inject_panic_in_read(after_reads);
    table.take(step);
    control::inject_panic_in_read(u32::MAX);
}

/// A game that excuses injected faults.
fn open(setting: &str, options: &Options) -> Table {
    control::inject_panic_in_read(u32::MAX);
    let mut table = Table::open(setting, options);
    table.take("panic 2000000000");
    table
}

fn logged(table: &Table, text: &str) -> usize {
    String::from_utf8_lossy(table.session.log()).matches(text).count()
}

/// No action of these triggers is ever reached, so only a read can switch one off.
#[test]
fn a_trigger_whose_condition_panics_is_switched_off_and_swallows_no_later_command() {
    const TRIGGERS: [&str; 4] = [
        "if hour > 99\nblock",
        "if carrying 158 or level > 99 on players\nblock",
        "chance 99\nif counter never = 1 on actor\nblock",
        "when cansee and hour > 99\nblock\nend",
    ];
    on_game_thread(|| {
        for (owner, lines) in ["110 M", "151 O", "100 R"].into_iter().flat_map(|owner| TRIGGERS.map(|t| (owner, t))) {
            let triggers = format!("#{owner}\nT CMD nod\n{lines}\n~\nT CMD nod\nsend actor Noted.\n~\nS\n");
            let mut table = open(&format!("{WORLD}== triggers\n{triggers}"), &Options::default());
            table.take_all(OPENING);
            let first_line = control::coverage()[0].line;
            let mut switched_off = false;
            for after_reads in 0..15 {
                let before = table.session.log().len();
                take_with_panic(&mut table, "Ann> nod", after_reads);
                let log = String::from_utf8_lossy(&table.session.log()[before..]).into_owned();
                table.require(log.matches("injected fault").count() <= 1, || log.clone());
                if !(log.contains("switched off") && log.contains(&format!("line {first_line}"))) {
                    table.take("reload");
                    continue;
                }
                // A trigger that is off reads nothing, so the same fault cannot strike it again.
                for again in 0..3 {
                    let before = table.session.log().len();
                    take_with_panic(&mut table, "Ann> nod", if again == 0 { u32::MAX } else { after_reads });
                    let log = String::from_utf8_lossy(&table.session.log()[before..]).into_owned();
                    table.require(!log.contains(&format!("line {first_line}")), || log.clone());
                    let seen = table.seen_by("Ann");
                    table.require(again > 0 || seen.contains("You nod") && seen.contains("Noted."), || seen);
                }
                switched_off = true;
                break;
            }
            table.require(switched_off, || "no panic in a read switched the trigger off".into());
            table.close();
        }
    });
}

#[test]
fn a_panic_at_any_read_leaves_the_world_sound() {
    let games = super::in_every_host(24, |seed, options| {
        let recipe = Recipe { plain: options.plain, without: &["reboot"], ..Recipe::default() };
        let (game, mut dice) = (Generator::seeded(seed, recipe).game(), Generator::seeded(!seed, recipe));
        let mut table = open(&game.setting(), options);
        for step in game.play().take(150) {
            if table.is_crowded() {
                break;
            }
            let after_reads = if dice.one_in(5) { dice.below(120) as u32 } else { u32::MAX };
            take_with_panic(&mut table, step, after_reads);
        }
        table.take("wait 5");
        let counts = [logged(&table, "injected fault"), logged(&table, "switched off")];
        table.close();
        counts
    });
    let [panics, in_triggers] = [0, 1].map(|column| games.iter().map(|counts| counts[column]).sum::<usize>());
    assert!(panics > games.len() * 3 && in_triggers > games.len(), "{games:?}");
}
