/* Output: act, the send_to family and the log. */
#include <ctype.h>
#include <dlfcn.h>
#include <stdarg.h>

#include "stub.h"
#include "studioproc_hooks.h" /* studioproc */

bool stub::counting;
int64_t stub::bytes_sent;

namespace
{
const int AUDIENCE_BITS = 7;

void deliver(const char *text, P_char ch)
{
	if (!listens(ch))
		return;
	bytes_sent += strlen(text);
	if (!counting)
		journal(ENTRY_OUTPUT, body(GET_PLYR(ch))->id, text);
}

string first_keyword(const char *keywords) { return string(keywords, strcspn(keywords, " ")); }

/* "A Human" reads "a Human" inside a sentence. The whole line gets its capital afterwards. */
string in_mid_sentence(string name)
{
	for (const char *article : { "A ", "An ", "The ", "Some " })
		if (!name.compare(0, strlen(article), article))
			name[0] = LOWER(name[0]);
	return name;
}

/* The pronouns give away the sex even of somebody unseen. */
string character_code(char code, P_char who, P_char viewer)
{
	switch (code) {
	case 'm':
		return HMHR(who);
	case 's':
		return HSHR(who);
	case 'e':
		return HSSH(who);
	default:
		return who == viewer ? "you" : in_mid_sentence(PERS(who, viewer, FALSE));
	}
}

string object_code(char code, P_obj obj, P_char viewer)
{
	if (code == 'a')
		return strchr("aeiouAEIOU", *obj->name) ? "an" : "a";
	if (!CAN_SEE_OBJ(viewer, obj))
		return "something";
	if (code == 'o')
		return first_keyword(obj->name);
	const char *name = obj->short_description;
	for (const char *article : { "a ", "an ", "the ", "some " })
		if (code == 'q' && !strncasecmp(name, article, strlen(article)))
			return name + strlen(article);
	return name;
}

/* Capital codes read the void pointer as whatever they expect. The host would not notice a mismatch. */
bool expand(char code, P_char ch, P_obj obj, void *vict_obj, P_char viewer, int audience, string &out)
{
	const char lower = tolower(static_cast<unsigned char>(code));
	if (code == '$') {
		out += '$';
	} else if (code && strchr("nmseNMSEwW", code)) {
		P_char who = code == lower && code != 'w' ? ch : static_cast<P_char>(vict_obj);
		if (!who || !sound(who, "act"))
			return false;
		if (code == 'W')
			out += audience == TO_VICT ? "r" : "'s";
		else if ((code == 's' && audience == TO_CHAR) || (code == 'S' && audience == TO_VICT))
			out += "your";
		else
			out += character_code(lower, who, viewer);
	} else if (code && strchr("opqaOPQA", code)) {
		P_obj what = code == lower ? obj : static_cast<P_obj>(vict_obj);
		if (!what || (code != lower && is_body(what)) || !sound(what, "act"))
			return false;
		out += object_code(lower, what, viewer);
	} else if (code == 'T' || code == 'F') {
		if (!vict_obj || is_body(vict_obj))
			return false;
		const char *text = static_cast<const char *>(vict_obj);
		out += code == 'T' ? text : first_keyword(text);
	} else {
		return false;
	}
	return true;
}

string compose(const char *str, P_char ch, P_obj obj, void *vict_obj, P_char viewer, int type)
{
	string out;
	for (const char *at = str; *at; at++) {
		if (*at != '$') {
			out += *at;
			continue;
		}
		if (!expand(*++at, ch, obj, vict_obj, viewer, type & AUDIENCE_BITS, out)) {
			fault("act met the wild code '$%.1s' in \"%s\"", at, str);
			out += "(NULL)";
		}
		if (!*at)
			break;
	}
	if (out.size() >= MAX_STRING_LENGTH)
		fault("act overran its buffer with %zu bytes", out.size());
	CAP(&out[0]);
	return type & ACT_NOEOL ? out : out + "\n\r";
}
}

bool stub::listens(P_char ch) { return ch->desc || (body(ch)->watched && IS_NPC(ch)); }

void act(const char *str, int hide_invisible, P_char ch, P_obj obj, void *vict_obj, int type)
{
	HostCall call;
	STUDIOPROC_ACT(str, ch, obj, vict_obj, type); /* studioproc */
	if (!str || !*str || (ch && !sound(ch, "act")) || (obj && !sound(obj, "act")))
		return;
	if (counting) {
		bytes_sent += strlen(str);
		return;
	}
	const auto show = [&](P_char viewer) {
		if (!listens(viewer) || !IS_AWAKE(viewer))
			return;
		const bool unseen = hide_invisible && viewer != ch &&
				    (ch ? !CAN_SEE(viewer, ch) : obj && !CAN_SEE_OBJ(viewer, obj));
		const bool unheard = type & ACT_SILENCEABLE && !IS_TRUSTED(viewer) &&
				     (IS_AFFECTED4(viewer, AFF4_DEAF) ||
				      (viewer->in_room != NOWHERE && IS_ROOM(viewer->in_room, ROOM_SILENT)));
		if (!unseen && !unheard)
			deliver(compose(str, ch, obj, vict_obj, viewer, type).c_str(), viewer);
	};
	const int audience = type & AUDIENCE_BITS;
	if (audience == TO_CHAR || audience == TO_VICT) {
		P_char viewer = audience == TO_CHAR ? ch : static_cast<P_char>(vict_obj);
		if (viewer && sound(viewer, "act") && (audience == TO_CHAR || viewer != ch))
			show(viewer);
		return;
	}
	const int room = ch ? ch->in_room : OBJ_ROOM(obj) ? obj->loc.room : NOWHERE;
	for (P_char viewer = room == NOWHERE ? NULL : world[room].people; viewer; viewer = viewer->next_in_room)
		if (viewer != ch && (audience == TO_ROOM || viewer != vict_obj))
			show(viewer);
}

void send_to_char(const char *messg, P_char ch)
{
	HostCall call;
	if (messg && sound(ch, "send_to_char"))
		deliver(messg, ch);
}

void send_to_char(const char *messg, P_char ch, int) { send_to_char(messg, ch); }

void send_to_room(const char *messg, int room)
{
	HostCall call;
	if (!messg || !sound_room(room, "send_to_room"))
		return;
	if (counting) {
		bytes_sent += strlen(messg);
		return;
	}
	for (P_char ch = world[room].people; ch; ch = ch->next_in_room)
		deliver(messg, ch);
}

void send_to_zone(int zone, const char *messg)
{
	HostCall call;
	if (zone > top_of_zone_table)
		return fault("send_to_zone was given zone index %d, which does not exist", zone);
	if (zone <= 0 || !messg)
		return;
	if (counting) {
		bytes_sent += strlen(messg);
		return;
	}
	for (P_char ch = character_list; ch; ch = ch->next)
		if (ch->in_room != NOWHERE && world[ch->in_room].zone == zone)
			deliver(messg, ch);
}

void logit(const char *filename, const char *format, ...)
{
	/* A format that is no part of the program was built from someone's text. */
	Dl_info image;
	if (strchr(format, '%') && !dladdr(format, &image))
		return fault("logit was given text as its format: \"%s\"", format);
	static char line[MAX_STRING_LENGTH];
	va_list args;
	va_start(args, format);
	const int length = vsnprintf(line, sizeof line, format, args);
	va_end(args);
	if (length >= MAX_STRING_LENGTH)
		fault("logit overran its buffer with %d bytes", length);
	if (!strcmp(filename, LOG_STATUS))
		journal(ENTRY_LOG, 0, line);
}

#ifdef STUB_CURRENT
void act(const string &str, int hide_invisible, P_char ch, P_obj obj, void *vict_obj, int type)
{
	act(str.c_str(), hide_invisible, ch, obj, vict_obj, type);
}

void escape_act_dollars(char *dst, size_t dst_size, const char *src)
{
	string out;
	for (; *src && out.size() + 2 < dst_size; src++)
		out.append(*src == '$' ? 2 : 1, *src);
	snprintf(dst, dst_size, "%s", out.c_str());
}
#endif

string stub::printed(const char *format, ...)
{
	va_list args, again;
	va_start(args, format);
	va_copy(again, args);
	string text(vsnprintf(NULL, 0, format, args), ' ');
	vsnprintf(&text[0], text.size() + 1, format, again);
	va_end(again);
	va_end(args);
	return text;
}

void stub::tell(P_char ch, const string &line)
{
	string text = line + "\r\n";
	CAP(&text[0]);
	send_to_char(text.c_str(), ch);
}

void stub::announce(const char *to_char, const char *to_room, P_char ch, P_obj obj, P_char vict)
{
	act(to_char, FALSE, ch, obj, vict, TO_CHAR);
	act(to_room, TRUE, ch, obj, vict, TO_ROOM);
}
