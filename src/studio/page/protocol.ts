// What the server says, as studio/json.hpp makes it. Places in the picture are shares of the frame.

export type Value = string | number | boolean | Value[] | Table;
export interface Table {
  [key: string]: Value | undefined;
}
/** A table in a list is named by its identity, such as "#7", which it has under the key "#". Other items go by position. */
export type Path = string[];
export type Point = [x: number, y: number];
export type Box = [left: number, top: number, width: number, height: number];

export interface Key {
  name: string;
  inWords: string;
  type:
    | "number"
    | "whole"
    | "flag"
    | "text"
    | "choice"
    | "color"
    | "numbers"
    | "wholes"
    | "texts"
    | "text_pairs"
    | "points"
    | "choices"
    | "colors"
    | "colormap"
    | "expression"
    | "expressions"
    | "named_numbers"
    | "named_expressions"
    | "value"
    | "values"
    | "table"
    | "tables";
  help: string;
  fallback: Value | null;
  otherwise: string;
  required: boolean;
  low: number;
  high: number;
  unit: string;
  words: string[];
  suffixes: string[];
  items: number;
  perLink: boolean;
  refers:
    | "nothing"
    | "pendulum"
    | "quantity"
    | "markup"
    | "tex"
    | "plot"
    | "element"
    | "chapter"
    | "moment"
    | "key";
  hasRival: boolean;
  ofLesson: boolean;
  /** Into the next chapter. A key below the top level is only if its table is. */
  isCarriedOn: boolean;
  followsLike: boolean;
  /** The one kind of pendulum that has it. */
  kind: number | null;
  section: string | null;
}

export interface Section {
  keys: Key[];
  example: boolean;
  /** Empty if its name will do. */
  noun: string;
}

export interface Declarations {
  sections: Record<string, Section>;
  /** As `--set` names them, less the name or number of a table in a list. */
  dotted: { name: string; canBeAnimated: boolean }[];
  colors: Record<string, string>;
}

export interface Problem {
  severity: "error" | "warning" | "note";
  message: string;
  remedy: string;
  file: string;
  /** Counted in characters, from 1. The line is 0 if there is no place. */
  span: [line: number, column: number, endLine: number, endColumn: number];
  /** For the error that keeps the scene from loading, the key or table that it is about. */
  target?: Target;
}

export interface OpenFile {
  name: string;
  version: number;
  text: string;
  unsaved: boolean;
  isNew: boolean;
  inUse: boolean;
  /** Whether it has edits that would go if the studio stopped. */
  atRisk: boolean;
  rival: string | null;
  /** A change on disk that is not a text. */
  unreadable: { reason: string; id: string } | null;
  values: Table | null;
}

/** A table of an open file. */
export interface Target {
  file: number;
  path: Path;
}

/** Its times are those of its keys. */
export interface Bar {
  fromKey: string;
  toKey: string;
  isLength: boolean;
  from: number;
  to: number | null;
  /** The time in its chapter that they count from, such as a parting or the end of the line before. */
  origin: number;
  /** Its start can be no less. */
  least: number;
  /** The items of its `at`, if that is a list. They count from the chapter's start. */
  steps: number[];
  lastChapter?: number;
}

export interface Thing extends Target {
  id: string;
  kind: string;
  number: number;
  chapter: number;
  line: number;
  lastLine: number;
  bar: Bar | null;
  /** For an element, the keys that mean nothing with those that it has. */
  unsuited?: string[];
  /** For a line of the script. */
  isDraft?: boolean;
  pendulum?: {
    name: string;
    kind: number;
    bobs: number;
    origin: number;
    resolved: Table;
    quantities: string[];
  };
}

export interface Chapter {
  name: string;
  first: number;
  end: number;
  duration: number;
  crossfade: number;
  carriesOn: number | null;
  speeds: Point[];
}

export interface Lesson {
  width: number;
  height: number;
  fps: number;
  frames: number;
  hasChapters: boolean;
  hasSound: boolean;
  /** Whether it shows a video behind a pendulum that was tracked in it. */
  hasMarks: boolean;
  chapters: Chapter[];
  things: Thing[] | null;
}

export interface Workspace {
  revision: number;
  broken: boolean;
  files: OpenFile[];
  problems: Problem[];
  lesson: Lesson | null;
  /** What the expressions among the values come to. */
  expressions: Record<string, number | null>;
}

export interface State {
  serial: number;
  scene: number;
  workspace: Workspace | null;
  setAside?: string[];
}

export interface EditedState extends State {
  added?: Target;
  /** What the edits do besides what was asked. */
  consequences: string[];
  isDone: boolean;
}

export type Edit = { path: Path } & (
  | { do: "set" | "append"; value: Value; within?: Target }
  | { do: "number"; value: number | number[]; decimals: number }
  | { do: "remove" | "add chapter" }
  | { do: "add" | "move to chapter"; within: Target; entries: Record<string, Value | null | undefined> }
  | { do: "duplicate" | "twin"; within: Target }
  | { do: "pin layout"; within: Target; places: Record<string, number[]> }
  | { do: "links" | "move chapter"; value: number }
  | { do: "drag"; bob: number; x: number; y: number; stance: number[]; snap: boolean }
  | { do: "start on map"; within: Target; x: number; y: number; time: number; another: boolean }
);

export interface Findings {
  problems: Problem[];
  partings: { of: string; time: number }[];
  horizons: { of: string; time: number }[];
  /** For each line of the script, its levels from 0 to 100. */
  waveforms: Record<string, number[]>;
  soundEnds: Record<string, number>;
}

export type Fidelity = "coarse" | "moving" | "exact";

export interface Extent {
  id: string;
  box: Box;
  anchor: Point | null;
  placeable: boolean;
  /** The keys that place it, each with its x and y or its y alone. If they are in metres, the pixels in one. */
  points: { keys: Record<string, number[]>; scale: number | null } | null;
}

export interface Bobs {
  id: string;
  /** The pivot first. */
  points: Point[];
  /** For each bob, the point that it hangs from. */
  hinges: Point[];
  /** Where the camera stands, which only the server needs to understand. */
  stance: number[];
  /** Where the pivot rests, and the pixels in a metre. */
  origin: Point;
  scale: number;
  /** As a share of the frame's width. */
  radius: number;
}

export interface Frame {
  revision: number;
  frame: number;
  fidelity: Fidelity;
  simplified: boolean;
  width: number;
  height: number;
  serial: number;
  /** In pixels. */
  parts: Box[];
  extents: Extent[];
  pendulums: Bobs[];
  maps: { id: string; box: Box }[];
  /** What the layout has given to each panel and chart that has no place of its own. */
  rooms: Record<string, Box>;
}

export type Progress = [task: string, share: number];

export interface Job {
  progress: Progress;
  finished: boolean;
  problems: Problem[];
}

export interface Work {
  reading: Progress;
  picture: Progress;
  render: RenderJob | null;
}

export interface RenderJob extends Job {
  id: number;
  of: { scene: number; revision: number };
  video: { file: string; bytes: number; seconds: number } | null;
}

/** In pixels of a video, from its top left. */
export type Mark = [x: number, y: number];

export interface OpenVideo {
  id: number;
  width: number;
  height: number;
}

export interface OpenMarks extends OpenVideo {
  file: string;
  rows: { frame: number; time: number; marks: (Mark | null)[] }[];
}

export interface Tracking extends Job {
  scene: string | null;
}

export interface Gallery {
  scenes: { name: string; unsaved: boolean }[];
  videos: string[];
  templates: { name: string; summary: string }[];
}
