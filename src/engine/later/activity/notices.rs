//! What an activity tells others: its built-in lines, and its `START`, `TURN`, `FINISH` and `CANCEL`.

use super::{Notice, Work};
use crate::engine::Cx;
use crate::engine::frame::Restore;
use crate::engine::records::entry::Entry;
use crate::engine::run::naming::Message;
use crate::engine::scene::{Past, Scene};
use crate::engine::whereabouts::room_of;
use crate::world::{Audience, Thing, World};

impl<W: World> Cx<'_, W> {
    /// `You <mine> digging<detail>.`, and to the room `Ann <theirs> digging.`
    pub(super) fn tell(&mut self, work: &Work, mine: &str, theirs: Option<&str>, detail: &[u8]) {
        let Some(ch) = self.find_char(Some(work.worker)).filter(|_| !work.assignment.entry().trigger.silent) else {
            return;
        };
        let verb = &work.assignment.plan().verb[..];
        self.w.send(ch, &[b"You ", mine.as_bytes(), b" ", verb, detail, b"."].concat());
        if let Some(theirs) = theirs.filter(|_| !self.w.is_hidden(ch)) {
            let mut message = Message::default();
            message.push_name(Thing::Char(ch));
            message.push(&[b" ", theirs.as_bytes(), b" ", verb, b"."].concat());
            self.show(&message, ch, Audience::Onlookers);
        }
    }

    pub fn deliver_notices(&mut self) {
        while !self.e.frame.notifying.get() && self.e.budget.has_actions_left() {
            let next = {
                let notices = &mut self.e.activities.borrow_mut().notices;
                let ready = notices
                    .front()
                    .is_some_and(|Notice { work, event, .. }| !work.assignment.slot.of(*event).any(Entry::is_running));
                if ready { notices.pop_front() } else { None }
            };
            let Some(notice) = next else { return };
            let _notifying = Restore::set(&self.e.frame.notifying, true);
            self.at_depth(notice.work.assignment.depth, |cx| cx.deliver(&notice));
        }
    }

    /// If self has gone, the room where the work was stands in for it.
    fn deliver(&mut self, notice: &Notice) {
        let Notice { ref work, event, done } = *notice;
        let assignment = &work.assignment;
        if !assignment.slot.has(event) {
            return;
        }
        let (me, worker) = (self.w.find(&work.me), self.find_char(Some(work.worker)));
        let me = me.filter(|&me| room_of(self.w, me).is_some());
        let past = (me.is_none() || worker.is_none()).then(|| Past {
            actor_name: assignment.worker_name.clone(),
            my_name: assignment.my_name.clone().filter(|_| me.is_none()),
            my_identity: Some(work.me.identity()),
            my_master: None,
        });
        let me = me.unwrap_or(Thing::Room(work.room.get()));
        let mut scene = Scene {
            subject: assignment.name.bits(),
            label: work.task_at(done),
            past: past.as_ref(),
            ..Scene::new(me, worker)
        };
        (scene.facts.progress, scene.facts.bystander) = (work.percent(done), assignment.bystander);
        self.fire(&assignment.slot, event, &mut scene);
    }
}

pub(super) fn share_done(work: &Work) -> Vec<u8> {
    work.total().map_or_else(Vec::new, |_| format!(" ({}% done)", work.percent(work.done.get())).into_bytes())
}
