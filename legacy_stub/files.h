/* The writers of saves. */
#ifndef STUB_FILES_H
#define STUB_FILES_H

#include "structs.h"

#define RENT_CRASH 1
#define RENT_INN 3

int writeCharacter(P_char ch, int type, int room);
bool writeObjectlist(P_obj list, int slot);
int writeShopKeeper(P_char keeper);
void writeCorpse(P_obj corpse);
void writeSavedItem(P_obj chest);

#endif
