//! What the word under the cursor is, and where a vnum is written.

use lsp_types::{Hover, HoverContents, Location, MarkupContent, MarkupKind};
use studioproc::area::{Checkout, plain};
use studioproc::lang::{Event, Keyword, Kind, Named, Role, Subject, Table, Vocabulary, keywords};

use super::document::{Document, range, uri_of};

pub fn hover(document: &Document, at: usize) -> Option<Hover> {
    let line = document.line_at(at);
    let mention = line.mention()?;
    let text = match (mention.subject, document.mud.as_deref()) {
        (Subject::Keyword(role, name), _) => keyword(&keywords().find(|k| k.role == role && k.name == name)?),
        (Subject::Vnum(kind, vnum), Some(mud)) => prototype(mud, kind, vnum)?,
        (Subject::Name(table, id), Some(mud)) => name(mud, table, id)?,
        (Subject::Counter(_), _) => "A counter: a number that its holder keeps. It is 0 until it is set.".into(),
        (Subject::Signal(_), _) => "A signal: `signal` sends it, and `T SIGNAL` hears it.".into(),
        (Subject::Cooldown(_), _) => "A cooldown: `cooldown` and `cool` start it, and `cooling` reads it.".into(),
        (Subject::Activity(_), _) => "An activity: `T ACTIVITY` declares it, and `begin` starts it.".into(),
        (_, None) => return None,
    };
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value: text }),
        range: Some(range(line.number, line.text, mention.span)),
    })
}

pub fn definition(document: &Document, at: usize) -> Option<Location> {
    let (Subject::Vnum(kind, vnum), mud) = (document.line_at(at).mention()?.subject, document.mud.as_deref()?) else {
        return None;
    };
    let (_, origin) = mud.describe(kind, vnum)?;
    Some(Location::new(uri_of(mud.file(kind, origin)?)?, range(origin.line - 1, b"", 0..0)))
}

/// How it is written.
pub fn usage(keyword: &Keyword) -> String {
    let words = [keyword.name, keyword.arguments].join(" ");
    match (keyword.role, words.trim_end()) {
        (Role::Event, words) => format!("T {words}"),
        (Role::Placeholder, words) => format!("${{{words}}}"),
        (_, words) => words.into(),
    }
}

fn keyword(keyword: &Keyword) -> String {
    let mut text = format!("```\n{}\n```\n{}", usage(keyword), keyword.help());
    if let Some(event) = Event::from_word(keyword.name.as_bytes()).filter(|_| keyword.role == Role::Event) {
        let kinds: Vec<_> = Kind::ALL.iter().filter(|&&kind| event.allowed_on(kind)).map(|kind| kind.word()).collect();
        text += &format!("\n\nFor: {}.", kinds.join(", "));
        text += if event.has_actor() { "" } else { " It has no actor." };
        text += if event.can_block() { " `block` works here." } else { "" };
    }
    text
}

fn prototype(mud: &Checkout, kind: Kind, vnum: i32) -> Option<String> {
    let (name, origin) = mud.describe(kind, vnum)?;
    let details = match kind {
        Kind::Mob => {
            let mob = mud.mob(vnum)?;
            format!("Level {}. Keywords: {}.", mob.level, plain(&mob.keywords))
        }
        Kind::Obj => {
            let object = mud.object(vnum)?;
            let sort = mud.names(Table::ItemTypes).and_then(|types| types.name(object.item_type));
            format!("Type: {}. Keywords: {}.", sort.unwrap_or("unknown"), plain(&object.keywords))
        }
        Kind::Room => {
            let room = mud.room(vnum)?;
            let exits = room
                .exits
                .iter()
                .map(|e| format!("{} to {}{}", e.dir.word(), e.to, if e.door { " (door)" } else { "" }));
            let exits = if room.exits.is_empty() { "none".into() } else { exits.collect::<Vec<_>>().join(", ") };
            format!("Zone {}. Exits: {exits}.", room.zone)
        }
    };
    let proc = mud.hand_written_proc(kind, vnum).map(|proc| format!("\n\nThe hand-written proc `{proc}` runs first."));
    let area = &mud.areas()[origin.area].name;
    Some(format!("**{}**\n\n{} {vnum} of `{area}`. {details}{}", plain(name), kind.word(), proc.unwrap_or_default()))
}

fn name(mud: &Checkout, table: Table, id: i32) -> Option<String> {
    let traits = mud.spell(id);
    let sort = match table {
        Table::Verbs if mud.privileged(id) => {
            "privileged command: the MUD gives it a level, so triggers can neither run nor block it"
        }
        Table::Spells if !traits.castable => "skill or tag, which cannot be cast",
        Table::Spells if traits.needs_object => "spell for objects only",
        Table::Spells if traits.hostile => "hostile spell",
        _ => table.noun(),
    };
    Some(format!("**{}**: {sort}", mud.names(table)?.name(id)?))
}
