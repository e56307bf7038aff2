import assert from "node:assert/strict";
import { test } from "node:test";
import { score } from "../../scorekeeper/web/static/client/scoring/index.js";
import { outlook } from "../../scorekeeper/web/static/game/outlook.js";
import { endingText } from "../../scorekeeper/web/static/game/phrases.js";

const NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"];

/** `start` has each side's total, or its [total, bags]; a hand is each side's "bid/tricks". */
function sentences(rules, start, hands = [], people = 4) {
  const figures = (text) => text.split("/").map(Number);
  return outlook(
    score({
      players: NAMES.slice(0, people).map((name) => ({ name })),
      rules,
      sides: start
        .map((side) => [side].flat())
        .map(([starting_total, starting_bags]) => ({ starting_total, starting_bags })),
      hands: hands.map((hand) => ({
        sides: hand
          .split(" ")
          .map(figures)
          .map(([bid, tricks]) => ({ bid, tricks })),
      })),
    }),
  );
}

const CASES = {
  "a new game has nothing to say": [[{}, [0, 0]], []],
  "nor has a finished one": [[{}, [490, [0, 9]], ["4/4 9/9"]], []],
  "the leaders come first, and a part of ten needs a whole trick": [
    [{}, [395, 430]],
    ["Ben & Di go out with a made 7", "Ada & Cy go out with a made 11"],
  ],
  "nobody goes out on more tricks than there are": [[{}, [369, 0]], []],
  "or than may be bid": [[{ max_side_bid: 7 }, [420, 0]], []],
  "a flat sum brings the target in reach": [
    [{ ten_bid_made: 200 }, [300, 0]],
    ["Ada & Cy go out with a made 10"],
  ],
  "the board is the least that goes out": [
    [{ min_side_bid: 4 }, [490, 0]],
    ["Ada & Cy go out with a made 4"],
  ],
  "one player goes out, in a hand of ten tricks": [
    [{}, [399, 400, 0, 0, 0], [], 5],
    ["Ben goes out with a made 10"],
  ],
  "the higher bid is mentioned when both can go out": [
    [{ both_reach_target: "higher_bid" }, [480, 470]],
    [
      "Ada & Cy go out with a made 2",
      "Ben & Di go out with a made 3",
      "If both go out, the higher bid wins",
    ],
  ],
  "the least number of hands holds every ending back": [
    [{ min_hands: 3, target: 100, sets_to_lose: 2 }, [0, 0], ["10/10 4/3"]],
    ["Nobody goes out for 2 more hands"],
  ],
  "a side that has too many sets already cannot go out": [
    [{ min_hands: 2, sets_to_lose: 1 }, [550, 0], ["8/7 6/6"]],
    ["Ada & Cy have too many sets, judged after hand 2"],
  ],
  "a run of sets that is long enough already must be broken": [
    [{ min_hands: 3, sets_in_a_row_to_lose: 2 }, [0, 0], ["8/7 6/6", "8/7 6/6"]],
    ["One more set loses for Ada & Cy"],
  ],
  "partners who may not bid nil bid 2 at least": [
    [{ nil_points: 0, blind_nil_points: 0 }, [495, 0]],
    ["Ada & Cy go out with a made 2"],
  ],
  "a tie-break is not about the target": [[{}, [440, 430], ["6/6 7/7"]], []],
  "bags are mentioned from three away": [
    [
      { bag_penalty: 50 },
      [
        [0, 9],
        [0, 8],
        [0, 6],
      ],
      [],
      6,
    ],
    ["One more bag costs Ada & Di 50", "Two more bags cost Ben & Ed 50"],
  ],
  "unless they cost nothing": [[{ bag_penalty: 0 }, [[0, 9], 0]], []],
  "one side is a set from losing": [
    [{ sets_to_lose: 2 }, [0, 0], ["7/6 7/7"]],
    ["One more set loses for Ada & Cy"],
  ],
  "both are": [[{ sets_to_lose: 2 }, [0, 0], ["7/6 8/7"]], ["One more set loses"]],
  "a made hand ends a run of sets": [
    [{ sets_in_a_row_to_lose: 2 }, [0, 0], ["7/6 7/7", "6/6 8/7"]],
    ["One more set loses for Ben & Di"],
  ],
  "the floor is a set away": [[{ floor: -200 }, [-145, 0]], ["Ada & Cy lose if set on 6"]],
  "but not where a set is free": [[{ floor: -200, set_scoring: "zero" }, [-190, 0]], []],
  "the hands are running out": [[{ max_hands: 3 }, [0, 0], ["6/6 7/7"]], ["Two hands are left"]],
  "the only hand has a minimum": [
    [{ max_hands: 1, first_hand_min_tricks: 4 }, [0, 0]],
    ["This is the last hand", "Taking fewer than 4 in this hand loses"],
  ],
  "a side is far enough behind to go blind": [
    [{ blind_min_deficit: 100 }, [100, 0]],
    ["Ben & Di may go blind"],
  ],
};

for (const [name, [given, expected]] of Object.entries(CASES)) {
  test(name, () => assert.deepEqual(sentences(...given), expected));
}

test("once time is called, no more hands are promised", () => {
  const game = score({
    players: NAMES.slice(0, 2).map((name) => ({ name })),
    rules: { max_hands: 3, min_hands: 3 },
    sides: [{ starting_total: 500 }, {}],
    hands: [{ rulings: [{ kind: "last_hand" }] }],
  });
  assert.deepEqual(outlook(game), []);
});

test("a win by the higher bid is explained, and the rules' summary names its cards", () => {
  const game = score({
    players: NAMES.slice(0, 2).map((name) => ({ name })),
    rules: { both_reach_target: "higher_bid", top_trumps: ["2D"] },
    sides: [{ starting_total: 490 }, { starting_total: 440 }],
    hands: [
      {
        seats: [
          { bid: 5, tricks: 5 },
          { bid: 7, tricks: 8 },
        ],
      },
    ],
  });
  assert.equal(endingText(game), "The game was to 500. The higher bid won.");
  assert.match(game.rules_summary, /; 2 of diamonds above the ace\.$/);
});
