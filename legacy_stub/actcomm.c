/* Speech, emotes and socials. */
#include <ctype.h>

#include "stub.h"
#include "studioproc.h" /* studioproc */

namespace
{
/* A player of the other side mishears some of the letters. Every side understands a mob. */
string as_heard(P_char ch, P_char listener, string text)
{
	if (IS_PC(listener) && racewar(listener, ch))
		for (size_t at = 2; at < text.size(); at += 3)
			if (islower(static_cast<unsigned char>(text[at])) && text[at - 1] != '$')
				text[at] = text[at] == 'm' ? 'w' : 'm';
	return text;
}

/* Only the current host doubles the dollars in what is said. */
string for_act(const char *text)
{
#ifdef STUB_CURRENT
	char escaped[2 * MAX_INPUT_LENGTH];
	escape_act_dollars(escaped, sizeof escaped, text);
	return escaped;
#else
	return text;
#endif
}

/* The host makes one act for each listener, with the listener as its victim. */
void tell_each(P_char ch, const char *before, const string &text, const char *after)
{
	for (P_char listener = world[ch->in_room].people; listener; listener = listener->next_in_room)
		if (listener != ch)
			act((before + as_heard(ch, listener, text) + after).c_str(), FALSE, ch, NULL, listener,
			    TO_VICT | ACT_SILENCEABLE);
}

bool can_voice(P_char ch, const char *text, const char *function)
{
	if (!sound(ch, function) || !sound_room(ch->in_room, function))
		return false;
	if (!*text)
		tell(ch, "Yes, but what?");
	return *text && !is_silent(ch, TRUE);
}

/* Reads "<name> <text>", and gives whom it is for if they are here and it can be said. */
P_char addressee(P_char ch, const char *argument, const char *&text, const char *function)
{
	char name[MAX_INPUT_LENGTH];
	text = skip_spaces(first_word(argument, name));
	if (!can_voice(ch, text, function))
		return NULL;
	P_char vict = get_char_room_vis(ch, name);
	if (!vict || vict == ch)
		tell(ch, "Nobody here would hear that.");
	return vict && vict != ch && can_talk(ch) ? vict : NULL;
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
		tell_each(ch, "$n ", text, "");
		act(printed("$N %s", text).c_str(), FALSE, ch, NULL, ch, TO_CHAR);
	} else {
		tell_each(ch, "$n says '", for_act(text), "'");
		tell(ch, printed("You say '%s'", text));
	}
}
}

bool is_silent(P_char ch, bool showit)
{
	if (!sound(ch, "is_silent"))
		return true;
	const bool silent = ch->in_room != NOWHERE && !IS_TRUSTED(ch) &&
			    (IS_AFFECTED2(ch, AFF2_SILENCED) || IS_ROOM(ch->in_room, ROOM_SILENT));
	if (silent && showit)
		tell(ch, "You cannot make a sound.");
	return silent;
}

bool can_talk(P_char ch)
{
	if (!sound(ch, "can_talk"))
		return false;
	if (CAN_SPEAK(ch))
		return true;
	announce("You can only make noises.", "$n makes some noises.", ch);
	return false;
}

/* Sleep and paralysis are tested by the interpreter, and not here. */
int say(P_char ch, const char *argument)
{
	HostCall call;
	while (*argument == ' ')
		argument++;
	if (!counting && (!can_voice(ch, argument, "say") || IS_AFFECTED(ch, AFF_KNOCKED_OUT) || !can_talk(ch)))
		return FALSE;
	listen_broadcast(ch, argument, LISTEN_SAY);
	Handover handover;
	studioproc_speech(ch, argument); /* studioproc */
	return TRUE;
}

void do_say(P_char ch, char *argument, int) { say(ch, argument); }

void do_ask(P_char ch, char *argument, int)
{
	const char *text;
	P_char vict = addressee(ch, argument, text, "do_ask");
	if (!vict)
		return;
	act(printed("You ask $N '%s'", text).c_str(), FALSE, ch, NULL, vict, TO_CHAR);
	act(printed("$n asks you '%s'", as_heard(ch, vict, text).c_str()).c_str(), FALSE, ch, NULL, vict,
	    TO_VICT | ACT_SILENCEABLE);
	act("$n asks $N a question.", FALSE, ch, NULL, vict, TO_NOTVICT);
}

void do_whisper(P_char ch, char *argument, int)
{
	const char *text;
	P_char vict = addressee(ch, argument, text, "do_whisper");
	if (!vict)
		return;
	act(printed("You whisper '%s' to $N", text).c_str(), FALSE, ch, NULL, vict, TO_CHAR);
	act(printed("$n whispers to you, '%s'", as_heard(ch, vict, text).c_str()).c_str(), FALSE, ch, NULL, vict, TO_VICT);
	act("$n whispers something to $N.", FALSE, ch, NULL, vict, TO_NOTVICT);
}

/* The host looks among its connections, so no mob can be told anything, even one that is here. */
void do_tell(P_char ch, char *argument, int)
{
	char name[MAX_INPUT_LENGTH];
	const char *text = skip_spaces(first_word(argument, name));
	if (IS_MORPH(ch))
		return tell(ch, "You cannot do that in this shape.");
	if (!can_voice(ch, text, "do_tell") || !can_talk(ch))
		return;
	P_char vict = character_list;
	while (vict && !(vict != ch && vict->desc && isname(name, GET_NAME(vict)) && CAN_SEE(ch, vict)))
		vict = vict->next;
	if (!vict || racewar(ch, vict))
		return tell(ch, "Nobody by that name is playing.");
	act(printed("You tell $N '%s'", text).c_str(), FALSE, ch, NULL, vict, TO_CHAR);
	act(printed("$n tells you '%s'", text).c_str(), FALSE, ch, NULL, vict, TO_VICT);
}

void do_emote(P_char ch, char *argument, int)
{
	HostCall call;
	const char *text = skip_spaces(argument);
	if (readable(ch, "do_emote") && IS_ALIVE(ch) && !IS_IMMOBILE(ch) && !IS_MORPH(ch) &&
	    can_voice(ch, text, "do_emote"))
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
	/* Each social says whether those who cannot see it done are told of "someone". */
	const bool hides = cmd == CMD_NOD;
	if (social && vict && vict != ch) {
		act(printed("You %s at $N.", verb).c_str(), FALSE, ch, NULL, vict, TO_CHAR);
		act(printed("$n %s at you.", verbs.c_str()).c_str(), hides, ch, NULL, vict, TO_VICT);
		act(printed("$n %s at $N.", verbs.c_str()).c_str(), hides, ch, NULL, vict, TO_NOTVICT);
	} else if (social || cmd == CMD_PRAY) {
		act(printed("You %s.", verb).c_str(), FALSE, ch, NULL, NULL, TO_CHAR);
		act(printed("$n %s.", verbs.c_str()).c_str(), hides, ch, NULL, NULL, TO_ROOM);
	} else {
		tell(ch, printed("You %s, and nothing comes of it.", verb));
	}
}
