//! Makes a P-384 authority with `x509-cert`, and has it issue a P-256 certificate for `localhost`.
//!
//! Usage: `certificate NEW_FOLDER`, which gets `ca.pem`, `server.pem` and `server.key`.

use std::{env, error::Error, fs, path::PathBuf, time::Duration};
use tautochrone::elliptic_curve::{Generate, pkcs8::EncodePrivateKey};
use tautochrone::{p256, p384};
use x509_cert::builder::profile::BuilderProfile;
use x509_cert::builder::profile::cabf::Root;
use x509_cert::builder::profile::cabf::tls::{CertificateType, Subscriber};
use x509_cert::builder::{Builder, CertificateBuilder};
use x509_cert::der::{EncodePem, asn1::Ia5String, pem::LineEnding};
use x509_cert::ext::pkix::{SubjectAltName, name::GeneralName};
use x509_cert::spki::{EncodePublicKey, SubjectPublicKeyInfo};
use x509_cert::{name::Name, serial_number::SerialNumber, time::Validity};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A certificate for `key`, valid for 30 days and not yet signed.
fn draft<P: BuilderProfile>(
    profile: P,
    key: &impl EncodePublicKey,
) -> Result<CertificateBuilder<P>> {
    Ok(CertificateBuilder::new(
        profile,
        SerialNumber::new(&<[u8; 16]>::generate())?,
        Validity::from_now(Duration::from_hours(30 * 24))?,
        SubjectPublicKeyInfo::from_key(key)?,
    )?)
}

fn main() -> Result<()> {
    let folder = env::args_os().nth(1).map(PathBuf::from);
    let folder = folder.ok_or("usage: certificate NEW_FOLDER")?;

    let authority_key = p384::ecdsa::SigningKey::generate();
    let issuer: Name = "CN=Example Root,O=Example,C=XX".parse()?;
    let authority = draft(
        Root::new(false, issuer.clone())?,
        authority_key.verifying_key(),
    )?
    .build::<_, p384::ecdsa::DerSignature>(&authority_key)?;

    let server_key = p256::SecretKey::generate();
    let names = vec![GeneralName::DnsName(Ia5String::new("localhost")?)];
    let profile = Subscriber {
        certificate_type: CertificateType::domain_validated(
            "CN=localhost".parse()?,
            names.clone(),
        )?,
        issuer,
        client_auth: false,
    };
    let mut server = draft(profile, &server_key.public_key())?;
    server.add_extension(&SubjectAltName(names))?;
    let server = server.build::<_, p384::ecdsa::DerSignature>(&authority_key)?;

    if folder.exists() {
        return Err(format!("{} already exists", folder.display()).into());
    }
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("ca.pem"), authority.to_pem(LineEnding::LF)?)?;
    fs::write(folder.join("server.pem"), server.to_pem(LineEnding::LF)?)?;
    // On Unix, only its owner can read this one.
    server_key.write_pkcs8_pem_file(folder.join("server.key"), LineEnding::LF)?;
    println!(
        "wrote ca.pem, server.pem and server.key in {}",
        folder.display()
    );
    Ok(())
}
