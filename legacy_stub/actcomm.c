/* Speech, emotes and socials. */
#include "stub.h"
#include "studioproc.h" /* studioproc */

namespace
{
/* The host makes one act for each listener, with the listener as its victim. */
void tell_each(P_char ch, const string &line)
{
	for (P_char listener = world[ch->in_room].people; listener; listener = listener->next_in_room)
		if (listener != ch)
			act(line.c_str(), FALSE, ch, NULL, listener, TO_VICT | ACT_SILENCEABLE);
}

bool can_voice(P_char ch, const char *text, const char *function)
{
	if (!sound(ch, function) || !sound_room(ch->in_room, function))
		return false;
	const char *problem = !*text			      ? "Yes, but what?" :
			      IS_AFFECTED2(ch, AFF2_SILENCED) ? "You cannot make a sound." :
								NULL;
	if (problem)
		tell(ch, problem);
	return !problem;
}

enum Utterance { LISTEN_SAY, LISTEN_EMOTE };

void listen_broadcast(P_char ch, const char *text, Utterance kind)
{
	const size_t length = strlen(text);
	if (length >= MAX_INPUT_LENGTH)
		return fault("say or emote was given %zu bytes", length);
	if (counting) {
		bytes_sent += length;
	} else if (kind == LISTEN_EMOTE) {
		tell_each(ch, printed("$n %s", text));
		act(printed("$N %s", text).c_str(), FALSE, ch, NULL, ch, TO_CHAR);
	} else {
#ifdef STUB_CURRENT
		char escaped[2 * MAX_INPUT_LENGTH];
		escape_act_dollars(escaped, sizeof escaped, text);
		tell_each(ch, printed("$n says '%s'", escaped));
#else
		tell_each(ch, printed("$n says '%s'", text));
#endif
		tell(ch, printed("You say '%s'", text));
	}
}
}

int say(P_char ch, const char *argument)
{
	HostCall call;
	while (*argument == ' ')
		argument++;
	if (!counting && !can_voice(ch, argument, "say"))
		return FALSE;
	listen_broadcast(ch, argument, LISTEN_SAY);
	Handover handover;
	studioproc_speech(ch, argument); /* studioproc */
	return TRUE;
}

void do_say(P_char ch, char *argument, int) { say(ch, argument); }

void do_emote(P_char ch, char *argument, int)
{
	HostCall call;
	const char *text = skip_spaces(argument);
	if (readable(ch, "do_emote") && IS_ALIVE(ch) && !IS_IMMOBILE(ch) && can_voice(ch, text, "do_emote"))
		listen_broadcast(ch, text, LISTEN_EMOTE);
}

void do_action(P_char ch, char *argument, int cmd)
{
	const char *verb = command[cmd - 1];
	const string verbs = printed(cmd == CMD_PUSH || cmd == CMD_TOUCH ? "%ses" : "%ss", verb);
	char name[MAX_INPUT_LENGTH];
	one_argument(argument, name);
	P_char vict = get_char_room_vis(ch, name);
	const bool social = cmd == CMD_SMILE || cmd == CMD_BOW || cmd == CMD_NOD;
	if (social && vict && vict != ch) {
		act(printed("You %s at $N.", verb).c_str(), FALSE, ch, NULL, vict, TO_CHAR);
		act(printed("$n %s at you.", verbs.c_str()).c_str(), TRUE, ch, NULL, vict, TO_VICT);
		act(printed("$n %s at $N.", verbs.c_str()).c_str(), TRUE, ch, NULL, vict, TO_NOTVICT);
	} else if (social || cmd == CMD_PRAY) {
		announce(printed("You %s.", verb).c_str(), printed("$n %s.", verbs.c_str()).c_str(), ch);
	} else {
		tell(ch, printed("You %s, and nothing comes of it.", verb));
	}
}
