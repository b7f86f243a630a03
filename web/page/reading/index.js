import * as comforts from "./comforts.js";
import { arrive, revealOnLinks } from "./arrival.js";
import { enablePreviews } from "./previews.js";
import { prepareForPrinting } from "./printing.js";

/** Call it once the cells and explorers have their size, since it may scroll. The rest has it when `grown` resolves. */
export function enhanceReading(grown) {
  comforts.enableThemeSwitch();
  comforts.enableContents();
  comforts.addCopyButtons();
  comforts.copyLinks();
  comforts.markWhatScrolls();
  enablePreviews();
  prepareForPrinting();
  revealOnLinks();
  arrive(grown);
}
