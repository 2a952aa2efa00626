/* The command interpreter. */
#include <ctype.h>

#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

struct command_info cmd_info[MAX_CMD_LIST];

/* The host's verbs in the host's order, which decides what an abbreviation means. */
const char *command[MAX_CMD_LIST] = {
	"north", "east", "south", "west", "up", "down", "enter", "exits", "kill", "get", "drink", "eat", "wear",
	"wield", "look", "score", "say", "gshout", "tell", "inventory", "qui", "bounce", "smile", "dance", "kiss",
	"cackle", "laugh", "giggle", "shake", "puke", "growl", "scream", "insult", "comfort", "nod", "sigh", "sulk",
	"help", "who", "emote", "echo", "stand", "sit", "rest", "sleep", "wake", "force", "transfer", "hug",
	"snuggle", "cuddle", "nuzzle", "cry", "news", "equipment", "buy", "sell", "value", "list", "drop", "goto",
	"weather", "read", "pour", "grab", "remove", "put", "shutdow", "save", "hit", "string", "give", "quit",
	"stat", "innate", "time", "load", "purge", "shutdown", "idea", "typo", "bug", "whisper", "cast", "at",
	"ask", "order", "sip", "taste", "snoop", "follow", "rent", "offer", "poke", "advance", "acc", "grin", "bow",
	"open", "close", "lock", "unlock", "mreport", "applaud", "blush", "burp", "chuckle", "clap", "cough",
	"curtsey", "fart", "flip", "fondle", "frown", "gasp", "glare", "groan", "grope", "hiccup", "lick", "love",
	"moan", "nibble", "pout", "purr", "ruffle", "shiver", "shrug", "sing", "slap", "smirk", "snap", "sneeze",
	"snicker", "sniff", "snore", "spit", "squeeze", "stare", "strut", "thank", "twiddle", "wave", "whistle",
	"wiggle", "wink", "yawn", "snowball", "write", "hold", "flee", "sneak", "hide", "backstab", "pick", "steal",
	"bash", "rescue", "kick", "french", "comb", "massage", "tickle", "practice", "pat", "examine", "take",
	"info", "spells", "practise", "curse", "use", "where", "levels", "reroll", "pray", ":", "beg", "bleed",
	"cringe", "dream", "fume", "grovel", "hop", "nudge", "peer", "point", "ponder", "punch", "snarl", "spank",
	"steam", "ground", "taunt", "think", "whine", "worship", "yodel", "toggle", "wizmsg", "consider", "group",
	"restore", "return", "switch", "quaff", "recite", "users", "pose", "silence", "wizhelp", "credits",
	"disband", "vis", "lflags", "poofin", "wizlist", "display", "echoa", "demote", "poofout", "circle",
	"balance", "wizlock", "deposit", "withdraw", "ignore", "setattr", "title", "aggr", "gsay", "consent",
	"setbit", "hitall", "trap", "murder", "glance", "auction", "channel", "fill", "gcc", "track", "page",
	"commands", "attributes", "rules", "analyze", "listen", "disarm", "pet", "delete", "ban", "allow", "play",
	"move", "bribe", "bonk", "calm", "rub", "censor", "choke", "drool", "flex", "jump", "lean", "moon", "ogle",
	"pant", "pinch", "push", "scare", "scold", "seduce", "shove", "shudder", "shush", "slobber", "smell",
	"sneer", "spin", "squirm", "stomp", "strangle", "stretch", "tap", "tease", "tip", "tweak", "twirl",
	"undress", "whimper", "exchange", "release", "search", "join", "camp", "secret", "lookup", "report",
	"split", "world", "junk", "petition", "do", "'", "caress", "bury", "donate", "shout", "disembark", "panic",
	"nog", "twibble", "throw", "legsweep", "sweep", "apologize", "afk", "lag", "touch", "scratch", "wince",
	"toss", "flame", "arch", "amaze", "bathe", "embrace", "brb", "ack", "cheer", "snort", "eyebrow", "bang",
	"pillow", "nap", "nose", "raise", "hand", "pull", "tug", "wet", "mosh", "wait", "hi5", "envy", "flirt",
	"bark", "whap", "roll", "blink", "duh", "gag", "grumble", "dropkick", "whatever", "fool", "noogie", "melt",
	"smoke", "wheeze", "bird", "boggle", "hiss", "bite", "teleport", "bandage", "blow", "bored", "bye",
	"congratulate", "duck", "flutter", "goose", "gulp", "halo", "hello", "hickey", "hose", "hum", "impale",
	"jam", "kneel", "mourn", "protect", "puzzle", "roar", "rose", "salute", "skip", "swat", "tongue", "woops",
	"zone", "trip", "meditate", "shapechange", "assist", "doorbash", "exp", "expkkk", "rofl", "agree", "happy",
	"pucker", "spam", "beer", "bodyslam", "sacrifice", "terminate", "cd", "memorize", "forget", "headbutt",
	"shadow", "ride", "mount", "dismount", "debug", "freeze", "bbl", "gape", "veto", "jk", "tiptoe", "grunt",
	"holdon", "imitate", "tango", "tarzan", "pounce", "cheek", "layhand", "awareness", "firstaid", "springleap",
	"feigndeath", "chant", "drag", "speak", "reload", "dragonpunch", "revoke", "grant", "olc", "motd", "zreset",
	"full", "welcome", "introduce", "sweat", "mutter", "lucky", "ayt", "fidget", "fuzzy", "snoogie", "ready",
	"plonk", "hero", "lost", "drain", "flash", "curious", "hunger", "thirst", "echoz", "ptell", "scribe",
	"teach", "reinitphys", "finger", "approve", "decline", "summon", "clone", "trophy", "zap", "alert",
	"recline", "knock", "skills", "berserk", "faq", "disengage", "retreat", "inroom", "which", "proclib",
	"sethome", "scan", "apply", "hitch", "unhitch", "map", "ogreroar", "bearhug", "dig", "justice", "supervise",
	"society", "trapset", "trapremove", "carve", "depiss", "repiss", "breathe", "ingame", "fire", "repair",
	"mail", "rename", "project", "absorbe", "fly", "squidrage", "fraglist", "lwitness", "pay", "pardon",
	"reporting", "bind", "unbind", "turn_in", "capture", "appraise", "cover", "house", "guildhall", "doorkick",
	"buck", "stampede", "subterfuge", "dirttoss", "disguise", "claim", "charge", "lore", "poofinsound",
	"poofoutsound", "swim", "northwest", "southwest", "northeast", "southeast", "nw", "sw", "ne", "se", "will",
	"condition", "neckbite", "forage", "construct", "sack", "climb", "make", "throat", "ztestdesc", "target",
	"suicide", "echog", "echoe", "asclist", "whois", "free", "echot", "roundkick", "pleasant", "hamstring",
	"empty", "arena", "artifacts", "invite", "uninvite", "combination", "wizconnect", "reply", "deathobj",
	"rwc", "affectpurge", "tupor", "echou", "guard", "assimilate", "randobj", "commune", "terrain", "omg",
	"bslap", "hump", "bong", "spoon", "eek", "moving", "wit", "flap", "spew", "addict", "banzai", "bhug",
	"bkiss", "blindfold", "boogie", "brew", "bully", "bungee", "sob", "curl", "cherish", "clue", "chastise",
	"coffee", "cower", "carrot", "doh", "ekiss", "faint", "gawk", "ghug", "hangover", "hcuff", "hmm", "icecube",
	"maim", "mahvelous", "meow", "mmmm", "mooch", "cow", "muhaha", "mwalk", "nails", "nasty", "ni", "ohno",
	"oink", "ooo", "peck", "ping", "plop", "potato", "epardon", "reassure", "ohhappy", "glum", "smooch",
	"squeal", "squish", "stickup", "strip", "suffer", "stoke", "esweep", "swoon", "tender", "throttle",
	"timeout", "torture", "tummy", "type", "wedgie", "wish", "wrap", "yabba", "yahoo", "yeehaw", "sload",
	"castrate", "boot", "glee", "scowl", "mumble", "jeer", "tank", "praise", "beckon", "crack", "grenade",
	"chortle", "whip", "claw", "shades", "tan", "sunburn", "threaten", "twitch", "babble", "wrinkle", "guffaw",
	"jig", "blame", "shuffle", "froth", "howl", "monkey", "disgust", "vote", "hire", "reloadhelp", "testcolor",
	"multiclass", "resetarti", "specialize", "resetspec", "nchat", "warcry", "tackle", "disappear", "hardcore",
	"cheat", "cheater", "punish", "craft", "mix", "forge", "throwpotion", "projects", "rage", "maul", "rampage",
	"lotus", "true strike", "chi", "shieldpunch", "sweeping thrust", "infuriate", "encrust", "gmotd", "fix",
	"trample", "wail", "statistic", "home", "whirlwind", "epic", "thrust", "enchant", "unthrust", "rush",
	"properties", "flank", "gaze", "quest", "relic", "scent", "call", "ok", "strike", "mug", "defend", "exhume",
	"more", "fade", "shriek", "remort", "recall", "raid", "mine", "fish", "spellbind", "ascend", "smelt",
	"hone", "parlay", "newbie", "makeguide", "spellweave", "descend", "sql", "makeexit", "heroescall", "nexus",
	"test", "tranquilize", "train", "slip", "headlock", "leglock", "groundslam", "infuse", "build", "prestige",
	"alliance", "accuse", "destroy", "smite", "storage", "gather", "nafk", "grimace", "newbsu", "givepet",
	"outpost", "offensive", "peruse", "harvest", "battlerager", "petition_block", "area", "whitelist",
	"epicreset", "focus", "boon", "ctf", "tether", "questwhere", "newbsa", "salvage", "restrain", "barrage",
	"blade", "consume", "riff", "leaderboard", "soulbind", "achievements", "salvation", "refine", "dreadnaught",
	"dice", "shadowstep", "garrote", "conjure", "dismiss", "enhance", "add", "deploy", "blood", "deforest",
	"beep", "deathsdoor", "offlinemsg", "instacast", "surname", "namedreport", "dragonroar", "dragonbreath",
	"dragonstrike", "appoint", "account", "protocol", "extractlink",
	"triggers", /* studioproc */
	"\n"
};

namespace
{
const char *own_verbs[MAX_CMD_LIST];

void record(Entry entry, P_char ch, int cmd)
{
	if (!counting)
		journal(entry, body(ch)->id, command[cmd - 1]);
}

/* Records a verb as swallowed, unless the interpreter gets as far as clearing it. */
struct Swallowed {
	P_char ch;
	int cmd;
	Swallowed(P_char typist, int verb) : ch(typist), cmd(verb) {}
	~Swallowed()
	{
		if (cmd)
			record(ENTRY_SWALLOWED, ch, cmd);
	}
};

/* What cmd_info points at, so that the engine's own calls are checked and recorded too. */
template <void (*handler)(P_char, char *, int)> void recorded(P_char ch, char *argument, int cmd)
{
	const Entry entry = depth ? ENTRY_TYPED : ENTRY_FORCED;
	HostCall call;
	if (!sound(ch, "a command") || !sound_room(ch->in_room, "a command"))
		return;
	if (!argument || strlen(argument) >= MAX_INPUT_LENGTH || cmd < 1 || cmd >= MAX_CMD_LIST || !command[cmd - 1])
		return fault("a command was given a null or overlong argument, or the bad number %d", cmd);
	record(entry, ch, cmd);
	handler(ch, argument, cmd);
}

void assign(int cmd, int position, void (*handler)(P_char, char *, int), int level, bool in_battle)
{
	cmd_info[cmd] = {
		handler, static_cast<::byte>(position), in_battle, static_cast<::byte>(level), 0, level >= AVATAR, false
	};
}

void assign_unimplemented(int cmd)
{
	cmd_info[cmd] = verb_rules(command[cmd - 1]);
	cmd_info[cmd].command_pointer = recorded<do_not_here>;
}

/* Keeps the position and level that the verb has in the host. */
template <void (*handler)(P_char, char *, int)> void implement(initializer_list<int> cmds)
{
	for (const int cmd : cmds)
		cmd_info[cmd].command_pointer = recorded<handler>;
}

/* Why the host would refuse a verb before any proc hears of it, or null. */
const char *hindrance(P_char ch, int cmd)
{
	const command_info &info = cmd_info[cmd];
	const int position = static_cast<ubyte>(info.minimum_position);
	if (IS_CASTING(ch) && cmd != CMD_RETURN)
		return "You are busy casting.";
	if (IS_AFFECTED(ch, AFF_KNOCKED_OUT) && (position & STAT_MASK) != STAT_DEAD)
		return "You are unconscious.";
	if (GET_STAT(ch) < (position & STAT_MASK))
		return GET_STAT(ch) == STAT_RESTING  ? "You would have to be alert first." :
		       GET_STAT(ch) == STAT_SLEEPING ? "You would have to wake first." :
						       "You are too badly hurt.";
	if (!MIN_POS(ch, position))
		return "You would have to get up first.";
	if (IS_FIGHTING(ch) && !info.in_battle)
		return "Not in the middle of a fight!";
	if (IS_AFFECTED2(ch, AFF2_MINOR_PARALYSIS | AFF2_MAJOR_PARALYSIS) && !IS_TRUSTED(ch) &&
	    !works_paralysed(command[cmd - 1]))
		return "You are paralysed.";
	return GET_LEVEL(ch) < info.minimum_level || (info.grantable && !IS_TRUSTED(ch)) ? "Pardon?" : NULL;
}
}

#define CMD_GRT(number, min_pos, pointer, min_level) assign(number, min_pos, recorded<pointer>, min_level, true)

void assign_command_pointers(void)
{
	if (own_verbs[0])
		memcpy(command, own_verbs, sizeof own_verbs);
	memcpy(own_verbs, command, sizeof own_verbs);
	memset(cmd_info, 0, sizeof cmd_info);
	for (int cmd = 1; *command[cmd - 1] != '\n'; cmd++)
		assign_unimplemented(cmd);

	implement<do_move>({ CMD_NORTH, CMD_EAST, CMD_SOUTH, CMD_WEST, CMD_UP, CMD_DOWN, CMD_NORTHWEST, CMD_SOUTHWEST,
			     CMD_NORTHEAST, CMD_SOUTHEAST, CMD_NW, CMD_SW, CMD_NE, CMD_SE });
	implement<do_posture>({ CMD_STAND, CMD_SIT, CMD_KNEEL, CMD_RECLINE, CMD_REST, CMD_ALERT, CMD_SLEEP });
	implement<do_action>({ CMD_SMILE, CMD_NOD, CMD_BOW, CMD_PULL, CMD_PUSH, CMD_TOUCH, CMD_RUB, CMD_PRAY, CMD_DIG });
	implement<do_wear>({ CMD_WEAR, CMD_WIELD, CMD_HOLD, CMD_GRAB });
	implement<do_say>({ CMD_SAY, CMD_SAY2 });
	implement<do_look>({ CMD_LOOK, CMD_READ });
	implement<do_get>({ CMD_GET, CMD_TAKE });
	implement<do_hit>({ CMD_KILL, CMD_HIT });
	implement<do_kick>({ CMD_KICK, CMD_BASH });
	implement<do_throw_potion>({ CMD_THROWPOTION });
	implement<do_drag>({ CMD_DRAG });
	implement<do_gather>({ CMD_GATHER });
	implement<do_empty>({ CMD_EMPTY });
	implement<do_slip>({ CMD_SLIP });
	implement<do_junk>({ CMD_JUNK });
	implement<do_donate>({ CMD_DONATE });
	implement<do_throw>({ CMD_THROW });
	implement<do_fire>({ CMD_FIRE });
	implement<do_disarm>({ CMD_DISARM });
	implement<do_fill>({ CMD_FILL, CMD_POUR });
	implement<do_use>({ CMD_USE });
	implement<do_recite>({ CMD_RECITE });
	implement<do_wake>({ CMD_WAKE });
	implement<do_ask>({ CMD_ASK });
	implement<do_tell>({ CMD_TELL });
	implement<do_whisper>({ CMD_WHISPER });
	implement<do_emote>({ CMD_EMOTE });
	implement<do_exits>({ CMD_EXITS });
	implement<do_score>({ CMD_SCORE });
	implement<do_inventory>({ CMD_INVENTORY });
	implement<do_equipment>({ CMD_EQUIPMENT });
	implement<do_drop>({ CMD_DROP });
	implement<do_put>({ CMD_PUT });
	implement<do_give>({ CMD_GIVE });
	implement<do_remove>({ CMD_REMOVE });
	implement<do_eat>({ CMD_EAT });
	implement<do_drink>({ CMD_DRINK });
	implement<do_quaff>({ CMD_QUAFF });
	implement<do_search>({ CMD_SEARCH });
	implement<do_open>({ CMD_OPEN });
	implement<do_close>({ CMD_CLOSE });
	implement<do_lock>({ CMD_LOCK });
	implement<do_unlock>({ CMD_UNLOCK });
	implement<do_pick>({ CMD_PICK });
	implement<do_enter>({ CMD_ENTER });
	implement<do_flee>({ CMD_FLEE });
	implement<do_steal>({ CMD_STEAL });
	implement<do_cast>({ CMD_CAST });
	implement<do_follow>({ CMD_FOLLOW });
	implement<do_group>({ CMD_GROUP });
	implement<do_mount>({ CMD_MOUNT });
	implement<do_dismount>({ CMD_DISMOUNT });
	implement<do_toggle>({ CMD_TOGGLE });
	implement<do_gcc>({ CMD_GCC });
	implement<do_artifact_sql>({ CMD_ARTIFACTS });
	implement<do_return>({ CMD_RETURN });
	implement<do_quit>({ CMD_QUIT });
	CMD_GRT(CMD_GOTO, STAT_DEAD + POS_PRONE, do_goto, AVATAR);
	CMD_GRT(CMD_LOAD, STAT_DEAD + POS_PRONE, do_load, IMMORTAL);
	CMD_GRT(CMD_PURGE, STAT_DEAD + POS_PRONE, do_purge, IMMORTAL);
	CMD_GRT(844, STAT_DEAD + POS_PRONE, studioproc_staff, AVATAR); /* studioproc */
}

/* Takes on another tree's verbs. One that the stub knows keeps its handler. */
void stub::rename_verbs(const vector<const char *> &verbs, const vector<unsigned> &levels)
{
	const vector<command_info> own(cmd_info, cmd_info + MAX_CMD_LIST);
	memset(cmd_info, 0, sizeof cmd_info);
	memset(command, 0, sizeof own_verbs);
	int count = 0;
	const auto append = [&](const char *verb, int level) {
		const int known = old_search_block(verb, 0, strlen(verb), own_verbs, 1);
		command[count++] = verb;
		if (known > 0)
			cmd_info[count] = own[known];
		else
			assign_unimplemented(count);
		/* The checkout says only whether a verb has a level, so a level that the stub knows stands. */
		if (level && !cmd_info[count].minimum_level && cmd_info[count].command_pointer == recorded<do_not_here>)
			cmd_info[count].minimum_level = level;
		command[count] = "\n";
	};
	for (size_t i = 0; i < verbs.size() && count < MAX_CMD_LIST - 2; i++)
		append(verbs[i], levels[i]);
	const int last = MAX_CMD - 1; /* where install adds the staff command */
	if (*own_verbs[last] != '\n' && old_search_block(own_verbs[last], 0, strlen(own_verbs[last]), command, 1) < 0)
		append(own_verbs[last], 0);
}

void command_interpreter(P_char ch, char *argument)
{
	HostCall call;
	if (!sound(ch, "command_interpreter") || !present(ch))
		return;
	const uint begin = strspn(argument, " ");
	const uint length = strcspn(argument + begin, " ");
	for (uint i = begin; i < begin + length; i++)
		argument[i] = tolower(static_cast<unsigned char>(argument[i]));
	const int cmd = old_search_block(argument, begin, length, command, 2);
	if (!cmd)
		return;
	const bool verb = cmd > 0;
	Swallowed swallowed(ch, verb ? cmd : 0);
	{
		Handover handover;
		if (STUDIOPROC_COMMAND(ch, cmd, argument)) return; /* studioproc */
	}
	if (!sound(ch, "the rest of command_interpreter"))
		return;
	const char *refusal = verb && cmd_info[cmd].command_pointer ? hindrance(ch, cmd) : "Pardon?";
	char *rest = argument + begin + length + strspn(argument + begin + length, " ");
	if (!refusal && special(ch, cmd, rest))
		return;
	swallowed.cmd = 0;
	refusal ? tell(ch, refusal) : cmd_info[cmd].command_pointer(ch, rest, cmd);
}

/* The host doubles each dollar on input, for act's sake, and drops control characters. */
void stub::type_line(P_char ch, const string &line)
{
	char buffer[MAX_INPUT_LENGTH];
	size_t length = 0;
	for (const char letter : line) {
		if (length + 3 > sizeof buffer)
			break;
		if (letter == '$')
			buffer[length++] = '$';
		if (static_cast<unsigned char>(letter) >= ' ')
			buffer[length++] = letter;
	}
	buffer[length] = '\0';
	command_interpreter(ch, buffer);
}

char *one_argument(const char *argument, char *first_arg)
{
	*first_arg = '\0';
	if (!argument || strlen(argument) >= MAX_INPUT_LENGTH)
		return NULL;
	do
		argument = first_word(argument, first_arg);
	while (*first_arg && isname(first_arg, "in from with the on at to"));
	return const_cast<char *>(argument);
}

/* Counts from 1. Mode 0 takes a prefix, 1 an exact name, 2 an exact name and failing that a prefix. */
int old_search_block(const char *argument, uint begin, uint length, const char **list, int mode)
{
	if (!length)
		return 0;
	for (int i = 0; *list[i] != '\n'; i++)
		if (!strncmp(list[i], argument + begin, length) && (!mode || !list[i][length]))
			return i + 1;
	return mode == 2 ? old_search_block(argument, begin, length, list, 0) : -1;
}

int search_block(char *arg, const char **list, int exact)
{
	for (int i = 0; *list[i] != '\n'; i++)
		if (exact ? !strcasecmp(arg, list[i]) : *arg && !strncasecmp(arg, list[i], strlen(arg)))
			return i;
	return -1;
}
