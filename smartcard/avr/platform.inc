; How a module for AVR declares its tables. LPM reads them, so they lie in the first 64 KB of flash.

; With ZH holding a table's page, a look-up only sets ZL.
        .macro  page_table name, offset
        .section .progmem.\name, "a", @progbits
        .balign 256
        .global \name
\name:
        .endm

        .macro  table name, offset
        .section .progmem.\name, "a", @progbits
        .global \name
\name:
        .endm
