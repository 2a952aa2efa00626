/* Logging and the small helpers of utility.c. */
#ifndef STUB_UTILITY_H
#define STUB_UTILITY_H

#include "structs.h"

#ifdef STUB_CURRENT
void logit(const char *filename, const char *format, ...) __attribute__((format(printf, 2, 3)));
#else
void logit(const char *filename, const char *format, ...);
#endif

int GET_CLASS(P_char ch, uint cls);
int GET_CHAR_SKILL_P(P_char ch, int skl);
int flag2idx(int flag);

#endif
