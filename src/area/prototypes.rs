//! `.mob`, `.obj` and `.shp` files.

use super::Origin;
use super::scan::{Scanner, leading_number, numbers_in, words};

/// Texts are the file's bytes, with `\n` for each line break.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mob {
    pub vnum: i32,
    /// In lower case.
    pub keywords: Vec<u8>,
    pub short: Vec<u8>,
    pub long: Vec<u8>,
    pub description: Vec<u8>,
    /// `ACT_` bits.
    pub flags: u64,
    pub alignment: i32,
    /// The code, as in `Table::Races`.
    pub race: String,
    /// One bit for each class, numbered as in `Table::Classes`.
    pub classes: u32,
    pub level: i32,
    /// The mean of its dice plus the loader's bonus for its level; at least 1.
    pub hit_points: i32,
    /// 0 neutral, 1 male, 2 female.
    pub sex: i32,
    /// As it is loaded: 4 asleep, 5 resting, 6 sitting, 8 standing, 10 flying.
    pub position: i32,
    /// From 1 for tiny; less than that for its race's size.
    pub size: i32,
    /// The first four `affected_by` words.
    pub affects: [u64; 4],
    pub origin: Origin,
}

impl Mob {
    pub fn loads_asleep(&self) -> bool {
        self.position == 4
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Object {
    pub vnum: i32,
    /// In lower case.
    pub keywords: Vec<u8>,
    pub short: Vec<u8>,
    pub long: Vec<u8>,
    /// As in `Table::ItemTypes`.
    pub item_type: i32,
    pub extra_flags: u64,
    /// `ITEM_TAKE` is 1.
    pub wear_flags: u64,
    pub values: [i32; 8],
    /// In copper.
    pub cost: i32,
    /// The first four words of the flags that its wearer gets.
    pub grants: [u64; 4],
    pub origin: Origin,
}

pub fn read_mobs(bytes: &[u8]) -> Vec<Mob> {
    let mut scanner = Scanner::new(bytes);
    let mut mobs = Vec::new();
    while let Some((vnum, origin)) = scanner.record() {
        let [keywords, short, long, description] = [(); 4].map(|()| scanner.string());
        let [flags, breed, strength, _wealth, pose] = [(); 5].map(|()| scanner.field().unwrap_or_default());
        let [level] = numbers_in(strength);
        let level = level.clamp(1, 62);
        let mut dice = words(strength).nth(3).unwrap_or_default().split(|b| b"dD+".contains(b)).map(leading_number);
        let [count, sides, bonus] = [(); 3].map(|()| dice.next().flatten().unwrap_or(0).clamp(-1 << 30, 1 << 30));
        let rolled = if count > 0 && sides > 0 { count * (sides + 1) / 2 } else { 0 };
        mobs.push(Mob {
            vnum,
            keywords: keywords.to_ascii_lowercase(),
            short,
            long,
            description,
            flags: u64::from(numbers_in::<1>(flags)[0] as u32),
            // The line has grown over the years, but always ends with this.
            alignment: words(flags).map_while(leading_number).last().unwrap_or(0) as i32,
            race: String::from_utf8_lossy(words(breed).next().unwrap_or_default()).into_owned(),
            classes: words(breed).nth(2).and_then(leading_number).unwrap_or(0) as u32,
            level: level as i32,
            hit_points: (rolled + bonus + level * level / 2).clamp(1, i32::MAX.into()) as i32,
            sex: numbers_in::<3>(pose)[2] as i32,
            position: numbers_in::<1>(pose)[0] as i32,
            size: words(breed).skip(3).take(2).last().and_then(leading_number).unwrap_or(-1) as i32,
            affects: affects(flags),
            origin,
        });
    }
    mobs
}

/// They come just before the alignment. The old forms of the line have one or two, after the `ACT_` bits.
fn affects(flags: &[u8]) -> [u64; 4] {
    let numbers: Vec<_> = words(flags).map_while(leading_number).collect();
    let last = numbers.len().saturating_sub(1);
    let affects = numbers.get(last.saturating_sub(4).max(1)..last).unwrap_or_default();
    std::array::from_fn(|word| affects.get(word).map_or(0, |&bits| u64::from(bits as u32)))
}

pub fn read_objects(bytes: &[u8]) -> Vec<Object> {
    let mut scanner = Scanner::new(bytes);
    let mut objects = Vec::new();
    while let Some((vnum, origin)) = scanner.record() {
        let [keywords, short, long, _action] = [(); 4].map(|()| scanner.string());
        let [fixed @ .., _condition, first, second, third, fourth] = scanner.numbers::<26>();
        let [item_type, _, _, _, _, _, extra_flags, wear_flags, _, _, _, values @ .., _weight, cost] = fixed;
        // An extra description may hold a line that starts with `#`.
        while let Some(line) = scanner.field() {
            if line.eq_ignore_ascii_case(b"E") {
                _ = (scanner.raw_string(), scanner.raw_string());
            }
        }
        objects.push(Object {
            vnum,
            keywords: keywords.to_ascii_lowercase(),
            short,
            long,
            item_type: item_type as i32,
            extra_flags: u64::from(extra_flags as u32),
            wear_flags: u64::from(wear_flags as u32),
            values: values.map(|value| value as i32),
            cost: cost as i32,
            grants: [first, second, third, fourth].map(|bits| bits as u64),
            origin,
        });
    }
    objects
}

/// The vnums of the mobs that keep these shops.
pub fn read_shopkeepers(bytes: &[u8]) -> Vec<i32> {
    const MESSAGES: usize = 7;
    let mut scanner = Scanner::new(bytes);
    let mut keepers = Vec::new();
    while scanner.record().is_some() {
        let messages = std::iter::from_fn(|| scanner.field()).filter(|line| line.ends_with(b"~"));
        if messages.take(MESSAGES).count() == MESSAGES {
            let [_temper, _, keeper] = scanner.numbers();
            keepers.push(keeper as i32);
        }
    }
    keepers
}
