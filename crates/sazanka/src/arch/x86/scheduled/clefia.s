// Written by `python3 scripts/schedule/generate.py clefia`. Do not edit.
vbroadcasti128 ymm2, [rax + 0]
vmovdqa ymm0, [rdi + 32]
vpsrlw ymm1, ymm0, 4
vmovdqa ymm12, [rdi + 64]
vpand ymm14, ymm2, ymm1
vmovdqa ymm10, [rdi + 0]
vbroadcasti128 ymm7, [r8 + 80]
vpmulhuw ymm13, ymm12, [rax + 32]
vmovdqa ymm4, [rdi + 96]
vpmulhuw ymm15, ymm10, [rax + 32]
vpand ymm11, ymm2, ymm10
vpand ymm6, ymm2, ymm4
vpand ymm13, ymm2, ymm13
vpand ymm3, ymm2, ymm0
vpshufb ymm9, ymm7, ymm6
vpshufb ymm8, ymm7, ymm3
vbroadcasti128 ymm0, [r8 + 48]
vpand ymm3, ymm2, ymm12
vpsrlw ymm5, ymm4, 4
vpshufb ymm4, ymm0, ymm11
vpshufb ymm12, ymm0, ymm3
vpand ymm6, ymm2, ymm15
vbroadcasti128 ymm15, [r8 + 96]
vpshufb ymm14, ymm15, ymm14
vpxor ymm8, ymm8, ymm14
vbroadcasti128 ymm14, [r8 + 32]
vbroadcasti128 ymm1, [r8 + 16]
vpshufb ymm10, ymm1, ymm11
vbroadcasti128 ymm11, [r8 + 0]
vpshufb ymm0, ymm11, ymm6
vpshufb ymm6, ymm14, ymm6
vpxor ymm10, ymm10, ymm6
vpshufb ymm6, ymm11, ymm13
vbroadcasti128 ymm11, [rdx + 0]
vpshufb ymm3, ymm1, ymm3
vpand ymm5, ymm2, ymm5
vpxor ymm4, ymm4, ymm0
vbroadcasti128 ymm0, [r8 + 112]
vpshufb ymm13, ymm14, ymm13
vpshufb ymm8, ymm8, ymm0
vpxor ymm12, ymm12, ymm6
vpxor ymm6, ymm3, ymm13
vpshufb ymm10, ymm11, ymm10
vpshufb ymm5, ymm15, ymm5
vpxor ymm9, ymm9, ymm5
vbroadcasti128 ymm5, [r8 + 64]
vpshufb ymm4, ymm5, ymm4
vaes\direction\()last ymm8, ymm8, [rax + 64]
vpshufb ymm9, ymm9, ymm0
vaes\direction\()last ymm9, ymm9, [rax + 64]
vpxor ymm4, ymm4, ymm10
vbroadcasti128 ymm10, [rdx + 32]
vpshufb ymm3, ymm10, ymm6
vpshufb ymm12, ymm5, ymm12
vpxor ymm12, ymm12, ymm3
vbroadcasti128 ymm3, [rdx + 48]
vpsrlw ymm11, ymm9, 4
vpand ymm9, ymm2, ymm9
vpshufb ymm9, ymm3, ymm9
vmovdqa ymm3, [r9 + 0]
vpsrlw ymm10, ymm3, 4
vpand ymm10, ymm2, ymm10
vpshufb ymm10, ymm15, ymm10
vpand ymm6, ymm2, ymm8
vpmulhuw ymm13, ymm8, [rax + 32]
vbroadcasti128 ymm8, [rdx + 16]
vpshufb ymm6, ymm8, ymm6
vbroadcasti128 ymm8, [r8 + 128]
vpand ymm11, ymm2, ymm11
vpand ymm13, ymm2, ymm13
vpshufb ymm13, ymm8, ymm13
vpshufb ymm11, ymm8, ymm11
vpxor ymm9, ymm9, ymm11
vpand ymm3, ymm2, ymm3
vpshufb ymm3, ymm7, ymm3
vpxor ymm3, ymm3, ymm10
vmovdqa ymm10, [r9 + 64]
vpxor ymm6, ymm6, ymm13
vpshufb ymm13, ymm3, ymm0
vpxor ymm5, ymm12, ymm9
vpand ymm3, ymm2, ymm10
vpmulhuw ymm11, ymm10, [rax + 32]
vpshufb ymm3, ymm7, ymm3
vpand ymm11, ymm2, ymm11
vpshufb ymm11, ymm15, ymm11
vpxor ymm3, ymm3, ymm11
vpaddb ymm11, ymm5, ymm5
vbroadcasti128 ymm7, [r8 + 176]
vpxor ymm14, ymm4, ymm6
vpxor ymm14, ymm14, ymm5
vpxor ymm10, ymm6, ymm9
vpshufb ymm5, ymm7, ymm5
vpxor ymm11, ymm11, ymm5
vpxor ymm10, ymm10, ymm11
vpaddb ymm11, ymm10, ymm10
vpshufb ymm3, ymm3, ymm0
vaes\direction\()last ymm13, ymm13, [rax + 64]
vpshufb ymm10, ymm7, ymm10
vpaddb ymm15, ymm14, ymm14
vpshufb ymm14, ymm7, ymm14
vpxor ymm15, ymm15, ymm14
vaes\direction\()last ymm3, ymm3, [rax + 64]
vpand ymm5, ymm2, ymm13
vpsrlw ymm14, ymm13, 4
vpand ymm14, ymm2, ymm14
vpxor ymm11, ymm11, ymm10
vpshufb ymm14, ymm8, ymm14
vbroadcasti128 ymm0, [rdx + 64]
vpshufb ymm5, ymm0, ymm5
vpxor ymm4, ymm4, ymm11
vpxor ymm4, ymm4, [rsi + 0]
vpxor ymm5, ymm5, ymm14
vmovdqa [rsi + 0], ymm4
vpaddb ymm13, ymm15, ymm15
vpshufb ymm10, ymm7, ymm15
vpxor ymm13, ymm13, ymm10
vbroadcasti128 ymm0, [r8 + 32]
vpxor ymm15, ymm11, ymm15
vpxor ymm10, ymm11, ymm13
vpxor ymm13, ymm15, ymm13
vpxor ymm9, ymm9, ymm13
vpxor ymm6, ymm6, ymm15
vpxor ymm12, ymm12, ymm10
vpand ymm10, ymm2, ymm3
vpmulhuw ymm11, ymm3, [rax + 32]
vpand ymm11, ymm2, ymm11
vbroadcasti128 ymm13, [r8 + 48]
vpxor ymm14, ymm6, [rsi + 32]
vbroadcasti128 ymm6, [rdx + 96]
vpxor ymm15, ymm12, [rsi + 64]
vmovdqa ymm3, [r9 + 32]
vmovdqa [rsi + 32], ymm14
vpshufb ymm12, ymm6, ymm10
vpand ymm14, ymm2, ymm3
vpshufb ymm10, ymm13, ymm14
vmovdqa [rsi + 64], ymm15
vpxor ymm15, ymm9, [rsi + 96]
vpsrlw ymm4, ymm3, 4
vpshufb ymm3, ymm1, ymm14
vmovdqa ymm14, [r9 + 96]
vpshufb ymm9, ymm8, ymm11
vpsrlw ymm11, ymm14, 4
vpand ymm14, ymm2, ymm14
vpxor ymm12, ymm12, ymm9
vmovdqa [rsi + 96], ymm15
vpshufb ymm9, ymm1, ymm14
vpshufb ymm15, ymm13, ymm14
vbroadcasti128 ymm14, [r8 + 0]
vpand ymm4, ymm2, ymm4
vpshufb ymm6, ymm14, ymm4
vpshufb ymm4, ymm0, ymm4
vpxor ymm3, ymm3, ymm4
vpand ymm11, ymm2, ymm11
vpxor ymm10, ymm10, ymm6
vpshufb ymm6, ymm14, ymm11
vpshufb ymm4, ymm0, ymm11
vpxor ymm9, ymm9, ymm4
vbroadcasti128 ymm4, [rdx + 112]
vpxor ymm15, ymm15, ymm6
vbroadcasti128 ymm6, [rdx + 80]
vpshufb ymm3, ymm6, ymm3
vbroadcasti128 ymm14, [r8 + 96]
vbroadcasti128 ymm11, [r8 + 64]
vpshufb ymm15, ymm11, ymm15
vpshufb ymm9, ymm4, ymm9
vpshufb ymm10, ymm11, ymm10
vpxor ymm10, ymm10, ymm3
vmovdqa ymm3, [rdi + 544]
vpmulhuw ymm4, ymm3, [rax + 32]
vpand ymm3, ymm2, ymm3
vpxor ymm15, ymm15, ymm9
vpxor ymm9, ymm5, ymm10
vpxor ymm0, ymm12, ymm15
vbroadcasti128 ymm6, [r8 + 80]
vpand ymm4, ymm2, ymm4
vpshufb ymm4, ymm14, ymm4
vpshufb ymm3, ymm6, ymm3
vpxor ymm3, ymm3, ymm4
vpxor ymm11, ymm10, ymm15
vbroadcasti128 ymm14, [r8 + 112]
vpshufb ymm3, ymm3, ymm14
vpxor ymm9, ymm9, ymm0
vpshufb ymm13, ymm7, ymm9
vpaddb ymm1, ymm9, ymm9
vpxor ymm1, ymm1, ymm13
vpaddb ymm13, ymm0, ymm0
vpshufb ymm0, ymm7, ymm0
vbroadcasti128 ymm7, [r8 + 144]
vpxor ymm13, ymm13, ymm0
vaes\direction\()last ymm3, ymm3, [rax + 64]
vpmulhuw ymm0, ymm9, [rax + 32]
vpand ymm9, ymm2, ymm9
vpshufb ymm9, ymm7, ymm9
vpand ymm0, ymm2, ymm0
vpsrlw ymm4, ymm11, 4
vpand ymm11, ymm2, ymm11
vpand ymm4, ymm2, ymm4
vpshufb ymm11, ymm7, ymm11
vbroadcasti128 ymm7, [r8 + 160]
vpshufb ymm4, ymm7, ymm4
vpxor ymm11, ymm11, ymm4
vpshufb ymm0, ymm7, ymm0
vpxor ymm13, ymm11, ymm13
vpxor ymm5, ymm5, ymm13
vpxor ymm9, ymm9, ymm0
vpxor ymm5, ymm5, [r10 + 0]
vpsrlw ymm4, ymm3, 4
vpand ymm3, ymm2, ymm3
vbroadcasti128 ymm11, [rdx + 16]
vpshufb ymm3, ymm11, ymm3
vpand ymm4, ymm2, ymm4
vpxor ymm0, ymm13, ymm9
vpxor ymm9, ymm13, ymm1
vmovdqa ymm13, [rdi + 608]
vpmulhuw ymm11, ymm13, [rax + 32]
vpand ymm13, ymm2, ymm13
vpxor ymm10, ymm10, ymm0
vpxor ymm10, ymm10, [r10 + 32]
vpand ymm11, ymm2, ymm11
vmovdqa [r10 + 0], ymm5
vpxor ymm12, ymm12, ymm9
vpxor ymm1, ymm0, ymm1
vpxor ymm0, ymm12, [r10 + 64]
vmovdqa ymm5, [rdi + 512]
vpshufb ymm12, ymm6, ymm13
vpand ymm13, ymm2, ymm5
vmovdqa [r10 + 32], ymm10
vmovdqa ymm10, [rdi + 576]
vpxor ymm15, ymm15, ymm1
vpxor ymm9, ymm15, [r10 + 96]
vmovdqa [r10 + 96], ymm9
vpshufb ymm1, ymm8, ymm4
vbroadcasti128 ymm9, [r8 + 96]
vpshufb ymm11, ymm9, ymm11
vbroadcasti128 ymm4, [r8 + 48]
vpxor ymm12, ymm12, ymm11
vpshufb ymm12, ymm12, ymm14
vbroadcasti128 ymm11, [r8 + 0]
vpmulhuw ymm15, ymm5, [rax + 32]
vpand ymm15, ymm2, ymm15
vaes\direction\()last ymm12, ymm12, [rax + 64]
vmovdqa [r10 + 64], ymm0
vpsrlw ymm0, ymm10, 4
vpand ymm0, ymm2, ymm0
vpxor ymm3, ymm3, ymm1
vbroadcasti128 ymm1, [r8 + 16]
vpshufb ymm5, ymm4, ymm13
vpshufb ymm13, ymm1, ymm13
vpand ymm10, ymm2, ymm10
vpshufb ymm7, ymm4, ymm10
vpshufb ymm10, ymm1, ymm10
vpshufb ymm4, ymm11, ymm0
vpshufb ymm11, ymm11, ymm15
vpxor ymm5, ymm5, ymm11
vpxor ymm7, ymm7, ymm4
vbroadcasti128 ymm4, [r8 + 32]
vpshufb ymm0, ymm4, ymm0
vpshufb ymm15, ymm4, ymm15
vpxor ymm10, ymm10, ymm0
vbroadcasti128 ymm0, [r8 + 64]
vpshufb ymm7, ymm0, ymm7
vpxor ymm13, ymm13, ymm15
vbroadcasti128 ymm15, [rdx + 0]
vpshufb ymm13, ymm15, ymm13
vpshufb ymm5, ymm0, ymm5
vbroadcasti128 ymm4, [r8 + 176]
vbroadcasti128 ymm11, [rdx + 32]
vpshufb ymm10, ymm11, ymm10
vmovdqa ymm11, [r9 + 512]
vpsrlw ymm15, ymm11, 4
vpxor ymm7, ymm7, ymm10
vpand ymm15, ymm2, ymm15
vpshufb ymm10, ymm9, ymm15
vpsrlw ymm15, ymm12, 4
vpand ymm12, ymm2, ymm12
vpand ymm11, ymm2, ymm11
vpand ymm15, ymm2, ymm15
vpshufb ymm11, ymm6, ymm11
vpshufb ymm15, ymm8, ymm15
vpxor ymm11, ymm11, ymm10
vpshufb ymm11, ymm11, ymm14
vbroadcasti128 ymm10, [rdx + 48]
vpshufb ymm12, ymm10, ymm12
vmovdqa ymm10, [r9 + 576]
vpsrlw ymm0, ymm10, 4
vpand ymm0, ymm2, ymm0
vpshufb ymm0, ymm9, ymm0
vpand ymm10, ymm2, ymm10
vpshufb ymm10, ymm6, ymm10
vpxor ymm10, ymm10, ymm0
vpshufb ymm10, ymm10, ymm14
vaes\direction\()last ymm10, ymm10, [rax + 64]
vpxor ymm12, ymm12, ymm15
vpxor ymm6, ymm7, ymm12
vaes\direction\()last ymm11, ymm11, [rax + 64]
vpxor ymm5, ymm5, ymm13
vpxor ymm13, ymm5, ymm3
vpxor ymm13, ymm13, ymm6
vpaddb ymm9, ymm13, ymm13
vpshufb ymm13, ymm4, ymm13
vbroadcasti128 ymm14, [rdx + 64]
vpaddb ymm0, ymm6, ymm6
vpshufb ymm6, ymm4, ymm6
vpxor ymm15, ymm3, ymm12
vpxor ymm0, ymm0, ymm6
vpxor ymm15, ymm15, ymm0
vpxor ymm9, ymm9, ymm13
vpmulhuw ymm13, ymm11, [rax + 32]
vpand ymm13, ymm2, ymm13
vpaddb ymm0, ymm15, ymm15
vpshufb ymm13, ymm8, ymm13
vpand ymm11, ymm2, ymm11
vpshufb ymm11, ymm14, ymm11
vpxor ymm11, ymm11, ymm13
vbroadcasti128 ymm14, [r8 + 64]
vpshufb ymm13, ymm4, ymm15
vpshufb ymm15, ymm4, ymm9
vpaddb ymm6, ymm9, ymm9
vpxor ymm6, ymm6, ymm15
vpxor ymm0, ymm0, ymm13
vpxor ymm5, ymm5, ymm0
vpsrlw ymm13, ymm10, 4
vpand ymm15, ymm2, ymm10
vbroadcasti128 ymm10, [rdx + 96]
vpshufb ymm15, ymm10, ymm15
vpxor ymm10, ymm0, ymm6
vpxor ymm7, ymm7, ymm10
vpxor ymm9, ymm0, ymm9
vpxor ymm3, ymm3, ymm9
vpxor ymm0, ymm5, [rsi + 512]
vpxor ymm6, ymm9, ymm6
vmovdqa ymm9, [r9 + 544]
vpxor ymm12, ymm12, ymm6
vmovdqa [rsi + 512], ymm0
vpxor ymm0, ymm7, [rsi + 576]
vmovdqa [rsi + 576], ymm0
vpxor ymm0, ymm12, [rsi + 608]
vbroadcasti128 ymm12, [r8 + 0]
vpand ymm13, ymm2, ymm13
vpsrlw ymm10, ymm9, 4
vpxor ymm3, ymm3, [rsi + 544]
vbroadcasti128 ymm7, [r8 + 48]
vmovdqa [rsi + 544], ymm3
vpand ymm10, ymm2, ymm10
vmovdqa ymm6, [r9 + 608]
vpshufb ymm5, ymm8, ymm13
vpand ymm13, ymm2, ymm9
vpxor ymm15, ymm15, ymm5
vpshufb ymm5, ymm7, ymm13
vpand ymm3, ymm2, ymm6
vmovdqa [rsi + 608], ymm0
vbroadcasti128 ymm0, [r8 + 32]
vpshufb ymm9, ymm1, ymm13
vpmulhuw ymm13, ymm6, [rax + 32]
vpshufb ymm6, ymm12, ymm10
vpxor ymm5, ymm5, ymm6
vpand ymm13, ymm2, ymm13
vpshufb ymm6, ymm7, ymm3
vpshufb ymm10, ymm0, ymm10
vpxor ymm9, ymm9, ymm10
vpshufb ymm3, ymm1, ymm3
vpshufb ymm10, ymm12, ymm13
vpshufb ymm13, ymm0, ymm13
vpxor ymm3, ymm3, ymm13
vbroadcasti128 ymm13, [rdx + 112]
vpxor ymm6, ymm6, ymm10
vbroadcasti128 ymm10, [rdx + 80]
vpshufb ymm3, ymm13, ymm3
vpshufb ymm9, ymm10, ymm9
vpshufb ymm5, ymm14, ymm5
vpxor ymm5, ymm5, ymm9
vpshufb ymm6, ymm14, ymm6
vpxor ymm6, ymm6, ymm3
vbroadcasti128 ymm9, [r8 + 80]
vmovdqa ymm10, [rdi + 1056]
vpsrlw ymm13, ymm10, 4
vpand ymm10, ymm2, ymm10
vpshufb ymm10, ymm9, ymm10
vbroadcasti128 ymm12, [r8 + 96]
vpxor ymm0, ymm15, ymm6
vpand ymm13, ymm2, ymm13
vpshufb ymm13, ymm12, ymm13
vpxor ymm10, ymm10, ymm13
vpxor ymm3, ymm11, ymm5
vpxor ymm3, ymm3, ymm0
vpshufb ymm1, ymm4, ymm3
vpaddb ymm8, ymm0, ymm0
vpshufb ymm0, ymm4, ymm0
vbroadcasti128 ymm4, [r8 + 112]
vpshufb ymm10, ymm10, ymm4
vpaddb ymm13, ymm3, ymm3
vpxor ymm13, ymm13, ymm1
vbroadcasti128 ymm4, [r8 + 160]
vbroadcasti128 ymm1, [r8 + 144]
vpxor ymm8, ymm8, ymm0
vpxor ymm14, ymm5, ymm6
vpsrlw ymm7, ymm14, 4
vpand ymm7, ymm2, ymm7
vpsrlw ymm0, ymm3, 4
vpshufb ymm7, ymm4, ymm7
vpand ymm3, ymm2, ymm3
vpshufb ymm3, ymm1, ymm3
vpand ymm0, ymm2, ymm0
vpshufb ymm0, ymm4, ymm0
vpxor ymm3, ymm3, ymm0
vaes\direction\()last ymm10, ymm10, [rax + 64]
vpand ymm14, ymm2, ymm14
vpshufb ymm14, ymm1, ymm14
vpxor ymm14, ymm14, ymm7
vmovdqa ymm7, [rdi + 1120]
vpxor ymm8, ymm14, ymm8
vpsrlw ymm14, ymm7, 4
vpand ymm7, ymm2, ymm7
vpxor ymm0, ymm8, ymm13
vpxor ymm15, ymm15, ymm0
vpxor ymm15, ymm15, [r10 + 576]
vmovdqa ymm1, [rdi + 1088]
vpand ymm14, ymm2, ymm14
vpxor ymm11, ymm11, ymm8
vpshufb ymm14, ymm12, ymm14
vpxor ymm11, ymm11, [r10 + 512]
vmovdqa [r10 + 576], ymm15
vmovdqa ymm0, [rdi + 1024]
vpshufb ymm7, ymm9, ymm7
vmovdqa [r10 + 512], ymm11
vpxor ymm3, ymm8, ymm3
vpsrlw ymm8, ymm10, 4
vpand ymm11, ymm2, ymm10
vbroadcasti128 ymm10, [rdx + 16]
vpshufb ymm11, ymm10, ymm11
vpxor ymm7, ymm7, ymm14
vbroadcasti128 ymm15, [r8 + 112]
vbroadcasti128 ymm4, [r8 + 32]
vpxor ymm5, ymm5, ymm3
vpxor ymm13, ymm3, ymm13
vpxor ymm6, ymm6, ymm13
vpshufb ymm13, ymm7, ymm15
vpsrlw ymm15, ymm1, 4
vpand ymm1, ymm2, ymm1
vpxor ymm6, ymm6, [r10 + 608]
vpmulhuw ymm10, ymm0, [rax + 32]
vpand ymm10, ymm2, ymm10
vpand ymm0, ymm2, ymm0
vaes\direction\()last ymm14, ymm13, [rax + 64]
vpxor ymm3, ymm5, [r10 + 544]
vmovdqa [r10 + 544], ymm3
vbroadcasti128 ymm5, [r8 + 128]
vpand ymm8, ymm2, ymm8
vpshufb ymm8, ymm5, ymm8
vpxor ymm11, ymm11, ymm8
vbroadcasti128 ymm8, [r8 + 48]
vbroadcasti128 ymm3, [r8 + 16]
vpshufb ymm13, ymm3, ymm0
vpshufb ymm7, ymm8, ymm0
vbroadcasti128 ymm0, [r8 + 0]
vmovdqa [r10 + 608], ymm6
vpshufb ymm6, ymm0, ymm10
vpxor ymm7, ymm7, ymm6
vpshufb ymm6, ymm8, ymm1
vpshufb ymm10, ymm4, ymm10
vpxor ymm13, ymm13, ymm10
vpand ymm15, ymm2, ymm15
vpshufb ymm10, ymm3, ymm1
vpmulhuw ymm1, ymm14, [rax + 32]
vpand ymm14, ymm2, ymm14
vpand ymm1, ymm2, ymm1
vpshufb ymm1, ymm5, ymm1
vbroadcasti128 ymm3, [r8 + 64]
vpshufb ymm7, ymm3, ymm7
vbroadcasti128 ymm8, [rdx + 48]
vpshufb ymm14, ymm8, ymm14
vbroadcasti128 ymm8, [rdx + 0]
vpshufb ymm13, ymm8, ymm13
vpshufb ymm8, ymm0, ymm15
vpxor ymm6, ymm6, ymm8
vpxor ymm14, ymm14, ymm1
vmovdqa ymm1, [r9 + 1024]
vpshufb ymm6, ymm3, ymm6
vbroadcasti128 ymm3, [rdx + 32]
vpshufb ymm15, ymm4, ymm15
vpxor ymm7, ymm7, ymm13
vpmulhuw ymm13, ymm1, [rax + 32]
vpand ymm1, ymm2, ymm1
vpshufb ymm1, ymm9, ymm1
vpxor ymm10, ymm10, ymm15
vpshufb ymm10, ymm3, ymm10
vpxor ymm6, ymm6, ymm10
vpand ymm13, ymm2, ymm13
vpshufb ymm13, ymm12, ymm13
vpxor ymm13, ymm1, ymm13
vpxor ymm3, ymm6, ymm14
vpxor ymm8, ymm7, ymm11
vbroadcasti128 ymm4, [r8 + 112]
vpshufb ymm13, ymm13, ymm4
vaes\direction\()last ymm13, ymm13, [rax + 64]
vmovdqa ymm10, [r9 + 1088]
vpsrlw ymm1, ymm10, 4
vpand ymm10, ymm2, ymm10
vpxor ymm8, ymm8, ymm3
vpshufb ymm10, ymm9, ymm10
vpaddb ymm9, ymm8, ymm8
vpand ymm1, ymm2, ymm1
vpshufb ymm1, ymm12, ymm1
vbroadcasti128 ymm0, [r8 + 176]
vpshufb ymm8, ymm0, ymm8
vpxor ymm9, ymm9, ymm8
vpxor ymm10, ymm10, ymm1
vpaddb ymm1, ymm9, ymm9
vpaddb ymm8, ymm3, ymm3
vpshufb ymm3, ymm0, ymm3
vpxor ymm8, ymm8, ymm3
vpshufb ymm3, ymm0, ymm9
vpxor ymm1, ymm1, ymm3
vpxor ymm15, ymm11, ymm14
vpxor ymm15, ymm15, ymm8
vpshufb ymm10, ymm10, ymm4
vpand ymm3, ymm2, ymm13
vpmulhuw ymm8, ymm13, [rax + 32]
vpaddb ymm13, ymm15, ymm15
vpshufb ymm15, ymm0, ymm15
vbroadcasti128 ymm4, [rdx + 64]
vaes\direction\()last ymm10, ymm10, [rax + 64]
vpshufb ymm3, ymm4, ymm3
vpand ymm8, ymm2, ymm8
vpxor ymm13, ymm13, ymm15
vpxor ymm15, ymm13, ymm1
vpxor ymm7, ymm7, ymm13
vpxor ymm7, ymm7, [rsi + 1024]
vpxor ymm6, ymm6, ymm15
vpxor ymm6, ymm6, [rsi + 1088]
vmovdqa [rsi + 1088], ymm6
vmovdqa ymm6, [r9 + 1120]
vmovdqa [rsi + 1024], ymm7
vpxor ymm9, ymm13, ymm9
vpxor ymm11, ymm11, ymm9
vpxor ymm1, ymm9, ymm1
vpshufb ymm13, ymm5, ymm8
vpxor ymm14, ymm14, ymm1
vpmulhuw ymm9, ymm10, [rax + 32]
vpand ymm1, ymm2, ymm9
vpxor ymm15, ymm14, [rsi + 1120]
vpxor ymm3, ymm3, ymm13
vmovdqa ymm7, [r9 + 1056]
vpand ymm13, ymm2, ymm7
vpsrlw ymm14, ymm7, 4
vpand ymm7, ymm2, ymm6
vpmulhuw ymm9, ymm6, [rax + 32]
vbroadcasti128 ymm6, [r8 + 16]
vpand ymm8, ymm2, ymm10
vbroadcasti128 ymm10, [rdx + 96]
vpshufb ymm8, ymm10, ymm8
vbroadcasti128 ymm10, [r8 + 0]
vmovdqa [rsi + 1120], ymm15
vbroadcasti128 ymm15, [r8 + 48]
vpxor ymm11, ymm11, [rsi + 1056]
vpand ymm9, ymm2, ymm9
vpshufb ymm4, ymm10, ymm9
vmovdqa [rsi + 1056], ymm11
vpshufb ymm11, ymm5, ymm1
vpand ymm14, ymm2, ymm14
vpshufb ymm10, ymm10, ymm14
vpshufb ymm1, ymm15, ymm13
vpxor ymm1, ymm1, ymm10
vbroadcasti128 ymm10, [rdx + 80]
vpxor ymm8, ymm8, ymm11
vpshufb ymm11, ymm15, ymm7
vpshufb ymm13, ymm6, ymm13
vpshufb ymm7, ymm6, ymm7
vbroadcasti128 ymm6, [r8 + 32]
vpshufb ymm9, ymm6, ymm9
vpxor ymm7, ymm7, ymm9
vpxor ymm11, ymm11, ymm4
vpshufb ymm14, ymm6, ymm14
vpxor ymm13, ymm13, ymm14
vbroadcasti128 ymm4, [rdx + 112]
vpshufb ymm13, ymm10, ymm13
vbroadcasti128 ymm9, [r8 + 64]
vbroadcasti128 ymm15, [r8 + 144]
vpshufb ymm7, ymm4, ymm7
vpshufb ymm11, ymm9, ymm11
vpxor ymm7, ymm11, ymm7
vpshufb ymm1, ymm9, ymm1
vmovdqa ymm14, [rdi + 1568]
vpsrlw ymm4, ymm14, 4
vpand ymm4, ymm2, ymm4
vpxor ymm9, ymm8, ymm7
vpxor ymm1, ymm1, ymm13
vbroadcasti128 ymm13, [r8 + 80]
vpand ymm14, ymm2, ymm14
vpshufb ymm4, ymm12, ymm4
vpshufb ymm14, ymm13, ymm14
vpxor ymm14, ymm14, ymm4
vbroadcasti128 ymm6, [r8 + 112]
vpshufb ymm14, ymm14, ymm6
vaes\direction\()last ymm14, ymm14, [rax + 64]
vpxor ymm11, ymm3, ymm1
vpaddb ymm4, ymm9, ymm9
vpxor ymm11, ymm11, ymm9
vpaddb ymm6, ymm11, ymm11
vpxor ymm10, ymm1, ymm7
vpshufb ymm9, ymm0, ymm9
vpshufb ymm0, ymm0, ymm11
vpxor ymm6, ymm6, ymm0
vpxor ymm4, ymm4, ymm9
vpmulhuw ymm9, ymm11, [rax + 32]
vpand ymm11, ymm2, ymm11
vpshufb ymm11, ymm15, ymm11
vpsrlw ymm0, ymm10, 4
vpand ymm0, ymm2, ymm0
vpand ymm10, ymm2, ymm10
vpshufb ymm10, ymm15, ymm10
vbroadcasti128 ymm15, [r8 + 160]
vpand ymm9, ymm2, ymm9
vpshufb ymm0, ymm15, ymm0
vpxor ymm10, ymm10, ymm0
vpshufb ymm9, ymm15, ymm9
vpxor ymm11, ymm11, ymm9
vpxor ymm4, ymm10, ymm4
vpmulhuw ymm9, ymm14, [rax + 32]
vpand ymm0, ymm2, ymm14
vbroadcasti128 ymm14, [rdx + 16]
vpshufb ymm0, ymm14, ymm0
vpxor ymm11, ymm4, ymm11
vpxor ymm1, ymm1, ymm11
vpxor ymm10, ymm4, ymm6
vpxor ymm6, ymm11, ymm6
vpxor ymm7, ymm7, ymm6
vpand ymm9, ymm2, ymm9
vpxor ymm3, ymm3, ymm4
vpxor ymm3, ymm3, [r10 + 1024]
vmovdqa ymm14, [rdi + 1632]
vpmulhuw ymm4, ymm14, [rax + 32]
vpand ymm14, ymm2, ymm14
vpand ymm4, ymm2, ymm4
vpshufb ymm14, ymm13, ymm14
vpxor ymm1, ymm1, [r10 + 1056]
vmovdqa [r10 + 1056], ymm1
vmovdqa [r10 + 1024], ymm3
vpxor ymm8, ymm8, ymm10
vpshufb ymm6, ymm5, ymm9
vpxor ymm0, ymm0, ymm6
vbroadcasti128 ymm6, [r8 + 112]
vpshufb ymm3, ymm12, ymm4
vpxor ymm9, ymm14, ymm3
vmovdqa ymm14, [rdi + 1600]
vpshufb ymm3, ymm9, ymm6
vpand ymm9, ymm2, ymm14
vbroadcasti128 ymm15, [r8 + 0]
vpxor ymm11, ymm8, [r10 + 1088]
vmovdqa [r10 + 1088], ymm11
vpxor ymm10, ymm7, [r10 + 1120]
vmovdqa [r10 + 1120], ymm10
vmovdqa ymm1, [rdi + 1536]
vpand ymm7, ymm2, ymm1
vpsrlw ymm8, ymm1, 4
vbroadcasti128 ymm4, [r8 + 16]
vpshufb ymm1, ymm4, ymm7
vbroadcasti128 ymm11, [r8 + 48]
vpshufb ymm10, ymm11, ymm7
vpmulhuw ymm7, ymm14, [rax + 32]
vpshufb ymm14, ymm11, ymm9
vpshufb ymm9, ymm4, ymm9
vpand ymm8, ymm2, ymm8
vpshufb ymm4, ymm15, ymm8
vpxor ymm10, ymm10, ymm4
vbroadcasti128 ymm4, [r8 + 64]
vpshufb ymm10, ymm4, ymm10
vbroadcasti128 ymm11, [r8 + 32]
vpshufb ymm8, ymm11, ymm8
vpxor ymm1, ymm1, ymm8
vbroadcasti128 ymm8, [rdx + 0]
vpshufb ymm1, ymm8, ymm1
vpxor ymm10, ymm10, ymm1
vpand ymm7, ymm2, ymm7
vpshufb ymm1, ymm15, ymm7
vpshufb ymm7, ymm11, ymm7
vpxor ymm9, ymm9, ymm7
vpxor ymm14, ymm14, ymm1
vmovdqa ymm11, [r9 + 1536]
vpmulhuw ymm6, ymm11, [rax + 32]
vpand ymm6, ymm2, ymm6
vpshufb ymm1, ymm4, ymm14
vpand ymm11, ymm2, ymm11
vpshufb ymm14, ymm12, ymm6
vpshufb ymm11, ymm13, ymm11
vpxor ymm11, ymm11, ymm14
vbroadcasti128 ymm7, [rdx + 32]
vaes\direction\()last ymm3, ymm3, [rax + 64]
vpmulhuw ymm8, ymm3, [rax + 32]
vpand ymm8, ymm2, ymm8
vpshufb ymm8, ymm5, ymm8
vpand ymm3, ymm2, ymm3
vpshufb ymm7, ymm7, ymm9
vbroadcasti128 ymm15, [rdx + 48]
vpshufb ymm3, ymm15, ymm3
vpxor ymm3, ymm3, ymm8
vpxor ymm9, ymm0, ymm3
vpxor ymm1, ymm1, ymm7
vpxor ymm8, ymm1, ymm3
vpxor ymm15, ymm10, ymm0
vpxor ymm15, ymm15, ymm8
vmovdqa ymm7, [r9 + 1600]
vpmulhuw ymm6, ymm7, [rax + 32]
vpand ymm6, ymm2, ymm6
vpshufb ymm12, ymm12, ymm6
vbroadcasti128 ymm4, [r8 + 176]
vpaddb ymm6, ymm8, ymm8
vpand ymm14, ymm2, ymm7
vpshufb ymm13, ymm13, ymm14
vbroadcasti128 ymm7, [r8 + 112]
vpshufb ymm11, ymm11, ymm7
vpaddb ymm14, ymm15, ymm15
vpxor ymm13, ymm13, ymm12
vpshufb ymm7, ymm13, ymm7
vaes\direction\()last ymm11, ymm11, [rax + 64]
vpshufb ymm15, ymm4, ymm15
vpxor ymm14, ymm14, ymm15
vpshufb ymm12, ymm4, ymm14
vpshufb ymm15, ymm4, ymm8
vpaddb ymm8, ymm14, ymm14
vpxor ymm8, ymm8, ymm12
vpxor ymm6, ymm6, ymm15
vaes\direction\()last ymm15, ymm7, [rax + 64]
vpand ymm7, ymm2, ymm11
vpmulhuw ymm13, ymm11, [rax + 32]
vpand ymm13, ymm2, ymm13
vpxor ymm9, ymm9, ymm6
vpaddb ymm6, ymm9, ymm9
vbroadcasti128 ymm11, [rdx + 64]
vpshufb ymm12, ymm4, ymm9
vpshufb ymm9, ymm5, ymm13
vpxor ymm6, ymm6, ymm12
vpxor ymm14, ymm6, ymm14
vpshufb ymm7, ymm11, ymm7
vpsrlw ymm11, ymm15, 4
vpand ymm11, ymm2, ymm11
vpshufb ymm5, ymm5, ymm11
vpxor ymm13, ymm6, ymm8
vpxor ymm0, ymm0, ymm14
vpxor ymm1, ymm1, ymm13
vpand ymm12, ymm2, ymm15
vpxor ymm13, ymm0, [rsi + 1568]
vpxor ymm7, ymm7, ymm9
vbroadcasti128 ymm9, [rdx + 96]
vmovdqa ymm0, [r9 + 1632]
vpshufb ymm9, ymm9, ymm12
vpxor ymm10, ymm10, ymm6
vpxor ymm10, ymm10, [rsi + 1536]
vmovdqa [rsi + 1536], ymm10
vpxor ymm9, ymm9, ymm5
vpxor ymm1, ymm1, [rsi + 1600]
vmovdqa [rsi + 1600], ymm1
vpmulhuw ymm1, ymm0, [rax + 32]
vpxor ymm8, ymm14, ymm8
vpxor ymm3, ymm3, ymm8
vbroadcasti128 ymm8, [r8 + 0]
vbroadcasti128 ymm14, [r8 + 48]
vmovdqa [rsi + 1568], ymm13
vpand ymm0, ymm2, ymm0
vbroadcasti128 ymm13, [r8 + 32]
vmovdqa ymm15, [r9 + 1568]
vpand ymm12, ymm2, ymm15
vpshufb ymm10, ymm14, ymm12
vpmulhuw ymm6, ymm15, [rax + 32]
vpand ymm6, ymm2, ymm6
vpxor ymm15, ymm3, [rsi + 1632]
vpand ymm1, ymm2, ymm1
vmovdqa [rsi + 1632], ymm15
vpshufb ymm14, ymm14, ymm0
vpshufb ymm3, ymm8, ymm6
vpshufb ymm15, ymm13, ymm6
vpxor ymm10, ymm10, ymm3
vbroadcasti128 ymm6, [r8 + 64]
vpshufb ymm3, ymm6, ymm10
vpshufb ymm8, ymm8, ymm1
vbroadcasti128 ymm11, [r8 + 16]
vpshufb ymm12, ymm11, ymm12
vpxor ymm12, ymm12, ymm15
vpxor ymm14, ymm14, ymm8
vpshufb ymm5, ymm11, ymm0
vpshufb ymm13, ymm13, ymm1
vbroadcasti128 ymm0, [rdx + 80]
vpshufb ymm0, ymm0, ymm12
vpxor ymm5, ymm5, ymm13
vbroadcasti128 ymm10, [rdx + 112]
vpshufb ymm10, ymm10, ymm5
vpxor ymm11, ymm3, ymm0
vpxor ymm8, ymm7, ymm11
vpshufb ymm15, ymm6, ymm14
vpxor ymm12, ymm15, ymm10
vpxor ymm1, ymm11, ymm12
vpmulhuw ymm14, ymm1, [rax + 32]
vpand ymm14, ymm2, ymm14
vpxor ymm0, ymm9, ymm12
vpxor ymm3, ymm8, ymm0
vpand ymm5, ymm2, ymm1
vpaddb ymm13, ymm0, ymm0
vpsrlw ymm1, ymm3, 4
vbroadcasti128 ymm8, [r8 + 144]
vpand ymm1, ymm2, ymm1
vpshufb ymm6, ymm4, ymm0
vpshufb ymm15, ymm4, ymm3
vpaddb ymm10, ymm3, ymm3
vpxor ymm13, ymm13, ymm6
vbroadcasti128 ymm6, [r8 + 160]
vpshufb ymm0, ymm8, ymm5
vpand ymm4, ymm2, ymm3
vpshufb ymm3, ymm6, ymm14
vpxor ymm0, ymm0, ymm3
vpxor ymm13, ymm0, ymm13
vpxor ymm7, ymm7, ymm13
vpxor ymm3, ymm7, [r10 + 1536]
vmovdqa [r10 + 1536], ymm3
vpxor ymm10, ymm10, ymm15
vpshufb ymm15, ymm6, ymm1
vpshufb ymm5, ymm8, ymm4
vpxor ymm4, ymm5, ymm15
vpxor ymm14, ymm13, ymm4
vpxor ymm11, ymm11, ymm14
vpxor ymm8, ymm13, ymm10
vpxor ymm9, ymm9, ymm8
vpxor ymm6, ymm9, [r10 + 1600]
vmovdqa [r10 + 1600], ymm6
vpxor ymm2, ymm14, ymm10
vpxor ymm12, ymm12, ymm2
vpxor ymm0, ymm12, [r10 + 1632]
vpxor ymm1, ymm11, [r10 + 1568]
vmovdqa [r10 + 1568], ymm1
vmovdqa [r10 + 1632], ymm0
