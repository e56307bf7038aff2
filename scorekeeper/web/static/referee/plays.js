// Playing a card, and knowing which have gone.

const MAY_STAND = ["must_follow_suit", "spades_not_broken", "must_lead_lowest_club"];

/** Whether the scorer can record a refused card as having really been played. */
export const mayStand = (session, problem) => session.mayScore && MAY_STAND.includes(problem.code);

let askedAt;

/**
 * The plays of the current hand, in order. The game shows only the last two tricks, so the rest are
 * fetched, and saved for when there is no signal.
 */
export function playsSoFar(session, game) {
  const { hand, play = 1 } = game.next;
  refresh(session);
  const { played } = session.saved;
  const shown = session.recorded.next?.hand === hand ? session.recorded.next : {};
  const known = [
    ...(played?.hand === hand ? played.plays : []),
    ...[shown.last_trick, shown.trick].flatMap((trick) => trick?.plays ?? []),
    ...session.outbox.writes.flatMap(({ effect }) => (effect.hand === hand && effect.play) || []),
  ];
  const latest = new Map(known.map((entry) => [entry.play, entry]));
  const plays = [...latest.values()].filter((entry) => entry.play < play);
  return plays.sort((a, b) => a.play - b.play);
}

async function refresh(session) {
  const { version, next } = session.recorded;
  if (next?.action !== "play" || askedAt === version || !session.live) return;
  askedAt = version;
  const hand = await session.request("GET", `/hands/${next.hand}`).catch(() => undefined);
  if (!hand || askedAt !== version) return;
  session.save({ played: { hand: hand.number, plays: hand.tricks.flatMap(({ plays }) => plays) } });
  session.changed();
}
