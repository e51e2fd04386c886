; Rijndael-128 decryption from the cipher key. It runs the key schedule to its end and then back,
; so the key is unchanged on return.

        DOUBLE_BY_TABLE = 1
        .include "platform.inc"
        .include "rijndael.inc"

        variables
block:  .ds     16
key:    .ds     16
ram_end:

; Undoes the XOR chain of one row of the key, but for its first byte.
        .macro  unchain row
        mov     a, key+8+row
        xrl     key+12+row, a
        mov     a, key+4+row
        xrl     key+8+row, a
        mov     a, key+row
        xrl     key+4+row, a
        .endm

        .macro  unsubstitute row, source
        mov     a, key+source
        movc    a, @a+dptr
        xrl     key+row, a
        .endm

; InvMixColumns is MixColumns after adding 4 * (a[i] ^ a[i+2]) to both of those bytes.
        .macro  premix upper
        mov     a, block+upper
        xrl     a, block+upper+2
        movc    a, @a+dptr
        movc    a, @a+dptr
        xrl     block+upper, a
        xrl     block+upper+2, a
        .endm

        routine rijndael128_decrypt
        mov     dptr, #sazanka_rijndael_sbox
        mov     r1, #0x01
forward:
        next_key 4, 0
        next_constant
        cjne    a, #0x6c, forward
        lcall   add_round_key

round:  mov     dptr, #sazanka_rijndael_inverse_sbox
        sub_even_rows
        cycle4  1, 5, 9, 13
        cycle4  3, 15, 11, 7

        unchain 0
        unchain 1
        unchain 2
        unchain 3
        mov     a, r1                   ; Halve the round constant.
        cjne    a, #0x1b, 1$
        mov     a, #0x01
1$:     rr      a
        mov     r1, a
        xrl     key, a
        mov     dptr, #sazanka_rijndael_sbox
        unsubstitute 0, 13
        unsubstitute 1, 14
        unsubstitute 2, 15
        unsubstitute 3, 12
        cjne    r1, #0x01, unmix

add_round_key:
        add_key
        ret

unmix:  lcall   add_round_key
        mov     dptr, #sazanka_rijndael_double
        .irp    top, 0, 4, 8, 12
        premix  top
        premix  top+1
        mix_column block+top
        .endm
        ljmp    round
