//! The sources of the bridge. clinit compiles them for each run, against the user's JDK.

use crate::classfile::Jdk;

/// A file's path without `.java`, and its text.
pub type JavaSource = (&'static str, &'static str);

macro_rules! sources {
    ($($path:literal)*) => {
        &[$((concat!("bridge/", $path), include_str!(concat!("bridge/", $path, ".java")))),*]
    };
}

pub const LAUNCHER: &[JavaSource] = sources!["Launcher"];

pub const DECODER: &[JavaSource] = sources!["Decoder"];
pub const DECODER_CLASS: &str = "bridge.Decoder";

const HOST: &[JavaSource] = sources![
    "annotations/Annotated" "annotations/AnnotationProxy" "annotations/AnnotationUse"
    "annotations/Literals" "annotations/Value"
    "channel/Channel" "channel/Place" "channel/Reply" "channel/Request" "channel/Topic"
    "elements/ClassSymbol" "elements/ComponentSymbol" "elements/Declaration"
    "elements/Directives" "elements/Flags" "elements/MethodSymbol" "elements/ModuleSymbol"
    "elements/PackageSymbol" "elements/Symbol" "elements/TypeParameterSymbol"
    "elements/VariableSymbol"
    "filer/FileHandle" "filer/FileMaker" "filer/InputFile" "filer/Journal" "filer/OutputFile"
    "model/ClassReader" "model/Identifier" "model/Jdk" "model/MirrorReader" "model/Model"
    "model/Sequence"
    "rounds/Dispatcher" "rounds/Environment" "rounds/Host" "rounds/ProcessorLoader"
    "rounds/Registration" "rounds/Reporter" "rounds/Round" "rounds/Settings"
    "types/ArrayMirror" "types/DeclaredMirror" "types/ErrorMirror" "types/ExecutableMirror"
    "types/IntersectionMirror" "types/Mirror" "types/NoMirror" "types/NullMirror"
    "types/PrimitiveMirror" "types/VariableMirror" "types/WildcardMirror"
    "utilities/Capture" "utilities/DocComment" "utilities/ElementUtilities"
    "utilities/Elements17" "utilities/Erasure" "utilities/Members" "utilities/Outliner"
    "utilities/Relation" "utilities/Substitution" "utilities/Supertypes"
    "utilities/TypeUtilities"
];

const HOST_FROM_JDK_23: &[JavaSource] = sources!["utilities/Elements23"];

pub const HOST_CLASS: &str = "bridge.rounds.Host";

pub fn host(jdk: &Jdk) -> Vec<JavaSource> {
    [HOST, if jdk.version >= 23 { HOST_FROM_JDK_23 } else { &[] }].concat()
}
