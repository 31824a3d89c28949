//! The bytes of messages. Numbers take four, the highest first; a text or a list follows its length.

macro_rules! topics {
    ($($name:ident)*) => {
        /// What a request is about.
        #[derive(Clone, Copy)]
        pub enum Topic { $($name),* }
        const TOPICS: &[Topic] = &[$(Topic::$name),*];
    };
}

// Topic.java has the same constants, in the same order.
topics! {
    DescribeClasses DescribePackage DescribeModule ListPackage ListModules FindClass DocComment
    Relate Overrides IsFunctional Message Running RoundDone Threw NeedsJavac
}

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn tag(&mut self, tag: u8) -> &mut Self {
        self.0.push(tag);
        self
    }

    pub fn flag(&mut self, flag: bool) -> &mut Self {
        self.tag(flag.into())
    }

    pub fn number(&mut self, number: u32) -> &mut Self {
        self.0.extend(number.to_be_bytes());
        self
    }

    pub fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as u32)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.count(bytes.len()).0.extend(bytes);
        self
    }

    pub fn text(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.bytes(text.as_ref().as_bytes())
    }

    pub fn optional_text(&mut self, text: Option<impl AsRef<str>>) -> &mut Self {
        match text {
            Some(text) => self.flag(true).text(text),
            None => self.flag(false),
        }
    }

    pub fn texts(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        let all = Vec::from_iter(texts);
        self.count(all.len());
        all.iter().fold(self, Writer::text)
    }
}

/// Each method gives `None` if the message ends too soon.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn topic(&mut self) -> Option<Topic> {
        TOPICS.get(usize::from(self.tag()?)).copied()
    }

    pub fn tag(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn flag(&mut self) -> Option<bool> {
        Some(self.tag()? != 0)
    }

    pub fn number(&mut self) -> Option<u32> {
        Some(u32::from_be_bytes(self.0.split_off(..4)?.try_into().ok()?))
    }

    pub fn text(&mut self) -> Option<&'a str> {
        let length = self.number()? as usize;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }
}
