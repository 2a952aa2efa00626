/* What the host asks of somebody before it lets them use a verb. */
#include <unordered_map>

#include "stub.h"

namespace
{
const char staff_verbs[] =
	"approve advance allow at ban cd clone debug decline demote echo echoa echou echoe echot echog echoz "
	"finger force freeze goto gshout ingame inroom knock levels load lookup pleasant poofin poofout "
	"poofinsound poofoutsound ptell purge randobj reinitphys release extractlink reloadhelp rename reroll "
	"restore sql makeexit revoke sacrifice secret setattr setbit shutdow shutdown silence snoop snowball "
	"string switch teleport terminate punish ok title transfer newbie makeguide users where which wizlock "
	"wizconnect zreset sethome properties proclib supervise deathobj affectpurge depiss repiss asclist invite "
	"uninvite resetarti resetspec statistic add storage newbsu newbsa givepet petition_block whitelist "
	"questwhere offlinemsg instacast whois account mreport page rwc fly test tranquilize map swim trapset "
	"trapremove ztestdesc cheat wizhelp wizmsg ";

/* The verbs of mortals that have a level. */
const struct {
	int level;
	const char *verbs;
} levels[] = {
	{ 1, "beep lick nchat protocol quest reply skills smoke spells suicide summon taunt tell thrust unthrust" },
	{ 20, "construct" },
	{ 25, "deathsdoor guildhall vote" },
	{ 41, "squidrage" },
	{ 56, "junk" },
};

/* A verb that is not here can be used in any position, and in a fight. */
const struct {
	int position;
	bool in_battle;
	const char *verbs;
} positions[] = {
	{ STAT_DEAD + POS_PRONE, false,
	  "credits epic exp expkkk fraglist guildhall hardcore leaderboard more namedreport nexus qui quit refine "
	  "relic soulbind suicide who wizlist" },
	{ STAT_NORMAL + POS_PRONE, false,
	  "appraise deathsdoor descend down east enchant enhance gather infuse introduce multiclass ne north "
	  "northeast northwest nw remort se south southeast southwest sw testcolor thrust unbind unthrust up vote "
	  "west ztestdesc" },
	{ STAT_NORMAL + POS_PRONE, true,
	  "flee leglock" },
	{ STAT_NORMAL + POS_SITTING, false,
	  "drain fly make stomp sweep swim" },
	{ STAT_NORMAL + POS_SITTING, true,
	  "chi" },
	{ STAT_NORMAL + POS_STANDING, false,
	  "assist awareness backstab balance bandage bind bodyslam build bury carve charge climb construct cover "
	  "craft deposit dice dig dismiss donate doorbash doorkick drag encrust enter exhume fade fill firstaid "
	  "fish fix hitch lick listen lore mine mix pick reload ride salvage search smelt sneak spellbind squidrage"
	  " stampede steal summon throw track trapremove trapset unhitch withdraw write" },
	{ STAT_NORMAL + POS_STANDING, true,
	  "absorbe addict auction babble banzai barrage bash bearhug beckon berserk bhug bkiss blade blame "
	  "blindfold bong boogie boot bow brew bslap buck bully bungee capture carrot castrate chant chastise "
	  "cherish chortle circle claw clue coffee combination conjure consume cow cower crack ctf curl curtsey "
	  "dance destroy dirttoss disarm disengage disgust dismount doh dragonbreath dragonpunch dragonroar "
	  "dragonstrike dreadnaught dropkick eek ekiss epardon esweep faint fire flap flash flip froth garrote gawk"
	  " ghug glee glum goose grenade grimace ground groundslam guard guffaw hamstring hangover hcuff headbutt "
	  "headlock hit hitall hmm hop howl hump icecube impale infuriate innate jeer jig jump kick kill layhand "
	  "lean legsweep mahvelous maim maul meow mmmm monkey mooch moon mosh mount moving mug muhaha mumble murder"
	  " mwalk nafk nails nasty neckbite ni ogreroar ohhappy ohno oink ooo page panic parlay peck ping plop "
	  "potato praise prestige protect rage rampage reassure rescue restrain retreat riff roundkick rush "
	  "salvation scowl shades shadowstep shieldpunch shriek shuffle skip slip sload smite smooch sob spew spin "
	  "spoon squeal squish stickup stoke strike strip strut subterfuge suffer sunburn swoon tackle tan tango "
	  "tank tap taunt tender tether threaten throat throttle throwpotion timeout tiptoe torture toss trample "
	  "trip tummy twirl twitch type warcry wedgie whip whirlwind wiggle wish wit wrap wrinkle yabba yahoo "
	  "yeehaw" },
	{ STAT_RESTING + POS_PRONE, false,
	  ": alliance apply area ascend camp disguise do eat emote examine forge outpost read recite rest rules "
	  "shapechange smoke society taste" },
	{ STAT_RESTING + POS_PRONE, true,
	  "' accuse ack afk aggr agree alert amaze apologize applaud appoint arch arena ayt bang bark bathe bbl "
	  "beep beer beg bird bite bleed blink blow blush boggle bonk bored bounce brb breathe burp bye cackle calm"
	  " caress censor channel cheek cheer choke chuckle clap comb comfort congratulate cough cringe cry cuddle "
	  "curious curse drool drop duck duh embrace envy eyebrow fart feigndeath fidget flame flex flirt flutter "
	  "fondle fool forget free french frown full fume fuzzy gag gape gasp giggle glance glare grab grin groan "
	  "grope group grovel growl grumble grunt gsay gulp halo hand happy hello hero hi5 hiccup hickey hiss hold "
	  "holdon hose hug hum hunger imitate insult inventory jam jk kiss kneel lag laugh look lost love lucky "
	  "massage melt moan mourn mutter nap nibble nod nog noogie nose nudge nuzzle offensive ogle omg order pant"
	  " pat peer pet pillow pinch plonk point poke ponder pounce pout project pucker puke pull punch purr push "
	  "puzzle raise ready recline reply report roar rofl roll rose ruffle salute say scare scold scratch scream"
	  " seduce shake shiver shove shrug shudder shush sigh sing sit slap slobber smell smile smirk snap snarl "
	  "sneer sneeze snicker sniff snoogie snort snuggle spam spank spit springleap squeeze squirm stand stare "
	  "steam strangle stretch sulk swat sweat tarzan tease tell terrain thank think thirst tickle tip tongue "
	  "touch trophy tug tweak twibble twiddle undress veto wait wave weather welcome wet whap whatever wheeze "
	  "whimper whine whistle wield wince wink woops worship yawn yodel zone" },
	{ STAT_RESTING + POS_SITTING, false,
	  "close disappear drink empty forage hide junk lock lotus mail meditate pose practice practise put scribe "
	  "split teach unlock wear whisper" },
	{ STAT_RESTING + POS_SITTING, true,
	  "ask assimilate cast commune consider deforest exits focus follow get give memorize open play pour pray "
	  "quaff remove rub shout sip spellweave take use wail will" },
	{ STAT_RESTING + POS_STANDING, false,
	  "scan" },
	{ STAT_RESTING + POS_STANDING, true,
	  "flank gaze" },
	{ STAT_SLEEPING + POS_PRONE, false,
	  "artifacts commands faq gmotd home info map motd projects raid sleep specialize" },
	{ STAT_SLEEPING + POS_PRONE, true,
	  "acc attributes boon disband dream equipment gcc ignore nchat rwc save skills snore speak spells tupor "
	  "wake" },
};

const command_info UNRESTRICTED = { NULL, STAT_DEAD + POS_PRONE, true, 0, 0, 0, false };

unordered_map<string, command_info> by_verb()
{
	unordered_map<string, command_info> rules;
	const auto each = [&](const char *verbs, auto change) {
		char verb[MAX_INPUT_LENGTH];
		while (verbs = first_word(verbs, verb), *verb)
			change(rules.emplace(verb, UNRESTRICTED).first->second);
	};
	for (const auto &row : positions) {
		each(row.verbs, [&](command_info &info) {
			info.minimum_position = static_cast<::byte>(row.position);
			info.in_battle = row.in_battle;
		});
	}
	for (const auto &row : levels)
		each(row.verbs, [&](command_info &info) { info.minimum_level = row.level; });
	each(staff_verbs, [](command_info &info) {
		info.minimum_level = AVATAR;
		info.grantable = TRUE;
	});
	return rules;
}
}

command_info stub::verb_rules(const char *verb)
{
	static const unordered_map<string, command_info> rules = by_verb();
	const auto found = rules.find(verb);
	return found == rules.end() ? UNRESTRICTED : found->second;
}

/* These do nothing in the host either, unless a proc answers them. */
bool stub::is_procs_verb(const char *verb)
{
	return isname(verb, "battlerager bribe buy claim delete deploy disembark exchange harvest hire join list move "
			    "offer pardon pay peruse rent repair reporting sell train turn_in value zap");
}

bool stub::works_paralysed(const char *verb)
{
	return isname(verb, "bug credits glance idea look petition qui rules score time typo will");
}
