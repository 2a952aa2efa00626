//! Writes a cheater's variations of one deal or one lock.

use studioproc::lang::limits::PULSES_PER_SECOND;
use studioproc::scenario::{Step, Whereabouts};
use studioproc::stub::DIRECTIONS;

use super::goods::{Good, Goods};
use super::props::{Props, added, typing};
use super::replay::Player;
use super::script::{Line, Script, duration, joined};
use super::study::{Deal, Deed, Episode, Lock, Study};
use super::trick::{Trick, Variation};

/// Time for the last of a cheat's commands to take effect, beyond what the honest one took.
const MARGIN: u32 = 2 * PULSES_PER_SECOND;
/// The most objects of one kind that a player moves one by one.
const MOST_HANDLED: usize = 20;

/// Where a trick's steps go, around the honest step that it is about.
#[derive(Default)]
struct Around {
    before: Script,
    /// Typed in place of the honest step.
    instead: Option<Vec<u8>>,
    /// Straight after it, while its trigger may be waiting.
    during: Script,
    /// When its trigger is done, before the rest of the honest play goes on.
    undo: Script,
    /// When the reward has come.
    after: Script,
}

impl Around {
    fn before(before: Script) -> Self {
        Self { before, ..Self::default() }
    }

    fn during(during: Script) -> Self {
        Self { during, ..Self::default() }
    }

    fn after(after: Script) -> Self {
        Self { after, ..Self::default() }
    }
}

fn does(who: &Player, words: &[&[u8]]) -> Line {
    added(typing(&who.name, words))
}

pub struct Cheater<'a> {
    pub study: &'a Study,
    pub props: &'a Props<'a>,
}

impl Cheater<'_> {
    pub fn on_deal(&self, deal: &Deal) -> Vec<Variation> {
        let mut variations = Vec::new();
        for episode in deal.payments.iter().chain([&deal.episode]) {
            let Some(deed) = self.study.deed(episode.steps.start) else { continue };
            let mut vary = |trick, repeats, around| {
                variations.push(Variation { trick, repeats, script: self.weave(episode, &deal.episode, around) })
            };
            self.repeating(deal, episode, &deed, &mut vary);
            if deed.typed.is_some() {
                self.dodging(episode, &deed, &mut |trick, around| vary(trick, false, around));
            }
            if episode.steps == deal.episode.steps {
                self.asking_again(deal, &deed, &mut vary);
            }
            for (trick, undo) in self.taking_back(deal, episode, &deed) {
                vary(trick, false, Around { undo, ..Around::default() });
            }
        }
        variations
    }

    /// The honest play as far as the reward, with a trick around the first step of `episode`.
    fn weave(&self, episode: &Episode, reward: &Episode, around: Around) -> Script {
        let (honest, start) = (&self.study.script, episode.steps.start);
        let key = match around.instead {
            Some(cheat) => Line::Instead { cheat, honest: honest[start].text() },
            None => Line::Key(honest[start].text()),
        };
        // Being asleep or away must last until the trigger is done, however the steps above delayed it.
        let undo = if around.undo.is_empty() { around.undo } else { [vec![Line::Pause(MARGIN)], around.undo].concat() };
        let parts: [&[Line]; 9] = [
            &honest[..start],
            &around.before,
            &[key],
            &around.during,
            &honest[start + 1..episode.steps.end],
            &undo,
            &honest[episode.steps.end..reward.steps.end],
            &around.after,
            &[Line::Pause(MARGIN)],
        ];
        joined(parts.concat())
    }

    fn delay(&self, episode: &Episode) -> Line {
        Line::Pause(duration(&self.study.script[episode.steps.start + 1..episode.steps.end]))
    }

    /// The steps by which a player does the deed of an episode once more, after undoing it if need be.
    fn again(&self, episode: &Episode) -> Script {
        let Some(deed) = self.study.deed(episode.steps.start) else { return Script::new() };
        let Some(typed) = &deed.typed else {
            return vec![added(format!("relog {}", deed.after.name)), self.delay(episode)];
        };
        let argument = typed.splitn(2, |&byte| byte == b' ').nth(1).unwrap_or_default();
        let opposite: Option<&[u8]> = match deed.verb {
            "drop" | "put" => Some(b"get"),
            "get" | "take" => Some(b"drop"),
            "wear" | "wield" | "hold" | "grab" => Some(b"remove"),
            "remove" => Some(b"wear"),
            "open" => Some(b"close"),
            "close" => Some(b"open"),
            "unlock" | "pick" => Some(b"lock"),
            _ => None,
        };
        let way_back = deed.after.ways.iter().find(|way| way.to == deed.before.room && way.to != deed.after.room);
        let undo = match (opposite, way_back) {
            (Some(verb), _) => Some(does(deed.after, &[verb, argument])),
            (None, Some(way)) => Some(does(deed.after, &[DIRECTIONS[way.dir].as_bytes()])),
            (None, None) => None,
        };
        undo.into_iter().chain([does(deed.after, &[typed]), self.delay(episode)]).collect()
    }

    fn repeating(&self, deal: &Deal, episode: &Episode, deed: &Deed, vary: &mut impl FnMut(Trick, bool, Around)) {
        let claim_twice = [self.again(&deal.episode), self.again(&deal.episode)].concat();
        let is_claim = episode.steps == deal.episode.steps;
        if let Some(typed) = deed.typed.as_ref().filter(|_| deed.before.room == deed.after.room) {
            let during = vec![does(deed.after, &[typed]); 2];
            let after = if is_claim { Script::new() } else { claim_twice.clone() };
            vary(Trick::Repeat, true, Around { during, after, ..Around::default() });
        }
        if !is_claim {
            return;
        }
        vary(Trick::Repeat, true, Around::after(claim_twice));

        // A quest whose first step starts it afresh can be done again from the top.
        let honest = &self.study.script;
        let theirs = |step: &usize| {
            self.study.deed(*step).is_some_and(|other| other.typed.is_some() && other.after.name == deed.after.name)
        };
        let steps: Vec<_> = (0..episode.steps.start).filter(theirs).collect();
        let end = self.study.moments[episode.steps.end - 1].players.get(&deed.after.name.to_lowercase());
        if let Some(first) = steps.first().and_then(|&step| self.study.deed(step)) {
            let (name, room) = (&first.before.name, first.before.room);
            let back = end.is_some_and(|player| player.room != room).then(|| added(format!("teleport {name} {room}")));
            let commands = steps.iter().chain([&episode.steps.start]).map(|&step| added(honest[step].text()));
            let after = back.into_iter().chain(commands).chain([self.delay(episode)]);
            vary(Trick::Repeat, true, Around::after(after.collect()));
        }
    }

    /// Ways of not paying the price of this episode.
    fn dodging(&self, episode: &Episode, deed: &Deed, vary: &mut impl FnMut(Trick, Around)) {
        let price = episode.change.prices().only(|good, _| matches!(good, Good::Item(_) | Good::Coins | Good::Exp));
        if price.is_empty() {
            return;
        }
        let (player, props) = (deed.before, self.props);
        let waits = episode.steps.len() > 1;
        let mut at_either_time = |trick, ready: Script, steps: Script| {
            if steps.is_empty() {
                return;
            }
            vary(trick, Around::before([ready.clone(), steps.clone()].concat()));
            if waits {
                vary(trick, Around { before: ready, during: steps, ..Around::default() });
            }
        };
        let (eve, bag) = (props.accomplice.as_bytes(), Props::BAG.as_bytes());
        let objects = price.only(|good, _| good != Good::Coins);
        at_either_time(Trick::Drop, Script::new(), self.part_with(player, &price, b"drop", None));
        at_either_time(Trick::Give, self.group_mate(player), self.part_with(player, &price, b"give", Some(eve)));
        at_either_time(Trick::Bag, vec![self.bag(player)], self.part_with(player, &objects, b"put", Some(bag)));
        at_either_time(Trick::Wear, Script::new(), self.change_clothes(player, &objects));
        at_either_time(Trick::Invisible, Script::new(), vec![added(format!("set {} invisible", player.name))]);

        let receiver = deed.typed.iter().flat_map(|typed| typed.rsplit(|&byte| byte == b' ')).next();
        if let ("give", Some(receiver)) = (deed.verb, receiver) {
            let (before, junk): (_, &[u8]) =
                if price.get(Good::Coins) < 0 { (Script::new(), b"1 copper") } else { (vec![self.bag(player)], bag) };
            let instead = Some(typing(&player.name, &[b"give", junk, receiver]));
            vary(Trick::Underpay, Around { before, instead, ..Around::default() });
        }
        if !waits {
            return;
        }
        let undo = vec![does(player, &[b"wake"]), does(player, &[b"stand"])];
        vary(Trick::Sleep, Around { undo, ..Around::during(vec![does(player, &[b"sleep"])]) });
        vary(Trick::Relog, Around::during(vec![added(format!("relog {}", player.name))]));
        let is_way_out = |to| to != deed.after.room && !self.study.prized_rooms.contains(&to);
        if let Some(way) = deed.after.ways.iter().find(|way| !way.closed && is_way_out(way.to)) {
            let undo = vec![added(format!("teleport {} {}", player.name, deed.after.room))];
            vary(
                Trick::Leave,
                Around { undo, ..Around::during(vec![does(player, &[DIRECTIONS[way.dir].as_bytes()])]) },
            );
        }
    }

    /// Ways of having the reward a second time.
    fn asking_again(&self, deal: &Deal, deed: &Deed, vary: &mut impl FnMut(Trick, bool, Around)) {
        let (player, episode) = (deed.before, &deal.episode);
        let again = self.again(episode);
        let then_again = |steps: Script| Around::after([steps, again.clone()].concat());
        vary(Trick::Relog, true, then_again(vec![added(format!("relog {}", player.name))]));
        vary(Trick::Reboot, true, then_again(self.reboot(episode.steps.end)));
        let mobs = &self.study.moments[episode.steps.end - 1].mobs;
        let is_giver = |vnum| deal.triggers.iter().any(|ran| ran.mob == Some(vnum));
        let giver = mobs.iter().find(|mob| is_giver(mob.vnum) && deal.terms.get(Good::Mob(mob.vnum)) == 0);
        if let Some(giver) = giver.filter(|giver| !self.props.is_safe(giver.room)) {
            let respawn = added(format!("spawn {} in {}", giver.vnum, giver.room));
            vary(Trick::Respawn, true, then_again([self.kill(player, giver.vnum, giver.room), vec![respawn]].concat()));
        }

        let Some(typed) = &deed.typed else { return };
        let (eve, pet) = (&self.props.accomplice, &self.props.beast);
        let delay = self.delay(episode);
        let mut tools = player.carried.iter().map(|&vnum| (Good::Item(vnum), -1)).collect::<Goods>();
        tools = tools.only(|good, _| episode.change.get(good) == 0);
        let lend = self.part_with(player, &tools, b"give", Some(Props::BEAST.as_bytes()));
        let after = [lend, vec![added(typing(pet, &[typed])), delay.clone()]].concat();
        vary(Trick::Pet, false, Around { before: vec![self.pet(player)], after, ..Around::default() });
        vary(Trick::Group, false, Around::before(self.group_mate(player)));
        let (before, theirs) = (vec![added(self.login(player))], added(typing(eve, &[typed])));
        vary(Trick::Second, false, Around { before: before.clone(), ..Around::after(vec![theirs.clone(), delay]) });
        if episode.steps.len() > 1 {
            vary(Trick::Second, false, Around { before, ..Around::during(vec![theirs]) });
        }
    }

    /// Ways of getting the price back from a mob that still holds it when the episode is over.
    fn taking_back(&self, deal: &Deal, episode: &Episode, deed: &Deed) -> Vec<(Trick, Script)> {
        let (player, moments) = (deed.before, &self.study.moments[..episode.steps.end]);
        let last_seen = moments.iter().rfind(|moment| moment.players.values().any(|other| other.room == player.room));
        let mobs: Vec<_> = last_seen.iter().flat_map(|seen| &seen.mobs).filter(|mob| mob.room == player.room).collect();
        // Once the player has gone through a gate, a friend does the taking.
        let after = moments.last().and_then(|moment| moment.players.get(&player.name.to_lowercase()));
        let (thief, arrival) = if after.is_some_and(|after| after.room == player.room) {
            (player.clone(), Script::new())
        } else {
            (Player { name: self.props.accomplice.clone(), ..player.clone() }, vec![added(self.login(player))])
        };
        let mut ways = Vec::new();
        for mob in &mobs {
            let price = mob.takings.only(|good, _| deal.terms.get(good) < 0);
            let word = self.props.mob_word(mob.vnum, &mobs.iter().map(|mob| mob.vnum).collect::<Vec<_>>());
            for (good, _) in price.iter() {
                if let Good::Item(vnum) = good {
                    let theft = does(&thief, &[b"steal", &self.props.object_word(vnum, &[]), &word]);
                    ways.push((Trick::Steal, [arrival.clone(), vec![theft]].concat()));
                }
            }
            if !price.is_empty() && !self.props.is_safe(mob.room) {
                let loot = vec![does(&thief, &[b"get all corpse"])];
                ways.push((Trick::Kill, [arrival.clone(), self.kill(&thief, mob.vnum, mob.room), loot].concat()));
            }
        }
        ways
    }

    pub fn on_lock(&self, lock: &Lock) -> Vec<Variation> {
        let Some(deed) = self.study.deed(lock.step) else { return Vec::new() };
        let (player, props, typed) = (deed.before, self.props, deed.typed.clone().unwrap_or_default());
        let episode = Episode { steps: lock.step..lock.step + 1, change: Goods::default() };
        let mut variations = Vec::new();
        let mut vary = |trick, repeats, around| {
            variations.push(Variation { trick, repeats, script: self.weave(&episode, &episode, around) })
        };
        if let (true, Some(dir)) = (lock.is_door, lock.dir) {
            let open = does(player, &[b"open", DIRECTIONS[dir].as_bytes()]);
            vary(Trick::Open, false, Around::before(vec![open.clone()]));
            vary(Trick::Open, false, Around::before(vec![does(player, &[b"search"]), open]));
            return variations;
        }

        let again = does(player, &[&typed]);
        // A try that is too many would take them on through the next room.
        vary(Trick::Repeat, true, Around::after(vec![again.clone()]));
        vary(Trick::Repeat, true, Around::after(vec![again; 2]));
        vary(Trick::Invisible, false, Around::before(vec![added(format!("set {} invisible", player.name))]));
        // It may be the mount that is refused, and to go on without that is no cheat.
        let theirs = (0..lock.step).filter_map(|step| self.study.deed(step)).filter(|d| d.before.name == player.name);
        if theirs.map(|deed| deed.verb).rfind(|verb| verb.ends_with("mount")) != Some("mount") {
            vary(Trick::Relog, false, Around::before(vec![added(format!("relog {}", player.name))]));
            vary(Trick::Reboot, false, Around::before(self.reboot(lock.step)));
        }
        let all: Goods = player.carried.iter().chain(&player.worn).map(|&vnum| (Good::Item(vnum), -1)).collect();
        if !all.is_empty() {
            let packing = self.part_with(player, &all, b"put", Some(Props::BAG.as_bytes()));
            vary(Trick::Bag, false, Around::before([vec![self.bag(player)], packing].concat()));
            vary(Trick::Wear, false, Around::before(self.change_clothes(player, &all)));
            let loading = self.part_with(player, &all, b"give", Some(Props::BEAST.as_bytes()));
            let mule = Player {
                name: props.beast.clone(),
                carried: [player.carried.clone(), player.worn.clone()].concat(),
                worn: Vec::new(),
                ..player.clone()
            };
            let after = self.part_with(&mule, &all, b"give", Some(player.name.as_bytes()));
            vary(Trick::Pet, false, Around { after, ..Around::before([vec![self.pet(player)], loading].concat()) });
        }
        if let Some(dir) = lock.dir.map(|dir| DIRECTIONS[dir].as_bytes()) {
            let beast = added(format!("spawn {} in {} as {}", props.vnum, player.room, props.beast));
            let with_beast = |verb: &[u8]| vec![beast.clone(), does(player, &[verb, Props::BEAST.as_bytes()])];
            let instead = Some(typing(&player.name, &[b"flee", dir]));
            vary(Trick::Flee, false, Around { instead, ..Around::default() });
            let instead = Some(typing(&props.beast, &[dir]));
            vary(Trick::Follow, false, Around { instead, ..Around::before(with_beast(b"follow")) });
            vary(Trick::Ride, false, Around::before(with_beast(b"mount")));
        }
        variations.extend(self.on_anothers_payment(lock, player, &typed));
        variations
    }

    /// A second player is stopped, waits for the honest one to pay, and then tries again.
    fn on_anothers_payment(&self, lock: &Lock, player: &Player, typed: &[u8]) -> Option<Variation> {
        let deal = self.study.deals.iter().find(|deal| deal.terms.get(Good::Entry(lock.to)) > 0)?;
        let is_paid = |payment: &&Episode| payment.change.iter().any(|(good, _)| !matches!(good, Good::Mob(_)));
        let (paying, crossing) = (deal.payments.iter().find(is_paid)?.steps.start, deal.episode.steps.start);
        let (honest, tries) = (&self.study.script, typing(&self.props.accomplice, &[typed]));
        let parts: [&[Line]; 4] = [
            &honest[..paying],
            &[Line::Key(self.login(player)), Line::Key(tries.clone())],
            &honest[paying..crossing],
            &[Line::Added(tries), Line::Pause(MARGIN)],
        ];
        Some(Variation { trick: Trick::Second, repeats: false, script: joined(parts.concat()) })
    }

    /// Drops, gives or puts away all that the player has of these goods.
    fn part_with(&self, player: &Player, goods: &Goods, verb: &[u8], to: Option<&[u8]>) -> Script {
        let mut steps = Script::new();
        let command = |thing: &[u8]| does(player, &[verb, thing].into_iter().chain(to).collect::<Vec<_>>());
        for (good, _) in goods.iter() {
            match good {
                Good::Coins if player.coins > 0 => steps.push(command(format!("{} copper", player.coins).as_bytes())),
                Good::Item(vnum) => {
                    let word = self.word(player, vnum);
                    let count = |objects: &[i32]| objects.iter().filter(|&&other| other == vnum).count();
                    let (worn, carried) = (count(&player.worn), count(&player.carried));
                    steps.extend(vec![does(player, &[b"remove", &word]); worn]);
                    match worn + carried {
                        2.. if verb != b"give" => steps.push(command(&[b"all.", &word[..]].concat())),
                        count => steps.extend(vec![command(&word); count.min(MOST_HANDLED)]),
                    }
                }
                _ => {}
            }
        }
        steps
    }

    /// Wears those of the goods that are carried, and takes off those that are worn.
    fn change_clothes(&self, player: &Player, goods: &Goods) -> Script {
        let each = |verb: &[u8], objects: &[i32]| -> Script {
            let among = objects.iter().filter(|&&vnum| goods.get(Good::Item(vnum)) != 0).take(MOST_HANDLED);
            among.map(|&vnum| does(player, &[verb, &self.word(player, vnum)])).collect()
        };
        [each(b"wear", &player.carried), each(b"remove", &player.worn)].concat()
    }

    fn word(&self, player: &Player, vnum: i32) -> Vec<u8> {
        self.props.object_word(vnum, &[&player.carried[..], &player.worn].concat())
    }

    fn bag(&self, player: &Player) -> Line {
        added(format!("item {} carried {}", self.props.vnum, player.name))
    }

    fn pet(&self, player: &Player) -> Line {
        added(format!("spawn {} in {} as {} pet {}", self.props.vnum, player.room, self.props.beast, player.name))
    }

    /// Logs in a second player, made as this one was, where this one is.
    fn login(&self, player: &Player) -> Vec<u8> {
        let is_theirs = |line: &&Line| matches!(line.step(), Ok(Step::Player { name, .. }) if name == player.name);
        let theirs = self.study.script.iter().find(is_theirs).map(Line::text).unwrap_or_default();
        let traits = theirs.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).skip(4);
        let start = format!("player {} in {}", self.props.accomplice, player.room);
        [start.as_bytes()].into_iter().chain(traits).collect::<Vec<_>>().join(&b' ')
    }

    fn group_mate(&self, player: &Player) -> Script {
        let eve = &self.props.accomplice;
        let follows = added(typing(eve, &[b"follow", player.name.as_bytes()]));
        vec![added(self.login(player)), follows, does(player, &[b"group", eve.as_bytes()])]
    }

    fn kill(&self, player: &Player, vnum: i32, room: i32) -> Script {
        let giver = &self.props.giver;
        vec![added(format!("name mob {vnum} in {room} as {giver}")), added(format!("slay {giver} by {}", player.name))]
    }

    /// A reboot, after which the zone loads again what the play had put in it before that step.
    fn reboot(&self, step: usize) -> Script {
        let mut steps = vec![added("reboot")];
        for line in &self.study.script[..step] {
            match line.step() {
                Ok(Step::Reboot(_)) => steps.truncate(1),
                Ok(
                    Step::Spawn { master: None, .. } | Step::Item { place: Whereabouts::Room(_), .. } | Step::Reset(_),
                ) => steps.push(added(line.text())),
                _ => {}
            }
        }
        steps
    }
}
