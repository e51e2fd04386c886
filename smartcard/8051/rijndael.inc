; The steps of Rijndael on the 8051. Byte 4c + r of `block` and `key` is row r of column c.
; R0 is scratch, and R1 holds the round constant, which is public and so may decide branches.

; Substitutes a byte in place.
        .macro  cycle1 first
        mov     a, block+first
        movc    a, @a+dptr
        mov     block+first, a
        .endm

; Substitutes bytes and moves each to the next place named. XCH stores one and fetches the next.
        .macro  cycle2 first, second
        mov     a, block+first
        movc    a, @a+dptr
        xch     a, block+second
        movc    a, @a+dptr
        mov     block+first, a
        .endm

        .macro  cycle4 first, second, third, fourth
        mov     a, block+first
        movc    a, @a+dptr
        xch     a, block+second
        movc    a, @a+dptr
        xch     a, block+third
        movc    a, @a+dptr
        xch     a, block+fourth
        movc    a, @a+dptr
        mov     block+first, a
        .endm

; SubBytes and ShiftRows for rows 0 and 2, which move alike in both directions.
        .macro  sub_even_rows
        cycle1  0
        cycle1  4
        cycle1  8
        cycle1  12
        cycle2  2, 10
        cycle2  6, 14
        .endm

; SubBytes and ShiftRows. DPTR points at the S-box.
        .macro  sub_shift
        sub_even_rows
        cycle4  1, 13, 9, 5
        cycle4  3, 7, 11, 15
        .endm

; target ^= 2 * A ^ R0. Without the table, SUBB spreads the bit shifted out into a mask.
        .macro  add_double target
        .if     DOUBLE_BY_TABLE
        movc    a, @a+dptr
        .else
        add     a, acc
        xrl     target, a
        subb    a, acc
        anl     a, #0x1b
        .endif
        xrl     a, r0
        xrl     target, a
        .endm

; a[i] ^= sum ^ 2 * (a[i] ^ a[i+1]). The column keeps its sum, which gives the last byte.
        .macro  mix_column top
        mov     a, top
        xrl     a, top+1
        mov     r0, a
        xrl     a, top+2
        xrl     a, top+3
        xch     a, r0
        add_double top
        mov     a, top+1
        xrl     a, top+2
        add_double top+1
        mov     a, top+2
        xrl     a, top+3
        add_double top+2
        mov     a, r0
        xrl     a, top
        xrl     a, top+1
        xrl     a, top+2
        mov     top+3, a
        .endm

; MixColumns. DPTR points at the S-box before and after.
        .macro  mix_columns
        .if     DOUBLE_BY_TABLE
        mov     dptr, #sazanka_rijndael_double
        .endif
        mix_column block
        mix_column block+4
        mix_column block+8
        mix_column block+12
        .if     DOUBLE_BY_TABLE
        mov     dptr, #sazanka_rijndael_sbox
        .endif
        .endm

; Adds the first 16 bytes of the key to the block.
        .macro  add_key
        at = 0
        .rept   16
        mov     a, key+at
        xrl     block+at, a
        at = at+1
        .endm
        .endm

; Runs the key schedule's XOR chain along one row, starting from A. With `adding`, each new byte
; also goes into the block. Returns the row's old last byte in A.
        .macro  key_row words, row, columns, adding
        at = row
        .rept   columns
        xrl     a, words+at
        .if     adding
        xrl     block+at, a
        .endif
        .ifeq   at/4+1-columns
        xch     a, words+at
        .else
        mov     words+at, a
        .endif
        at = at+4
        .endm
        .endm

; Replaces the key by its next `columns` columns. In the order 0, 3, 2, 1, each row leaves in A
; the byte that the next row substitutes.
        .macro  next_key columns, adding
        mov     a, key+4*columns-3
        movc    a, @a+dptr
        xrl     a, r1
        key_row key, 0, columns, adding
        movc    a, @a+dptr
        key_row key, 3, columns, adding
        movc    a, @a+dptr
        key_row key, 2, columns, adding
        movc    a, @a+dptr
        key_row key, 1, columns, adding
        .endm

; Doubles the round constant, in R1 and A.
        .macro  next_constant ?reduced
        mov     a, r1
        add     a, r1
        jnc     reduced
        mov     a, #0x1b
reduced:
        mov     r1, a
        .endm
