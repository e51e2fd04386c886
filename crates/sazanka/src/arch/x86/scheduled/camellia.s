// Written by `python3 scripts/schedule/generate.py camellia`. Do not edit.
vmovdqa ymm15, [rax + 0]
2:
vmovdqa ymm0, [rdi + 224]
vaes\direction\()last ymm0, ymm0, [rax + 64]
vmovdqa ymm1, [rdi + 128]
vmovdqa ymm2, [rdi + 0]
vmovdqa ymm3, [rdi + 64]
vaes\direction\()last ymm2, ymm2, ymm0
vaes\direction\()last ymm1, ymm1, [rax + 64]
vmovdqa ymm4, [rdi + 160]
vmovdqa ymm5, [rdi + 192]
vbroadcasti128 ymm6, [rdx + 96]
vaes\direction\()last ymm3, ymm3, [rax + 64]
vaes\direction\()last ymm4, ymm4, ymm3
vpand ymm7, ymm15, ymm4
vmovdqa ymm8, [rdi + 96]
vbroadcasti128 ymm9, [rdx + 80]
vaes\direction\()last ymm8, ymm8, ymm0
vpand ymm10, ymm15, ymm8
vpsrlw ymm8, ymm8, 4
vpand ymm8, ymm15, ymm8
vaes\direction\()last ymm5, ymm5, ymm0
vpsrlw ymm11, ymm5, 4
vpshufb ymm7, ymm9, ymm7
vpmulhuw ymm4, ymm4, [rax + 32]
vpand ymm4, ymm15, ymm4
vpand ymm5, ymm15, ymm5
vpshufb ymm5, ymm6, ymm5
vmovdqa ymm6, [rdi + 32]
vaes\direction\()last ymm6, ymm6, ymm1
vbroadcasti128 ymm9, [rdx + 16]
vbroadcasti128 ymm12, [r8 + 32]
vbroadcasti128 ymm13, [r8 + 16]
vbroadcasti128 ymm14, [rdx + 48]
vpshufb ymm10, ymm14, ymm10
vpand ymm14, ymm15, ymm6
vpand ymm11, ymm15, ymm11
vpshufb ymm4, ymm12, ymm4
vpxor ymm4, ymm7, ymm4
vbroadcasti128 ymm7, [r8 + 0]
vpshufb ymm14, ymm9, ymm14
vpsrlw ymm9, ymm2, 4
vpshufb ymm8, ymm7, ymm8
vpmulhuw ymm6, ymm6, [rax + 32]
vpand ymm9, ymm15, ymm9
vpand ymm6, ymm15, ymm6
vpshufb ymm11, ymm7, ymm11
vpshufb ymm9, ymm7, ymm9
vpand ymm2, ymm15, ymm2
vbroadcasti128 ymm7, [rdx + 0]
vpshufb ymm2, ymm7, ymm2
vpxor ymm11, ymm5, ymm11
vpshufb ymm6, ymm13, ymm6
vpsrlw ymm5, ymm3, 4
vpand ymm5, ymm15, ymm5
vpxor ymm8, ymm10, ymm8
vpand ymm10, ymm15, ymm1
vpsrlw ymm1, ymm1, 4
vpxor ymm9, ymm2, ymm9
vbroadcasti128 ymm2, [rdx + 64]
vpand ymm1, ymm15, ymm1
vbroadcasti128 ymm7, [rdx + 32]
vpand ymm3, ymm15, ymm3
vpshufb ymm3, ymm7, ymm3
vpshufb ymm1, ymm13, ymm1
vbroadcasti128 ymm13, [r8 + 48]
vpshufb ymm10, ymm2, ymm10
vpxor ymm1, ymm10, ymm1
vpand ymm10, ymm15, ymm0
vbroadcasti128 ymm2, [r8 + 0]
vpxor ymm6, ymm14, ymm6
vpshufb ymm5, ymm12, ymm5
vpmulhuw ymm0, ymm0, [rax + 32]
vpxor ymm11, ymm11, ymm6
vpand ymm0, ymm15, ymm0
vpxor ymm5, ymm3, ymm5
vpxor ymm9, ymm4, ymm9
vpxor ymm4, ymm4, ymm8
vpxor ymm3, ymm11, ymm4
vpxor ymm12, ymm9, ymm3
vpshufb ymm0, ymm2, ymm0
vpxor ymm5, ymm11, ymm5
vbroadcasti128 ymm2, [rdx + 112]
vpxor ymm4, ymm4, ymm1
vbroadcasti128 ymm14, [r8 + 64]
vpshufb ymm10, ymm2, ymm10
vpxor ymm0, ymm10, ymm0
vpand ymm10, ymm15, ymm4
vpmulhuw ymm4, ymm4, [rax + 32]
vpxor ymm12, ymm12, [rsi + 32]
vpsrlw ymm2, ymm3, 4
vpxor ymm1, ymm0, ymm1
vmovdqa [rsi + 32], ymm12
vpxor ymm1, ymm1, ymm5
vpxor ymm6, ymm9, ymm6
vpxor ymm9, ymm1, ymm9
vpxor ymm5, ymm5, [rsi + 160]
vpxor ymm12, ymm6, [rsi + 64]
vpxor ymm8, ymm6, ymm8
vpxor ymm1, ymm1, ymm8
vpand ymm4, ymm15, ymm4
vpxor ymm9, ymm9, [rsi + 128]
vpshufb ymm4, ymm14, ymm4
vmovdqa [rsi + 128], ymm9
vpxor ymm1, ymm1, [rsi + 224]
vpand ymm2, ymm15, ymm2
vpshufb ymm2, ymm14, ymm2
vpshufb ymm10, ymm13, ymm10
vpxor ymm4, ymm10, ymm4
vpxor ymm4, ymm4, [rsi + 192]
vmovdqa [rsi + 192], ymm4
vpand ymm3, ymm15, ymm3
vmovdqa [rsi + 64], ymm12
vpshufb ymm3, ymm13, ymm3
vpxor ymm2, ymm3, ymm2
vpxor ymm2, ymm2, [rsi + 96]
vmovdqa [rsi + 160], ymm5
vmovdqa [rsi + 224], ymm1
vpxor ymm11, ymm8, ymm11
vpxor ymm11, ymm11, [rsi + 0]
vmovdqa [rsi + 0], ymm11
vmovdqa [rsi + 96], ymm2
add rdi, 512
add rsi, 512
dec ecx
jnz 2b
