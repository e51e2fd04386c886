; Camellia-128 in both directions, with all 26 subkeys stored. `expand_key` runs once for a key, and
; the other two routines leave the subkeys as they are.

        RING = 0
        .include "platform.inc"
        .include "camellia_f.inc"
        .include "camellia.inc"

ram     = SUBKEY_PAGE
key     = ram                           ; kw1, kw2 = KL
ka      = ram+0x10                      ; k1, k2 = KA
k3      = ram+0x20                      ; KL <<< 15
k5      = ram+0x30                      ; KA <<< 15
ke1     = ram+0x40                      ; KA <<< 30
k7      = ram+0x50                      ; KL <<< 45
k9      = ram+0x60                      ; Upper half of KA <<< 45, lower half of KL <<< 60
k11     = ram+0x70                      ; KA <<< 60
ke3     = ram+0x80                      ; KL <<< 77
k13     = ram+0x90                      ; KL <<< 94
k15     = ram+0xa0                      ; KA <<< 94
k17     = ram+0xb0                      ; KL <<< 111
kw3     = ram+0xc0                      ; KA <<< 111
block   = ram+0xd0
ram_end = ram+0xe0

        .macro  rotate_15 from, to
        ld      l, #<from
        ld      e, #<to
        call    copy_15
        .endm

        .macro  rotate_17 from, to
        ld      l, #<(from+2)
        ld      e, #<(to+15)
        call    copy_17
        .endm

; Rotations that are no subkey borrow a place that is filled later.
        routine camellia128_expand_key
        derive_ka
        rotate_15 ka, k5
        rotate_15 k5, ke1
        rotate_15 ke1, k9
        rotate_15 k9, k11
        rotate_17 k11, kw3
        rotate_17 kw3, k15
        rotate_17 k15, kw3
        rotate_15 key, k3
        rotate_15 k3, k17
        rotate_15 k17, k7
        rotate_15 k7, k17
        ld      l, #<(k17+8)
        ld      e, #<(k9+8)
        .rept   8
        ldi
        .endm
        rotate_17 k17, ke3
        rotate_17 ke3, k13
        rotate_17 k13, k17
        ret

        .macro  with subkey, action
        ld      e, #<(subkey)
        call    action
        .endm

        routine camellia128_encrypt_stored
        ld      de, #key
        call    whiten
        with    ka, six_rounds
        call    fl_layer
        with    k7, six_rounds
        call    fl_layer
        with    k13, six_rounds         ; Leaves DE at kw3.
        jp      finish

        .macro  six_rounds_back last
        .irp    back, 0, 8, 16, 24, 32, 40
        with    last-back, round
        .endm
        .endm

        routine camellia128_decrypt_stored
        ld      de, #kw3
        call    whiten
        six_rounds_back k17+8
        with    ke3+8, fl_layer
        six_rounds_back k11+8
        with    ke1+8, fl_layer
        six_rounds_back k5+8
        ld      e, #<key

finish: exchange_halves
; Adds the key at DE to the block, or to the 16 bytes at HL. Returns with HL at the block.
whiten: ld      hl, #block
add_key:
        add_16_bytes
        ld      l, #<block
        ret

six_rounds:
        .rept   5
        call    round
        .endm
round:  feistel
        ret

; FL on the left half under the subkey at DE, and its inverse on the right under that subkey's pair.
fl_layer:
        and_step block
        or_step block
        ld      a, e                    ; The inverse takes its key's second word first.
        sub     a, #4
        xor     a, #8
        ld      e, a
        or_step block+8
        ld      a, e
        sub     a, #8
        ld      e, a
        and_step block+8
        ld      l, #<block
        ret

        .macro  copy_bytes count, shift, step
        .rept   count
        ld      a, (hl)
        shift
        ld      (de), a
        step    l
        step    e
        .endm
        .endm

        .macro  copy_last shift
        ld      a, (hl)
        shift
        ld      (de), a
        .endm

; Copies the key at HL to DE, rotated left by two bytes less a bit.
copy_15:
        ld      c, l
        inc     l
        ld      a, (hl)
        rra
        inc     l
        copy_bytes 14, rra, inc
        ld      l, c
        copy_bytes 1, rra, inc
        copy_last rra
        ret

; Likewise by two bytes and a bit, going down: HL is at byte 2 and DE at byte 15.
copy_17:
        ld      a, l
        or      a, #15
        ld      c, a
        ld      a, (hl)
        rla
        dec     l
        copy_bytes 2, rla, dec
        ld      l, c
        copy_bytes 13, rla, dec
        copy_last rla
        ret
