//! The PROXY protocol, by which a load balancer passes on its client's address.

use std::net::IpAddr;

use anyhow::{bail, ensure};
use ppp::{v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};

const LONGEST_TEXT_HEADER: usize = 107;
const FIXED_BINARY_BYTES: usize = 16;

/// Reads a header of either version, and not a byte more. `None` if the balancer speaks for itself.
pub async fn read_header(stream: &mut (impl AsyncRead + Unpin)) -> anyhow::Result<Option<IpAddr>> {
    let mut header = vec![0; v2::PROTOCOL_PREFIX.len()];
    stream.read_exact(&mut header).await?;
    let source: Option<IpAddr> = if header == v2::PROTOCOL_PREFIX {
        header.extend(stream.read_u16().await?.to_be_bytes());
        let length = stream.read_u16().await?;
        header.extend(length.to_be_bytes());
        header.resize(FIXED_BINARY_BYTES + usize::from(length), 0);
        stream.read_exact(&mut header[FIXED_BINARY_BYTES..]).await?;
        let header = v2::Header::try_from(&header[..])?;
        match (header.command, header.addresses) {
            (v2::Command::Proxy, v2::Addresses::IPv4(ends)) => Some(ends.source_address.into()),
            (v2::Command::Proxy, v2::Addresses::IPv6(ends)) => Some(ends.source_address.into()),
            _ => None,
        }
    } else if header.starts_with(b"PROXY ") {
        while !header.ends_with(b"\n") {
            ensure!(
                header.len() < LONGEST_TEXT_HEADER,
                "the PROXY header does not end"
            );
            header.push(stream.read_u8().await?);
        }
        match v1::Header::try_from(&header[..])?.addresses {
            v1::Addresses::Tcp4(ends) => Some(ends.source_address.into()),
            v1::Addresses::Tcp6(ends) => Some(ends.source_address.into()),
            v1::Addresses::Unknown => None,
        }
    } else {
        bail!("an address in proxy_from sent no PROXY header");
    };
    Ok(source.map(|address| address.to_canonical()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn each_version_gives_the_source_and_leaves_what_follows() {
        let binary = |command: u8| {
            [
                v2::PROTOCOL_PREFIX,
                &[
                    command, 0x11, 0, 12, 192, 0, 2, 9, 10, 0, 0, 1, 1, 1, 15, 160,
                ],
            ]
            .concat()
        };
        for (header, source) in [
            (
                b"PROXY TCP4 192.0.2.9 10.0.0.1 257 4000\r\n".to_vec(),
                Some("192.0.2.9"),
            ),
            (
                b"PROXY TCP6 2001:db8::9 ::1 257 4000\r\n".to_vec(),
                Some("2001:db8::9"),
            ),
            (b"PROXY UNKNOWN\r\n".to_vec(), None),
            (binary(0x21), Some("192.0.2.9")),
            (binary(0x20), None),
        ] {
            let bytes = [&header[..], b"look"].concat();
            let mut rest = &bytes[..];
            assert_eq!(
                read_header(&mut rest).await.unwrap(),
                source.map(|address| address.parse().unwrap())
            );
            assert_eq!(rest, b"look");
        }
        assert!(
            read_header(&mut &b"connect Ann secret\r\n"[..])
                .await
                .is_err()
        );
    }
}
