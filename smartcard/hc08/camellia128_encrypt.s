; Camellia-128 encryption, which makes its subkeys by rotating KL and KA in place. It overwrites
; the key.

        .include "platform.inc"
        .include "camellia_f.inc"

        variables
block:  .ds     16
key:    .ds     16                      ; KL.
ka:     .ds     16
saved:  .ds     16                      ; The plaintext, while `block` serves to derive KA.
temp:   .ds     8                       ; The S-boxes' outputs.
ram_end:

        .macro  rotate which, bits
        ldhx    #which
        jsr     rotate_'bits
        .endm

        .macro  two_rounds which
        jsr     left_'which
        jsr     right_'which
        .endm

        routine camellia128_encrypt
        ldhx    #16                     ; KA is four rounds on KL, with the sigmas in `ka`.
1$:     lda     *block-1,x
        sta     *saved-1,x
        lda     *key-1,x
        sta     *block-1,x
        lda     sazanka_camellia_sigma12-1,x
        sta     *ka-1,x
        dbnzx   1$
        two_rounds ka
        ldhx    #16
2$:     lda     *key-1,x
        eor     *block-1,x
        sta     *block-1,x
        lda     sazanka_camellia_sigma34-1,x
        sta     *ka-1,x
        dbnzx   2$
        two_rounds ka
        ldhx    #16
3$:     lda     *block-1,x
        sta     *ka-1,x
        lda     *saved-1,x
        eor     *key-1,x                ; kw1, kw2 = KL
        sta     *block-1,x
        dbnzx   3$

        two_rounds ka                   ; k1, k2 = KA
        rotate  key, 15
        two_rounds key                  ; k3, k4 = KL <<< 15
        rotate  ka, 15
        two_rounds ka                   ; k5, k6 = KA <<< 15
        rotate  ka, 15
        jsr     fl_layer                ; ke1, ke2 = KA <<< 30
        rotate  key, 15
        jsr     rotate_15
        two_rounds key                  ; k7, k8 = KL <<< 45
        rotate  ka, 15
        jsr     left_ka                 ; k9 = upper half of KA <<< 45
        rotate  key, 15
        jsr     right_key               ; k10 = lower half of KL <<< 60
        rotate  ka, 15
        two_rounds ka                   ; k11, k12 = KA <<< 60
        rotate  key, 17
        jsr     fl_layer                ; ke3, ke4 = KL <<< 77
        jsr     rotate_17
        two_rounds key                  ; k13, k14 = KL <<< 94
        rotate  ka, 17
        jsr     rotate_17
        two_rounds ka                   ; k15, k16 = KA <<< 94
        rotate  key, 17
        two_rounds key                  ; k17, k18 = KL <<< 111
        rotate  ka, 17

        ldx     #8                      ; Exchange the halves; kw3, kw4 = KA <<< 111
4$:     lda     *block-1,x
        eor     *ka+7,x
        psha
        lda     *block+7,x
        eor     *ka-1,x
        sta     *block-1,x
        pula
        sta     *block+7,x
        dbnzx   4$
        rts

        .macro  rotate_a_left
        lsla
        adc     #0
        .endm

; temp = the S-boxes of source ^ subkey. The last byte done, byte 0, is in A too.
        .macro  substitute source, subkey
        ldhx    #sazanka_camellia_sbox
        .irp    byte, 7, 6, 5, 4, 3, 2, 1, 0
        lda     *source+byte
        eor     *subkey+byte
        .ifne   S4_BYTES>>byte&1
        rotate_a_left
        .endif
        tax
        lda     ,x
        .ifne   S2_BYTES>>byte&1
        rotate_a_left
        .endif
        .ifne   S3_BYTES>>byte&1
        tax
        lsrx
        rora
        .endif
        sta     *temp+byte
        .endm
        .endm

        .macro  p_step target, out, one, two, three
        eor     *temp+one
        eor     *temp+two
        eor     *temp+three
        .if     out
        tax
        .endif
        eor     *target+out
        sta     *target+out
        .if     out
        txa
        .endif
        .endm

; One round. The left half always takes the upper half of a key, and the right the lower.
left_key:
        substitute block, key
        bra     into_right
left_ka:
        substitute block, ka
into_right:
        eor     *temp+3
        p_chain block+8
        rts

right_key:
        substitute block+8, key+8
        bra     into_left
right_ka:
        substitute block+8, ka+8
into_left:
        eor     *temp+3
        p_chain block
        rts

; The first half of FL: lower ^= (upper & the key word at H:X + word) <<< 1.
        .macro  and_step half, word
        lda     word,x
        and     *half
        lsla
        .irp    byte, 3, 2, 1, 0
        lda     word+byte,x
        and     *half+byte
        rola
        eor     *half+4+byte
        sta     *half+4+byte
        .endm
        .endm

; The second half of FL: upper ^= lower | the key word at H:X + word.
        .macro  or_step half, word
        .irp    byte, 0, 1, 2, 3
        lda     word+byte,x
        ora     *half+4+byte
        eor     *half+byte
        sta     *half+byte
        .endm
        .endm

; FL on the left half and its inverse on the right, under the key at H:X.
fl_layer:
        and_step block, 0
        or_step block, 4
        or_step block+8, 12
        and_step block+8, 8
        rts

; Moves the key at H:X left by two bytes, passing each through `shift` if one is given.
        .macro  move_two_bytes shift
        lda     ,x
        sta     *temp
        lda     1,x
        sta     *temp+1
        shift
        at = 0
        .rept   14
        lda     at+2,x
        shift
        sta     at,x
        at = at+1
        .endm
        lda     *temp
        shift
        sta     14,x
        lda     *temp+1
        shift
        sta     15,x
        .endm

rotate_15:
        move_two_bytes rora
        rts

rotate_17:
        move_two_bytes
        lda     ,x
        lsla
        at = 15
        .rept   15
        rol     at,x
        at = at-1
        .endm
        rol     ,x
        rts
