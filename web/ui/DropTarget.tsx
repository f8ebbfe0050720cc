import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { droppedFiles, type ListedFile } from "./listing.ts";
import { showError } from "./notify.ts";

const EVENTS = ["dragenter", "dragover", "dragleave", "drop"];

/** Makes the whole page take dropped files and folders. */
export function DropTarget({
  onFiles,
}: {
  onFiles: (files: ListedFile[]) => unknown;
}): JSX.Element {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const controller = new AbortController();
    const listenOn = (target: EventTarget | null): void => {
      for (const name of EVENTS) target?.addEventListener(name, handle, controller);
    };
    const handle = (event: Event): void => {
      const { type, target, relatedTarget, dataTransfer } = event as DragEvent;
      if (event.defaultPrevented || !dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // Should a redraw remove the element, its events would no longer reach the window.
      if (type === "dragenter") listenOn(target);
      setOver(type === "dragleave" ? relatedTarget !== null : type !== "drop");
      if (type === "drop") droppedFiles(dataTransfer).then(onFiles).catch(showError);
    };
    listenOn(window);
    return () => controller.abort();
  }, [onFiles]);
  return (
    <div class="drop-veil" hidden={!isOver}>
      Drop to open. Nothing is uploaded.
    </div>
  );
}
