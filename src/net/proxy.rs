//! How a proxy passes on its client's address: by the PROXY protocol, or in `X-Forwarded-For`.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::{bail, ensure};
use axum::http::HeaderMap;
use ppp::{v1, v2};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::TcpStream;

const LONGEST_TEXT_HEADER: usize = 107;
const FIXED_BINARY_BYTES: usize = 16;
const TEXT_PREFIX: &[u8] = b"PROXY ";
/// The second version's LOCAL command, by which the balancer speaks for itself.
const LOCAL: u8 = 0x20;
const BETWEEN_PEEKS: Duration = Duration::from_millis(20);

pub const FORWARDED_FOR: &str = "x-forwarded-for";

/// An extension of each request whose connection began with a PROXY header.
#[derive(Clone, Copy)]
pub struct HadProxyHeader;

/// How a connection from a proxy begins.
#[derive(PartialEq)]
pub enum ProxyOpening {
    Header,
    SomethingElse,
    /// It was closed without a word, as a check that the port is open is.
    Nothing,
}

/// Looks at the first bytes, and leaves them to be read.
pub async fn opening(tcp: &TcpStream) -> ProxyOpening {
    let mut first = [0; TEXT_PREFIX.len()];
    loop {
        let Ok(count @ 1..) = tcp.peek(&mut first).await else {
            return ProxyOpening::Nothing;
        };
        let come = &first[..count];
        if !TEXT_PREFIX.starts_with(come) && !v2::PROTOCOL_PREFIX.starts_with(come) {
            return ProxyOpening::SomethingElse;
        } else if count == first.len() {
            return ProxyOpening::Header;
        }
        // A peek does not wait while there is anything to see.
        tokio::time::sleep(BETWEEN_PEEKS).await;
    }
}

/// The last address in `X-Forwarded-For` that is not a proxy's. Whatever stands before it, the client wrote.
pub fn forwarded_for(headers: &HeaderMap, is_proxy: impl Fn(IpAddr) -> bool) -> Option<IpAddr> {
    let lines = headers.get_all(FORWARDED_FOR).into_iter();
    let entries = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let mut furthest = None;
    for entry in entries.rev() {
        let Some(address) = address_in(entry) else {
            break;
        };
        furthest = Some(address);
        if !is_proxy(address) {
            break;
        }
    }
    furthest
}

/// Some proxies add the port.
fn address_in(entry: &[u8]) -> Option<IpAddr> {
    let entry = str::from_utf8(entry).ok()?.trim();
    let with_port = || entry.parse().map(|address: SocketAddr| address.ip());
    Some(entry.parse().or_else(|_| with_port()).ok()?.to_canonical())
}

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
        // The family of such a header is to be ignored, and it need have no addresses to match.
        if header[v2::PROTOCOL_PREFIX.len()] == LOCAL {
            return Ok(None);
        }
        let header = v2::Header::try_from(&header[..])?;
        match (header.command, header.addresses) {
            (v2::Command::Proxy, v2::Addresses::IPv4(ends)) => Some(ends.source_address.into()),
            (v2::Command::Proxy, v2::Addresses::IPv6(ends)) => Some(ends.source_address.into()),
            _ => None,
        }
    } else if header.starts_with(TEXT_PREFIX) {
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
        bail!("it began with something else");
    };
    Ok(source.map(|address| address.to_canonical()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_proxies_added_to_the_forwarded_list_is_believed() {
        for (lines, client) in [
            (&["192.0.2.9"][..], Some("192.0.2.9")),
            (&["198.51.100.1, 192.0.2.9, 10.0.0.1"], Some("192.0.2.9")),
            (&["198.51.100.1", "[2001:db8::9]:257"], Some("2001:db8::9")),
            (&["é,::ffff:192.0.2.9"], Some("192.0.2.9")),
            (&["10.0.0.1"], Some("10.0.0.1")),
            (&["198.51.100.1, unknown"], None),
            (&[], None),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append(FORWARDED_FOR, line.as_bytes().try_into().unwrap());
            }
            assert_eq!(
                forwarded_for(&headers, |address| address == IpAddr::from([10, 0, 0, 1])),
                client.map(|address| address.parse().unwrap())
            );
        }
    }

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
            ([v2::PROTOCOL_PREFIX, &[0x20, 0x11, 0, 0]].concat(), None),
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
