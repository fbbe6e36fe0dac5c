//! Copies x86-64 code, with a probe before every branch and memory access.
//!
//! Single-stepping would see the same events, but at a trap for each instruction, which under an
//! emulator takes hours. The copy runs the original instructions on the original data. Only
//! transfers of control change: code addresses stay the original ones, in registers and on the
//! stack, and a table gives the copy of each as it is jumped to.
//!
//! The new segment is a page of scratch space, then that table, then the code.

use super::PAGE;
use super::probe::{Assembler, absolute};
use anyhow::{Context, Result};
use events::Kind;
use iced_x86::{
    Code, Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, MemoryOperand,
    Mnemonic, OpKind,
    Register::{RAX, RCX},
};

/// Offsets in the scratch page, after the assembler's own.
const TARGET: u64 = 16;
const SAVED_RAX: u64 = 24;

pub struct Copy {
    segment: u64,
    /// The lowest address of the original code.
    first: u64,
    /// For each byte of the original, where its copy begins. Zero, which faults, if it has none.
    table: Vec<u64>,
    assembler: Assembler,
    info: InstructionInfoFactory,
}

impl Copy {
    /// Translates `sections`, each with its address, into a segment at `segment`.
    pub fn new(sections: &[(u64, &[u8])], segment: u64, cursor: u64) -> Result<Self> {
        let first = sections
            .iter()
            .map(|&(address, _)| address)
            .min()
            .context("no code")?;
        let ends = sections
            .iter()
            .map(|&(address, code)| address + code.len() as u64);
        let length = (ends.max().context("no code")? - first).next_multiple_of(PAGE);
        let mut copy = Self {
            segment,
            first,
            table: vec![0; length as usize],
            assembler: Assembler::new(segment + PAGE + 8 * length, segment, cursor)?,
            info: InstructionInfoFactory::new(),
        };
        for &(address, code) in sections {
            for instruction in Decoder::with_ip(64, code, address, DecoderOptions::NONE) {
                let site = instruction.ip();
                copy.table[(site - first) as usize] = copy.assembler.address();
                let bytes = &code[(site - address) as usize..][..instruction.len()];
                copy.translate(&instruction, bytes)
                    .with_context(|| format!("at {site:#x}"))?;
            }
        }
        Ok(copy)
    }

    /// The code that, put at `address` in the original, continues in the copy.
    pub fn entry_at(&self, address: u64) -> Result<Vec<u8>> {
        let mut encoder = iced_x86::Encoder::new(64);
        encoder.encode(&self.jump_to(address)?, address)?;
        Ok(encoder.take_buffer())
    }

    /// Makes a jump to `address` return to the original.
    pub fn leave_at(&mut self, address: u64) {
        self.table[(address - self.first) as usize] = address;
    }

    pub fn into_segment(self) -> Vec<u8> {
        let table = object::pod::bytes_of_slice(&self.table);
        [&[0; PAGE as usize], table, &self.assembler.code].concat()
    }

    /// Where the table would begin if it covered every address from zero.
    fn table_origin(&self) -> i64 {
        (self.segment + PAGE) as i64 - 8 * self.first as i64
    }

    fn jump_to(&self, target: u64) -> Result<Instruction> {
        let entry = self.table_origin() + 8 * target as i64;
        Ok(Instruction::with1(Code::Jmp_rm64, absolute(entry as u64))?)
    }

    fn translate(&mut self, instruction: &Instruction, bytes: &[u8]) -> Result<()> {
        self.probe_accesses(instruction)?;
        let push_return = Instruction::with1(Code::Pushq_imm32, instruction.next_ip() as i32)?;
        let target = instruction.near_branch_target();
        match instruction.flow_control() {
            FlowControl::Next if instruction.is_ip_rel_memory_operand() => {
                self.assembler.emit(instruction)
            }
            FlowControl::Next => {
                self.assembler.code.extend_from_slice(bytes);
                Ok(())
            }
            _ if instruction.is_jmp_short_or_near() => self.assembler.emit(&self.jump_to(target)?),
            _ if instruction.is_call_near() => {
                self.assembler.emit(&push_return)?;
                self.assembler.emit(&self.jump_to(target)?)
            }
            _ if instruction.is_jcc_short_or_near() => self.conditional(instruction),
            _ => match instruction.code() {
                Code::Retnq => {
                    self.indirect(instruction, Instruction::with1(Code::Pop_r64, RAX)?, None)
                }
                Code::Jmp_rm64 => self.indirect(instruction, load_target(instruction)?, None),
                Code::Call_rm64 => {
                    self.indirect(instruction, load_target(instruction)?, Some(push_return))
                }
                // System calls and the rarer jumps have no place in a job.
                _ => self.assembler.emit(&Instruction::with(Code::Ud2)),
            },
        }
    }

    fn probe_accesses(&mut self, instruction: &Instruction) -> Result<()> {
        use Mnemonic::*;
        let (site, assembler) = (instruction.ip(), &mut self.assembler);
        let mnemonic = instruction.mnemonic();
        if matches!(
            mnemonic,
            Div | Idiv | Divss | Divsd | Divps | Divpd | Vdivss | Vdivsd | Vdivps | Vdivpd
        ) {
            assembler.probe_constant(Kind::Division, site, 0)?;
        }
        if instruction.is_vsib() {
            return assembler.probe_constant(Kind::Gather, site, 0);
        }

        let used = self.info.info(instruction).used_memory().iter();
        let mut accesses: Vec<_> = used.map(|m| (m.base(), m.index(), m.scale())).collect();
        if matches!(
            mnemonic,
            Prefetchnta | Prefetcht0 | Prefetcht1 | Prefetcht2 | Prefetchw
        ) {
            accesses.push((
                instruction.memory_base(),
                instruction.memory_index(),
                instruction.memory_index_scale(),
            ));
        }
        if accesses.is_empty() {
            return Ok(());
        }
        // An address without a register is the same in every run.
        for (base, index, scale) in accesses
            .into_iter()
            .filter(|a| a.0.is_gpr() || a.1.is_gpr())
        {
            let address = MemoryOperand::with_base_index_scale(
                base.full_register(),
                index.full_register(),
                scale,
            );
            assembler.probe(
                Kind::Address,
                site,
                &[Instruction::with2(Code::Lea_r64_m, RAX, address)?],
            )?;
        }
        // These reach past their address, by a count or by a bit's index.
        if instruction.is_string_instruction()
            && (instruction.has_rep_prefix() || instruction.has_repne_prefix())
        {
            assembler.probe_register(Kind::Address, site, RCX)?;
        }
        if matches!(mnemonic, Bt | Btc | Btr | Bts) && instruction.op1_kind() == OpKind::Register {
            assembler.probe_register(
                Kind::Address,
                site,
                instruction.op1_register().full_register(),
            )?;
        }
        let mask = match mnemonic {
            Vmaskmovps | Vmaskmovpd | Vpmaskmovd | Vpmaskmovq => instruction.op1_register(),
            Maskmovdqu | Vmaskmovdqu => instruction.op2_register(),
            _ if instruction.has_op_mask() => instruction.op_mask(),
            _ => return Ok(()),
        };
        assembler.probe_register(Kind::Mask, site, mask)
    }

    /// Logs 1 and jumps, or logs 0 and falls through.
    fn conditional(&mut self, branch: &Instruction) -> Result<()> {
        let (jump, assembler) = (
            self.jump_to(branch.near_branch_target())?,
            &mut self.assembler,
        );
        let mut skip = *branch;
        skip.negate_condition_code();
        skip.as_short_branch();
        skip.set_near_branch64(assembler.address());
        assembler.emit(&skip)?;

        let taken = assembler.code.len();
        assembler.probe_constant(Kind::Branch, branch.ip(), 1)?;
        assembler.emit(&jump)?;
        assembler.code[taken - 1] = i8::try_from(assembler.code.len() - taken)?.cast_unsigned();
        assembler.probe_constant(Kind::Branch, branch.ip(), 0)
    }

    /// Logs the target that `load` puts in rax, and jumps to its copy.
    fn indirect(
        &mut self,
        jump: &Instruction,
        load: Instruction,
        push: Option<Instruction>,
    ) -> Result<()> {
        let [target, saved_rax] = [TARGET, SAVED_RAX].map(|offset| absolute(self.segment + offset));
        let entry = MemoryOperand::with_index_scale_displ_size(RAX, 8, self.table_origin(), 8);
        let assembler = &mut self.assembler;
        assembler.emit(&Instruction::with2(Code::Mov_rm64_r64, saved_rax, RAX)?)?;
        assembler.emit(&load)?;
        assembler.probe(Kind::Branch, jump.ip(), &[])?;
        assembler.emit(&Instruction::with2(Code::Mov_r64_rm64, RAX, entry)?)?;
        assembler.emit(&Instruction::with2(Code::Mov_rm64_r64, target, RAX)?)?;
        assembler.emit(&Instruction::with2(Code::Mov_r64_rm64, RAX, saved_rax)?)?;
        push.iter().try_for_each(|push| assembler.emit(push))?;
        assembler.emit(&Instruction::with1(Code::Jmp_rm64, target)?)
    }
}

/// Moves the operand of an indirect jump or call into rax.
fn load_target(jump: &Instruction) -> Result<Instruction> {
    if jump.op0_kind() == OpKind::Register {
        return Ok(Instruction::with2(
            Code::Mov_r64_rm64,
            RAX,
            jump.op0_register(),
        )?);
    }
    let operand = MemoryOperand::new(
        jump.memory_base(),
        jump.memory_index(),
        jump.memory_index_scale(),
        jump.memory_displacement64() as i64,
        jump.memory_displ_size(),
        false,
        jump.segment_prefix(),
    );
    Ok(Instruction::with2(Code::Mov_r64_rm64, RAX, operand)?)
}
