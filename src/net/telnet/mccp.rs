//! MCCP2: all that the server sends, as one zlib stream.
//!
//! A deflater holds 300 KiB, so all connections share one. Each keeps only a checksum and the end of what it
//! was sent, with which the deflater is primed before every write.

use std::cell::RefCell;
use std::io;

use bytes::{BufMut, Bytes, BytesMut};
use flate2::{Compress, Compression, FlushCompress};
use nectar::constants::MCCP2;
use zlib_rs::adler32::adler32;

/// The lowest level that still fits its codes to the text.
const LEVEL: u32 = 2;
/// How far back a write can refer. Priming takes time in proportion.
const HISTORY_BYTES: usize = 2048;
/// Deflate with a window of 32 KiB, as RFC 1950 writes it.
const HEADER: [u8; 2] = [0x78, 0x5E];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const CHECKSUM_OF_NOTHING: u32 = 1;
/// Room for the marks between blocks, beyond the most that the blocks themselves can take.
const FLUSH_BYTES: usize = 16;

thread_local! {
    static DEFLATER: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(LEVEL), false));
}

/// One connection's zlib stream.
pub struct Compressor {
    history: Vec<u8>,
    checksum: u32,
}

impl Compressor {
    /// Adds to `out` the last bytes that are sent uncompressed, and the stream's header.
    pub fn start(out: &mut BytesMut) -> Self {
        super::encoding::subnegotiate(MCCP2, Bytes::new(), out);
        out.put_slice(&HEADER);
        Self::go_on_from(CHECKSUM_OF_NOTHING)
    }

    /// Continues a stream that has that checksum so far. Each write ends a block, so nothing else need be known.
    pub fn go_on_from(checksum: u32) -> Self {
        Self {
            history: Vec::with_capacity(HISTORY_BYTES),
            checksum,
        }
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The client can read all of `plain` from what this returns.
    pub fn compress(&mut self, plain: &[u8]) -> io::Result<Vec<u8>> {
        let mut out = Vec::with_capacity(zlib_rs::compress_bound(plain.len()) + FLUSH_BYTES);
        DEFLATER.with_borrow_mut(|deflater| {
            deflater.reset();
            deflater.set_dictionary(&self.history)?;
            deflater.compress_vec(plain, &mut out, FlushCompress::Sync)
        })?;
        if out.len() == out.capacity() {
            return Err(io::Error::other("deflate overran its bound"));
        }
        self.checksum = adler32(self.checksum, plain);
        self.remember(plain);
        Ok(out)
    }

    /// The bytes that end the stream. What follows them is not compressed.
    pub fn finish(self) -> Vec<u8> {
        [&EMPTY_LAST_BLOCK[..], &self.checksum.to_be_bytes()].concat()
    }

    fn remember(&mut self, plain: &[u8]) {
        let latest = &plain[plain.len().saturating_sub(HISTORY_BYTES)..];
        let excess = (self.history.len() + latest.len()).saturating_sub(HISTORY_BYTES);
        self.history.drain(..excess);
        self.history.extend_from_slice(latest);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use flate2::read::ZlibDecoder;

    use super::*;

    #[test]
    fn streams_that_take_turns_each_inflate_to_their_own_bytes() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut streams = [(); 3].map(|()| {
            let mut wire = BytesMut::new();
            (Compressor::start(&mut wire), wire, Vec::new())
        });
        for _ in 0..300 {
            let (compressor, wire, sent) = &mut streams[random.usize(..3)];
            let plain = if random.bool() {
                "Low beams, and a fire. "
                    .repeat(random.usize(1..200))
                    .into()
            } else {
                let mut noise = vec![0; 1 << random.usize(..17)];
                random.fill(&mut noise);
                noise
            };
            wire.extend(compressor.compress(&plain).unwrap());
            sent.extend(plain);
            assert_eq!(compressor.history.capacity(), HISTORY_BYTES);
        }
        for (compressor, mut wire, sent) in streams {
            wire.extend(compressor.finish());
            let mut decoder = ZlibDecoder::new(wire.strip_prefix(b"\xff\xfa\x56\xff\xf0").unwrap());
            let mut inflated = Vec::new();
            decoder.read_to_end(&mut inflated).unwrap();
            assert!(inflated == sent && decoder.get_ref().is_empty());
        }
    }
}
