; BKSQ encryption with a 96-bit key, which becomes the last round key. Byte 3c + r is row r of
; column c. The design paper leaves choices open; these are the library's.
;
; The cipher opens with inverse theta, the key and theta, which together only add theta(key).

        .include "platform.inc"
        .include "square_family.inc"

        variables
block:  .ds     12
key:    .ds     12
constant:
        .ds     1
ram_end:

; Theta adds twice a column's sum to each of its bytes. This leaves the sum in X.
        .macro  column_sum top
        lda     *top
        eor     *top+1
        eor     *top+2
        tax
        .endm

        routine bksq96_encrypt
        ldhx    #sazanka_rijndael_double
        .irp    column, 0, 3, 6, 9
        column_sum key+column
        .irp    row, 0, 1, 2
        lda     ,x
        eor     *key+column+row
        eor     *block+column+row
        sta     *block+column+row
        .endm
        .endm
        lda     #0x02

round:  sta     *constant
        ldhx    #sazanka_rijndael_sbox
        ldx     *key+10                 ; The next key. Each row fetches the byte that the next
        eor     ,x                      ; substitutes before its own chain can overwrite it.
        ldx     *key+9
        key_chain 0, 4, 3
        lda     ,x
        ldx     *key+11
        key_chain 2, 4, 3
        lda     ,x
        key_chain 1, 4, 3

        sub_keep 0                      ; Gamma, pi and sigma.
        sub_keep 3
        sub_keep 6
        sub_keep 9
        ldx     *block+1
        sub_displacing 4
        sub_displacing 7
        sub_displacing 10
        sub_into 1
        sub_swap 2, 8
        sub_swap 5, 11

        lda     *constant
        cmp     #0x6c                   ; The tenth and last constant.
        bne     theta
        rts

theta:  ldhx    #sazanka_rijndael_double
        .irp    column, 0, 3, 6, 9
        column_sum block+column
        .irp    row, 0, 1, 2
        lda     ,x
        eor     *block+column+row
        sta     *block+column+row
        .endm
        .endm
        ldx     *constant
        lda     ,x
        jmp     round
