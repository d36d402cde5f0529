/** A declaration or a section, by its offsets in the file's text. */
export interface Span {
  name: string;
  from: number;
  to: number;
  exported?: boolean;
  /** A class's members, or the statements of a `describe`: where to cut it if it is long. */
  members?: Span[];
}

export interface Import {
  specifier: string;
  typeOnly?: boolean;
}

export interface TestCase extends Span {
  /** The name stands in the source as the runner will report it. */
  certain: boolean;
}

/** What a parser tells of a file. */
export interface Outline {
  spans: Span[];
  imports: Import[];
  tests: TestCase[];
}
