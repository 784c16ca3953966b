// What ../sheets.py sends, and what ../wire.py takes.

type Labels = Record<
  | "connecting"
  | "lost"
  | "retrying"
  | "old"
  | "full"
  | "elsewhere"
  | "here"
  | "name"
  | "join"
  | "orange"
  | "white"
  | "count"
  | "bid"
  | "liar"
  | "wild"
  | "next",
  string
>;

type Trouble = "connecting" | "lost" | "old" | "full" | "elsewhere";
type Color = "orange" | "white";
type Badge = { picture: string; color: string };
type Banner = { mood: string; icon: string; words: string; more: string[]; countdown: number | null };
type Other = Badge & { name: string; score: number; lit: boolean; resting: boolean };
type Bid = { player: string; count: number; face: number; wild: boolean };

type Colors = { kind: "colors"; more: number; bank: [number, number] | null; chosen: Color[] };
type Bids = { kind: "bids"; bids: [number, number[]][]; wilds: boolean; liar?: boolean; spoken?: boolean };
type Offer =
  | { kind: "none" | "buzzers" | "next" }
  | { kind: "picker"; symbols: { face: string; shape: string }[] }
  | Colors
  | Bids;

type Seat = Badge & {
  name: string;
  lamp: boolean;
  resting: boolean;
  score: number | null;
  status: string;
  progress: string[];
  banner: Banner;
  others: Other[];
  cup: number[];
  bid: Bid | null;
  offer: Offer;
};

type Sheet = { language: string; labels: Labels; notice: string } & (
  | { seat: Seat }
  | { join: (Badge & { taken: boolean })[] }
);

type Said =
  | { command: "Pong"; t: number }
  | { command: "Touch"; button: "match" | "nada"; t: number }
  | { command: "Sit"; name: string; picture: string }
  | { command: "PickFace"; face: string }
  | { command: "ChooseColor"; color: Color }
  | { command: "PlaceBid" | "CallLiar"; count: number; face: number; wild: boolean }
  | { command: "CallLiar" | "NextRound" };

type Say = (said: Said) => void;
