/* Name tables. The host's are constant; these can take on a real tree's names. */
#include <deque>

#include "stub.h"

const int FLAG_WORDS = 5, FLAG_BITS = 64, CLASS_BITS = 32, MAX_NAMES = 128;

const char *dirs[] = { "north", "east", "south", "west", "up", "down",
		       "northwest", "southwest", "northeast", "southeast", "\n" };
const int rev_dir[NUM_EXITS] = { DIR_SOUTH, DIR_WEST, DIR_NORTH, DIR_EAST, DIR_DOWN, DIR_UP,
				 DIR_SOUTHEAST, DIR_NORTHEAST, DIR_SOUTHWEST, DIR_NORTHWEST };
struct attack_hit_type attack_hit_text[] = {
	{ "punch", "punches", "punched" },
	{ "bludgeon", "bludgeons", "bludgeoned" },
	{ "pierce", "pierces", "pierced" },
	{ "slash", "slashes", "slashed" },
};

const char *apply_types[MAX_NAMES + 1], *item_types[MAX_NAMES + 1];
struct class_names class_names_table[CLASS_BITS + 2] = {};
struct race_names race_names_table[MAX_NAMES + 1];
flagDef affected1_bits[FLAG_BITS + 1], affected2_bits[FLAG_BITS + 1], affected3_bits[FLAG_BITS + 1],
	affected4_bits[FLAG_BITS + 1], affected5_bits[FLAG_BITS + 1];

namespace
{
const int TABLES = TABLE_AFF1 + FLAG_WORDS;
flagDef *const flag_words[FLAG_WORDS] = { affected1_bits, affected2_bits, affected3_bits, affected4_bits,
					  affected5_bits };

/* Comma lists, in index order. A race is its name, a colon and its code. */
const char *const own_names[TABLES] = {
	"",
	"",
	"None,Warrior,Ranger,Psionicist,Paladin,Anti-Paladin,Cleric,Monk,Druid,Shaman,Sorcerer,Necromancer,Conjurer,"
	"Rogue,Assassin,Mercenary,Bard,Thief,Warlock,MindFlayer,Alchemist,Berserker,Reaver,Illusionist,Blighter,"
	"Dreadlord,Ethermancer,Avenger,Theurgist,Summoner,Dragoon",
	"None:NO,Human:PH,Barbarian:PB,Drow Elf:PL,Grey Elf:PE,Mountain Dwarf:PM,Duergar Dwarf:PD,Halfling:PF,"
	"Gnome:PG,Ogre:PO,Troll:PT,Half-Elf:P2,Illithid:MF,Orc:HO,Thri-Kreen:TK,Centaur:CT,Githyanki:GI,"
	"Minotaur:MT,Shade:SH,Revenant:RE,Goblin:HG,Lich:UL,Vampire:UM,Death Knight:UK,Shadow Beast:US,"
	"Storm Giant:SG,Wight:UW,Phantom:UP,Harpy:MH,Orog:OR,Githzerai:GZ,Drider:DR,Kobold:KB,"
	"Planetbound Illithid:PI,Kuo Toa:KT,Wood Elf:WE,Firbolg:FB,Tiefling:TF,Agathinon:AG,Eladrin:EL,Gargoyle:MG,"
	"Fire Elemental:EF,Air Elemental:EA,Water Elemental:EW,Earth Elemental:EE,Demon:X,Devil:Y,Undead:U,"
	"Vampire:UV,Ghost:UG,Lycanthrope:L,Giant:G,Half Orc:H2,Golem:OG,Faerie:HF,Dragon:D,Dragonkin:DK,Reptile:R,"
	"Snake:RS,Insect:I,Arachnid:AS,Aquatic Animal:F,Winged Animal:B,Quadruped:AE,Primate:AA,Humanoid:H,"
	"Animal:A,Plant:VT,Herbivore:AH,Carnivore:AC,Parasite:AP,Beholder:BH,Dracolich:UD,Slime:SL,Angel:AN,"
	"Rakshasa:RA,Construct:CN,Efreet:E,Snow Ogre:SO,Beholderkin:BK,Zombie:ZO,Spectre:SP,Skeleton:SK,Wraith:WR,"
	"Shadow:SW,Purple Worm:PW,Void Elemental:VE,Ice Elemental:IE,Phoenix:PX,Archon:AR,Asura:AU,Titan:TT,"
	"Avatar:AV,Ghaele:GH,Bralani:BR,Whiner:WH,Incubus:IN,Succubus:SU,Fire Giant:FG,Frost Giant:IG,Deva:DV",
	"NONE,STR,DEX,INT,WIS,CON,SEX,CLASS,LEVEL,AGE,WEIGHT,HEIGHT,MANA,HITPOINTS,MOVE,GOLD,EXP,AC,HITROLL,DAMROLL,"
	"SV_PARA,SV_ROD,SV_FEAR,SV_BREATH,SV_SPELL,FIRE_PROT,AGI,POW,CHA,KARMA,LUCK",
	"UNDEFINED,LIGHT,SCROLL,WAND,STAFF,WEAPON,FIRE WEAPON,MISSILE,TREASURE,ARMOR,POTION,WORN,OTHER,TRASH,TRAP,"
	"CONTAINER,NOTE,LIQUID CONT,KEY,FOOD,MONEY,PEN,BOAT,BOOK,CORPSE,TELEPORT,TIMER,VEHICLE,SHIP,SWITCH,QUIVER,PICK,"
	"INSTRUMENT,SPELLBOOK,TOTEM,STORAGE,SCABBARD,SHIELD,BANDAGE,SPAWNER,HERB,PIPE",
	"BLIND,INVIS,FARSEE,DET_INV,HASTE,SENSE_LIFE,MINOR_GLOBE,STONE_SKIN,UD_VISION,ARMOR,WRAITHFORM,WATERBREATH,"
	"KNOCKED_OUT,PROT_EVIL,BOUND,SLOW_POISON,PROT_GOOD,SLEEP,SKILL_AWARE,SNEAK,HIDE,FEAR,CHARM,MEDITATE,"
	"BARKSKIN,INFRAVISION,LEVITATE,FLY,AWARE,PROT_FIRE,CAMPING,BIOFEEDBACK",
	"FIRESHIELD,ULTRA,DET_EVIL,DET_GOOD,DET_MAGIC,MAJOR_PHYS,PROT_COLD,PROT_LIGHT,MINOR_PARA,MAJOR_PARA,"
	"SLOWNESS,MAJOR_GLOBE,PROT_GAS,PROT_ACID,POISONED,SOULSHIELD,SILENCED,MINOR_INVIS,VAMP_TOUCH,STUNNED,"
	"EARTH_AURA,WATER_AURA,FIRE_AURA,AIR_AURA,HOLDING_BREATH,MEMORIZING,DROWNING,PASSDOOR,FLURRY,CASTING,"
	"SCRIBING,HUNTING",
	"TENSORS_DISC,TRACKING,SINGING,ECTO_FORM,ABSORBING,PROT_ANIMAL,SPIRIT_WARD,GR_SPIRIT_WARD,NON_DETECTION,"
	"SILVER,PLUSONE,PLUSTWO,PLUSTHREE,PLUSFOUR,PLUSFIVE,ENLARGED,REDUCED,COVER,FOUR_ARMS,INERT_BARRIER,"
	"LIGHTNING_SHIELD,COLDSHIELD,CANNIBALIZE,SWIMMING,TOWER_IRON_WILL,UNDERWATER,BLUR,ENHANCED_HEALING,"
	"ELEM_FORM,PASS_WO_TRACE,PAL_AURA,FAMINE",
	"LOOTER,CARRY_PLAGUE,SACKING,SENSE_FOLLOWER,STOR_SPHERES,STOR_GR_SPHERES,VAMP_FORM,NO_UNMORPH,HOLY_SACR,"
	"BATTLE_ECS,DAZZLER,PHANTASMAL_FORM,NOFEAR,REGENERATION,DEAF,BATTLETIDE,EPIC_INCREASE,MAGE_FLAME,"
	"GLOBE_DARK,DEFLECT,HAWKVISION,MULTICLASS,SANCTUARY,HELLFIRE,SENSE_HOLINESS,PROT_LIVING,DETECT_ILLUSION,"
	"ICE_AURA,REV_POLARITY,NEG_SHIELD,TUPOR,WILDMAGIC",
	"DAZZLEE,MENTAL_ANGUISH,MEMORY_BLOCK,VINES,ETHEREAL_ALLIANCE,BLOOD_SCENT,FLESH_ARMOR,WET,DHARMA,ENH_HIDE,"
	"LISTEN,PROT_UNDEAD,IMPRISON,TITAN FORM,DELIRIUM,SHADE_MOVEMENT,NO BLIND,MAGICAL GLOW,REFRESHING GLOW,"
	"MINERS SIGHT,STANCE OFFENSIVE,STANCE DEFENSIVE,OBSCURING MIST,NOT OFFENSIVE,DECAYING_FLESH,DREADNAUGHT,"
	"FOREST_SIGHT,THORNSKIN,FOLLOWING,ORDERING,STONED",
};

struct Name {
	int index;
	string name, code;
	unsigned traits;
};

struct Names {
	bool replaced; /* or merely added to */
	deque<Name> given, own;
};
Names tables[TABLES];

void parse_own(int table)
{
	deque<Name> &own = tables[table].own;
	for (const char *at = own_names[table]; *at;) {
		const string entry(at, strcspn(at, ","));
		const size_t colon = entry.find(':');
		const int index = own.size();
		own.push_back(
			{ index, entry.substr(0, colon), colon == string::npos ? "" : entry.substr(colon + 1), 0 });
		at += entry.size() + (at[entry.size()] == ',');
	}
}

void fill_list(const char **list, const deque<Name> &names)
{
	int count = 0;
	for (const Name &entry : names) {
		if (entry.index >= MAX_NAMES)
			continue;
		while (count <= entry.index)
			list[count++] = "";
		list[entry.index] = entry.name.c_str();
	}
	list[count] = "\n";
}

const deque<Name> &names_of(int table)
{
	if (tables[table].own.empty())
		parse_own(table);
	return tables[table].replaced ? tables[table].given : tables[table].own;
}

void fill_characters()
{
	for (int i = 0; i <= CLASS_BITS + 1; i++)
		class_names_table[i].normal = class_names_table[i].ansi = class_names_table[i].code =
			i <= CLASS_COUNT ? "" : NULL;
	for (const Name &entry : names_of(TABLE_CLASSES))
		if (entry.index <= CLASS_BITS)
			class_names_table[entry.index].normal = class_names_table[entry.index].ansi =
				entry.name.c_str();
	for (int i = 0; i <= MAX_NAMES; i++)
		race_names_table[i] = i <= LAST_RACE ? race_names{ "", "", "", "" } : race_names{};
	for (const Name &entry : names_of(TABLE_RACES)) {
		/* A checkout's names are in lower case, or are only codes, so the stub's own spelling is preferred. */
		const char *name = entry.name.c_str();
		for (const Name &own : tables[TABLE_RACES].own)
			if (tables[TABLE_RACES].replaced && own.code == entry.code)
				name = own.name.c_str();
		if (entry.index < MAX_NAMES)
			race_names_table[entry.index] = { name, name, name, entry.code.c_str() };
	}
}

void fill_flags(int word)
{
	flagDef *flags = flag_words[word];
	memset(flags, 0, sizeof affected1_bits);
	for (const Name &entry : names_of(TABLE_AFF1 + word))
		if (entry.index < FLAG_BITS)
			flags[entry.index] = { entry.name.c_str(), entry.name.c_str(), 1, 0 };
}

/* A whole name if there is one, else one of a name's words: "elf" is the first race of elves. */
const Name *find_in(const deque<Name> &names, const char *name)
{
	for (const Name &entry : names)
		if (!strcasecmp(name, entry.name.c_str()) || !strcasecmp(name, entry.code.c_str()))
			return &entry;
	for (const Name &entry : names)
		if (isname(name, entry.name.c_str()))
			return &entry;
	return NULL;
}

/* A real tree's races come as codes alone, so the stub's own table translates their names. */
int find_name(int table, const char *name)
{
	const Name *found = find_in(names_of(table), name);
	const Name *own = found || table != TABLE_RACES ? NULL : find_in(tables[table].own, name);
	if (own)
		found = find_in(names_of(table), own->code.c_str());
	return found ? found->index : -1;
}
}

void stub::apply_names()
{
	fill_list(apply_types, names_of(TABLE_APPLIES));
	fill_list(item_types, names_of(TABLE_ITEM_TYPES));
	fill_characters();
	for (int word = 0; word < FLAG_WORDS; word++)
		fill_flags(word);

	if (tables[TABLE_SPELLS].replaced)
		for (int number = 0; number < MAX_AFFECT_TYPES; number++)
			define_spell(number, NO_SPELL, 0);
	for (const Name &entry : tables[TABLE_SPELLS].given)
		if (entry.index < MAX_AFFECT_TYPES)
			define_spell(entry.index, entry.name.c_str(), entry.traits);

	if (tables[TABLE_VERBS].replaced) {
		vector<const char *> verbs;
		vector<unsigned> levels;
		for (const Name &entry : tables[TABLE_VERBS].given) {
			verbs.push_back(entry.name.c_str());
			levels.push_back(entry.traits);
		}
		rename_verbs(verbs, levels);
	}
}

void stub::forget_names()
{
	for (Names &names : tables) {
		names.replaced = false;
		names.given.clear();
	}
}

void stub_clear_names(int table)
{
	tables[table].replaced = true;
	tables[table].given.clear();
}

void stub_set_name(int table, int index, const char *name, const char *code, unsigned traits)
{
	if (index >= 0)
		tables[table].given.push_back({ index, name, code, traits });
}

/* Verbs and spells are known once the world has booted, the rest at any time. */
int stub_lookup(int table, const char *name)
{
	if (!*name)
		return -1;
	if (table == TABLE_VERBS)
		return old_search_block(name, 0, strlen(name), command, 1);
	return table == TABLE_SPELLS ? search_block(const_cast<char *>(name), spells, TRUE) : find_name(table, name);
}
