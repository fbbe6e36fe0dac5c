//! Assembles probes: code that logs an event, and leaves registers, flags and stack as they were.

use anyhow::Result;
use events::{Event, Kind};
use iced_x86::{Code, Encoder, Instruction, MemoryOperand, Register, Register::*};
use std::mem::offset_of;

pub struct Assembler {
    encoder: Encoder,
    /// The address of the first byte.
    origin: u64,
    pub code: Vec<u8>,
    /// The code that all probes share, assembled once, as assembling is the slow part of rewriting.
    parts: [Vec<u8>; 3],
}

/// Memory at a fixed address.
pub fn absolute(address: u64) -> MemoryOperand {
    MemoryOperand::with_displ(address, 8)
}

impl Assembler {
    /// `scratch` is the address of 16 free bytes, and `cursor` that of the subject's log cursor.
    pub fn new(origin: u64, scratch: u64, cursor: u64) -> Result<Self> {
        let (saved_rax, saved_rcx, cursor) =
            (absolute(scratch), absolute(scratch + 8), absolute(cursor));
        let field = |offset: usize| MemoryOperand::with_base_displ(RCX, offset as i64);
        let load = |register, memory| Instruction::with2(Code::Mov_r64_rm64, register, memory);
        let store = |memory, register| Instruction::with2(Code::Mov_rm64_r64, memory, register);
        const { assert!(offset_of!(Event, kind) == offset_of!(Event, site) + 4) };

        let mut this = Self {
            encoder: Encoder::new(64),
            origin,
            code: Vec::new(),
            parts: Default::default(),
        };
        let parts = [
            vec![store(saved_rax, RAX)?],
            vec![
                store(saved_rcx, RCX)?,
                load(RCX, cursor)?,
                store(field(offset_of!(Event, value)), RAX)?,
                // The last eight bytes become the site and the kind.
                Instruction::with2(Code::Mov_r64_imm64, RAX, 0u64)?,
            ],
            vec![
                store(field(offset_of!(Event, site)), RAX)?,
                Instruction::with2(Code::Lea_r64_m, RCX, field(size_of::<Event>()))?,
                store(cursor, RCX)?,
                load(RCX, saved_rcx)?,
                load(RAX, saved_rax)?,
            ],
        ];
        for (i, part) in parts.iter().enumerate() {
            part.iter()
                .try_for_each(|instruction| this.emit(instruction))?;
            this.parts[i] = std::mem::take(&mut this.code);
        }
        Ok(this)
    }

    pub fn address(&self) -> u64 {
        self.origin + self.code.len() as u64
    }

    pub fn emit(&mut self, instruction: &Instruction) -> Result<()> {
        let encoded = self.encoder.encode(instruction, self.address());
        let bytes = self.encoder.take_buffer();
        encoded?;
        self.code.extend_from_slice(&bytes);
        Ok(())
    }

    /// Logs the value that `setup` leaves in rax. It may change no other register, nor any flag.
    pub fn probe(&mut self, kind: Kind, site: u64, setup: &[Instruction]) -> Result<()> {
        self.code.extend_from_slice(&self.parts[0]);
        setup
            .iter()
            .try_for_each(|instruction| self.emit(instruction))?;
        self.code.extend_from_slice(&self.parts[1]);
        self.code.truncate(self.code.len() - 8);
        self.code
            .extend_from_slice(&(site | (kind as u64) << 32).to_le_bytes());
        self.code.extend_from_slice(&self.parts[2]);
        Ok(())
    }

    pub fn probe_constant(&mut self, kind: Kind, site: u64, value: u32) -> Result<()> {
        self.probe(
            kind,
            site,
            &[Instruction::with2(Code::Mov_r32_imm32, EAX, value)?],
        )
    }

    /// Logs a register or, of a vector, the top bit of each byte.
    pub fn probe_register(&mut self, kind: Kind, site: u64, register: Register) -> Result<()> {
        let code = match register {
            _ if register.is_k() => Code::VEX_Kmovq_r64_kr,
            _ if register.is_xmm() => Code::VEX_Vpmovmskb_r64_xmm,
            _ if register.is_ymm() => Code::VEX_Vpmovmskb_r64_ymm,
            _ => Code::Mov_r64_rm64,
        };
        self.probe(kind, site, &[Instruction::with2(code, RAX, register)?])
    }
}
