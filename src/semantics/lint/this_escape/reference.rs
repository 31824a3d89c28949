//! How a value leads to the object that is being constructed.

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Reference: u8 {
        /// It may be the object.
        const DIRECT = 1;
        /// It may hold the object: an array, a lambda or a method reference.
        const INDIRECT = 2;
        /// The object may be its enclosing instance.
        const OUTER = 4;
    }
}

impl Reference {
    /// The ways in which unknown code could get at the object through it.
    pub fn exposed(self) -> Reference {
        self - Reference::OUTER
    }

    pub fn exposes(self) -> bool {
        !self.exposed().is_empty()
    }

    fn only_if(self, condition: bool) -> Reference {
        if condition { self } else { Reference::empty() }
    }

    /// That of something which holds this value.
    pub fn held(self) -> Reference {
        Reference::INDIRECT.only_if(!self.is_empty())
    }

    /// That of a component of this array.
    pub fn component(self) -> Reference {
        (Reference::DIRECT | Reference::INDIRECT).only_if(self.contains(Reference::INDIRECT))
    }

    /// That of an object whose enclosing instance is this value.
    pub fn enclosed(self) -> Reference {
        Reference::OUTER.only_if(self.contains(Reference::DIRECT))
    }

    /// That of the enclosing instance of this value.
    pub fn enclosing(self) -> Reference {
        Reference::all().only_if(self.contains(Reference::OUTER))
    }
}
