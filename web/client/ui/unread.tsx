/** The number on a button's corner. */
export function Unread({ count }: { count: number }) {
  return count > 0 && <span class="unread-count">{count > 9 ? "9+" : count}</span>;
}
