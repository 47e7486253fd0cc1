import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icons";
import { useShellId } from "./use-shell-id";

interface ModalProps {
  title: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

export function Modal({ title, onClose, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useShellId();
  const shown = useRef(true);
  const pressedOutside = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing gives the focus back to what opened it, which mere removal would not.
    return () => {
      shown.current = false;
      element?.close();
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class="shell-modal"
      aria-labelledby={heading}
      onClose={() => shown.current && onClose()}
      // Both ends of a click, since a selection may be dragged out of a field.
      onPointerDown={(event) => (pressedOutside.current = isOnBackdrop(event))}
      onClick={(event) => pressedOutside.current && isOnBackdrop(event) && dialog.current?.close()}
      // Typing must not steer a game behind it.
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="modal-title">
        <h2 id={heading}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}

function isOnBackdrop({ target, currentTarget, x, y }: MouseEvent & { currentTarget: Element }) {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}
