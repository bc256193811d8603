//! MCCP2: all that the server sends, as one zlib stream.

use std::io::{self, Write};

use bytes::{Bytes, BytesMut};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use nectar::constants::MCCP2;
use tokio::sync::OwnedSemaphorePermit;

/// The lowest level that still fits its codes to the text.
const LEVEL: u32 = 2;

/// One connection's zlib stream.
pub struct Compressor {
    encoder: ZlibEncoder<Vec<u8>>,
    /// Each compressor holds a few hundred kilobytes, so there are only so many.
    _place: OwnedSemaphorePermit,
}

impl Compressor {
    /// What this adds to `out` is the last that is sent uncompressed.
    pub fn start(place: OwnedSemaphorePermit, out: &mut BytesMut) -> Self {
        super::encoding::subnegotiate(MCCP2, Bytes::new(), out);
        Self {
            encoder: ZlibEncoder::new(Vec::new(), Compression::new(LEVEL)),
            _place: place,
        }
    }

    /// The client can read all of `plain` from what this returns.
    pub fn compress(&mut self, plain: &[u8]) -> io::Result<Vec<u8>> {
        self.encoder.write_all(plain)?;
        self.encoder.flush()?;
        Ok(std::mem::take(self.encoder.get_mut()))
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.finish()
    }
}
