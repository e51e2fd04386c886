; Rijndael encryption with a 192-bit key, which it overwrites. Two steps of the key schedule, of six
; columns each, feed three rounds.

        KEY_BYTES = 24
        .include "platform.inc"
        .include "square_family.inc"
        .include "rijndael.inc"

        routine rijndael192_encrypt
        mov     #0x01,*constant
        ldhx    #sazanka_rijndael_sbox
three_rounds:
        add_sub_shift 0
        jsr     mix
        jsr     expand_four
        add_sub_shift 16
        jsr     mix
        jsr     expand_two
        add_sub_shift 8
        jsr     expand_four
        bcs     finish
        jsr     expand_two
        jsr     mix
        jmp     three_rounds

finish: clrh
        ldx     #16
1$:     lda     *block-1,x
        eor     *key-1,x
        sta     *block-1,x
        dbnzx   1$
        rts

; Replaces columns 0 to 3. Sets the carry after the eighth and last constant, 0x80.
expand_four:
        next_key
        lsl     *constant
        rts

; Replaces columns 4 and 5.
expand_two:
        .irp    row, 0, 1, 2, 3
        lda     *key+12+row
        key_chain 16+row, 2, 4
        .endm
        rts

mix:    mix_columns
        rts
