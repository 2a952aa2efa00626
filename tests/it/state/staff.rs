//! The trace's file and line, which need files that a scenario cannot write.

use std::fs;

use studioproc::stub::{Entry, Mud, Options, Room, Sheet, World, on_game_thread};

#[test]
fn a_trace_names_the_areas_file_and_line_while_the_record_there_is_the_one_that_was_loaded() {
    const HALL: &str = "#100 R\nT CMD pull\necho Pulled.\n~\nS\n";
    const YARD: &str = "#101 R\nT CMD pull\necho Tugged.\n~\nS\n";
    let seen = on_game_thread(|| {
        let world = World { rooms: vec![Room::new(100, "A hall"), Room::new(101, "A yard")], ..World::default() };
        let mut mud = Mud::boot(&[&world], Some(format!("{YARD}{HALL}#~\n").as_bytes()), &Options::default()).unwrap();
        let areas = mud.folder().join("areas");
        fs::create_dir(areas.join("trg")).unwrap();
        for (path, text) in [
            ("AREA", "* areas\nyard\nhall  the hall\n".into()),
            ("trg/Hall.trg", format!("* The hall.\n\n{HALL}").replace('\n', "\r\n")),
            ("trg/unused.trg", format!("{HALL}{YARD}")),
            ("trg/yard.trg", YARD.replace("Tugged", "Edited")),
        ] {
            fs::write(areas.join(path), text).unwrap();
        }
        let zed = mud.login(b"Zed", 100, &Sheet { flags: Sheet::STAFF, ..Sheet::player() }).unwrap();
        for line in ["triggers trace room", "pull", "triggers list 101 R"] {
            assert!(mud.type_line(zed, line.as_bytes()));
            mud.pulse(2);
        }
        let text = |entry| if let Entry::Output(_, text) = entry { String::from_utf8(text).ok() } else { None };
        mud.take_journal().into_iter().filter_map(text).collect::<String>()
    });
    for line in
        ["A hall, room 100:", "#100 R Hall.trg:4 [T CMD pull] does line 5: echo Pulled.", "  line 2: T CMD pull"]
    {
        assert!(seen.contains(line), "no '{line}' in {seen}");
    }
}
