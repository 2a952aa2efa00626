//! Objects' state over the current tree's copyover, of which the stub imitates only what it does to objects.

use std::ffi::c_int;
use std::fs;

use studioproc::stub::{CharId, Entry, Mob, Mud, Object, Options, Place, Room, Sheet, World, on_game_thread};

unsafe extern "C" {
    safe fn stub_remake_unowned();
    fn studioproc_copyover(arriving: c_int);
}

const FILE: &str = "studioproc.copyover";
const TRIGGERS: &[u8] = b"\
#1 O
T REPOP
set charges 3
echo A wand appears.
~
T SPEECH spend
add charges -1
~
T SPEECH show
echo [${counter charges}]
~
S
#1 M
T SPEECH drop
do drop wand
~
S
#~
";

struct Game {
    mud: Mud,
    ann: CharId,
}

impl Game {
    /// With a new wand on a mob, and one on the floor that has been used once.
    fn boot() -> Self {
        let (rooms, mobs) = (vec![Room::new(100, "A room")], vec![Mob::new(1, "a rat")]);
        let world = World { rooms, mobs, objects: vec![Object::new(1, "a wand")], ..World::default() };
        let mut mud = Mud::boot(&[&world], Some(TRIGGERS), &Options::default()).unwrap();
        let ann = mud.login(b"Ann", 100, &Sheet::player()).unwrap();
        let rat = mud.spawn(1, 100).unwrap();
        for place in [Place::Room(100), Place::Carried(rat)] {
            mud.item(1, place, None).unwrap();
        }
        let mut game = Self { mud, ann };
        assert_eq!(game.say("spend").matches("A wand appears.").count(), 2);
        game
    }

    /// All that is seen or logged since the last time.
    fn say(&mut self, word: &str) -> String {
        self.mud.pulse(2);
        assert!(self.mud.type_line(self.ann, format!("say {word}").as_bytes()));
        self.mud.pulse(2);
        let texts = self.mud.take_journal().into_iter().filter_map(|entry| match entry {
            Entry::Output(_, text) | Entry::Log(text) => Some(String::from_utf8_lossy(&text).into_owned()),
            _ => None,
        });
        texts.collect()
    }

    /// Gives what is then seen, up to both wands' charges.
    fn copyover(&mut self, meanwhile: impl FnOnce()) -> String {
        let visit = self.mud.enter_folder().unwrap();
        // SAFETY: it takes any number.
        let announce = |arriving| unsafe { studioproc_copyover(arriving) };
        announce(0);
        meanwhile();
        stub_remake_unowned();
        announce(1);
        drop(visit);
        let seen = self.say("drop") + &self.say("show");
        self.mud.check().unwrap();
        seen
    }
}

#[test]
fn objects_on_floors_and_on_mobs_keep_their_state_and_do_not_repop() {
    on_game_thread(|| {
        let mut game = Game::boot();
        let seen = game.copyover(|| {});
        assert!(seen.contains("[2]") && seen.contains("[3]") && !seen.contains("appears"), "{seen}");
        assert!(!game.mud.folder().join(FILE).exists());
    });
}

#[test]
fn what_another_process_left_and_a_line_that_is_cut_short_are_passed_over() {
    type Edit = fn(&str) -> String;
    let edits: [(Edit, _); 3] = [
        (|text| text.replacen('\n', "0\n", 1), 2),
        (|text| text[..text.len() - 3].to_owned(), 1),
        (|text| text.replacen('\n', "\n\n7\nx 1 02\n", 1), 0),
    ];
    for (edit, lost) in edits {
        on_game_thread(move || {
            let seen = Game::boot().copyover(|| fs::write(FILE, edit(&fs::read_to_string(FILE).unwrap())).unwrap());
            assert_eq!(seen.matches("A wand appears.").count(), lost, "{seen}");
        });
    }
}

#[test]
fn a_file_that_cannot_be_written_is_logged() {
    on_game_thread(|| {
        let mut game = Game::boot();
        fs::create_dir(game.mud.folder().join(FILE)).unwrap();
        assert!(game.copyover(|| {}).contains("cannot write studioproc.copyover"));
    });
}
