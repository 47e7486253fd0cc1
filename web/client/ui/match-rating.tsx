import { notify } from "../notices";

const WHY_UNMOVED =
  "A rating moves little or not at all against someone who is not on the leaderboard yet, " +
  "the same rival again, or someone at your own address.";

/** A rating after a match, and how far it moved. */
export function RatingChange({ rating, change }: { rating: number; change: number }) {
  return (
    <span class="match-rating">
      {rating}{" "}
      <strong data-sign={Math.sign(change)}>
        {change < 0 ? "−" : "+"}
        {Math.abs(change)}
      </strong>
    </span>
  );
}

export function WhyUnmoved() {
  return (
    <button type="button" class="text-link" onClick={() => notify(WHY_UNMOVED)}>
      Why?
    </button>
  );
}
