//! Small closed sets of words, and the values that they stand for.

/// Declares an enum whose variants each have one word.
macro_rules! words {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $word:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name { $($variant),+ }

        impl Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const WORDS: &'static [&'static str] = &[$($word),+];

            fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    };
}
pub(super) use words;

pub trait Named: Copy + 'static {
    const ALL: &'static [Self];
    /// In the order of `ALL`.
    const WORDS: &'static [&'static str];

    fn word(self) -> &'static str;

    fn from_word(word: &[u8]) -> Option<Self> {
        let at = Self::WORDS.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(word))?;
        Some(Self::ALL[at])
    }
}

words!(
    /// What a record is bound to.
    Kind { Mob "mob", Obj "obj", Room "room" }
);

impl Kind {
    pub fn letter(self) -> char {
        ['M', 'O', 'R'][self as usize]
    }

    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.letter() == char::from(letter.to_ascii_uppercase()))
    }
}

words!(
    /// In the host's order.
    Dir {
        North "north", East "east", South "south", West "west", Up "up", Down "down",
        Northwest "northwest", Southwest "southwest", Northeast "northeast", Southeast "southeast",
    }
);

impl Dir {
    /// The two-letter names of the diagonals.
    pub const SHORT: [(&str, Dir); 4] =
        [("nw", Dir::Northwest), ("sw", Dir::Southwest), ("ne", Dir::Northeast), ("se", Dir::Southeast)];

    pub fn from_index(index: i32) -> Option<Self> {
        Self::ALL.get(usize::try_from(index).ok()?).copied()
    }

    #[must_use]
    pub fn reverse(self) -> Self {
        Self::ALL[[2, 3, 0, 1, 5, 4, 9, 8, 7, 6][self as usize]]
    }
}

words!(
    /// How somebody moves.
    Via { Walk "walk", Flee "flee", Follow "follow", Ride "ride", Teleport "teleport", Home "home", Enter "enter", Leave "leave" }
);

impl Via {
    pub const ON_FOOT: u64 = 0b1111;
    /// Beside a kind's bit: the host gave the arrival a direction.
    pub const DIRECTED: u64 = 1 << 8;

    pub fn bit(self) -> u64 {
        1 << self as u64
    }

    pub fn on_foot(self) -> bool {
        self.bit() & Self::ON_FOOT != 0
    }
}

words!(DamageType {
    Physical "physical", Fire "fire", Cold "cold", Lightning "lightning", Gas "gas", Acid "acid",
    Negative "negative", Holy "holy", Psi "psi", Spirit "spirit", Sound "sound", Earth "earth", Generic "generic",
});
words!(Save { Para "para", Rod "rod", Fear "fear", Breath "breath", Spell "spell" });
words!(
    /// How a blow was dealt.
    Mode { Melee "melee", Spell "spell" }
);
words!(
    /// Whom an `attack` strikes.
    Spread { One "one", Room "room", Group "group", NotTank "nottank" }
);
words!(
    /// How far a count reaches.
    Scope { Room "room", Zone "zone", World "world" }
);
words!(DoorState { Open "open", Closed "closed", Locked "locked", Secret "secret", Blocked "blocked", Unblocked "unblocked" });
words!(
    /// In the order of `studioproc_door_deed`.
    DoorDeed { Open "open", Close "close", Lock "lock", Unlock "unlock", Pick "pick" }
);
words!(Sex { Male "male", Female "female", Neutral "neutral" });

impl Sex {
    /// He, him and his.
    pub fn pronouns(self) -> [&'static str; 3] {
        [["he", "him", "his"], ["she", "her", "her"], ["it", "it", "its"]][self as usize]
    }
}

words!(Stat { Str "str", Dex "dex", Agi "agi", Con "con", Pow "pow", Int "int", Wis "wis", Cha "cha", Kar "kar", Luck "luck" });
words!(Position {
    Prone "prone", Sitting "sitting", Kneeling "kneeling", Standing "standing", Sleeping "sleeping", Resting "resting",
});
words!(
    /// Where `knockdown` puts them, from the lowest.
    Posture { Prone "prone", Sitting "sitting", Kneeling "kneeling" }
);
words!(
    /// Where an object is.
    Location { Worn "worn", Carried "carried", Floor "floor" }
);
words!(
    /// What `adjust` changes.
    Pool { Coins "coins", Align "align", Exp "exp", Mana "mana", Moves "moves" }
);
words!(
    /// What a new firing does while a run of the same trigger waits.
    Overlap { Allow "allow", Ignore "ignore", Restart "restart" }
);
words!(
    /// What may cancel an activity.
    Interrupt { Move "move", Hurt "hurt", Fight "fight", Command "command" }
);

words!(
    /// In the order of their bits in an area's `.wld` file.
    RoomFlag {
        Dark "dark", Locker "locker", NoMob "no_mob", Indoors "indoors", Silent "silent", Underwater "underwater",
        NoRecall "no_recall", NoMagic "no_magic", Tunnel "tunnel", Private "private", Arena "arena", Safe "safe",
        NoPrecip "no_precip", SingleFile "single_file", Jail "jail", NoTeleport "no_teleport", Unused "unused",
        Heal "heal", NoHeal "no_heal", Inn "inn", Dockable "dockable", MagicDark "magic_dark",
        MagicLight "magic_light", NoSummon "no_summon", Guild "guild", Twilight "twilight", NoPsi "no_psi",
        NoGate "no_gate", NoTrack "no_track", Atrium "atrium", BlocksSight "blocks_sight",
    }
);

impl RoomFlag {
    /// Those that `flag` may change. The MUD keeps nothing else in step with them, and none lets a player be killed,
    /// rent or keep goods where they could not.
    pub const CHANGEABLE: &[Self] = &[
        Self::Dark,
        Self::MagicDark,
        Self::MagicLight,
        Self::Silent,
        Self::NoMagic,
        Self::NoPsi,
        Self::Heal,
        Self::NoHeal,
        Self::NoMob,
        Self::NoRecall,
        Self::NoTeleport,
        Self::NoSummon,
        Self::NoGate,
        Self::BlocksSight,
    ];
}

words!(
    /// In the order of their numbers in an area's `.wld` file.
    Sector {
        Inside "inside", City "city", Field "field", Forest "forest", Hills "hills", Mountain "mountain",
        WaterSwim "water_swim", WaterNoSwim "water_noswim", NoGround "no_ground", Underwater "underwater",
        UnderwaterGround "underwater_ground", FirePlane "fire_plane", Ocean "ocean", UdWild "ud_wild",
        UdCity "ud_city", UdInside "ud_inside", UdWaterSwim "ud_water_swim", UdWaterNoSwim "ud_water_noswim",
        UdNoGround "ud_no_ground", AirPlane "air_plane", WaterPlane "water_plane", EarthPlane "earth_plane",
        Ethereal "ethereal", Astral "astral", Desert "desert", Arctic "arctic", Swamp "swamp",
        UdMountain "ud_mountain", UdSlime "ud_slime", UdLowCeiling "ud_low_ceiling", UdMithril "ud_mithril",
        UdMushroom "ud_mushroom", CastleWall "castle_wall", CastleGate "castle_gate", Castle "castle",
        NegativePlane "negative_plane", Avernus "avernus", Road "road", SnowyForest "snowy_forest", Lava "lava",
    }
);

impl Sector {
    /// Those that `alter` may change, and change to. On any other, somebody may fall, drown, sail or be unable to pass.
    pub const FIRM: &[Self] = {
        use Sector::*;
        &[Inside, City, Field, Forest, Hills, UdWild, UdCity, UdInside, Desert, Arctic, UdMushroom, Road, SnowyForest]
    };
}

words!(
    /// The sides of the racewar.
    Side { Good "good", Evil "evil", Undead "undead", Neutral "neutral" }
);
words!(
    /// From the smallest, which the host numbers 1.
    Size { Tiny "tiny", Small "small", Medium "medium", Large "large", Huge "huge", Giant "giant", Gargantuan "gargantuan" }
);
words!(
    /// The groups of races that the host has a test for.
    Family {
        Undead "undead", Dragon "dragon", Demon "demon", Giant "giant", Elemental "elemental", Animal "animal",
        Plant "plant", Humanoid "humanoid", Insect "insect", Angel "angel", Construct "construct", Greater "greater",
    }
);
words!(
    /// Where equipment is worn. Most stand for several of the host's positions, such as both wrists.
    WearSlot {
        Light "light", Finger "finger", Neck "neck", Body "body", Head "head", Legs "legs", Feet "feet",
        Hands "hands", Arms "arms", Shield "shield", About "about", Waist "waist", Wrist "wrist",
        Primary "primary", Secondary "secondary", Wielded "wielded", Held "held", Eyes "eyes", Face "face",
        Ear "ear", Quiver "quiver", Badge "badge", Back "back", Belt "belt", Tail "tail", Nose "nose",
        Horns "horns", Ioun "ioun", Any "any",
    }
);
words!(
    /// The flags of an object that triggers can read.
    ObjFlag {
        Glow "glow", Hum "hum", Invisible "invisible", Secret "secret", NoDrop "no_drop", Float "float",
        NoLocate "no_locate", Lit "lit", Magic "magic", Closed "closed", Locked "locked", Artifact "artifact",
        TwoHanded "two_handed", NoRent "no_rent", Takeable "takeable",
    }
);

impl ObjFlag {
    /// Those that `flag` may change. The MUD's records of artifacts, its rules on hands and its saves rest on the others.
    pub const CHANGEABLE: &[Self] = Self::ALL.split_at(Self::Artifact as usize).0;
}

words!(
    /// What `alter` changes of an object or a mob.
    Property {
        Cost "cost", Charges "charges", Destination "destination", Dice "dice", Sides "sides", Hitroll "hitroll",
        Damroll "damroll", Level "level", MaxHits "maxhits",
    }
);

impl Property {
    pub fn is_of(self, kind: Kind) -> bool {
        match self {
            Self::Cost | Self::Charges | Self::Destination => kind == Kind::Obj,
            Self::Dice | Self::Sides | Self::Hitroll | Self::Damroll => kind != Kind::Room,
            Self::Level | Self::MaxHits => kind == Kind::Mob,
        }
    }
}

words!(Weather { Rain "rain", Clouds "clouds", Temperature "temperature", Wind "wind" });
words!(
    /// The flags of a mob's area file that triggers can read.
    MobFlag {
        Sentinel "sentinel", Scavenger "scavenger", StayZone "stay_zone", Wimpy "wimpy", NoSummon "no_summon",
        NoBash "no_bash", Protector "protector", Mount "mount", Hunter "hunter", Elite "elite",
        BreaksCharm "break_charm", Teacher "teacher",
    }
);

impl MobFlag {
    /// Those that `mobflag` may change. The others decide what players gain from a mob.
    pub const CHANGEABLE: &[Self] = Self::ALL.split_at(Self::Elite as usize).0;

    /// As in an area's `.mob` file.
    pub fn bit(self) -> u32 {
        1 << [1, 2, 6, 7, 13, 14, 26, 27, 30, 24, 25, 15][self as usize]
    }
}
