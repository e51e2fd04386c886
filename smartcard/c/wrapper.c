/* The C face of one assembly routine. The Makefile compiles this once for each, defining ROUTINE,
 * BLOCK_BYTES and KEY_BYTES. It calls no other C function while the operands are in place, because
 * one could use the same overlaid RAM. */
#include "sazanka_card.h"

#define JOIN(routine, suffix) sazanka_##routine##suffix
#define EXPAND(routine, suffix) JOIN(routine, suffix)
#define SYMBOL(suffix) EXPAND(ROUTINE, suffix)

#ifdef __SDCC_z80
#define NEAR
#else
#define NEAR __data
#endif

extern NEAR uint8_t SYMBOL(_block)[], SYMBOL(_key)[], SYMBOL(_ram)[], SYMBOL(_ram_end)[];
void SYMBOL(_core)(void);

void SYMBOL()(uint8_t block[BLOCK_BYTES], const uint8_t key[KEY_BYTES]) SAZANKA_CALL
{
    uint8_t i;
    NEAR uint8_t *byte;

    for (i = 0; i != BLOCK_BYTES; i++)
        SYMBOL(_block)[i] = block[i];
    for (i = 0; i != KEY_BYTES; i++)
        SYMBOL(_key)[i] = key[i];
    SYMBOL(_core)();
    for (i = 0; i != BLOCK_BYTES; i++)
        block[i] = SYMBOL(_block)[i];
    for (byte = SYMBOL(_ram); byte != SYMBOL(_ram_end); byte++)
        *byte = 0;
}
