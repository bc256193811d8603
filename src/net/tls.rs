//! The server's certificate, which can be renewed while it runs.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Context;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::config::TlsConfig;

/// The certificate in use, and the files to read it from again.
pub struct Certificate {
    files: TlsConfig,
    acceptor: RefCell<TlsAcceptor>,
}

impl Certificate {
    pub fn load(files: &TlsConfig) -> anyhow::Result<Self> {
        Ok(Self {
            acceptor: read(files)?.into(),
            files: files.clone(),
        })
    }

    /// If the files are not sound, the old certificate stays in use.
    pub fn reload(&self) -> anyhow::Result<()> {
        self.acceptor.replace(read(&self.files)?);
        Ok(())
    }

    pub(super) fn acceptor(&self) -> TlsAcceptor {
        self.acceptor.borrow().clone()
    }
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds in seconds with any C compiler"
)]
fn read(
    TlsConfig {
        certificate, key, ..
    }: &TlsConfig,
) -> anyhow::Result<TlsAcceptor> {
    let chain = CertificateDer::pem_file_iter(certificate)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read the certificate {}", certificate.display()))?;
    let secret = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("cannot read the key {}", key.display()))?;
    let config = ServerConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, secret)
        .with_context(|| {
            format!(
                "cannot use the certificate {} with the key {}",
                certificate.display(),
                key.display()
            )
        })?;
    Ok(Arc::new(config).into())
}
