//! An HTTPS server that greets each client.
//!
//! Usage: `server ADDRESS CHAIN.pem KEY.pem`

use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::sign::SingleCertAndKey;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{BufRead, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::{env, error::Error, sync::Arc, thread, time::Duration};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, address, chain, key] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: server ADDRESS CHAIN.pem KEY.pem".into());
    };
    let chain = CertificateDer::pem_file_iter(chain)?.collect::<Result<_, _>>()?;

    let provider = tautochrone_rustls::provider(rustls::crypto::aws_lc_rs::default_provider());
    let key =
        tautochrone_rustls::certified_key(chain, PrivateKeyDer::from_pem_file(key)?, &provider)?;
    let config = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(SingleCertAndKey::from(key)));
    let config = Arc::new(config);

    let listener = TcpListener::bind(address)?;
    println!("listening on {}", listener.local_addr()?);
    loop {
        let (config, (socket, peer)) = (config.clone(), listener.accept()?);
        thread::spawn(move || {
            if let Err(error) = answer(config, socket) {
                eprintln!("{peer}: {error}");
            }
        });
    }
}

fn answer(config: Arc<ServerConfig>, socket: TcpStream) -> Result<(), Box<dyn Error>> {
    socket.set_read_timeout(Some(Duration::from_secs(30)))?;
    let mut tls = StreamOwned::new(ServerConnection::new(config)?, socket);
    // A blank line ends the request.
    for line in Read::take(&mut tls, 1 << 16).lines() {
        if line?.is_empty() {
            break;
        }
    }

    let version = tls.conn.protocol_version().ok_or("no handshake")?;
    writeln!(tls, "HTTP/1.0 200 OK\r\n\r\nHello over {version:?}")?;
    tls.conn.send_close_notify();
    Ok(tls.flush()?)
}
