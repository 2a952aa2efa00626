/* How read_mobile and read_object take their number. */
#ifndef STUB_DB_H
#define STUB_DB_H

#define REAL 0
#define VIRTUAL 1

#endif
