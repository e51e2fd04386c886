; Rijndael encryption with a 192-bit key, which it overwrites. Two steps of the key schedule, of six
; columns each, feed three rounds.

        DOUBLE_BY_TABLE = 1
        .include "platform.inc"
        .include "rijndael.inc"

        variables
block:  .ds     16
key:    .ds     24
ram_end:

; Adds two columns of the key to two of the block.
        .macro  add_columns from, to
        at = 0
        .rept   8
        mov     a, key+4*from+at
        xrl     block+4*to+at, a
        at = at+1
        .endm
        .endm

        routine rijndael192_encrypt
        mov     dptr, #sazanka_rijndael_sbox
        mov     r1, #0x01
        mov     r2, #12                 ; Rounds left.
        sjmp    whiten
three_rounds:
        lcall   round
        add_columns 4, 0
        lcall   expand
        add_columns 0, 2
        lcall   round
        mov     r0, #key+8
        lcall   add_round_key
        lcall   round
        lcall   expand
whiten: mov     r0, #key
        lcall   add_round_key
        mov     a, r2
        jnz     three_rounds
        ret

; Adds the 16 bytes at R0 to the block.
add_round_key:
        at = 0
        .rept   16
        mov     a, @r0
        inc     r0
        xrl     block+at, a
        at = at+1
        .endm
        ret

expand: next_key 6, 0
        mov     a, r1                   ; The eighth and last constant is 0x80: no reduction.
        rl      a
        mov     r1, a
        ret

round:  sub_shift
        djnz    r2, mix
        ret
mix:    mix_columns
        ret
