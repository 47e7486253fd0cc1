import { question } from "../question";
import { Action } from "./action";
import { Modal } from "./modal";

function close(): void {
  question.value = null;
}

export function QuestionDialog() {
  if (!question.value) return null;
  const { title, text, yes, no = "Stay", action } = question.value;
  function agree() {
    close();
    action();
  }
  return (
    <Modal title={title} onClose={close}>
      <p>{text}</p>
      <div class="dialog-choices">
        <Action onClick={agree}>{yes}</Action>
        <button type="button" class="primary" onClick={close} autofocus>
          {no}
        </button>
      </div>
    </Modal>
  );
}
