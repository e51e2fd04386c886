/* A card proves that it holds a key: it answers a terminal's 16-byte challenge with that challenge
 * encrypted under Camellia-128. The terminal picks a fresh random challenge each time, and expects
 *
 *   echo CHALLENGE | sazanka raw encrypt -c camellia -m ecb --padding none --key KEY \
 *       --in-format hex --out-format hex
 *
 * The card encrypts whatever it is sent, so this key must serve no other purpose. */
#include "sazanka_card.h"

#ifdef __SDCC_mcs51
#define IO_RAM __xdata /* Internal RAM is scarce. */
#else
#define IO_RAM
#endif

/* A real card gets a key of its own when it is personalised. */
static const uint8_t card_key[16] = {0x53, 0x61, 0x7a, 0x61, 0x6e, 0x6b, 0x61, 0x20,
                                     0x63, 0x61, 0x72, 0x64, 0x20, 0x6b, 0x65, 0x79};

IO_RAM uint8_t message[16];

/* Sends `message` and receives the next into it. A card's transport goes here. In the simulators,
 * the test stops at this function and plays the terminal. */
#ifdef __GNUC__
__attribute__((noinline))
#endif
void exchange(void)
{
#ifdef __GNUC__
    __asm__ volatile("" ::: "memory");
#endif
}

int main(void)
{
    for (;;) {
        exchange();
        sazanka_camellia128_encrypt(message, card_key);
    }
}
