//! The unauthenticated modes of a block cipher.

use super::{BoxedFlow, CANNOT_SEEK, FIXED_PADDING, Flow, boxed};
use crate::Error;
use crate::modes::cbc::{Cbc, Stealing};
use crate::modes::held::Rule;
use crate::modes::io::Io;
use crate::modes::plain::{Chaining, Plain};
use crate::modes::xts::{self, Sectors};
use crate::modes::{cfb::Cfb, ctr::Ctr, ofb::Ofb, padding};
use crate::suite::engines::SharedEngine;
use crate::suite::{Direction, Mode, Padding, Params};
use alloc::vec::Vec;

pub(in crate::suite) fn start(
    engine: &SharedEngine,
    mode: Mode,
    direction: Direction,
    params: &Params<'_>,
) -> Result<BoxedFlow, Error> {
    let (len, iv) = (engine.block_len(), params.iv);
    mode.iv_lens(len).check_iv(mode.name(), iv.len())?;
    let chaining = match mode {
        Mode::Ecb => Chaining::Ecb,
        Mode::Cbc => Chaining::Cbc(Cbc::new(len, iv)?),
        Mode::CbcCs1 => Chaining::CbcStealing(Cbc::new(len, iv)?, Stealing::Cs1),
        Mode::CbcCs2 => Chaining::CbcStealing(Cbc::new(len, iv)?, Stealing::Cs2),
        Mode::CbcCs3 => Chaining::CbcStealing(Cbc::new(len, iv)?, Stealing::Cs3),
        Mode::Cfb => Chaining::Cfb(Cfb::new(len, iv, params.segment_bits.unwrap_or(8 * len))?),
        Mode::Cfb1 => Chaining::Cfb(Cfb::new(len, iv, 1)?),
        Mode::Cfb8 => Chaining::Cfb(Cfb::new(len, iv, 8)?),
        Mode::Ofb | Mode::Ofb8 => Chaining::Ofb(Ofb::new(len, iv, mode == Mode::Ofb8)?),
        Mode::Ctr => Chaining::Ctr(Ctr::new(len, iv, params.counter_bits.unwrap_or(8 * len))?),
        _ => unreachable!("{mode} has a schedule of its own"),
    };
    let padding = params.padding.unwrap_or(mode.default_padding());
    let unit = match chaining {
        Chaining::Cfb(_) | Chaining::Ofb(_) | Chaining::Ctr(_) if padding == Padding::None => 1,
        _ => params.padding_unit.unwrap_or(len),
    };
    padding::check_unit(unit)?;
    Ok(boxed(PlainFlow {
        engine: engine.clone(),
        plain: Plain::new(chaining, direction, padding, unit),
    }))
}

pub(in crate::suite) fn start_xts(
    engines: &[SharedEngine; 2],
    direction: Direction,
    params: &Params<'_>,
) -> Result<BoxedFlow, Error> {
    let tweak = xts::parse_tweak(params.iv)?;
    if let Some(size) = params.sector_size {
        let sectors = Sectors::new(u128::from_le_bytes(tweak), size)?;
        return Ok(boxed(SectorFlow { engines: engines.clone(), direction, sectors, size }));
    }
    let chaining = Chaining::Xts(xts::Unit::new(&*engines[1], &tweak));
    let plain = Plain::new(chaining, direction, Padding::None, 16);
    Ok(boxed(PlainFlow { engine: engines[0].clone(), plain }))
}

#[derive(Clone)]
struct PlainFlow {
    engine: SharedEngine,
    plain: Plain,
}

impl Flow for PlainFlow {
    fn rule(&self) -> Rule {
        self.plain.rule()
    }

    fn process(&mut self, io: Io<'_>, threads: usize) -> Result<(), Error> {
        self.plain.process(&*self.engine, io, threads)
    }

    fn finish_len(&self, len: usize) -> usize {
        self.plain.finish_len(len)
    }

    fn finish(&mut self, buffer: &mut [u8], len: usize, threads: usize) -> Result<usize, Error> {
        self.plain.finish(&*self.engine, buffer, len, threads)
    }

    fn set_padding(&mut self, padding: Padding) -> Result<(), Error> {
        let (Chaining::Ecb | Chaining::Cbc(_)) = self.plain.chaining else {
            return Err(FIXED_PADDING);
        };
        self.plain.padding = padding;
        Ok(())
    }

    fn iv(&self) -> Vec<u8> {
        match &self.plain.chaining {
            Chaining::Ecb | Chaining::Xts(_) => Vec::new(),
            Chaining::Cbc(cbc) | Chaining::CbcStealing(cbc, _) => cbc.iv().into(),
            Chaining::Cfb(cfb) => cfb.iv().into(),
            Chaining::Ofb(ofb) => ofb.iv().into(),
            Chaining::Ctr(ctr) => {
                let mut counter = alloc::vec![0; self.engine.block_len()];
                ctr.next_counter(&mut counter);
                counter
            }
        }
    }

    fn seek(&mut self, offset: u64) -> Result<(), Error> {
        match (&mut self.plain.chaining, self.plain.padding) {
            (Chaining::Ctr(ctr), Padding::None) => ctr.seek(&*self.engine, offset),
            _ => Err(CANNOT_SEEK),
        }
    }
}

#[derive(Clone)]
struct SectorFlow {
    engines: [SharedEngine; 2],
    direction: Direction,
    sectors: Sectors,
    size: usize,
}

impl Flow for SectorFlow {
    fn rule(&self) -> Rule {
        Rule::units(self.size)
    }

    fn process(&mut self, io: Io<'_>, threads: usize) -> Result<(), Error> {
        self.sectors.apply([&*self.engines[0], &*self.engines[1]], self.direction, io, threads)
    }
}
