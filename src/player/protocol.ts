// What app/page/ writes into a page.

export type Word =
  | "language"
  | "play"
  | "pause"
  | "position"
  | "frame_back"
  | "frame_forward"
  | "back"
  | "next"
  | "chapter"
  | "speed"
  | "sound"
  | "subtitles"
  | "transcript"
  | "present"
  | "what_if"
  | "side_by_side"
  | "version"
  | "go_to"
  | "yes"
  | "no"
  | "continue"
  | "right"
  | "wrong"
  | "plot"
  | "link"
  | "copied"
  | "csv"
  | "failed"
  | "no_script"
  | "decimal_mark"
  | "colon";

export interface Choice {
  label: string;
  values: string[];
  first: number;
  isSlider: boolean;
  /** Those that it changes. */
  chapters: number[];
}

export interface Answer {
  text: string;
  reply: string;
  isRight: boolean;
}

export interface Stop {
  /** The same in every version. */
  id: number;
  frame: number;
  loopFrom: number | null;
  question: string;
  answers: Answer[];
}

/** Some frames of one of the page's videos. */
export interface Piece {
  video: number;
  first: number;
  frames: number;
}

export interface Cue {
  from: number;
  to: number;
  text: string;
}

/** One version of a chapter. Its times and frames count from its start. */
export interface Take {
  name: string;
  frames: number;
  fps: number;
  width: number;
  height: number;
  pieces: Piece[];
  stops: Stop[];
  cues: Cue[];
  details: number | null;
}

export interface Page {
  title: string;
  words: Record<Word, string>;
  hasSound: boolean;
  loops: boolean;
  /** Whether the picture already shows what the subtitles say. */
  drawsSubtitles: boolean;
  choices: Choice[];
  takes: Take[];
  /** Each has a take for each chapter. They are in the order of counting, with the last choice as the last digit. */
  versions: number[][];
  /** Only a folder has these. One file holds them all itself. */
  files?: { videos: string[]; details: string[] };
}

/** The values at the ends of an axis. On a logarithmic one they are logarithms. */
export interface Scale {
  low: number;
  high: number;
  pixels: number;
  isLog: boolean;
  /** From those values to the unit that is shown. */
  factor: number;
}

/** Its places are shares of its scales. A point is drawn once the plot's clock has reached the point's. */
export interface Trace {
  name: string;
  unit: string;
  color: string;
  isJoined: boolean;
  /** Otherwise its points are as good as the picture, which is a fraction of a pixel. */
  isExact: boolean;
  x: number[];
  y: number[];
  clock: number[];
  /** The points that no line leads to. */
  breaks: number[];
}

export interface Curves {
  x: Scale;
  y: Scale;
  traces: Trace[];
}

/** How a plot stands in some frames. */
export interface PlotView {
  /** Left, top, width and height, as shares of the frame. */
  area: [number, number, number, number];
  x: [number, number];
  y: [number, number];
  curves: number;
  /** The traces that are not drawn. */
  hidden: number[];
}

export interface PlotValues {
  name: string;
  xName: string;
  xUnit: string;
  /** Whether each trace has one value for each x. */
  goesAcross: boolean;
  /** Null unless a point's clock is worth telling. */
  timeUnit: string | null;
  /** For each frame. */
  clocks: number[];
  /** Each holds from its frame on. It is null while the plot is not on screen. */
  views: { frame: number; view: PlotView | null }[];
  curves: Curves[];
  bars: { name: string; unit: string; values: number[] }[];
}

export interface Details {
  plots: PlotValues[];
  csv: string;
}
