//! A case for every action, condition and event, made from the keyword tables. Each is played through
//! the stub's own commands, on a new instance, in a small room and among 50 characters.

use studioproc::control;
use studioproc::lang::{self, Keyword, Role};
use studioproc::stub::{CharId, ItemId, Place};

use crate::Arguments;
use crate::callgrind::{Count, counted_calls, end_of_count};
use crate::host::*;
use crate::world::*;

const ME: i32 = *SPARE_MOBS.start();
const OTHER_MOB: i32 = ME + 1;
const SMALL_ROOM: i32 = ROOMS - 101;
const CROWDED_ROOM: i32 = ROOMS - 201;
const FAR_ROOM: i32 = ROOMS - 301;

const PLAYS: u32 = 3;
const IDLE: &str = "an idle pulse";
/// A walk of the host's 30,000 objects or 50,000 characters takes more instructions than this.
const A_WALK: f64 = 100_000.0;

fn variant(room: i32, has_fired: bool) -> String {
    format!("{}{}", if room == SMALL_ROOM { "small" } else { "crowd" }, if has_fired { "" } else { "-unfired" })
}

/// What has the record.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Mob,
    Worn,
    Carried(i32),
    Lying(i32),
    Room,
}

/// How to set an event off. Ann is the actor, and the mob is the newest in her room.
#[derive(Clone, Copy)]
enum Cue {
    Type(&'static str),
    Pulses(u32),
    Do(fn(&mut Play)),
}

use Cue::{Do, Pulses, Type};

const PULL: &[Cue] = &[Type("pull mob")];
const THERE_AND_BACK: &[Cue] = &[Type("east"), Type("west")];
const A_ROUND: &[Cue] = &[Type("kill mob"), Pulses(17)];
const DIG: &[Cue] = &[Type("push"), Pulses(9)];

/// Every record has these too, for the words that need them.
const HELPERS: &str = "T CMD push\nbegin dig\n~\nT CMD rub\nsignal n1\n~\nT ACTIVITY dig\nwork 2\n~\n";

/// What follows an event's name, what has it, and what sets it off.
fn event(name: &str) -> Option<(&'static str, Owner, &'static [Cue])> {
    let (mob, carried) = (Owner::Mob, Owner::Carried(WEAPON));
    Some(match name {
        "CMD" => ("pull", mob, PULL),
        "VERB" => ("xyzzy", mob, &[Type("xyzzy")]),
        "SPEECH" => ("hello", mob, &[Type("say Well, hello there.")]),
        "ASK" => ("hello", mob, &[Type("ask mob hello")]),
        "ACT" => ("bows", mob, &[Type("bow")]),
        "GIVE" => ("any", mob, &[Type("give token mob")]),
        "OFFER" => ("", mob, &[Type("give token mob")]),
        "BRIBE" => ("1", mob, &[Type("give 1 copper mob")]),
        "GET" => ("", Owner::Lying(WEAPON), &[Type("get relic")]),
        "DROP" => ("", carried, &[Type("drop relic")]),
        "WEAR" => ("", carried, &[Type("wield relic")]),
        "REMOVE" => ("", Owner::Worn, &[Type("remove relic")]),
        "CONSUME" => ("", Owner::Carried(FOOD), &[Type("eat relic")]),
        "SEARCH" => ("", Owner::Lying(HIDDEN), &[Type("search")]),
        "DECAY" => ("", Owner::Lying(WEAPON), &[Do(|play| _ = play.stage.mud.decay(play.item.unwrap()))]),
        "DOOR" => ("", mob, &[Type("close north")]),
        "CAST" => ("", mob, &[Type("cast 'cure light' mob")]),
        "BARRIER" => ("east\ndeny pc", mob, &[Type("east")]),
        "ADMIT" | "LEAVE" | "ENTER" => ("", mob, THERE_AND_BACK),
        "MOVED" => ("", carried, THERE_AND_BACK),
        "EMPTY" => ("", Owner::Room, &[Type("east")]),
        "AGGRO" | "FIGHT" | "DAMAGED" | "HURT" => ("", mob, A_ROUND),
        "HPBELOW" => {
            ("50", mob, &[Do(|play| _ = play.stage.mud.set_hit_points(play.mob, 1000)), Type("kill mob"), Pulses(17)])
        }
        "HIT" => ("", Owner::Worn, A_ROUND),
        "CRIT" => {
            ("", Owner::Worn, &[Do(|play| _ = play.stage.mud.make_critical(play.ann)), Type("kill mob"), Pulses(17)])
        }
        "KILL" => ("", Owner::Worn, &[Do(|play| _ = play.stage.mud.slay(play.mob, play.ann))]),
        "DEATH" => ("", mob, &[Do(|play| _ = play.stage.mud.slay(play.mob, play.ann))]),
        "PEACE" => ("", mob, &[Type("kill mob"), Pulses(17), Do(|play| yard_restore(play.room))]),
        "PULSE" => ("", mob, &[Pulses(30)]),
        "HOUR" => ("any", mob, &[Do(|_| yard_next_hour())]),
        "REPOP" => ("", mob, &[Do(|play| _ = play.stage.mud.spawn(ME, play.room))]),
        "RESET" => ("", Owner::Room, &[Do(|play| _ = play.stage.mud.reset_zone((play.room - 1) / ROOMS_PER_ZONE))]),
        "LOGIN" => ("", Owner::Room, &[Do(|play| _ = play.stage.mud.relog(play.ann))]),
        "SIGNAL" => ("n1", mob, &[Type("rub")]),
        "START" | "TURN" | "FINISH" => ("dig", mob, DIG),
        "CANCEL" => ("dig", mob, &[Type("push"), Type("east"), Pulses(4)]),
        _ => return None,
    })
}

/// These declare something, and never fire.
const NO_EVENTS: [&str; 3] = ["ACTIVITY", "LIKE", "ALSO"];
/// Only the current host has item abilities.
const NOT_IN_THIS_HOST: [&str; 1] = ["itemability"];

/// Where an action or a condition may stand. The first that the parser accepts is used.
const SETTINGS: [(&str, Owner, &[Cue]); 4] = [
    ("CMD pull", Owner::Mob, PULL),
    ("CMD pull", Owner::Worn, PULL),
    ("DROP", Owner::Carried(WEAPON), &[Type("drop relic")]),
    ("HURT", Owner::Mob, A_ROUND),
];

/// Forms that reach beyond the room, or look for something that has gone, and so might walk a list.
fn far_reaching() -> Vec<(String, Owner)> {
    let on_mob = [
        format!("when mobs {OTHER_MOB} world > 0\nstop\nend"),
        format!("when mobs {OTHER_MOB} zone > 0\nstop\nend"),
        "when pcs zone > 0\nstop\nend".into(),
        "signal n1 zone".into(),
        format!("signal n1 {ME} M"),
        format!("radd {BURIED} n1 1"),
        format!("radd {OTHER_OBJ} n1 1"),
        format!("move actor outside {OTHER_OBJ}"),
        format!("mload {OTHER_MOB}\npurge summons"),
        format!("transfer {FAR_ROOM}\nwait 0.25\nsend actor Later."),
        "attack 5 scope room".into(),
        "when weather rain > 0\nstop\nend".into(),
        format!("choose 1-{FAR_ROOM} if roomflag jail"),
        "choose everyone if !among everyone".into(),
        "choose exits\nshow chosenroom".into(),
        "set n1 count of inventory of everyone".into(),
        "add n1 1 on random of everyone".into(),
        "add n1 1 on enemies of actor".into(),
        format!("oload {OTHER_OBJ}\nalter cost 5 on newobj"),
        "adjust luck 1".into(),
        "cast armor actor penalty 5".into(),
        "echo Here are $n and $m.".into(),
        "say Hello, $n.".into(),
    ];
    let on_object = [
        format!("move self {FAR_ROOM}\nwait 0.25\necho Later."),
        format!("transfer {FAR_ROOM}\nwait 0.25\necho Later."),
        format!("take {WEAPON}\nwait 0.25\necho Later."),
        format!("signal n1 {OTHER_OBJ} O"),
        format!("move self {FAR_ROOM}\necho Gone."),
        "purge".into(),
        format!("become {OTHER_OBJ}"),
    ];
    on_mob.map(|lines| (lines, Owner::Mob)).into_iter().chain(on_object.map(|lines| (lines, Owner::Worn))).collect()
}

/// What may stand for a `<placeholder>` of the tables, likeliest first.
fn samples(placeholder: &str, who: &str) -> Vec<String> {
    let listed = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
    let vnums = |vnums: &[i32]| vnums.iter().map(i32::to_string).collect();
    match placeholder.split(['|', ',']).next().unwrap_or_default() {
        "who" => listed(&[who]),
        "what" => listed(&["self", "item", "floor"]),
        "text" | "keyword" | "keywords" | "keyword ..." => listed(&["hello"]),
        "name" => listed(&[
            "n1", "warrior", "str", "kick", "standing", "human", "large", "dark", "forest", "glow", "PH", "hunter",
        ]),
        "code" | "name or code" | "race" => listed(&["PH"]),
        "property" => listed(&["damroll"]),
        "spell" => listed(&["armor"]),
        "flag" => listed(&["blind", "dark", "glow", "PH"]),
        "v" | "save" => listed(&["spell"]),
        "command" => listed(&["look"]),
        "activity" => listed(&["dig"]),
        "action" => listed(&["echo Hello"]),
        "op" => listed(&[">="]),
        "dir" => listed(&["north"]),
        "kind" => listed(&["walk"]),
        "damage type" => listed(&["fire"]),
        "seconds" | "secs" => listed(&["0.25"]),
        "n" | "amount" | "value" | "percent" | "ticks" | "1-100" | "id" => listed(&["1"]),
        "mvnum" => vnums(&[OTHER_MOB]),
        "ovnum" => vnums(&[OTHER_OBJ]),
        "vnum" => vnums(&[OTHER_MOB, OTHER_OBJ]),
        "room" => vnums(&[FAR_ROOM]),
        // The first of a choice of words.
        word => listed(&[word]),
    }
}

/// The syntax without its optional parts, and with the `nth` sample for each placeholder.
fn filled(syntax: &str, who: &str, nth: usize) -> String {
    let (mut line, mut placeholder, mut brackets, mut angles) = (String::new(), String::new(), 0, 0);
    for letter in syntax.split(" | ").next().unwrap_or_default().chars() {
        match letter {
            '[' => brackets += 1,
            ']' => brackets -= 1,
            _ if brackets > 0 => {}
            '<' => angles += 1,
            '>' if angles == 1 => {
                let samples = samples(&std::mem::take(&mut placeholder), who);
                line += &samples[nth.min(samples.len() - 1)];
                angles = 0;
            }
            '>' => angles -= 1,
            _ if angles > 0 => placeholder.push(letter),
            _ => line.push(letter),
        }
    }
    let first_choices = line
        .split_whitespace()
        .filter_map(|word| word.trim_end_matches('.').split('|').next())
        .filter(|word| !word.is_empty());
    first_choices.collect::<Vec<_>>().join(" ")
}

/// Lines that may be a use of the word, on the actor or on all players.
fn attempts(keyword: &Keyword, who: &str) -> Vec<String> {
    let Keyword { name, arguments, .. } = *keyword;
    let arguments = if name == "do" { "<who> <command>" } else { arguments };
    let ending = match name {
        // It needs one of its options.
        "exit" => " state closed".into(),
        _ if who != "actor" && !filled(arguments, who, 0).contains(who) => {
            let option = if arguments.contains("for <who>") { "for" } else { "on" };
            format!(" {option} {who}")
        }
        _ => String::new(),
    };
    let mut lines: Vec<_> = (0..12).map(|nth| format!("{name} {}", filled(arguments, who, nth))).collect();
    lines.dedup();
    lines.iter().map(|line| format!("{}{ending}", line.trim_end())).collect()
}

struct Play<'a> {
    stage: &'a mut Stage,
    room: i32,
    /// The room's players, of whom Ann is the first.
    players: Vec<CharId>,
    ann: CharId,
    mob: CharId,
    item: Option<ItemId>,
}

impl Play<'_> {
    /// Gives the number of pulses that passed. The last two are for what the engine puts off.
    fn follow(&mut self, cues: &[Cue]) -> u32 {
        let follow = |cue: &Cue| {
            match *cue {
                Type(line) => _ = self.stage.mud.type_line(self.ann, line.as_bytes()),
                Do(deed) => deed(self),
                Pulses(pulses) => {
                    self.stage.mud.pulse(pulses);
                    return pulses;
                }
            }
            0
        };
        cues.iter().chain(&[Pulses(2)]).map(follow).sum()
    }

    fn clear(&mut self) {
        yard_remove_all(WEAPON, OTHER_OBJ);
        yard_remove_all(ME, OTHER_MOB);
        self.players.iter().for_each(|&player| yard_put_back(self.stage.at(player), self.room));
        yard_restore(self.room);
    }

    fn set(&mut self, owner: Owner) {
        let mud = &mut self.stage.mud;
        mud.pulse(9);
        self.mob = mud.spawn(ME, self.room).unwrap();
        mud.item(OTHER_OBJ, Place::Carried(self.ann), None);
        self.item = match owner {
            Owner::Worn => mud.item(WEAPON, Place::Worn(self.ann), None),
            Owner::Carried(vnum) => mud.item(vnum, Place::Carried(self.ann), None),
            Owner::Lying(vnum) => mud.item(vnum, Place::Room(self.room), None),
            Owner::Mob | Owner::Room => None,
        };
        mud.pulse(2);
    }

    fn load(&mut self, trigger: &str, owner: Owner) -> bool {
        let record = match owner {
            Owner::Mob => format!("{ME} M"),
            Owner::Worn => format!("{WEAPON} O"),
            Owner::Carried(vnum) | Owner::Lying(vnum) => format!("{vnum} O"),
            Owner::Room => format!("{} R", self.room),
        };
        self.stage.load(&format!("#{record}\nT {trigger}\n~\n{HELPERS}S\n")).is_ok()
    }

    /// Counts the loaded record's plays, after one that is not counted.
    fn count(&mut self, label: &str, owner: Owner, cues: &[Cue]) {
        let mut pulses = 0;
        for counted in (0..=PLAYS).map(|nth| nth > 0) {
            self.set(owner);
            if counted {
                counted_calls(1, &mut || {
                    pulses += self.follow(cues);
                    0
                });
            } else {
                self.follow(cues);
            }
            self.clear();
        }
        let has_fired = control::coverage()[0].runs > PLAYS.into();
        end_of_count(&label.replace('\n', " / "), &variant(self.room, has_fired), PLAYS, pulses);
    }

    /// False if the trigger does not load.
    fn case(&mut self, label: &str, trigger: &str, owner: Owner, cues: &[Cue]) -> bool {
        if !self.load(trigger, owner) {
            return false;
        }
        self.count(label, owner, cues);
        true
    }

    fn word(&mut self, keyword: &Keyword) {
        let name = keyword.name;
        if keyword.role == Role::Event {
            let (arguments, owner, cues) = event(name).unwrap_or_else(|| panic!("add {name} to `event`"));
            let header = format!("{name} {arguments}");
            let label = format!("T {}", header.trim_end());
            return assert!(self.case(&label, &format!("{header}\nadd n1 1"), owner, cues), "{label} does not load");
        }
        let takes_many = keyword.role == Role::Condition || keyword.arguments.contains("<who");
        for who in ["actor", "players"].into_iter().take(1 + usize::from(takes_many)) {
            let played = attempts(keyword, who).iter().any(|line| {
                let (label, body) = match keyword.role {
                    Role::Condition => (format!("if {line}"), format!("when {line}\nstop\nend")),
                    _ => (line.clone(), line.clone()),
                };
                SETTINGS
                    .iter()
                    .any(|&(header, owner, cues)| self.case(&label, &format!("{header}\n{body}"), owner, cues))
            });
            assert!(played || who != "actor", "none of {:?} loads: add to `samples`", attempts(keyword, who));
        }
    }
}

pub fn play(arguments: &Arguments, stage: &mut Stage) {
    for (room, players, bystanders) in [(SMALL_ROOM, 1, 0), (CROWDED_ROOM, 25, 24)] {
        let players: Vec<_> = (0..players).map(|_| stage.player(room)).collect();
        (0..bystanders).for_each(|_| _ = stage.mob(PLAIN_MOB, room));
        let mut play = Play { stage, room, ann: players[0], mob: players[0], players, item: None };
        assert!(play.load("CMD pull\nstop", Owner::Mob));
        play.count(IDLE, Owner::Mob, &[]);
        let has_case = |keyword: &Keyword| {
            matches!(keyword.role, Role::Event | Role::Action | Role::Condition)
                && !NO_EVENTS.contains(&keyword.name)
                && !NOT_IN_THIS_HOST.contains(&keyword.name)
        };
        lang::keywords().filter(|word| has_case(word) && arguments.wants(word.name)).for_each(|word| play.word(&word));
        for (lines, owner) in far_reaching().into_iter().filter(|_| arguments.wants("far")) {
            assert!(play.case(&lines, &format!("CMD pull\n{lines}"), owner, PULL), "`{lines}` does not load");
        }
    }
}

/// The dearest first. Idle pulses are taken off.
pub fn report(counts: &[Count]) -> Result<(), String> {
    let (small, crowd) = counts.split_at(counts.len() / 2);
    let [idle, crowded_idle] = [small, crowd].map(|counts| counts[0].own / counts[0].pulses);
    let own =
        |count: &Count| count.own - count.pulses * if count.variant.starts_with("small") { idle } else { crowded_idle };
    let mut rows: Vec<_> = small.iter().zip(crowd).skip(1).collect();
    rows.sort_by(|one, other| own(other.0).max(own(other.1)).total_cmp(&own(one.0).max(own(one.1))));
    println!("{:>10}{:>10}{:>12}{:>12}  case", "engine", "among 50", "with stub", "among 50");
    let mut problems = Vec::new();
    for (small, crowd) in rows {
        assert_eq!(small.case, crowd.case);
        // The others keep a crowded room from emptying.
        if small.variant != variant(SMALL_ROOM, true) || crowd.variant != variant(CROWDED_ROOM, small.case != "T EMPTY")
        {
            problems.push(format!("`{}` did not fire in every play", small.case));
        }
        let [alone, among] = [small, crowd].map(|count| count.instructions);
        println!("{:>10.0}{:>10.0}{alone:>12.0}{among:>12.0}  {}", own(small), own(crowd), small.case);
        if own(small) > A_WALK {
            problems.push(format!("`{}` costs as much as a walk of the host's lists", small.case));
        }
    }
    println!("{IDLE} takes the engine {idle:.0}, and {crowded_idle:.0} among 50");
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
}
