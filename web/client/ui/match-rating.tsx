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
