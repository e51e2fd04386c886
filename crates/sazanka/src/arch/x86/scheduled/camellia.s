// Written by `python3 scripts/schedule/generate.py camellia`. Do not edit.
vmovdqa ymm0, [rdi + 224]
vaes\direction\()last ymm0, ymm0, [rax + 64]
vmovdqa ymm5, [rdi + 96]
vaes\direction\()last ymm6, ymm5, ymm0
vmovdqa ymm1, [rdi + 64]
vaes\direction\()last ymm2, ymm1, [rax + 64]
vmovdqa ymm7, [rdi + 160]
vpsrlw ymm1, ymm2, 4
vmovdqa ymm3, [rdi + 128]
vaes\direction\()last ymm4, ymm3, [rax + 64]
vpsrlw ymm9, ymm0, 4
vbroadcasti128 ymm10, [rax + 0]
vpand ymm3, ymm10, ymm2
vpand ymm11, ymm10, ymm0
vaes\direction\()last ymm8, ymm7, ymm2
vmovdqa ymm14, [rdi + 32]
vmovdqa ymm5, [rdi + 0]
vaes\direction\()last ymm7, ymm5, ymm0
vmovdqa ymm5, [rdi + 736]
vpand ymm1, ymm10, ymm1
vbroadcasti128 ymm2, [rdx + 32]
vpand ymm9, ymm10, ymm9
vaes\direction\()last ymm15, ymm14, ymm4
vmovdqa ymm12, [rdi + 192]
vaes\direction\()last ymm13, ymm12, ymm0
vpand ymm0, ymm10, ymm4
vbroadcasti128 ymm12, [rdx + 112]
vpsrlw ymm14, ymm4, 4
vpand ymm14, ymm10, ymm14
vaes\direction\()last ymm4, ymm5, [rax + 64]
vbroadcasti128 ymm5, [r8 + 0]
vpshufb ymm11, ymm12, ymm11
vpshufb ymm9, ymm5, ymm9
vpxor ymm11, ymm11, ymm9
vbroadcasti128 ymm9, [rdx + 64]
vpshufb ymm3, ymm2, ymm3
vpsrlw ymm2, ymm6, 4
vpand ymm6, ymm10, ymm6
vpand ymm2, ymm10, ymm2
vbroadcasti128 ymm12, [r8 + 16]
vpshufb ymm14, ymm12, ymm14
vpand ymm12, ymm10, ymm8
vpshufb ymm0, ymm9, ymm0
vbroadcasti128 ymm9, [rdx + 48]
vpmulhuw ymm8, ymm8, [rax + 32]
vpxor ymm0, ymm0, ymm14
vpshufb ymm6, ymm9, ymm6
vbroadcasti128 ymm9, [r8 + 32]
vpshufb ymm1, ymm9, ymm1
vpxor ymm3, ymm3, ymm1
vpshufb ymm1, ymm5, ymm2
vpxor ymm6, ymm6, ymm1
vpmulhuw ymm1, ymm15, [rax + 32]
vbroadcasti128 ymm2, [rdx + 80]
vpshufb ymm12, ymm2, ymm12
vbroadcasti128 ymm2, [rdx + 96]
vpand ymm15, ymm10, ymm15
vpand ymm1, ymm10, ymm1
vpand ymm14, ymm10, ymm8
vpmulhuw ymm8, ymm13, [rax + 32]
vpand ymm8, ymm10, ymm8
vpand ymm13, ymm10, ymm13
vpshufb ymm13, ymm2, ymm13
vpsrlw ymm2, ymm7, 4
vpshufb ymm14, ymm9, ymm14
vbroadcasti128 ymm9, [rdx + 16]
vpand ymm7, ymm10, ymm7
vpshufb ymm15, ymm9, ymm15
vpand ymm2, ymm10, ymm2
vpshufb ymm8, ymm5, ymm8
vpxor ymm13, ymm13, ymm8
vpshufb ymm2, ymm5, ymm2
vbroadcasti128 ymm9, [r8 + 16]
vpshufb ymm1, ymm9, ymm1
vpxor ymm15, ymm15, ymm1
vpxor ymm12, ymm12, ymm14
vpxor ymm11, ymm11, ymm0
vpxor ymm13, ymm13, ymm15
vmovdqa ymm8, [rdi + 640]
vmovdqa ymm14, [rdi + 576]
vaes\direction\()last ymm14, ymm14, [rax + 64]
vbroadcasti128 ymm1, [rdx + 0]
vpshufb ymm7, ymm1, ymm7
vbroadcasti128 ymm9, [r8 + 48]
vpxor ymm1, ymm12, ymm6
vpxor ymm0, ymm1, ymm0
vpxor ymm7, ymm7, ymm2
vpmulhuw ymm2, ymm0, [rax + 32]
vpand ymm2, ymm10, ymm2
vpand ymm0, ymm10, ymm0
vpshufb ymm0, ymm9, ymm0
vbroadcasti128 ymm5, [r8 + 64]
vpshufb ymm2, ymm5, ymm2
vpxor ymm1, ymm13, ymm1
vpxor ymm0, ymm0, ymm2
vpsrlw ymm2, ymm1, 4
vpxor ymm3, ymm13, ymm3
vpxor ymm11, ymm11, ymm3
vaes\direction\()last ymm8, ymm8, [rax + 64]
vpxor ymm12, ymm12, ymm7
vpxor ymm0, ymm0, [rsi + 192]
vmovdqa [rsi + 192], ymm0
vpand ymm0, ymm10, ymm1
vpxor ymm3, ymm3, [rsi + 160]
vmovdqa [rsi + 160], ymm3
vpshufb ymm0, ymm9, ymm0
vbroadcasti128 ymm9, [rdx + 48]
vpand ymm2, ymm10, ymm2
vpshufb ymm2, ymm5, ymm2
vpxor ymm0, ymm0, ymm2
vpxor ymm1, ymm12, ymm1
vbroadcasti128 ymm2, [rdx + 32]
vpxor ymm15, ymm12, ymm15
vpxor ymm6, ymm15, ymm6
vpxor ymm13, ymm6, ymm13
vpxor ymm6, ymm11, ymm6
vpxor ymm11, ymm11, ymm12
vpxor ymm1, ymm1, [rsi + 32]
vmovdqa [rsi + 32], ymm1
vpmulhuw ymm1, ymm14, [rax + 32]
vpand ymm1, ymm10, ymm1
vbroadcasti128 ymm5, [rdx + 64]
vpxor ymm6, ymm6, [rsi + 224]
vpxor ymm15, ymm15, [rsi + 64]
vmovdqa [rsi + 64], ymm15
vmovdqa [rsi + 224], ymm6
vpxor ymm3, ymm11, [rsi + 128]
vpxor ymm13, ymm13, [rsi + 0]
vmovdqa [rsi + 128], ymm3
vpand ymm3, ymm10, ymm14
vmovdqa [rsi + 0], ymm13
vmovdqa ymm13, [rdi + 704]
vpshufb ymm3, ymm2, ymm3
vbroadcasti128 ymm2, [r8 + 32]
vpshufb ymm1, ymm2, ymm1
vpxor ymm3, ymm3, ymm1
vmovdqa ymm7, [rdi + 608]
vaes\direction\()last ymm7, ymm7, ymm4
vpmulhuw ymm1, ymm7, [rax + 32]
vpand ymm7, ymm10, ymm7
vpshufb ymm7, ymm9, ymm7
vbroadcasti128 ymm9, [rdx + 80]
vmovdqa ymm15, [rdi + 672]
vaes\direction\()last ymm15, ymm15, ymm14
vbroadcasti128 ymm14, [rdx + 112]
vaes\direction\()last ymm12, ymm13, ymm4
vmovdqa ymm13, [rdi + 512]
vmovdqa ymm11, [rdi + 544]
vaes\direction\()last ymm6, ymm11, ymm8
vaes\direction\()last ymm11, ymm13, ymm4
vpmulhuw ymm13, ymm4, [rax + 32]
vpand ymm4, ymm10, ymm4
vpshufb ymm4, ymm14, ymm4
vpsrlw ymm14, ymm8, 4
vpand ymm8, ymm10, ymm8
vpshufb ymm8, ymm5, ymm8
vpand ymm1, ymm10, ymm1
vpand ymm13, ymm10, ymm13
vpsrlw ymm5, ymm15, 4
vpand ymm15, ymm10, ymm15
vpshufb ymm15, ymm9, ymm15
vpmulhuw ymm9, ymm6, [rax + 32]
vpand ymm6, ymm10, ymm6
vpand ymm5, ymm10, ymm5
vpshufb ymm5, ymm2, ymm5
vbroadcasti128 ymm2, [rdx + 96]
vpand ymm14, ymm10, ymm14
vpxor ymm0, ymm0, [rsi + 96]
vmovdqa [rsi + 96], ymm0
vbroadcasti128 ymm0, [r8 + 0]
vpshufb ymm1, ymm0, ymm1
vpxor ymm7, ymm7, ymm1
vpand ymm1, ymm10, ymm11
vpshufb ymm13, ymm0, ymm13
vpxor ymm4, ymm4, ymm13
vpmulhuw ymm13, ymm12, [rax + 32]
vpand ymm12, ymm10, ymm12
vpshufb ymm12, ymm2, ymm12
vbroadcasti128 ymm2, [r8 + 16]
vpshufb ymm14, ymm2, ymm14
vpand ymm9, ymm10, ymm9
vpand ymm13, ymm10, ymm13
vpshufb ymm13, ymm0, ymm13
vpshufb ymm9, ymm2, ymm9
vpxor ymm12, ymm12, ymm13
vpxor ymm8, ymm8, ymm14
vbroadcasti128 ymm14, [rdx + 16]
vpshufb ymm6, ymm14, ymm6
vpxor ymm6, ymm6, ymm9
vpxor ymm12, ymm12, ymm6
vpxor ymm15, ymm15, ymm5
vpmulhuw ymm5, ymm11, [rax + 32]
vpand ymm5, ymm10, ymm5
vmovdqa ymm11, [rdi + 1248]
vaes\direction\()last ymm11, ymm11, [rax + 64]
vpxor ymm3, ymm12, ymm3
vbroadcasti128 ymm2, [rdx + 0]
vpshufb ymm5, ymm0, ymm5
vpxor ymm13, ymm15, ymm7
vpshufb ymm1, ymm2, ymm1
vpxor ymm1, ymm1, ymm5
vpxor ymm15, ymm15, ymm1
vpxor ymm4, ymm4, ymm8
vpxor ymm4, ymm4, ymm3
vbroadcasti128 ymm0, [r8 + 64]
vpxor ymm3, ymm3, [rsi + 672]
vmovdqa [rsi + 672], ymm3
vpxor ymm6, ymm15, ymm6
vpxor ymm3, ymm4, ymm15
vpxor ymm7, ymm6, ymm7
vpxor ymm4, ymm4, ymm7
vpxor ymm4, ymm4, [rsi + 736]
vbroadcasti128 ymm2, [r8 + 48]
vpxor ymm8, ymm13, ymm8
vpxor ymm13, ymm12, ymm13
vpmulhuw ymm5, ymm8, [rax + 32]
vpxor ymm15, ymm15, ymm13
vmovdqa ymm9, [rdi + 1152]
vpand ymm8, ymm10, ymm8
vpsrlw ymm1, ymm13, 4
vpand ymm1, ymm10, ymm1
vmovdqa ymm14, [rdi + 1088]
vaes\direction\()last ymm14, ymm14, [rax + 64]
vaes\direction\()last ymm9, ymm9, [rax + 64]
vpand ymm5, ymm10, ymm5
vpshufb ymm1, ymm0, ymm1
vpxor ymm15, ymm15, [rsi + 544]
vpshufb ymm5, ymm0, ymm5
vbroadcasti128 ymm0, [rdx + 64]
vpxor ymm12, ymm7, ymm12
vpshufb ymm8, ymm2, ymm8
vpxor ymm8, ymm8, ymm5
vpxor ymm3, ymm3, [rsi + 640]
vmovdqa [rsi + 640], ymm3
vmovdqa [rsi + 544], ymm15
vmovdqa [rsi + 736], ymm4
vpxor ymm8, ymm8, [rsi + 704]
vmovdqa [rsi + 704], ymm8
vpand ymm13, ymm10, ymm13
vmovdqa ymm7, [rdi + 1120]
vmovdqa ymm3, [rdi + 1056]
vaes\direction\()last ymm4, ymm3, ymm9
vpand ymm8, ymm10, ymm11
vpshufb ymm5, ymm2, ymm13
vpxor ymm13, ymm12, [rsi + 512]
vpxor ymm1, ymm5, ymm1
vpxor ymm1, ymm1, [rsi + 608]
vmovdqa [rsi + 608], ymm1
vpsrlw ymm1, ymm9, 4
vpxor ymm6, ymm6, [rsi + 576]
vaes\direction\()last ymm15, ymm7, ymm11
vmovdqa [rsi + 576], ymm6
vmovdqa ymm6, [rdi + 1184]
vaes\direction\()last ymm12, ymm6, ymm14
vmovdqa ymm6, [rdi + 1024]
vmovdqa ymm7, [rdi + 1216]
vpand ymm9, ymm10, ymm9
vpshufb ymm9, ymm0, ymm9
vbroadcasti128 ymm3, [rdx + 112]
vaes\direction\()last ymm5, ymm7, ymm11
vbroadcasti128 ymm0, [rdx + 48]
vbroadcasti128 ymm2, [rdx + 96]
vmovdqa [rsi + 512], ymm13
vpmulhuw ymm13, ymm11, [rax + 32]
vpand ymm13, ymm10, ymm13
vpand ymm1, ymm10, ymm1
vaes\direction\()last ymm7, ymm6, ymm11
vpshufb ymm6, ymm3, ymm8
vpand ymm8, ymm10, ymm14
vbroadcasti128 ymm3, [r8 + 0]
vpmulhuw ymm11, ymm14, [rax + 32]
vbroadcasti128 ymm14, [rdx + 32]
vpshufb ymm8, ymm14, ymm8
vpmulhuw ymm14, ymm15, [rax + 32]
vpshufb ymm13, ymm3, ymm13
vpand ymm14, ymm10, ymm14
vpshufb ymm14, ymm3, ymm14
vbroadcasti128 ymm3, [r8 + 16]
vpshufb ymm1, ymm3, ymm1
vpxor ymm9, ymm9, ymm1
vpand ymm15, ymm10, ymm15
vpshufb ymm15, ymm0, ymm15
vpand ymm0, ymm10, ymm12
vpmulhuw ymm12, ymm12, [rax + 32]
vpand ymm11, ymm10, ymm11
vpxor ymm6, ymm6, ymm13
vbroadcasti128 ymm13, [r8 + 32]
vpshufb ymm11, ymm13, ymm11
vpxor ymm8, ymm8, ymm11
vbroadcasti128 ymm11, [rdx + 80]
vpshufb ymm0, ymm11, ymm0
vpand ymm11, ymm10, ymm5
vpand ymm12, ymm10, ymm12
vpshufb ymm11, ymm2, ymm11
vpsrlw ymm2, ymm4, 4
vpand ymm2, ymm10, ymm2
vpshufb ymm2, ymm3, ymm2
vpshufb ymm12, ymm13, ymm12
vpsrlw ymm5, ymm5, 4
vbroadcasti128 ymm13, [r8 + 0]
vpxor ymm15, ymm15, ymm14
vpmulhuw ymm14, ymm7, [rax + 32]
vpand ymm5, ymm10, ymm5
vpshufb ymm5, ymm13, ymm5
vpxor ymm11, ymm11, ymm5
vbroadcasti128 ymm5, [rdx + 0]
vpand ymm7, ymm10, ymm7
vpshufb ymm7, ymm5, ymm7
vpand ymm14, ymm10, ymm14
vpand ymm4, ymm10, ymm4
vbroadcasti128 ymm1, [rdx + 16]
vpshufb ymm4, ymm1, ymm4
vpxor ymm4, ymm4, ymm2
vmovdqa ymm2, [rdi + 1664]
vpxor ymm6, ymm6, ymm9
vpxor ymm0, ymm0, ymm12
vmovdqa ymm1, [rdi + 1600]
vaes\direction\()last ymm1, ymm1, [rax + 64]
vpshufb ymm14, ymm13, ymm14
vmovdqa ymm12, [rdi + 1760]
vaes\direction\()last ymm12, ymm12, [rax + 64]
vpxor ymm7, ymm7, ymm14
vpxor ymm11, ymm11, ymm4
vpxor ymm5, ymm0, ymm15
vpxor ymm0, ymm0, ymm7
vaes\direction\()last ymm14, ymm2, [rax + 64]
vpxor ymm9, ymm5, ymm9
vpmulhuw ymm2, ymm9, [rax + 32]
vbroadcasti128 ymm13, [r8 + 64]
vpxor ymm8, ymm11, ymm8
vpxor ymm6, ymm6, ymm8
vpxor ymm8, ymm8, [rsi + 1184]
vpxor ymm4, ymm0, ymm4
vpxor ymm15, ymm4, ymm15
vpxor ymm4, ymm4, [rsi + 1088]
vpxor ymm5, ymm11, ymm5
vpxor ymm11, ymm15, ymm11
vbroadcasti128 ymm7, [r8 + 48]
vpand ymm2, ymm10, ymm2
vmovdqa [rsi + 1184], ymm8
vpand ymm9, ymm10, ymm9
vpshufb ymm9, ymm7, ymm9
vpshufb ymm2, ymm13, ymm2
vpxor ymm9, ymm9, ymm2
vpxor ymm11, ymm11, [rsi + 1024]
vpxor ymm9, ymm9, [rsi + 1216]
vmovdqa [rsi + 1216], ymm9
vpsrlw ymm9, ymm1, 4
vpxor ymm15, ymm6, ymm15
vpxor ymm6, ymm6, ymm0
vpxor ymm6, ymm6, [rsi + 1152]
vpxor ymm0, ymm0, ymm5
vmovdqa [rsi + 1088], ymm4
vmovdqa ymm8, [rdi + 1632]
vpxor ymm2, ymm0, [rsi + 1056]
vmovdqa [rsi + 1056], ymm2
vmovdqa ymm2, [rdi + 1536]
vpxor ymm15, ymm15, [rsi + 1248]
vmovdqa [rsi + 1248], ymm15
vpmulhuw ymm3, ymm5, [rax + 32]
vaes\direction\()last ymm4, ymm8, ymm12
vpand ymm8, ymm10, ymm5
vmovdqa ymm5, [rdi + 1696]
vmovdqa [rsi + 1024], ymm11
vaes\direction\()last ymm11, ymm5, ymm1
vpshufb ymm8, ymm7, ymm8
vpand ymm3, ymm10, ymm3
vpshufb ymm3, ymm13, ymm3
vpxor ymm3, ymm8, ymm3
vpxor ymm3, ymm3, [rsi + 1120]
vmovdqa [rsi + 1152], ymm6
vaes\direction\()last ymm15, ymm2, ymm12
vbroadcasti128 ymm13, [r8 + 32]
vpand ymm8, ymm10, ymm1
vpsrlw ymm1, ymm14, 4
vpand ymm2, ymm10, ymm12
vmovdqa ymm5, [rdi + 1568]
vmovdqa [rsi + 1120], ymm3
vbroadcasti128 ymm7, [rdx + 64]
vmovdqa ymm0, [rdi + 1728]
vaes\direction\()last ymm6, ymm0, ymm12
vaes\direction\()last ymm0, ymm5, ymm14
vpsrlw ymm5, ymm12, 4
vbroadcasti128 ymm3, [rdx + 48]
vpand ymm12, ymm10, ymm9
vpand ymm9, ymm10, ymm14
vbroadcasti128 ymm14, [rdx + 112]
vpshufb ymm2, ymm14, ymm2
vbroadcasti128 ymm14, [rdx + 32]
vpshufb ymm8, ymm14, ymm8
vpmulhuw ymm14, ymm4, [rax + 32]
vpand ymm5, ymm10, ymm5
vpshufb ymm12, ymm13, ymm12
vpand ymm4, ymm10, ymm4
vpshufb ymm4, ymm3, ymm4
vpshufb ymm7, ymm7, ymm9
vpand ymm14, ymm10, ymm14
vpxor ymm8, ymm8, ymm12
vpand ymm1, ymm10, ymm1
vbroadcasti128 ymm9, [r8 + 0]
vpand ymm3, ymm10, ymm11
vpmulhuw ymm11, ymm11, [rax + 32]
vpshufb ymm12, ymm9, ymm14
vpand ymm14, ymm10, ymm11
vbroadcasti128 ymm11, [rdx + 96]
vpshufb ymm5, ymm9, ymm5
vpxor ymm2, ymm2, ymm5
vbroadcasti128 ymm5, [r8 + 16]
vpshufb ymm1, ymm5, ymm1
vpxor ymm7, ymm7, ymm1
vpmulhuw ymm1, ymm6, [rax + 32]
vpand ymm6, ymm10, ymm6
vpshufb ymm11, ymm11, ymm6
vpxor ymm4, ymm4, ymm12
vpmulhuw ymm6, ymm0, [rax + 32]
vbroadcasti128 ymm12, [rdx + 80]
vpshufb ymm3, ymm12, ymm3
vpshufb ymm13, ymm13, ymm14
vpxor ymm3, ymm3, ymm13
vpand ymm12, ymm10, ymm0
vpand ymm13, ymm10, ymm6
vbroadcasti128 ymm6, [rdx + 0]
vpand ymm14, ymm10, ymm15
vbroadcasti128 ymm0, [rdx + 16]
vpsrlw ymm15, ymm15, 4
vpshufb ymm12, ymm0, ymm12
vpshufb ymm5, ymm5, ymm13
vpshufb ymm14, ymm6, ymm14
vpand ymm1, ymm10, ymm1
vpshufb ymm1, ymm9, ymm1
vpxor ymm11, ymm11, ymm1
vpand ymm15, ymm10, ymm15
vpxor ymm0, ymm3, ymm4
vpxor ymm12, ymm12, ymm5
vpxor ymm2, ymm2, ymm7
vpxor ymm7, ymm0, ymm7
vpshufb ymm6, ymm9, ymm15
vpxor ymm14, ymm14, ymm6
vbroadcasti128 ymm1, [r8 + 48]
vpand ymm9, ymm10, ymm7
vpshufb ymm6, ymm1, ymm9
vpmulhuw ymm5, ymm7, [rax + 32]
vpand ymm5, ymm10, ymm5
vpxor ymm3, ymm3, ymm14
vpxor ymm13, ymm11, ymm12
vpxor ymm15, ymm13, ymm0
vpsrlw ymm11, ymm15, 4
vpxor ymm14, ymm3, ymm15
vpand ymm7, ymm10, ymm15
vbroadcasti128 ymm15, [r8 + 64]
vpand ymm9, ymm10, ymm11
vpshufb ymm5, ymm15, ymm5
vpxor ymm6, ymm6, ymm5
vpxor ymm11, ymm6, [rsi + 1728]
vpxor ymm8, ymm13, ymm8
vpxor ymm14, ymm14, [rsi + 1568]
vmovdqa [rsi + 1568], ymm14
vpxor ymm2, ymm2, ymm8
vmovdqa [rsi + 1728], ymm11
vpxor ymm0, ymm8, [rsi + 1696]
vpshufb ymm1, ymm1, ymm7
vpxor ymm7, ymm2, ymm3
vpxor ymm5, ymm7, [rsi + 1664]
vmovdqa [rsi + 1696], ymm0
vpxor ymm12, ymm3, ymm12
vpxor ymm4, ymm12, ymm4
vpxor ymm0, ymm2, ymm4
vpshufb ymm9, ymm15, ymm9
vpxor ymm15, ymm0, [rsi + 1760]
vpxor ymm10, ymm12, [rsi + 1600]
vmovdqa [rsi + 1600], ymm10
vpxor ymm1, ymm1, ymm9
vmovdqa [rsi + 1760], ymm15
vpxor ymm14, ymm1, [rsi + 1632]
vmovdqa [rsi + 1632], ymm14
vmovdqa [rsi + 1664], ymm5
vpxor ymm13, ymm4, ymm13
vpxor ymm8, ymm13, [rsi + 1536]
vmovdqa [rsi + 1536], ymm8
