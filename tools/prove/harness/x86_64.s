# See meanings.py. The state is 16 words, 16 vectors, the flags, and memory.

.set flags, state + 16 * 8 + 16 * 16

.macro each_register word, vector
    .set offset, 0
    .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
        \word %\name
        .set offset, offset + 8
    .endr
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        \vector %xmm\i
        .set offset, offset + 16
    .endr
.endm
.macro load_word register
    mov state + offset, \register
.endm
.macro load_vector register
    movups state + offset, \register
.endm
.macro save_word register
    mov \register, state + offset
.endm
.macro save_vector register
    movups \register, state + offset
.endm

# read is call 0 on file 0, and write is call 1 on file 1.
.macro transfer direction
    mov $\direction, %eax
    mov $\direction, %edi
    mov $state, %esi
    mov $STATE_BYTES, %edx
    syscall
.endm

.macro before
    movq $SAMPLES, count
1:  transfer 0
    mov $stack, %rsp
    pushq flags
    popfq
    each_register load_word, load_vector
.endm

.macro after
    each_register save_word, save_vector
    mov $stack, %rsp
    pushfq
    popq flags
    transfer 1
    decq count
    jnz 1b
.endm

.macro exit
    mov $60, %eax
    mov $0, %edi
    syscall
.endm

.bss
state: .space STATE_BYTES
count: .space 16
stack:
