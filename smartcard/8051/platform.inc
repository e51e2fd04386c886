; How a module for the 8051 declares its tables, its RAM and its entry points.

        .macro  code_area
        .area   CSEG (CODE)
        .endm

; MOVC adds its index to all of DPTR, so tables may lie anywhere.
        .macro  table name, offset
        code_area
name::
        .endm

        .macro  page_table name, offset
        table   name, offset
        .endm

; Every routine is a leaf, so its RAM goes in SDCC's overlay segment, which all leaves share.
        .macro  variables
        .area   OSEG (OVR,DATA)
ram:
        .endm

        .include "routine.inc"
