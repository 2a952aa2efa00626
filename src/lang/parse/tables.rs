//! All the tables of rows, as one list.

use super::rows::{Keyword, Role, Row, Topics};
use super::{actions, conditions, flow, targets, text, trigger, values};
use crate::lang::{Event, EventInfo, Named};

/// Every keyword of the language.
pub fn keywords() -> impl Iterator<Item = Keyword> {
    fn table<P: Copy>(role: Role, topic: &'static str, rows: &'static [Row<P>]) -> impl Iterator<Item = Keyword> {
        rows.iter().map(move |row| row.keyword(role, topic))
    }
    fn tables<P: Copy>(role: Role, topics: Topics<P>) -> impl Iterator<Item = Keyword> {
        topics.iter().flat_map(move |&(topic, rows)| table(role, topic, rows))
    }
    let events = Event::ALL.iter().map(|event| {
        let EventInfo { topic, arguments, about, examples, .. } = *event.info();
        Keyword { role: Role::Event, topic, name: event.word(), arguments, about, examples, needs: None }
    });
    events
        .chain(table(Role::Gate, "", trigger::GATES))
        .chain(tables(Role::Condition, conditions::CONDITIONS))
        .chain(tables(Role::Action, actions::ACTIONS))
        .chain(table(Role::Flow, "", flow::FLOW))
        .chain(table(Role::Barrier, "", trigger::BARRIER))
        .chain(table(Role::Activity, "", trigger::ACTIVITY))
        .chain(tables(Role::Target, targets::TARGETS))
        .chain(table(Role::Source, "", values::SOURCES))
        .chain(table(Role::Placeholder, "", text::PLACEHOLDERS))
}
