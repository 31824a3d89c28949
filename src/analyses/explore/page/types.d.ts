// What `data.rs` writes into the page. A number that names a file, a class, a field or a method is
// its index in `Data`.

export interface Data {
  files: { name: string; text: string }[];
  classes: string[];
  fields: { class: number; name: string; type: string; isConstant: boolean }[];
  methods: Method[];
  timelines: Timeline[];
  /** How many further programs or classes have no timeline. */
  omitted: number;
  foldings: Folding[];
  copiedConstants: { file: number; line: number; text: string }[];
  problems: Problem[];
  run: { initializations: Initialization[]; exit_code: number | null } | null;
}

export interface Method {
  name: string;
  file: number | null;
  fileName: string | null;
  code: [offset: number, line: number, text: string][];
}

export interface Timeline {
  title: string;
  about: string;
  holds: { name: string; trigger: string; outer: number | null }[];
  steps: Step[];
}

export type Action =
  "load" | "prepare" | "begin" | "run" | "run-on" | "finish" | "fail" | "wait" | "end";

export interface Step {
  action: Action;
  heading: string;
  method?: number;
  line?: number;
  executed?: number[];
  hold?: number;
  thread?: number;
  doubt?: string;
  notes?: Note[];
  values?: [field: number, text: string, isKnown: boolean][];
  states?: [type: number, state: string][];
  started?: number[];
  output?: [text: string | null, isError: boolean][];
}

export interface Note {
  tone: "plain" | "passive" | "problem" | "unknown";
  text: string;
  rule?: number | null;
}

export type Place = [line: number, column: number];

export interface Folding {
  file: number;
  start: Place;
  end: Place;
  variable: string | null;
  isField: boolean;
  /** The offsets count from the start of the expression. The inner ones come first. */
  replacements: Replacement[];
  obstacle: string | null;
  copies: { file: number; at: Place; into: string }[];
}

export interface Replacement {
  start: number;
  end: number;
  text: string;
  reason: string;
}

export interface Problem {
  kind: string;
  message: string;
  details: string[];
  timeline?: number;
  file?: number | null;
  line?: number | null;
}

export interface Initialization {
  class: string;
  trigger: string;
  at: string | null;
  thread: string;
  parent: number | null;
  start_ns: number;
  total_ns: number;
  own_ns: number;
  is_input: boolean;
  build_time: string | null;
  optimize_init: string | null;
  failed: boolean;
  unfinished: boolean;
}
