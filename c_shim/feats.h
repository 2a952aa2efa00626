/* Further effects on characters and objects. */
#pragma once
