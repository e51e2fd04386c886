; CLEFIA-128 in both directions, with round keys made on the fly. The key is unchanged on return.
; R2 is the round's offset in the table of constants, and so says which round this is.

        .include "platform.inc"
        .include "clefia_rounds.inc"

        variables
block:  .ds     16
key:    .ds     16
ell:    .ds     16                      ; L, the intermediate key.
temp:   .ds     8                       ; The inputs of the S-boxes, then their outputs.
ram_end:

; Adds two words of the key to words 1 and 3.
        .macro  whiten offset
        mov     r0, #key+offset
        lcall   add_whitening
        .endm

        .macro  move_r2 distance
        mov     a, r2
        add     a, #distance
        mov     r2, a
        .endm

        routine clefia128_encrypt
        lcall   derive_l
        whiten  0
1$:     lcall   round
        cjne    r2, #LAST_ROUND, 2$
        mov     r0, #key+8
        ljmp    add_whitening
2$:     lcall   rotate_left
        move_r2 8
        jb      acc.3, 1$
        lcall   double_swap
        sjmp    1$

        routine clefia128_decrypt
        lcall   derive_l
        mov     r2, #8
1$:     lcall   double_swap
        djnz    r2, 1$
        mov     r2, #LAST_ROUND
        whiten  8
2$:     lcall   round
        cjne    r2, #FIRST_ROUND, 3$
        mov     r0, #key
        ljmp    add_whitening
3$:     lcall   rotate_right
        move_r2 -8
        jnb     acc.3, 2$
        lcall   double_unswap
        sjmp    2$

; L = 12 rounds on the key. Rounds work only on `block`, so the two change places meanwhile.
derive_l:
        mov     r0, #key
        mov     r1, #ell
1$:     mov     a, @r0
        mov     @r1, a
        inc     r0
        inc     r1
        cjne    r0, #key+16, 1$
        lcall   exchange_l
        mov     r2, #0
        sjmp    3$
2$:     lcall   rotate_left
3$:     lcall   round
        move_r2 8
        cjne    a, #FIRST_ROUND, 2$
exchange_l:
        mov     r0, #ell
        mov     r1, #block
1$:     mov     a, @r0
        xch     a, @r1
        mov     @r0, a
        inc     r0
        inc     r1
        cjne    r1, #block+16, 1$
        ret

; Adds the next four bytes at R0 to a word.
        .macro  add_word word
        .irp    byte, 0, 1, 2, 3
        mov     a, @r0
        inc     r0
        xrl     word+byte, a
        .endm
        .endm

add_whitening:
        add_word block+4
        add_word block+12
        ret

; Adds to `temp` the half of a key that this round takes.
        .macro  add_half source
        mov     a, r2
        anl     a, #8
        add     a, #source
        mov     r0, a
        add_word temp
        add_word temp+4
        .endm

; Substitutes byte `byte` of `temp`, and adds it to its place in word 1 or 3.
        .macro  substitute byte
        mov     a, temp+byte
        movc    a, @a+dptr
        mov     temp+byte, a
        xrl     block+4+byte+(byte&4), a
        .endm

        .macro  double times
        .rept   times
        movc    a, @a+dptr
        .endm
        .endm

; Adds the rest of M0 or M1 to a word, as clefia_rounds.inc derives it.
        .macro  diffuse in, out, near, far, doublings
        mov     a, in+far
        xrl     a, in+3
        double  doublings
        xrl     a, in+near
        xrl     a, in+3
        double  1
        xrl     out, a
        xrl     out+1, a
        xrl     out+2, a
        xrl     out+3, a
        mov     a, in
        xrl     a, in+1
        xrl     a, in+2
        xrl     a, in+3
        double  1
        xrl     out+near, a
        xrl     out+3, a
        double  doublings
        xrl     out+far, a
        xrl     out+3, a
        .endm

; Word 1 ^= F0(word 0) and word 3 ^= F1(word 2).
round:  mov     dptr, #sazanka_clefia_constants
        mov     a, r2
        mov     r0, a
        .irp    byte, 0, 1, 2, 3, 4, 5, 6, 7
        .if     byte
        inc     r0
        mov     a, r0
        .endif
        movc    a, @a+dptr
        xrl     a, block+byte+(byte&4)
        mov     temp+byte, a
        .endm
        cjne    r2, #FIRST_ROUND, 1$
1$:     jc      2$                      ; The key schedule's rounds take the constants alone.
        add_half ell
        mov     a, r2
        jnb     acc.4, 2$
        add_half key
2$:     mov     dptr, #sazanka_clefia_s0
        .irp    place, 0, 2, 5, 7
        substitute place
        .endm
        mov     dptr, #sazanka_clefia_s1
        .irp    place, 1, 3, 4, 6
        substitute place
        .endm
        mov     dptr, #sazanka_clefia_double
        diffuse temp, block+4, 1, 2, 1
        diffuse temp+4, block+12, 2, 1, 2
        ret

; Moves each word to the next place named.
        .macro  cycle_words first, second, third, fourth
        .irp    byte, 0, 1, 2, 3
        mov     a, block+4*first+byte
        xch     a, block+4*second+byte
        xch     a, block+4*third+byte
        xch     a, block+4*fourth+byte
        mov     block+4*first+byte, a
        .endm
        .endm

rotate_left:
        cycle_words 0, 3, 2, 1
        ret

rotate_right:
        cycle_words 0, 1, 2, 3
        ret

; Shifts one half of L left by 7 bits and the other right, each taking the bits that the other
; loses. Seven bits are a byte, less a bit.
        .macro  shift_halves leftward, rightward
        mov     a, leftward
        rrc     a
        mov     r0, a
        .irp    byte, 0, 1, 2, 3, 4, 5, 6
        mov     a, leftward+byte+1
        rrc     a
        mov     leftward+byte, a
        .endm
        mov     a, rightward+7
        rl      a
        rrc     a
        mov     leftward+7, a
        mov     a, rightward+7
        rlc     a
        .irp    byte, 7, 6, 5, 4, 3, 2, 1
        mov     a, rightward+byte-1
        rlc     a
        mov     rightward+byte, a
        .endm
        mov     a, r0
        rlc     a
        mov     rightward, a
        .endm

double_swap:
        shift_halves ell, ell+8
        ret

double_unswap:
        shift_halves ell+8, ell
        ret
