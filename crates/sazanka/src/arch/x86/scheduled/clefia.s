// Written by `python3 scripts/schedule/generate.py clefia`. Do not edit.
vmovdqa ymm15, [rax + 0]
2:
vmovdqa ymm0, [rdi + 96]
vpsrlw ymm1, ymm0, 4
vbroadcasti128 ymm2, [r8 + 96]
vpand ymm0, ymm15, ymm0
vbroadcasti128 ymm3, [r8 + 80]
vpshufb ymm0, ymm3, ymm0
vpand ymm1, ymm15, ymm1
vpshufb ymm1, ymm2, ymm1
vpxor ymm1, ymm0, ymm1
vbroadcasti128 ymm0, [r8 + 112]
vpshufb ymm1, ymm1, ymm0
vbroadcasti128 ymm2, [r8 + 0]
vbroadcasti128 ymm4, [r8 + 0]
vmovdqa ymm5, [rdi + 64]
vbroadcasti128 ymm6, [rdx + 16]
vbroadcasti128 ymm7, [r8 + 48]
vmovdqa ymm8, [rdi + 32]
vpsrlw ymm9, ymm8, 4
vpand ymm9, ymm15, ymm9
vpand ymm8, ymm15, ymm8
vaes\direction\()last ymm1, ymm1, [rax + 64]
vpand ymm10, ymm15, ymm5
vpshufb ymm8, ymm3, ymm8
vbroadcasti128 ymm3, [r8 + 32]
vbroadcasti128 ymm11, [rdx + 48]
vpsrlw ymm5, ymm5, 4
vpand ymm5, ymm15, ymm5
vbroadcasti128 ymm12, [r8 + 96]
vpshufb ymm4, ymm4, ymm5
vmovdqa ymm13, [rdi + 0]
vbroadcasti128 ymm14, [r8 + 16]
vpshufb ymm9, ymm12, ymm9
vpxor ymm9, ymm8, ymm9
vpsrlw ymm8, ymm13, 4
vpand ymm8, ymm15, ymm8
vpshufb ymm2, ymm2, ymm8
vpshufb ymm12, ymm7, ymm10
vpxor ymm4, ymm12, ymm4
vpshufb ymm0, ymm9, ymm0
vpand ymm13, ymm15, ymm13
vaes\direction\()last ymm0, ymm0, [rax + 64]
vpshufb ymm7, ymm7, ymm13
vpxor ymm2, ymm7, ymm2
vpand ymm7, ymm15, ymm1
vpsrlw ymm9, ymm0, 4
vbroadcasti128 ymm12, [r8 + 64]
vpshufb ymm4, ymm12, ymm4
vpshufb ymm7, ymm11, ymm7
vpshufb ymm10, ymm14, ymm10
vpmulhuw ymm1, ymm1, [rax + 32]
vpshufb ymm5, ymm3, ymm5
vpxor ymm5, ymm10, ymm5
vbroadcasti128 ymm10, [rdx + 32]
vpand ymm9, ymm15, ymm9
vbroadcasti128 ymm11, [r8 + 64]
vpshufb ymm8, ymm3, ymm8
vpshufb ymm13, ymm14, ymm13
vbroadcasti128 ymm14, [r8 + 128]
vpxor ymm8, ymm13, ymm8
vpand ymm0, ymm15, ymm0
vbroadcasti128 ymm13, [rdx + 0]
vpshufb ymm8, ymm13, ymm8
vpand ymm1, ymm15, ymm1
vbroadcasti128 ymm13, [r8 + 176]
vpshufb ymm1, ymm14, ymm1
vpxor ymm1, ymm7, ymm1
vmovdqa ymm7, [r9 + 64]
vbroadcasti128 ymm14, [r8 + 80]
vmovdqa ymm3, [r9 + 0]
vpand ymm12, ymm15, ymm3
vpshufb ymm5, ymm10, ymm5
vpshufb ymm2, ymm11, ymm2
vpxor ymm8, ymm2, ymm8
vpshufb ymm0, ymm6, ymm0
vpmulhuw ymm3, ymm3, [rax + 32]
vpand ymm3, ymm15, ymm3
vpand ymm6, ymm15, ymm7
vpxor ymm5, ymm4, ymm5
vpxor ymm4, ymm5, ymm1
vpshufb ymm12, ymm14, ymm12
vbroadcasti128 ymm14, [r8 + 96]
vpshufb ymm3, ymm14, ymm3
vpshufb ymm2, ymm13, ymm4
vpmulhuw ymm7, ymm7, [rax + 32]
vbroadcasti128 ymm11, [rdx + 64]
vpxor ymm3, ymm12, ymm3
vpand ymm7, ymm15, ymm7
vpshufb ymm7, ymm14, ymm7
vbroadcasti128 ymm14, [r8 + 128]
vpshufb ymm9, ymm14, ymm9
vpxor ymm9, ymm0, ymm9
vpxor ymm0, ymm8, ymm9
vpxor ymm0, ymm0, ymm4
vpaddb ymm14, ymm0, ymm0
vpshufb ymm0, ymm13, ymm0
vpxor ymm0, ymm14, ymm0
vbroadcasti128 ymm14, [r8 + 80]
vpshufb ymm12, ymm13, ymm0
vpshufb ymm6, ymm14, ymm6
vbroadcasti128 ymm14, [r8 + 16]
vbroadcasti128 ymm10, [r8 + 112]
vpxor ymm7, ymm6, ymm7
vpxor ymm6, ymm9, ymm1
vpaddb ymm4, ymm4, ymm4
vpxor ymm2, ymm4, ymm2
vpxor ymm2, ymm6, ymm2
vpaddb ymm6, ymm0, ymm0
vpxor ymm12, ymm6, ymm12
vpshufb ymm13, ymm13, ymm2
vpaddb ymm2, ymm2, ymm2
vpxor ymm13, ymm2, ymm13
vpxor ymm0, ymm13, ymm0
vbroadcasti128 ymm2, [r8 + 48]
vpshufb ymm7, ymm7, ymm10
vpxor ymm6, ymm13, ymm12
vbroadcasti128 ymm4, [r8 + 128]
vpxor ymm9, ymm9, ymm0
vaes\direction\()last ymm7, ymm7, [rax + 64]
vpxor ymm6, ymm5, ymm6
vpxor ymm13, ymm8, ymm13
vpand ymm8, ymm15, ymm7
vpshufb ymm10, ymm3, ymm10
vbroadcasti128 ymm3, [rdx + 96]
vpshufb ymm8, ymm3, ymm8
vpxor ymm12, ymm0, ymm12
vpxor ymm12, ymm1, ymm12
vmovdqa ymm1, [r9 + 96]
vaes\direction\()last ymm10, ymm10, [rax + 64]
vpsrlw ymm0, ymm10, 4
vpand ymm0, ymm15, ymm0
vpshufb ymm0, ymm4, ymm0
vpand ymm3, ymm15, ymm1
vpxor ymm6, ymm6, [rsi + 64]
vpand ymm10, ymm15, ymm10
vpxor ymm9, ymm9, [rsi + 32]
vmovdqa [rsi + 32], ymm9
vpmulhuw ymm7, ymm7, [rax + 32]
vbroadcasti128 ymm9, [r8 + 0]
vpxor ymm12, ymm12, [rsi + 96]
vbroadcasti128 ymm5, [r8 + 176]
vpsrlw ymm1, ymm1, 4
vpshufb ymm10, ymm11, ymm10
vpxor ymm0, ymm10, ymm0
vpshufb ymm10, ymm14, ymm3
vpand ymm1, ymm15, ymm1
vbroadcasti128 ymm11, [r8 + 32]
vpshufb ymm3, ymm2, ymm3
vpxor ymm13, ymm13, [rsi + 0]
vmovdqa [rsi + 0], ymm13
vpshufb ymm11, ymm11, ymm1
vbroadcasti128 ymm13, [r8 + 64]
vpshufb ymm1, ymm9, ymm1
vpxor ymm1, ymm3, ymm1
vpshufb ymm1, ymm13, ymm1
vmovdqa [rsi + 96], ymm12
vmovdqa ymm12, [r9 + 32]
vmovdqa [rsi + 64], ymm6
vpand ymm6, ymm15, ymm12
vpsrlw ymm12, ymm12, 4
vpand ymm12, ymm15, ymm12
vpshufb ymm14, ymm14, ymm6
vbroadcasti128 ymm13, [r8 + 32]
vpxor ymm11, ymm10, ymm11
vpshufb ymm13, ymm13, ymm12
vpxor ymm13, ymm14, ymm13
vbroadcasti128 ymm14, [rdx + 112]
vpshufb ymm6, ymm2, ymm6
vpand ymm7, ymm15, ymm7
vpshufb ymm11, ymm14, ymm11
vbroadcasti128 ymm14, [r8 + 64]
vpshufb ymm12, ymm9, ymm12
vpxor ymm12, ymm6, ymm12
vbroadcasti128 ymm6, [rdx + 80]
vpshufb ymm12, ymm14, ymm12
vpxor ymm11, ymm1, ymm11
vpshufb ymm13, ymm6, ymm13
vpshufb ymm7, ymm4, ymm7
vpxor ymm13, ymm12, ymm13
vpxor ymm12, ymm13, ymm11
vpsrlw ymm4, ymm12, 4
vpxor ymm7, ymm8, ymm7
vpxor ymm8, ymm7, ymm11
vpxor ymm6, ymm0, ymm13
vbroadcasti128 ymm1, [r8 + 160]
vpxor ymm6, ymm6, ymm8
vpand ymm4, ymm15, ymm4
vpaddb ymm14, ymm6, ymm6
vbroadcasti128 ymm9, [r8 + 144]
vbroadcasti128 ymm2, [r8 + 160]
vpand ymm12, ymm15, ymm12
vpshufb ymm12, ymm9, ymm12
vpshufb ymm4, ymm1, ymm4
vpxor ymm4, ymm12, ymm4
vpshufb ymm12, ymm5, ymm8
vpaddb ymm8, ymm8, ymm8
vpxor ymm12, ymm8, ymm12
vpxor ymm12, ymm4, ymm12
vbroadcasti128 ymm4, [r8 + 144]
vpsrlw ymm8, ymm6, 4
vpand ymm1, ymm15, ymm6
vpshufb ymm1, ymm4, ymm1
vpxor ymm0, ymm0, ymm12
vpand ymm8, ymm15, ymm8
vpshufb ymm8, ymm2, ymm8
vpxor ymm8, ymm1, ymm8
vpxor ymm0, ymm0, [r10 + 0]
vmovdqa [r10 + 0], ymm0
vpxor ymm8, ymm12, ymm8
vpshufb ymm6, ymm5, ymm6
vpxor ymm6, ymm14, ymm6
vpxor ymm14, ymm8, ymm6
vpxor ymm6, ymm12, ymm6
vpxor ymm14, ymm11, ymm14
vpxor ymm14, ymm14, [r10 + 96]
vmovdqa [r10 + 96], ymm14
vpxor ymm6, ymm7, ymm6
vpxor ymm6, ymm6, [r10 + 64]
vpxor ymm8, ymm13, ymm8
vpxor ymm8, ymm8, [r10 + 32]
vmovdqa [r10 + 32], ymm8
vmovdqa [r10 + 64], ymm6
add rdi, 512
add rsi, 512
add r9, 512
add r10, 512
dec ecx
jnz 2b
