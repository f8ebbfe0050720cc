import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { droppedFiles, type ListedFile } from "./listing.ts";
import { showError } from "./notify.ts";

/** Makes the whole page take dropped files and folders. */
export function DropTarget({
  onFiles,
}: {
  onFiles: (files: ListedFile[]) => unknown;
}): JSX.Element {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const listen = (
      name: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, transfer: DataTransfer) => void,
    ) => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle(event, event.dataTransfer);
      };
      addEventListener(name, listener, controller);
    };
    listen("dragover", () => setOver(true));
    listen("dragleave", (event) => setOver(event.relatedTarget !== null));
    listen("drop", (_, transfer) => {
      setOver(false);
      droppedFiles(transfer).then(onFiles).catch(showError);
    });
    return () => controller.abort();
  }, [onFiles]);
  return (
    <div class="drop-veil" hidden={!isOver}>
      Drop to open. Nothing is uploaded.
    </div>
  );
}
