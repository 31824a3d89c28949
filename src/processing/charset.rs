//! A charset of the JDK, which decodes in a child JVM that runs the bridge's `Decoder`.

use super::Jvm;
use super::wire::Writer;
use crate::base::source::{Charset, Decoded};
use std::sync::{Mutex, PoisonError};
use std::{fmt, io};

pub struct JdkCharset {
    name: String,
    /// `None` once it is closed.
    jvm: Mutex<Option<Jvm>>,
}

fn ask(jvm: &mut Jvm, bytes: &[u8]) -> io::Result<Decoded> {
    let answer = jvm.send(&Writer(bytes.to_vec())).and_then(|()| jvm.receive());
    match answer.as_deref() {
        Ok([has_failed, text @ ..]) => {
            Ok(Decoded::new(String::from_utf8_lossy(text).into_owned(), *has_failed != 0))
        }
        _ => Err(has_ended()),
    }
}

fn has_ended() -> io::Error {
    io::Error::other("the JVM that decodes sources has ended")
}

impl JdkCharset {
    /// `None` if the JDK has none of this name.
    pub fn open(mut jvm: Jvm, name: &str) -> io::Result<Option<JdkCharset>> {
        let Decoded { text: name, unmappable } = ask(&mut jvm, name.as_bytes())?;
        Ok(unmappable.is_none().then(|| JdkCharset { name, jvm: Mutex::new(Some(jvm)) }))
    }

    /// Ends the JVM.
    pub fn close(&self) {
        self.jvm.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

impl Charset for JdkCharset {
    fn name(&self) -> &str {
        &self.name
    }

    fn decode(&self, bytes: &[u8]) -> io::Result<Decoded> {
        let mut jvm = self.jvm.lock().unwrap_or_else(PoisonError::into_inner);
        ask(jvm.as_mut().ok_or_else(has_ended)?, bytes)
    }
}

impl fmt::Debug for JdkCharset {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}
