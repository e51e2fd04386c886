; Rijndael encryption with a 256-bit key, which it overwrites. Rounds take its halves in turn.

        DOUBLE_BY_TABLE = 1
        .include "platform.inc"
        .include "rijndael.inc"

        variables
block:  .ds     16
key:    .ds     32
ram_end:

; Starts a row's chain from a substituted byte of the other half.
        .macro  substitute source
        mov     a, key+source
        movc    a, @a+dptr
        .endm

        routine rijndael256_encrypt
        mov     dptr, #sazanka_rijndael_sbox
        mov     r2, #14                 ; Rounds left.
        mov     r0, #key
        lcall   add_round_key
        lcall   round
        mov     r0, #key+16
        lcall   add_round_key
        mov     r1, #0x01

two_rounds:
        lcall   round
        substitute 29
        xrl     a, r1
        key_row key, 0, 4, 1
        substitute 30
        key_row key, 1, 4, 1
        substitute 31
        key_row key, 2, 4, 1
        substitute 28
        key_row key, 3, 4, 1
        cjne    r2, #0, second_half
        ret

second_half:
        lcall   round
        substitute 12
        key_row key+16, 0, 4, 1
        substitute 13
        key_row key+16, 1, 4, 1
        substitute 14
        key_row key+16, 2, 4, 1
        substitute 15
        key_row key+16, 3, 4, 1
        mov     a, r1                   ; The seventh and last constant is 0x40: no reduction.
        rl      a
        mov     r1, a
        ljmp    two_rounds

; Adds the 16 bytes at R0 to the block.
add_round_key:
        mov     r1, #block
1$:     mov     a, @r0
        xrl     a, @r1
        mov     @r1, a
        inc     r0
        inc     r1
        cjne    r1, #block+16, 1$
        ret

round:  sub_shift
        djnz    r2, mix
        ret
mix:    mix_columns
        ret
