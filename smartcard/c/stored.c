/* The C face of the Z80's Camellia with stored subkeys. Its three routines share their RAM. */
#include <string.h>

#include "sazanka_card.h"

extern uint8_t sazanka_camellia128_expand_key_key[], sazanka_camellia128_expand_key_block[];
extern uint8_t sazanka_camellia128_expand_key_ram[], sazanka_camellia128_expand_key_ram_end[];
void sazanka_camellia128_expand_key_core(void);
void sazanka_camellia128_encrypt_stored_core(void);
void sazanka_camellia128_decrypt_stored_core(void);

#define SHARED(name) sazanka_camellia128_expand_key_##name

static void transform(uint8_t block[16], void (*core)(void))
{
    memcpy(SHARED(block), block, 16);
    core();
    memcpy(block, SHARED(block), 16);
    memset(SHARED(block), 0, 16);
}

void sazanka_camellia128_expand_key(const uint8_t key[16])
{
    memcpy(SHARED(key), key, 16);
    sazanka_camellia128_expand_key_core();
}

void sazanka_camellia128_encrypt_stored(uint8_t block[16])
{
    transform(block, sazanka_camellia128_encrypt_stored_core);
}

void sazanka_camellia128_decrypt_stored(uint8_t block[16])
{
    transform(block, sazanka_camellia128_decrypt_stored_core);
}

void sazanka_camellia128_forget_key(void)
{
    memset(SHARED(ram), 0, SHARED(ram_end) - SHARED(ram));
}
