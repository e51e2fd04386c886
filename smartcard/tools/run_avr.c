/* Runs a flash image on a simulated ATmega328P: run-avr IMAGE.bin STOP_ADDRESS
 *
 * Standard input has one command a line. "ADDRESS HEX" writes to the data space. "run" goes on to
 * the stop address, then prints the cycles taken and the whole data space in hex. */
#include <simavr/sim_avr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CYCLE_LIMIT = 1000000 };

static void fail(const char *message)
{
    fprintf(stderr, "run-avr: %s\n", message);
    exit(1);
}

static void run_to(avr_t *avr, avr_flashaddr_t stop)
{
    avr_cycle_count_t start = avr->cycle;
    do {
        if (avr_run(avr) != cpu_Running || avr->cycle - start > CYCLE_LIMIT)
            fail("the program did not reach the stop address");
    } while (avr->pc != stop);

    printf("%llu ", (unsigned long long)(avr->cycle - start));
    for (unsigned address = 0; address <= avr->ramend; address++)
        printf("%02x", avr->data[address]);
    putchar('\n');
}

static void write_data(avr_t *avr, const char *line)
{
    char *rest;
    unsigned long address = strtoul(line, &rest, 10);
    for (rest++; rest[0] && rest[1]; rest += 2) {
        char digits[] = {rest[0], rest[1], 0};
        if (address > avr->ramend)
            fail("a write lies outside the data space");
        avr->data[address++] = (uint8_t)strtoul(digits, NULL, 16);
    }
}

int main(int argc, char **argv)
{
    static char line[8192];
    if (argc != 3)
        fail("usage: run-avr IMAGE.bin STOP_ADDRESS");

    avr_t *avr = avr_make_mcu_by_name("atmega328p");
    if (!avr || avr_init(avr))
        fail("simavr has no ATmega328P");
    FILE *image = fopen(argv[1], "rb");
    if (!image || !fread(avr->flash, 1, avr->flashend + 1, image))
        fail("cannot read the image");
    fclose(image);

    while (fgets(line, sizeof line, stdin)) {
        if (strcmp(line, "run\n") == 0)
            run_to(avr, strtoul(argv[2], NULL, 10));
        else
            write_data(avr, line);
    }
    return 0;
}
