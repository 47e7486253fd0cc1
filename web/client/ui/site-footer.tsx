import { useSignal } from "@preact/signals";
import { site } from "../site";
import { Modal } from "./modal";

/** The way to the operator's rules, and to the operator. */
export function SiteFooter() {
  if (!site.rules.length && !site.contact) return null;
  return (
    <footer class="site-footer">
      <bdi>{site.name}</bdi>
      <RulesButton />
      <Contact />
    </footer>
  );
}

function RulesButton() {
  const open = useSignal(false);
  if (!site.rules.length) return null;
  return (
    <>
      <button type="button" class="text-link" onClick={() => (open.value = true)}>
        Site rules
      </button>
      {open.value && (
        <Modal title={`Rules of ${site.name}`} onClose={() => (open.value = false)}>
          <div class="site-rules">
            {site.rules.map((rule) => (
              <p key={rule} dir="auto">
                {rule}
              </p>
            ))}
            <Contact />
          </div>
        </Modal>
      )}
    </>
  );
}

function linkTo(contact: string): string | undefined {
  if (/^https?:\/\/\S+$/i.test(contact)) return contact;
  return /^[\w.+-]+@[\w.-]+$/.test(contact) ? `mailto:${contact}` : undefined;
}

function Contact() {
  const { contact } = site;
  const link = linkTo(contact);
  if (!contact) return null;
  return (
    <span>
      Contact:{" "}
      {link ? (
        <a href={link} target="_blank" rel="noopener">
          {contact}
        </a>
      ) : (
        <bdi>{contact}</bdi>
      )}
    </span>
  );
}
