// Written by `python3 scripts/schedule/generate.py clefia`. Do not edit.
vmovdqa ymm15, [rax + 0]
2:
vmovdqa ymm0, [rdi + 96]
vpand ymm1, ymm15, ymm0
vmovdqa ymm2, [rdi + 0]
vmovdqa ymm3, [rdi + 32]
vbroadcasti128 ymm4, [r8 + 96]
vpsrlw ymm0, ymm0, 4
vmovdqa ymm5, [rdi + 64]
vpand ymm0, ymm15, ymm0
vpshufb ymm0, ymm4, ymm0
vbroadcasti128 ymm6, [r8 + 80]
vpsrlw ymm7, ymm2, 4
vbroadcasti128 ymm8, [r8 + 48]
vbroadcasti128 ymm9, [r8 + 112]
vpshufb ymm1, ymm6, ymm1
vpxor ymm0, ymm1, ymm0
vpshufb ymm0, ymm0, ymm9
vpand ymm2, ymm15, ymm2
vbroadcasti128 ymm1, [r8 + 32]
vbroadcasti128 ymm6, [r8 + 16]
vpand ymm7, ymm15, ymm7
vpmulhuw ymm10, ymm3, [rax + 32]
vpand ymm10, ymm15, ymm10
vpand ymm3, ymm15, ymm3
vpshufb ymm10, ymm4, ymm10
vaes\direction\()last ymm0, ymm0, [rax + 64]
vbroadcasti128 ymm11, [r8 + 80]
vpshufb ymm12, ymm1, ymm7
vbroadcasti128 ymm13, [r8 + 0]
vpshufb ymm8, ymm8, ymm2
vpsrlw ymm14, ymm5, 4
vpand ymm14, ymm15, ymm14
vpshufb ymm7, ymm13, ymm7
vpshufb ymm2, ymm6, ymm2
vpxor ymm12, ymm2, ymm12
vbroadcasti128 ymm2, [rdx + 0]
vpshufb ymm3, ymm11, ymm3
vpxor ymm7, ymm8, ymm7
vpxor ymm10, ymm3, ymm10
vpand ymm5, ymm15, ymm5
vbroadcasti128 ymm3, [r8 + 48]
vpshufb ymm12, ymm2, ymm12
vpshufb ymm9, ymm10, ymm9
vaes\direction\()last ymm9, ymm9, [rax + 64]
vpand ymm10, ymm15, ymm9
vpshufb ymm6, ymm6, ymm5
vbroadcasti128 ymm2, [rdx + 32]
vpmulhuw ymm8, ymm0, [rax + 32]
vpshufb ymm1, ymm1, ymm14
vpshufb ymm14, ymm13, ymm14
vbroadcasti128 ymm13, [r8 + 128]
vpxor ymm1, ymm6, ymm1
vpshufb ymm1, ymm2, ymm1
vpand ymm8, ymm15, ymm8
vbroadcasti128 ymm2, [r8 + 64]
vpshufb ymm5, ymm3, ymm5
vmovdqa ymm3, [r9 + 64]
vbroadcasti128 ymm6, [r8 + 112]
vpsrlw ymm9, ymm9, 4
vpshufb ymm8, ymm13, ymm8
vpxor ymm14, ymm5, ymm14
vpshufb ymm14, ymm2, ymm14
vpand ymm0, ymm15, ymm0
vbroadcasti128 ymm5, [rdx + 48]
vpshufb ymm0, ymm5, ymm0
vpxor ymm8, ymm0, ymm8
vpxor ymm1, ymm14, ymm1
vpxor ymm14, ymm1, ymm8
vpand ymm0, ymm15, ymm3
vpsrlw ymm3, ymm3, 4
vpand ymm3, ymm15, ymm3
vpshufb ymm7, ymm2, ymm7
vpshufb ymm3, ymm4, ymm3
vbroadcasti128 ymm2, [rdx + 16]
vpshufb ymm10, ymm2, ymm10
vpand ymm9, ymm15, ymm9
vpshufb ymm9, ymm13, ymm9
vpxor ymm9, ymm10, ymm9
vmovdqa ymm10, [r9 + 0]
vpmulhuw ymm2, ymm10, [rax + 32]
vbroadcasti128 ymm5, [r8 + 176]
vpand ymm10, ymm15, ymm10
vpand ymm2, ymm15, ymm2
vpshufb ymm2, ymm4, ymm2
vpxor ymm12, ymm7, ymm12
vpxor ymm7, ymm12, ymm9
vpxor ymm7, ymm7, ymm14
vpshufb ymm10, ymm11, ymm10
vpaddb ymm11, ymm7, ymm7
vpshufb ymm4, ymm5, ymm14
vpxor ymm2, ymm10, ymm2
vpshufb ymm6, ymm2, ymm6
vbroadcasti128 ymm2, [r8 + 80]
vpxor ymm10, ymm9, ymm8
vpshufb ymm0, ymm2, ymm0
vpxor ymm3, ymm0, ymm3
vbroadcasti128 ymm0, [r8 + 112]
vpshufb ymm0, ymm3, ymm0
vaes\direction\()last ymm0, ymm0, [rax + 64]
vpaddb ymm14, ymm14, ymm14
vpshufb ymm7, ymm5, ymm7
vbroadcasti128 ymm3, [r8 + 32]
vpxor ymm4, ymm14, ymm4
vpxor ymm7, ymm11, ymm7
vpxor ymm4, ymm10, ymm4
vpshufb ymm10, ymm5, ymm4
vpaddb ymm4, ymm4, ymm4
vpxor ymm10, ymm4, ymm10
vpaddb ymm4, ymm7, ymm7
vpshufb ymm5, ymm5, ymm7
vpxor ymm5, ymm4, ymm5
vpxor ymm4, ymm10, ymm5
vmovdqa ymm11, [r9 + 96]
vpxor ymm7, ymm10, ymm7
vpand ymm14, ymm15, ymm11
vpxor ymm9, ymm9, ymm7
vbroadcasti128 ymm2, [r8 + 48]
vpmulhuw ymm11, ymm11, [rax + 32]
vpxor ymm5, ymm7, ymm5
vpxor ymm5, ymm8, ymm5
vaes\direction\()last ymm6, ymm6, [rax + 64]
vpsrlw ymm8, ymm6, 4
vpand ymm8, ymm15, ymm8
vpxor ymm10, ymm12, ymm10
vpand ymm11, ymm15, ymm11
vbroadcasti128 ymm12, [rdx + 64]
vpand ymm6, ymm15, ymm6
vpshufb ymm6, ymm12, ymm6
vpshufb ymm8, ymm13, ymm8
vbroadcasti128 ymm13, [r8 + 16]
vpshufb ymm3, ymm3, ymm11
vbroadcasti128 ymm12, [r8 + 0]
vpshufb ymm7, ymm13, ymm14
vpxor ymm3, ymm7, ymm3
vbroadcasti128 ymm7, [rdx + 112]
vpshufb ymm3, ymm7, ymm3
vmovdqa ymm7, [r9 + 32]
vpshufb ymm11, ymm12, ymm11
vpxor ymm8, ymm6, ymm8
vpshufb ymm14, ymm2, ymm14
vpxor ymm11, ymm14, ymm11
vbroadcasti128 ymm14, [r8 + 0]
vpmulhuw ymm6, ymm0, [rax + 32]
vpand ymm12, ymm15, ymm7
vpshufb ymm13, ymm13, ymm12
vpmulhuw ymm7, ymm7, [rax + 32]
vpshufb ymm12, ymm2, ymm12
vpand ymm7, ymm15, ymm7
vbroadcasti128 ymm2, [r8 + 64]
vpshufb ymm11, ymm2, ymm11
vpand ymm6, ymm15, ymm6
vpshufb ymm14, ymm14, ymm7
vpxor ymm14, ymm12, ymm14
vbroadcasti128 ymm12, [r8 + 32]
vpxor ymm3, ymm11, ymm3
vpshufb ymm7, ymm12, ymm7
vbroadcasti128 ymm12, [rdx + 80]
vpxor ymm7, ymm13, ymm7
vbroadcasti128 ymm13, [r8 + 176]
vbroadcasti128 ymm11, [rdx + 96]
vpand ymm0, ymm15, ymm0
vpxor ymm4, ymm1, ymm4
vbroadcasti128 ymm1, [r8 + 128]
vpxor ymm5, ymm5, [rsi + 96]
vpshufb ymm6, ymm1, ymm6
vpshufb ymm7, ymm12, ymm7
vbroadcasti128 ymm12, [r8 + 64]
vpshufb ymm0, ymm11, ymm0
vpshufb ymm14, ymm12, ymm14
vpxor ymm7, ymm14, ymm7
vpxor ymm14, ymm8, ymm7
vpxor ymm6, ymm0, ymm6
vpxor ymm0, ymm6, ymm3
vpxor ymm14, ymm14, ymm0
vpshufb ymm13, ymm13, ymm14
vbroadcasti128 ymm12, [r8 + 176]
vbroadcasti128 ymm11, [r8 + 144]
vpxor ymm1, ymm7, ymm3
vpsrlw ymm2, ymm1, 4
vpand ymm1, ymm15, ymm1
vpshufb ymm1, ymm11, ymm1
vpxor ymm9, ymm9, [rsi + 32]
vbroadcasti128 ymm11, [r8 + 160]
vpxor ymm10, ymm10, [rsi + 0]
vmovdqa [rsi + 0], ymm10
vpaddb ymm10, ymm0, ymm0
vpshufb ymm0, ymm12, ymm0
vpand ymm2, ymm15, ymm2
vpshufb ymm2, ymm11, ymm2
vpxor ymm2, ymm1, ymm2
vpsrlw ymm1, ymm14, 4
vpand ymm1, ymm15, ymm1
vpshufb ymm1, ymm11, ymm1
vbroadcasti128 ymm11, [r8 + 144]
vmovdqa [rsi + 32], ymm9
vpxor ymm0, ymm10, ymm0
vpaddb ymm10, ymm14, ymm14
vpxor ymm13, ymm10, ymm13
vpxor ymm0, ymm2, ymm0
vpxor ymm8, ymm8, ymm0
vpxor ymm8, ymm8, [r10 + 0]
vmovdqa [r10 + 0], ymm8
vpand ymm14, ymm15, ymm14
vpxor ymm8, ymm0, ymm13
vpxor ymm8, ymm6, ymm8
vpxor ymm4, ymm4, [rsi + 64]
vmovdqa [rsi + 64], ymm4
vmovdqa [rsi + 96], ymm5
vpshufb ymm14, ymm11, ymm14
vpxor ymm1, ymm14, ymm1
vpxor ymm1, ymm0, ymm1
vpxor ymm13, ymm1, ymm13
vpxor ymm13, ymm3, ymm13
vpxor ymm13, ymm13, [r10 + 96]
vmovdqa [r10 + 96], ymm13
vpxor ymm1, ymm7, ymm1
vpxor ymm1, ymm1, [r10 + 32]
vmovdqa [r10 + 32], ymm1
vpxor ymm8, ymm8, [r10 + 64]
vmovdqa [r10 + 64], ymm8
add rdi, 512
add rsi, 512
add r9, 512
add r10, 512
dec ecx
jnz 2b
