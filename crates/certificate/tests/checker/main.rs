//! What the checker passes and what it refuses, through the text of certificates.

mod families;
mod forgeries;
mod laws;
mod limits;

use std::fs;

use serde_json::Value;
use sprague_certificate::{Certificate, Fault};
use sprague_core::Silent;

fn kept(name: &str) -> Value {
    let path = format!("{}/../../data/theorems/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

fn check(certificate: &Value) -> Result<(), Fault> {
    check_within(1 << 25, certificate)
}

fn check_within(steps: u64, certificate: &Value) -> Result<(), Fault> {
    Certificate::from_json(&certificate.to_string())?.check_within(steps, &Silent).map(drop)
}

#[track_caller]
fn refused(certificate: &Value, cause: &str) {
    let fault = check(certificate).unwrap_err().to_string();
    assert!(fault.contains(cause), "{fault}");
}

fn with(mut certificate: Value, changes: &[(&str, Value)]) -> Value {
    for (pointer, value) in changes {
        *certificate.pointer_mut(pointer).unwrap() = value.clone();
    }
    certificate
}

/// The search now spells these theorems otherwise. The other certificates of that release are still those in `data`.
#[test]
fn the_certificates_of_the_first_release_pass() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1")).unwrap();
    let texts: Vec<_> =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert_eq!(texts.len(), 5);
    for text in texts {
        assert_eq!(Certificate::from_json(&text).unwrap().check(&Silent).map(drop), Ok(()));
    }
}
