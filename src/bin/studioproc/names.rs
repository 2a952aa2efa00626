//! `studioproc names`: the names that a trigger may use.

use std::collections::BTreeMap;
use std::process::ExitCode;

use studioproc::area::Checkout;
use studioproc::lang::{
    DamageType, Family, MobFlag, Named, ObjFlag, RoomFlag, Sector, Side, Size, Table, Vocabulary, WearSlot, as_written,
};

use crate::console::{self, MudFolder, printable};

/// List the names that a trigger may use: races, classes, spells and so on
#[derive(clap::Args)]
#[command(after_help = "\
Each name is printed as a trigger writes it.

Examples:
  studioproc names races
  studioproc names spells | grep fire")]
pub struct Args {
    kind: List,
    #[command(flatten)]
    mud: MudFolder,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum List {
    /// Each race's code and name
    Races,
    /// Groups of races, for `race`
    Families,
    Classes,
    /// For `cast` and `affect`
    Spells,
    /// Skills and tags, which cannot be cast
    Skills,
    /// For `T CMD` and `do`
    Commands,
    /// For `aff`
    Flags,
    /// For `roomflag`
    RoomFlags,
    /// For `flag` on an object
    ObjectFlags,
    /// For `mobflag`
    MobFlags,
    /// Where things are worn
    Slots,
    /// For `apply`
    Applies,
    ItemTypes,
    DamageTypes,
    Sectors,
    Sizes,
    /// The sides of the racewar
    Sides,
}

pub fn run(args: Args) -> ExitCode {
    console::finish(lines(&args).and_then(|lines| {
        console::print(lines.iter().map(|line| printable(line.trim_end().as_bytes()) + "\n").collect::<String>())?;
        Ok(true)
    }))
}

fn lines(args: &Args) -> Result<Vec<String>, String> {
    let own = |words: &[&str]| Ok(words.iter().map(|&word| word.into()).collect());
    let from_mud = |table, note: &dyn Fn(&Checkout, i32) -> Option<&'static str>| hosts(&args.mud.open()?, table, note);
    let all = |table| from_mud(table, &|_, _| Some(""));
    match args.kind {
        List::Races => races(&args.mud.open()?),
        List::Classes => all(Table::Classes),
        List::Flags => all(Table::Affs),
        List::Applies => all(Table::Applies),
        List::ItemTypes => all(Table::ItemTypes),
        List::Skills => from_mud(Table::Spells, &|mud, id| (!mud.spell(id).castable).then_some("")),
        List::Spells => from_mud(Table::Spells, &|mud, id| match mud.spell(id) {
            spell if !spell.castable => None,
            spell if spell.needs_object => Some("for objects only"),
            spell => Some(if spell.hostile { "hostile" } else { "" }),
        }),
        List::Commands => from_mud(Table::Verbs, &|mud, id| {
            Some(if mud.privileged(id) { "has a level, so no trigger can do or block it" } else { "" })
        }),
        List::Families => own(Family::WORDS),
        List::RoomFlags => own(RoomFlag::WORDS),
        List::ObjectFlags => own(ObjFlag::WORDS),
        List::MobFlags => own(MobFlag::WORDS),
        List::Slots => own(WearSlot::WORDS),
        List::DamageTypes => own(DamageType::WORDS),
        List::Sectors => own(Sector::WORDS),
        List::Sizes => own(Size::WORDS),
        List::Sides => own(Side::WORDS),
    }
}

fn entries(mud: &Checkout, table: Table) -> Result<impl Iterator<Item = (&str, i32)>, String> {
    let missing =
        || format!("the C sources in {} have no list of {} names", mud.root().join("src").display(), table.noun());
    Ok(mud.names(table).ok_or_else(missing)?.iter())
}

/// In alphabetical order, without those for which `note` gives `None`.
fn hosts(
    mud: &Checkout,
    table: Table,
    note: &dyn Fn(&Checkout, i32) -> Option<&'static str>,
) -> Result<Vec<String>, String> {
    let mut notes = BTreeMap::new();
    for (name, id) in entries(mud, table)? {
        // Of two entries with one name, a trigger gets the first.
        notes.entry(name).or_insert_with(|| note(mud, id));
    }
    Ok(notes.into_iter().filter_map(|(name, note)| Some(format!("{:<32} {}", as_written(name), note?))).collect())
}

/// The table has each race under its code, and then under its name.
fn races(mud: &Checkout) -> Result<Vec<String>, String> {
    let mut races = BTreeMap::<_, String>::new();
    for (name, id) in entries(mud, Table::Races)? {
        races.entry(id).and_modify(|line| *line += &as_written(name)).or_insert(format!("{:<4}", name.to_uppercase()));
    }
    Ok(races.into_values().collect())
}
