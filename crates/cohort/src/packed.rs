use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytemuck::Pod;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_128;

/// Numbers stored as the base64 of their little-endian bytes. One string crosses to a worker, or
/// into a file, far faster than thousands of numbers, and keeps every bit. A binary format takes
/// the bytes as they are.
#[derive(Clone, Debug, Default)]
pub struct Packed<T>(pub Vec<T>);

impl<T: Pod> Packed<T> {
    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> PartialEq for Packed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl<T: Pod> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.serialize_str(&STANDARD.encode(self.bytes())),
            false => serializer.serialize_bytes(self.bytes()),
        }
    }
}

impl<'de, T: Pod> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = match deserializer.is_human_readable() {
            true => {
                STANDARD.decode(String::deserialize(deserializer)?).map_err(D::Error::custom)?
            }
            false => serde_bytes::deserialize(deserializer)?,
        };
        if !bytes.len().is_multiple_of(size_of::<T>()) {
            return Err(D::Error::custom("a list of numbers is cut short"));
        }
        Ok(Self(bytemuck::pod_collect_to_vec(&bytes)))
    }
}

/// Names a value by its JSON.
pub fn digest(value: &impl Serialize) -> String {
    hash(&serde_json::to_vec(value).expect("plain data"))
}

pub fn hash(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}
