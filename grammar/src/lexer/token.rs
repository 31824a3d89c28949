//! The kinds of token (JLS 3.5), with the patterns that logos matches.

use crate::{Name, Span};
use logos::Logos;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    /// The index of an identifier's name, or of a literal in the file's table.
    pub value: u32,
    pub span: Span,
}

impl Token {
    pub fn name(self) -> Name {
        Name::from_index(self.value)
    }

    pub fn is_word(self, word: Name) -> bool {
        self.kind == Kind::Identifier && self.name() == word
    }
}

/// Patterns for literals match more than is legal, so that their decoders can name the fault.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[logos(skip r"[ \t\x0C\r\n]+")]
pub(crate) enum Kind {
    /// Only the ASCII start; the lexer adds what follows.
    #[regex(r"[A-Za-z_$][A-Za-z0-9_$]*")]
    Identifier,
    #[token("abstract")]
    Abstract,
    #[token("assert")]
    Assert,
    #[token("boolean")]
    Boolean,
    #[token("break")]
    Break,
    #[token("byte")]
    Byte,
    #[token("case")]
    Case,
    #[token("catch")]
    Catch,
    #[token("char")]
    Char,
    #[token("class")]
    Class,
    #[token("const")]
    Const,
    #[token("continue")]
    Continue,
    #[token("default")]
    Default,
    #[token("do")]
    Do,
    #[token("double")]
    Double,
    #[token("else")]
    Else,
    #[token("enum")]
    Enum,
    #[token("extends")]
    Extends,
    #[token("final")]
    Final,
    #[token("finally")]
    Finally,
    #[token("float")]
    Float,
    #[token("for")]
    For,
    #[token("goto")]
    Goto,
    #[token("if")]
    If,
    #[token("implements")]
    Implements,
    #[token("import")]
    Import,
    #[token("instanceof")]
    InstanceOf,
    #[token("int")]
    Int,
    #[token("interface")]
    Interface,
    #[token("long")]
    Long,
    #[token("native")]
    Native,
    #[token("new")]
    New,
    #[token("package")]
    Package,
    #[token("private")]
    Private,
    #[token("protected")]
    Protected,
    #[token("public")]
    Public,
    #[token("return")]
    Return,
    #[token("short")]
    Short,
    #[token("static")]
    Static,
    #[token("strictfp")]
    Strictfp,
    #[token("super")]
    Super,
    #[token("switch")]
    Switch,
    #[token("synchronized")]
    Synchronized,
    #[token("this")]
    This,
    #[token("throw")]
    Throw,
    #[token("throws")]
    Throws,
    #[token("transient")]
    Transient,
    #[token("try")]
    Try,
    #[token("void")]
    Void,
    #[token("volatile")]
    Volatile,
    #[token("while")]
    While,

    #[token("(")]
    LeftParen,
    #[token(")")]
    RightParen,
    #[token("{")]
    LeftBrace,
    #[token("}")]
    RightBrace,
    #[token("[")]
    LeftBracket,
    #[token("]")]
    RightBracket,
    #[token(";")]
    Semicolon,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token("...")]
    Ellipsis,
    #[token("@")]
    At,
    #[token("::")]
    ColonColon,
    #[token("=")]
    Assign,
    #[token(">")]
    Greater,
    #[token("<")]
    Less,
    #[token("!")]
    Not,
    #[token("~")]
    Tilde,
    #[token("?")]
    Question,
    #[token(":")]
    Colon,
    #[token("->")]
    Arrow,
    #[token("==")]
    Equal,
    #[token(">=")]
    GreaterOrEqual,
    #[token("<=")]
    LessOrEqual,
    #[token("!=")]
    NotEqual,
    #[token("&&")]
    AndAnd,
    #[token("||")]
    OrOr,
    #[token("++")]
    PlusPlus,
    #[token("--")]
    MinusMinus,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("&")]
    And,
    #[token("|")]
    Or,
    #[token("^")]
    Caret,
    #[token("%")]
    Percent,
    #[token("<<")]
    ShiftLeft,
    #[token("+=")]
    PlusAssign,
    #[token("-=")]
    MinusAssign,
    #[token("*=")]
    StarAssign,
    #[token("/=")]
    SlashAssign,
    #[token("&=")]
    AndAssign,
    #[token("|=")]
    OrAssign,
    #[token("^=")]
    CaretAssign,
    #[token("%=")]
    PercentAssign,
    #[token(">>=")]
    ShiftRightAssign,
    #[token(">>>=")]
    UnsignedShiftRightAssign,
    #[token("<<=")]
    ShiftLeftAssign,

    // The lexer turns these into `Literal`, or drops them.
    #[token("true")]
    True,
    #[token("false")]
    False,
    #[token("null")]
    Null,
    #[regex(r"([0-9][0-9_]*|0[xX][0-9a-fA-F_]*|0[bB][0-9_]*)[lL]?")]
    Integer,
    #[regex(r"([0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][+-]?[0-9_]*)?[fFdD]?")]
    #[regex(r"[0-9][0-9_]*([eE][+-]?[0-9_]*[fFdD]?|[fFdD])")]
    #[regex(r"0[xX][0-9a-fA-F_]*(\.[0-9a-fA-F_]*)?[pP][+-]?[0-9_]*[fFdD]?")]
    #[regex(r"0[xX][0-9a-fA-F_]*\.[0-9a-fA-F_]*")]
    FloatingPoint,
    #[token("'")]
    Apostrophe,
    #[token("\"")]
    Quote,
    #[token("//")]
    LineComment,
    #[token("/*")]
    BlockComment,

    Literal,
    End,
    /// A `>` directly before another: part of a shift, or the end of type arguments.
    JoinedGreater,
    /// The first identifier of a type, where an expression could also begin.
    TypeName,
    /// The `(` of a cast.
    CastParen,
    /// The `(` of a lambda's parameters.
    LambdaParen,
    /// The `->` of a switch rule.
    CaseArrow,
    /// A `switch` that begins a statement.
    SwitchStatement,
    /// The `@` before `interface`.
    AtInterface,
    /// The `@` that a method reference starts with.
    LeadingAt,
    /// The `.` before `class`.
    DotClass,

    // Contextual keywords (JLS 3.9), which the marker promotes from identifiers.
    Record,
    Yield,
    Sealed,
    Non,
    Permits,
    When,
    Open,
    Module,
    Requires,
    Transitive,
    Exports,
    Opens,
    Uses,
    Provides,
    To,
    With,
}

impl Kind {
    pub fn is_name(self) -> bool {
        matches!(self, Kind::Identifier | Kind::TypeName)
    }

    /// False if `Token::value` means nothing.
    #[inline]
    pub fn has_value(self) -> bool {
        (self == Kind::Identifier) | (self >= Kind::Literal)
    }

    pub fn is_reserved_word(self) -> bool {
        (Kind::Abstract..=Kind::While).contains(&self)
    }

    pub fn is_primitive(self) -> bool {
        use Kind::*;
        matches!(self, Boolean | Byte | Short | Char | Int | Long | Float | Double)
    }

    pub fn is_modifier(self) -> bool {
        use Kind::*;
        matches!(self, Public | Protected | Private | Static | Abstract | Final | Strictfp)
            || matches!(self, Native | Synchronized | Transient | Volatile | Default)
    }

    /// 1 for an opening parenthesis or brace, and -1 for a closing one.
    #[inline]
    pub fn depth_change(self) -> i32 {
        use Kind::*;
        // A table, since a branch on the kind is seldom foreseen.
        const CHANGES: [i8; 256] = {
            let mut changes = [0; 256];
            (changes[LeftBrace as usize], changes[RightBrace as usize]) = (1, -1);
            (changes[LeftParen as usize], changes[RightParen as usize]) = (1, -1);
            (changes[CastParen as usize], changes[LambdaParen as usize]) = (1, 1);
            changes
        };
        CHANGES[self as usize].into()
    }

    pub fn is_greater(self) -> bool {
        matches!(self, Kind::Greater | Kind::JoinedGreater)
    }
}
