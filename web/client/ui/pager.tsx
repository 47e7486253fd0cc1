import { IconButton } from "./icons";

interface PagerProps {
  /** From 0. */
  page: number;
  more: boolean;
  onTurn: (page: number) => void;
}

export function Pager({ page, more, onTurn }: PagerProps) {
  if (page === 0 && !more) return null;
  return (
    <div class="list-pager">
      <IconButton
        icon="back"
        label="Previous page"
        disabled={page === 0}
        onClick={() => onTurn(page - 1)}
      />
      Page {page + 1}
      <IconButton
        icon="forward"
        label="Next page"
        disabled={!more}
        onClick={() => onTurn(page + 1)}
      />
    </div>
  );
}
