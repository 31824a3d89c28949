//! Finds the encoding of a name, with the JDK's help unless it is one of the few built in.

use super::launch::launch;
use crate::base::source::Encoding;
use crate::classfile::Jdk;
use crate::processing::{JdkCharset, bridge};
use clinit_grammar::arena;

/// Its encoding decodes as long as this value lives.
pub struct OpenEncoding {
    pub encoding: Encoding,
    charset: Option<&'static JdkCharset>,
}

impl OpenEncoding {
    pub fn new(name: &str, jdk: &Jdk) -> Result<OpenEncoding, String> {
        if let Some(encoding) = Encoding::built_in(name) {
            return Ok(OpenEncoding { encoding, charset: None });
        }
        let jvm = launch(jdk, &[], false, (bridge::DECODER_CLASS, bridge::DECODER));
        let charset = jvm.and_then(|jvm| JdkCharset::open(jvm, name));
        let charset = charset
            .map_err(|cause| format!("cannot start a JVM for the encoding {name}: {cause}"))?;
        let charset = arena::alloc(charset.ok_or(format!("unsupported encoding: {name}"))?);
        Ok(OpenEncoding { encoding: Encoding::Other(charset), charset: Some(charset) })
    }
}

impl Drop for OpenEncoding {
    fn drop(&mut self) {
        self.charset.inspect(|charset| charset.close());
    }
}
