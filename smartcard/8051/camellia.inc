; The subroutines of Camellia-128 on the 8051, which makes its subkeys by rotating KL and KA in
; place. Decryption is the mirror image of encryption: it reads a key from its last byte to its
; first, and rotates it right. STEP is 1 to encrypt and -1 to decrypt.

        variables
block:  .ds     16
key:    .ds     16                      ; KL.
ka:     .ds     16
temp:   .ds     8                       ; The S-boxes' outputs, and before them a sigma.
ram_end:

        FIRST = (1-STEP)/2*15           ; The byte of a key that is read first.

        .macro  mirrored ahead, back, operand
        .ifeq   STEP-1
        ahead   operand
        .else
        back    operand
        .endif
        .endm

        .macro  advance pointer
        mirrored inc, dec, pointer
        .endm

        .macro  retreat pointer
        mirrored dec, inc, pointer
        .endm

; Shifts A through the carry, one bit away from the first byte or towards it.
        .macro  shift_away
        mirrored rrc, rlc, a
        .endm

        .macro  shift_towards
        mirrored rlc, rrc, a
        .endm

; Leaves KA in `ka`. F works only on `block`, so the two change places meanwhile.
        .macro  derive_ka
        mov     r0, #key
        mov     r1, #ka
1$:     mov     a, @r0
        mov     @r1, a
        inc     r0
        inc     r1
        cjne    r0, #key+16, 1$
        lcall   exchange_ka
        mov     r1, #0
        lcall   load_sigma
        lcall   left_round
        lcall   load_sigma
        lcall   right_round
        lcall   add_kl
        mov     r1, #16
        lcall   load_sigma
        lcall   left_round
        lcall   load_sigma
        lcall   right_round
        lcall   exchange_ka
        .endm

; target ^= F(source, the subkey at R0), and R0 moves past the subkey. Keeps the carry.
        .macro  feistel source, target
        at = FIRST&7
        .rept   8
        mov     a, @r0
        advance r0
        xrl     a, source+at
        .ifne   S4_BYTES>>at&1
        rl      a
        .endif
        movc    a, @a+dptr
        .ifne   S2_BYTES>>at&1
        rl      a
        .endif
        .ifne   S3_BYTES>>at&1
        rr      a
        .endif
        mov     temp+at, a
        at = at+STEP
        .endm
        .ifeq   STEP-1
        mov     a, temp
        .endif
        xrl     a, temp+3
        p_chain target
        .endm

        .macro  p_step target, out, one, two, three
        xrl     a, temp+one
        xrl     a, temp+two
        xrl     a, temp+three
        xrl     target+out, a
        .endm

; The first half of FL: lower ^= (upper & the key word that ends at R0) <<< 1. R0 falls by 3.
        .macro  and_step half
        clr     c
        .irp    byte, 3, 2, 1, 0
        mov     a, @r0
        anl     a, half+byte
        rlc     a
        xrl     half+4+byte, a
        .if     byte
        dec     r0
        .endif
        .endm
        clr     a
        rlc     a
        xrl     half+7, a
        .endm

; The second half of FL: upper ^= lower | the key word that ends at R0. R0 falls by 3.
        .macro  or_step half
        .irp    byte, 3, 2, 1, 0
        mov     a, @r0
        orl     a, half+4+byte
        xrl     half+byte, a
        .if     byte
        dec     r0
        .endif
        .endm
        .endm

        .macro  move_r0 distance
        mov     a, r0
        add     a, #distance
        mov     r0, a
        .endm

        .macro  subroutines
; Two rounds under the key at R0. With the carry set, `left_round` returns after the first.
two_rounds:
        clr     c
left_round:
        feistel block, block+8
        jnc     right_round
        ret
right_round:
        feistel block+8, block
        ret

; FL on the left half and its inverse on the right, under the key at R0.
fl_layer:
        left_key = FIRST&8
        right_key = 8-left_key
        move_r0 left_key+3-FIRST
        and_step block
        move_r0 7
        or_step block
        move_r0 right_key+3-left_key
        or_step block+8
        dec     r0
        and_step block+8
        ret

; Rotates a key by 15 bits: two bytes, less a bit. Returns with R0 at its first byte.
rotate_kl_15:
        mov     r0, #key+FIRST
        sjmp    rotate_15
rotate_ka_15:
        mov     r0, #ka+FIRST
rotate_15:
        mov     a, r0
        mov     r1, a
        mov     temp, @r0
        advance r0
        mov     a, @r0
        mov     temp+1, a
        advance r0
        shift_away
        mov     b, #7
1$:     .rept   2
        mov     a, @r0
        advance r0
        shift_away
        mov     @r1, a
        advance r1
        .endm
        djnz    b, 1$
        mov     a, temp
        shift_away
        mov     @r1, a
        advance r1
        mov     a, temp+1
        shift_away
        mov     @r1, a
        move_r0 -16*STEP
        ret

; Likewise by 17 bits. The carry runs the way the bytes move, so each waits a turn in `temp`.
rotate_kl_17:
        mov     r0, #key+FIRST+2*STEP
        mov     r1, #key+15-FIRST
        sjmp    rotate_17
rotate_ka_17:
        mov     r0, #ka+FIRST+2*STEP
        mov     r1, #ka+15-FIRST
rotate_17:
        mov     a, @r0
        shift_towards
        retreat r0
        mov     a, @r0
        shift_towards
        mov     temp, a
        retreat r0
        mov     a, @r0
        mov     b, #8
1$:     .rept   2
        shift_towards
        xch     a, temp
        xch     a, @r1
        retreat r1
        .endm
        djnz    b, 1$
        ret

; Adds KL, or the 16 bytes at R0, to the block.
add_kl: mov     r0, #key
add_key:
        mov     r1, #block
1$:     mov     a, @r0
        xrl     a, @r1
        mov     @r1, a
        inc     r0
        inc     r1
        cjne    r1, #block+16, 1$
        ret

; Exchanges the block with KA, or its bytes from R1 on with those at R0.
exchange_ka:
        mov     r0, #ka
        mov     r1, #block
exchange:
        mov     a, @r0
        xch     a, @r1
        mov     @r0, a
        inc     r0
        inc     r1
        cjne    r1, #block+16, exchange
        ret

; Readies the sigma at offset R1 as the subkey of a single round, and moves R1 past it.
load_sigma:
        mov     dptr, #sazanka_camellia_sigma12
        mov     r0, #temp
1$:     mov     a, r1
        movc    a, @a+dptr
        mov     @r0, a
        inc     r0
        inc     r1
        cjne    r0, #temp+8, 1$
        mov     dptr, #sazanka_camellia_sbox
        mov     r0, #temp+(FIRST&7)
        setb    c
        ret
        .endm

        .macro  exchange_halves
        mov     r0, #block
        mov     r1, #block+8
        lcall   exchange
        .endm
